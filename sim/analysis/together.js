// The section on individual children: together.cc's charts and pairs, and guesses_analysis.cc's table.
"use strict";

var TOGETHER_AXIS = { name: "r", label: "Match with children (r)" };

// The headline measures of the models that have vectors.
function measuresWithVectors(view) {
  return Object.keys(view.results.measures).filter(function (measure) {
    return measureOf(view, measure).hasVectors;
  });
}

function togetherChart(view) {
  var series = [];
  var ceiling;
  measuresWithVectors(view).forEach(function (measure) {
    var rows = dig(view.variant, ["together", measureOf(view, measure).key]);
    if (!rows) return;
    if (!ceiling || measure === view.measure) ceiling = rows;
    series.push({
      label: measureOf(view, measure).model,
      colour: colourOf(view, measure),
      points: rows.map(function (row) {
        return pointAt(view, view.variant, row.month, row.r);
      }),
    });
  });
  if (!ceiling) return undefined;
  series.push({
    label: "ceiling, given the forms' reliability",
    colour: COLOURS[7],
    dashed: true,
    points: ceiling.map(function (row) {
      var most = isNumber(row.reliability) ? [Math.sqrt(row.reliability)] : [];
      return pointAt(view, view.variant, row.month, most);
    }),
  });
  return overTime(
    view,
    ["pairs within a category", sizeOf(ceiling, "words") + " words", "95% intervals"],
    { title: "Neighbours that children learn together", y: TOGETHER_AXIS, series: series }
  );
}

function togetherByVariant(view) {
  var model = measureOf(view);
  var names = { title: "Words learnt together, by " + model.model, y: TOGETHER_AXIS };
  if (view.results.pooled) return forestChart(view, "all", model.key, "together_r", names);
  var points = [];
  view.results.variants.forEach(function (variant) {
    var row = latest(dig(variant, ["together", model.key]), view.month);
    if (row && isNumber(row.r[0]))
      points.push(
        pointOf(nameAt(view, variant, row), row.r, {
          n: row.words,
          chosen: variant === view.variant,
        })
      );
  });
  if (points.length < 2) return undefined;
  points.sort(function (a, b) {
    return b.y - a.y;
  });
  var about = [
    "month " + view.month,
    sizeOf(points) + " words",
    points.length > MOST_RANKED && "the " + MOST_RANKED + " highest",
    "95% intervals",
  ];
  return chartOf(
    view,
    about,
    merged(names, {
      kind: "intervals",
      several: true,
      x: { name: view.results.noun },
      series: [{ label: "", colour: COLOURS[0], points: points.slice(0, MOST_RANKED) }],
    })
  );
}

function pairsTable(view, fit) {
  var model = measureOf(view);
  return {
    title: "The pairs that " + model.model + " fits " + fit + ", at the last month",
    header: ["words", "cosine", "correlation over children"],
    rows: (dig(view.variant, ["pairs", model.key, fit]) || []).map(function (row) {
      return [row.first + ", " + row.second, fixed(row.cosine, 2), fixed(row.correlation, 2)];
    }),
  };
}

function guessesTable(view) {
  return {
    title: "Guessing a held-out child's hidden responses, at the last month",
    header: ["guessed from", "log loss"],
    rows: (view.variant.guesses || [])
      .map(function (row) {
        var names = row.predictors.split("+").map(function (name) {
          if (name === "learner") return row.model + "'s neighbours";
          return { size: "vocabulary size", others: "other children's forms" }[name] || name;
        });
        return [names.join(", "), fixed(row.log_loss, 3)];
      })
      .sort(function (a, b) {
        return b[1] - a[1];
      }),
  };
}

ANALYSES.push({
  id: "together",
  before: "word",
  title: "Which words are learnt together?",
  note:
    "Two words are learnt together if a child who knows one is likelier to know the other than " +
    "other children of that vocabulary size, age and sex. The cosine says how close the model " +
    "places them. Only words of one category of the checklist are paired.",
  charts: { "together-curves": togetherChart, "together-variants": togetherByVariant },
  tables: function (view) {
    return [pairsTable(view, "best"), pairsTable(view, "worst"), guessesTable(view)];
  },
  files: function (view, add) {
    add("together", togetherChart(view));
    measuresWithVectors(view).forEach(function (measure) {
      var chart = togetherByVariant(merged(view, { measure: measure }));
      add("together-" + measureOf(view, measure).key, chart);
    });
  },
});
