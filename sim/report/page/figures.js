// The charts of the results. Each is a function of a view, and gives nothing where there is nothing
// to draw. A view has the `results`, and the `variant`, `month`, `wordClass`, `measure`,
// `statistic` and `axis` that are chosen.
"use strict";

var STATISTICS = {
  r: "Pearson r",
  rho: "Spearman rho",
  partial_r: "Partial r",
  partial_rho: "Partial rho",
};
var VECTOR_MODEL = "full+interactions+vectors";
var TOO_LITTLE = "too little speech";
var NOT_CLEAR = "not clear";

// Each analysis's script adds an object, all of whose members are optional:
// `charts`, by the id of their figure; `files(view, add)`, which adds charts to figures/;
// `tables(view)`; and the `id`, `title` and `note` of the section that holds its tables and those
// of its charts that report.html has no place for. The section is shown if the variant has a table
// named `id`, or if `isShown(view)`. It is folded away at the end, unless `before` names the section that it precedes.
var ANALYSES = [];

// Makes an object of each row, and puts each table under its name in the results or its variant.
function expandTables(results) {
  var expand = function (rows, names) {
    if (!Array.isArray(rows)) {
      for (var key in rows) rows[key] = expand(rows[key], names);
      return rows;
    }
    return rows.map(function (cells) {
      var row = {};
      for (var i = 0; i < names.length; i += 1) row[names[i]] = cells[i];
      return row;
    });
  };
  results.variants.concat(results).forEach(function (holder) {
    for (var name in holder.tables)
      holder[name] = expand(holder.tables[name], results.columns[name]);
  });
  return results;
}

function spaced(name) {
  return name === "all" ? "all words" : name.replace(/_/g, " ");
}
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
function measureOf(view, name) {
  return view.results.measures[name || view.measure];
}
function byRanks(view) {
  return view.statistic.indexOf("rho") >= 0;
}
function hasVariants(view) {
  return view.results.variants.length > 1;
}

// Of rows by rising month, the latest up to `month`.
function latest(rows, month) {
  return (rows || [])
    .filter(function (row) {
      return row.month <= month;
    })
    .pop();
}

function correlationsOf(view, variant, measure) {
  return dig(variant, ["summary", view.wordClass, measure || view.measure]);
}
// A difference has too little speech if either of its correlations has.
function contrastsOf(view, variant) {
  var lacking = {};
  [variant, view.results.variants[0]].forEach(function (one) {
    (correlationsOf(view, one) || []).forEach(function (row) {
      if (row.too_little_speech) lacking[row.month] = true;
    });
  });
  return (dig(variant, ["contrasts", view.wordClass, view.measure]) || []).map(function (row) {
    return merged(row, {
      too_little_speech: lacking[row.month],
      r: row.difference,
      rho: row.rho_difference,
      partial_r: row.partial_r_difference,
      partial_rho: row.partial_rho_difference,
    });
  });
}

function statisticAxis(view) {
  return {
    name: view.statistic,
    label:
      STATISTICS[view.statistic] + " with " + (view.variant.hasNorms ? "AoA" : "log frequency"),
  };
}

function pointOf(x, interval, more) {
  var known = interval || [];
  var point = { x: x, y: known[0], low: known[1], high: known[2] };
  return more ? merged(point, more) : point;
}

// As in "n = 280", or "n = 12 to 280" if the rows differ.
function sizeOf(rows, member) {
  var sizes = (rows || [])
    .map(function (row) {
      return Math.round(row[member || "n"]);
    })
    .filter(function (size) {
      return size >= 4; // fewer give no estimate
    });
  var ends = [Math.min, Math.max].map(function (end) {
    return sizes.reduce(function (a, b) {
      return end(a, b);
    }, sizes[0]);
  });
  return sizes.length > 0 && "n = " + (ends[0] === ends[1] ? ends[0] : ends.join(" to "));
}

