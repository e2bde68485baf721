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
  return dig(variant, ["correlations", view.wordClass, measure || view.measure]);
}
function contrastsOf(view, variant) {
  return dig(variant, ["contrasts", view.wordClass, view.measure]);
}

function scoreOf(view, wordClass, model) {
  var score = latest(dig(view.variant, ["prediction", wordClass, model, "scores"]), view.month);
  return score && score.month === view.month ? score : undefined;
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
    var value = row.finding === TOO_LITTLE ? [] : row[view.statistic].slice(0, hasBand ? 3 : 1);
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

function addsChart(view) {
  var parts = [
    ["Frequency", "frequency"],
    ["+ usage", "frequency+usage"],
    ["+ density", "frequency+density"],
    ["+ vectors", VECTOR_MODEL],
  ];
  var classes =
    view.wordClass === "all" || view.variant.classes.length < 3
      ? [view.wordClass]
      : [view.wordClass, "all"];
  return chartOf(
    view,
    [
      "month " + view.month,
      classes.map(spaced).join(" and "),
      "95% intervals, hollow where not clear",
    ],
    {
      kind: "intervals",
      terse: true,
      title: "What each adds in predicting held-out ages",
      x: { name: "predictors" },
      y: { name: "r2_added", label: "Share of the variance in AoA (R²)" },
      series: classes.map(function (wordClass, i) {
        return {
          label: spaced(wordClass),
          colour: COLOURS[i ? 5 : 0],
          points: parts.map(function (part, place) {
            var score = scoreOf(view, wordClass, part[1]);
            if (!score)
              return pointOf(part[0], [], {
                note: view.month < view.variant.months.slice(-1)[0] ? "not yet" : "",
              });
            return pointOf(part[0], place ? score.gain : [score.r2], {
              hollow: place > 0 && !score.clear,
            });
          }),
        };
      }),
    }
  );
}

function learningChart(view) {
  var series = [];
  var rows;
  view.variant.measures.forEach(function (measure) {
    var own = dig(view.variant, ["learning", measureOf(view, measure).key]);
    if (!own) return;
    rows = own;
    series.push({
      label: measureOf(view, measure).model,
      colour: colourOf(view, measure),
      faint: !view.isStill && measure !== view.measure,
      rows: own,
      member: "agreement",
    });
  });
  if (!rows) return undefined;
  series.push({ label: "chance", colour: COLOURS[7], dashed: true, rows: rows, member: "chance" });
  return overTime(
    view,
    [rows[0].labels === "category" ? "nouns, by category" : "all words, by class"],
    {
      title: "Five nearest words that are of a word's own kind",
      y: { name: "agreement", label: "Share" },
      series: series.map(function (one) {
        return merged(one, {
          points: one.rows.map(function (row) {
            return pointOf(timeOf(view, view.variant, row.month), [row[one.member]]);
          }),
        });
      }),
    }
  );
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
        return row.largest;
      }),
      part("all other corpora", 6, function (row) {
        return row.added - row.largest;
      }),
    ],
  });
}

function predictionChart(view) {
  var lowestShown = -0.25; // a few early months with a handful of words would flatten the rest
  var colours = {
    frequency: 2,
    "frequency+density": 0,
    "frequency+usage": 3,
    full: 1,
    "full+history": 4,
    "full+vectors": 5,
  };
  return overTime(view, [spaced(view.wordClass)], {
    title: "AoA predicted for held-out words",
    y: { name: "r2", label: "Cross-validated R²" },
    series: Object.keys(colours)
      .map(function (model) {
        var scores = dig(view.variant, ["prediction", view.wordClass, model, "scores"]) || [];
        return {
          label: model,
          colour: COLOURS[colours[model]],
          points: scores.map(function (score) {
            return pointOf(
              timeOf(view, view.variant, score.month),
              score.r2 < lowestShown ? [] : [score.r2]
            );
          }),
        };
      })
      .filter(function (series) {
        return series.points.length;
      }),
  });
}

function vocabularyChart(view) {
  var curve = function (label, colour, column) {
    return {
      label: label,
      colour: COLOURS[colour],
      points: view.variant.vocabulary.map(function (row) {
        return { x: row[0], y: row[column] };
      }),
    };
  };
  return chartOf(view, ["all scored words, predicted at the last month"], {
    kind: "lines",
    title: "Vocabulary by age",
    x: { name: "month", label: "Age (months)" },
    y: { name: "words", label: "Words acquired" },
    series: [curve("children", 2, 1), curve("simulated, held out", 0, 2)],
  });
}
