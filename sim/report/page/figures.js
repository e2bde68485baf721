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
function contrastsOf(view, variant) {
  return (dig(variant, ["contrasts", view.wordClass, view.measure]) || []).map(function (row) {
    return merged(row, {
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

// Completes a chart. `about` says what it shows; the variant is added unless it shows `several`.
function chartOf(view, about, chart) {
  var parts = about.concat(hasVariants(view) && !chart.several ? [view.variant.name] : []);
  return merged(chart, {
    title: capitalised(chart.title) + (view.results.synthetic ? " (synthetic)" : ""),
    subtitle: capitalised(parts.filter(Boolean).join("; ")),
  });
}

// Where a variant's month stands on the axis of time.
function timeOf(view, variant, month) {
  return view.axis === "tokens" ? (latest(variant.input, month) || { tokens: 0 }).tokens : month;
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
            : { name: "month", label: "Age (months)" },
        marker: view.isStill ? undefined : { x: timeOf(view, view.variant, view.month) },
      },
      chart
    )
  );
}

// A month with too little speech for the measure is a gap.
function curveOf(view, variant, rows, hasBand) {
  return (rows || []).map(function (row) {
    var value = row.too_little_speech ? [] : row[view.statistic].slice(0, hasBand ? 3 : 1);
    return pointOf(timeOf(view, variant, row.month), value);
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
    [spaced(view.wordClass), "95% intervals", "gaps where there is too little speech"],
    {
      title: view.statistic.indexOf("partial")
        ? "Correlation as speech is heard"
        : "Correlation at equal frequency",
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
            return isNumber(point.y);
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