// Completes a chart. `about` says what it shows. The variant is added unless it shows `several`, and
// so are the corpora, unless those may differ.
function chartOf(view, about, chart) {
  var variant = hasVariants(view) && !chart.several ? view.variant.name : "";
  var isOneSource = view.results.variants.every(function (one) {
    return !chart.several || one.corpora === view.variant.corpora;
  });
  var parts = about.concat(variant, isOneSource ? view.variant.corpora : "");
  return merged(chart, {
    title: capitalised(chart.title) + (view.results.synthetic ? " (synthetic)" : ""),
    subtitle: capitalised(parts.filter(Boolean).join("; ")),
    fileName: [
      chart.title,
      variant,
      view.measure || "",
      view.wordClass || "",
      view.statistic,
      (view.axis === "tokens" ? "tokens " : "") + "month " + view.month,
    ],
  });
}

// A variant's month, where it stands on the axis of time.
function pointAt(view, variant, month, interval, more) {
  var heard = latest(variant.input, month) || { tokens: 0 };
  return pointOf(
    view.axis === "tokens" ? heard.tokens : month,
    interval,
    merged({ month: month }, more)
  );
}

function overTime(view, about, chart) {
  if (view.variant.input.length < 2) return undefined;
  return chartOf(
    view,
    about,
    merged(
      {
        kind: "lines",
        x:
          view.axis === "tokens"
            ? { name: "tokens", label: "Tokens heard" }
            : { name: "month", label: "Child's age (months)" },
        marker: view.isStill ? undefined : pointAt(view, view.variant, view.month),
      },
      chart
    )
  );
}

// A month with too little speech for the measure is a gap.
function curveOf(view, variant, rows, hasBand) {
  return (rows || []).map(function (row) {
    var value = row.too_little_speech ? [] : row[view.statistic].slice(0, hasBand ? 3 : 1);
    return pointAt(view, variant, row.month, value, {
      n: row.n,
      note: row.too_little_speech && TOO_LITTLE,
    });
  });
}

// Black is kept for frequency and green for diversity.
function colourOf(view, measure) {
  var place = view.variant.measures.indexOf(measure);
  return COLOURS[
    place < 0 ? (measure === "log_frequency" ? 2 : 3) : place < 2 ? place : 4 + ((place - 2) % 4)
  ];
}

function ageChart(view) {
  var measures = view.variant.measures.concat(
    "log_frequency",
    view.isStill ? ["log_diversity"] : []
  );
  return overTime(
    view,
    [
      spaced(view.wordClass),
      sizeOf(correlationsOf(view, view.variant, "log_diversity")),
      "95% intervals",
      "gaps where there is too little speech",
    ],
    {
      title:
        "Correlation with " +
        (view.variant.hasNorms ? "age of acquisition (AoA)" : "frequency") +
        (view.statistic.indexOf("partial") ? "" : ", at equal frequency"),
      y: statisticAxis(view),
      series: measures
        .map(function (measure) {
          var isMain = view.isStill || measure === view.measure || measure === "log_frequency";
          return {
            label: measureOf(view, measure).label,
            colour: colourOf(view, measure),
            faint: !isMain,
            dashed: measure === "log_diversity",
            points: curveOf(
              view,
              view.variant,
              correlationsOf(view, view.variant, measure),
              isMain
            ),
          };
        })
        .filter(function (series) {
          return series.points.some(function (point) {
            return isNumber(point.y) || point.note;
          });
        }),
    }
  );
}

function inputChart(view) {
  var part = function (label, colour, amount) {
    return {
      label: label,
      colour: COLOURS[colour],
      points: view.variant.input.map(function (row) {
        return { x: row.month, y: amount(row) };
      }),
    };
  };
  return overTime(merged(view, { axis: "age" }), ["by checkpoint"], {
    kind: "bars",
    title: "Speech added",
    y: { name: "tokens", label: "Tokens" },
    series: [
      part("that month's largest corpus", 5, function (row) {
        return row.largest_tokens;
      }),
      part("all other corpora", 6, function (row) {
        return row.new_tokens - row.largest_tokens;
      }),
    ],
  });
}
