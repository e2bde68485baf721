// The charts and tables of prediction_analysis.cc.
"use strict";

var CATEGORY_MODEL = "full+interactions+category+vectors";

function scoreOf(view, wordClass, model) {
  var score = latest(dig(view.variant, ["prediction", wordClass, model]), view.month);
  return score && score.month === view.month ? score : undefined;
}

function addsChart(view) {
  var parts = [
    ["Word class", "class"],
    ["+ frequency", "frequency"],
    ["+ usage", "frequency+usage"],
    ["+ density", "frequency+density"],
    ["+ vectors", VECTOR_MODEL],
  ];
  if (dig(view.variant, ["prediction", "all", CATEGORY_MODEL]))
    parts.push(["+ vectors, given category", CATEGORY_MODEL]);
  var classes =
    view.wordClass === "all" || view.variant.classes.length < 3
      ? [view.wordClass]
      : [view.wordClass, "all"];
  return chartOf(
    view,
    [
      "month " + view.month,
      classes
        .map(function (wordClass) {
          var score = scoreOf(view, wordClass, "class");
          return spaced(wordClass) + (score ? " (n = " + score.n + ")" : "");
        })
        .join(" and "),
      "95% intervals, hollow where not clear",
    ],
    {
      kind: "intervals",
      terse: true,
      title: "What predicts age of acquisition (AoA)",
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
              hollow: place > 0 && !score.is_better,
              note: place > 0 && !score.is_better ? NOT_CLEAR : "",
            });
          }),
        };
      }),
    }
  );
}

// The same model as in the sentences: with word vectors, at the months that have it.
function predictionDifferences(view) {
  var points = [];
  var model = ["full+vectors", "full"].filter(function (name) {
    return view.results.variants.some(function (variant) {
      var row = latest(dig(variant, ["contrasts", view.wordClass, name]), view.month);
      return row && row.month === latest(variant.input, view.month).month;
    });
  })[0];
  view.results.variants.forEach(function (variant) {
    var row = latest(dig(variant, ["contrasts", view.wordClass, model]), view.month);
    if (row)
      points.push(
        pointOf(nameAt(view, variant, row), row.r2_difference, {
          n: row.n,
          chosen: variant === view.variant,
        })
      );
  });
  var shown = points
    .sort(function (a, b) {
      return Math.abs(b.y) - Math.abs(a.y);
    })
    .filter(function (point, rank) {
      return rank < MOST_RANKED || point.chosen;
    });
  var about = [
    spaced(view.wordClass),
    model === "full" ? "without word vectors" : "with word vectors",
    "month " + view.month,
    sizeOf(shown),
    "95% intervals",
    shown.length < points.length && "the " + shown.length + " largest of " + points.length,
  ];
  return chartOf(view, about, {
    kind: "intervals",
    several: true,
    title: "Prediction, compared with “" + view.results.variants[0].name + "”",
    x: { name: view.results.noun },
    y: { name: "r2_difference", label: "Difference in held-out R²" },
    series: [{ label: "", colour: COLOURS[0], points: shown }],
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
  var size = sizeOf(dig(view.variant, ["prediction", view.wordClass, "full"]));
  return overTime(view, [spaced(view.wordClass), size], {
    title: "Age of acquisition, predicted for held-out words",
    y: { name: "r2", label: "Cross-validated R²" },
    series: Object.keys(colours)
      .map(function (model) {
        var scores = dig(view.variant, ["prediction", view.wordClass, model]) || [];
        return {
          label: model,
          colour: COLOURS[colours[model]],
          points: scores.map(function (score) {
            return pointAt(
              view,
              view.variant,
              score.month,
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

function predictionTables(view) {
  var about = spaced(view.wordClass) + " at month " + view.month;
  return [
    {
      title: "Held-out " + about,
      header: ["model", "R²", "error (months)", "gain", "over"],
      rows: Object.keys(dig(view.variant, ["prediction", view.wordClass]) || {})
        .map(function (model) {
          return [model, scoreOf(view, view.wordClass, model)];
        })
        .filter(function (one) {
          return one[1];
        })
        .sort(function (a, b) {
          return a[1].r2 - b[1].r2;
        })
        .map(function (one) {
          return [one[0], fixed(one[1].r2, 3), fixed(one[1].mae, 2), one[1].gain, one[1].extends];
        }),
    },
    {
      title: "Standardised coefficients for " + about,
      header: ["predictor", "estimate"],
      rows: (dig(view.variant, ["coefficients", view.month, view.wordClass]) || []).map(
        function (row) {
          return [row.predictor, row.estimate];
        }
      ),
    },
    {
      title: "The words that are predicted worst at the last month",
      header: ["word", "class", "learnt at (months)", "predicted"],
      rows: (view.variant.predicted || []).map(function (row) {
        return [
          row.word,
          spaced(row.word_class),
          fixed(row.aoa, 1),
          fixed(row.predicted_aoa[0], 1),
        ];
      }),
    },
  ];
}

ANALYSES.push({
  id: "prediction",
  title: "Prediction in detail",
  note:
    "The model “full” predicts from frequency, density, usage and any covariates. “History” adds how " +
    "well Skipgram predicts a word, how stable its neighbours are, and how it is spread over transcripts. " +
    "“Interactions” lets the predictors combine. “Transcripts” adds the recordings in which a word is heard.",
  charts: {
    adds: addsChart,
    "prediction-curves": predictionChart,
    "prediction-differences": predictionDifferences,
  },
  tables: predictionTables,
  files: function (view, add) {
    view.variant.classes.forEach(function (wordClass) {
      var isMain = view.variant.mainClasses.indexOf(wordClass) >= 0;
      var chosen = merged(view, { wordClass: wordClass });
      if (isMain || wordClass === "all") add("prediction-" + wordClass, predictionChart(chosen));
      if (isMain) add("adds-" + wordClass, addsChart(chosen));
    });
  },
});
