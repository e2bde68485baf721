// The section of vocabulary.cc, which leads the page if some variant hears other speech.
"use strict";

// The first variant, and those whose vocabulary is simulated; none if there are no such.
function simulatedVariants(view) {
  var found = view.results.variants.filter(function (variant) {
    return variant.vocabulary;
  });
  return found.length > 1 ? found : [];
}

// At most eight, always with the one that is chosen.
function vocabularySeries(view, pointOfRow) {
  var all = simulatedVariants(view);
  var shown = all.slice(0, COLOURS.length);
  if (all.indexOf(view.variant) >= shown.length) shown[shown.length - 1] = view.variant;
  return shown.map(function (variant, place) {
    return {
      label: variant.name,
      colour: variantColour(place),
      points: (variant.vocabulary.all || []).map(pointOfRow),
    };
  });
}

function vocabularyChart(view) {
  return chartOf(view, ["all scored words", "over the norms' ages"], {
    kind: "lines",
    several: true,
    title: "The simulated child's vocabulary",
    x: { name: "month", label: "Child's age (months)" },
    y: { name: "words", label: "Words known" },
    series: vocabularySeries(view, function (row) {
      return pointOf(row.month, [row.words]);
    }),
  });
}

function vocabularyDifferences(view) {
  var series = vocabularySeries(view, function (row) {
    return pointOf(row.month, row.difference);
  }).slice(1);
  var isCrowded = series.length > 3;
  series.forEach(function (one) {
    if (!isCrowded || one.label === view.variant.name) return;
    one.points = one.points.map(function (point) {
      return pointOf(point.x, [point.y]);
    });
  });
  var bands = isCrowded ? "a 95% interval only for the chosen variant" : "95% intervals";
  return chartOf(view, ["against “" + view.results.variants[0].name + "”", bands], {
    kind: "lines",
    several: true,
    title: "The difference in vocabulary",
    x: { name: "month", label: "Child's age (months)" },
    y: { name: "difference", label: "Words" },
    series: series,
  });
}

// Of the chosen variant or, while the first is chosen, of the next two.
function movedTables(view) {
  var changed = simulatedVariants(view).slice(1);
  return (changed.indexOf(view.variant) < 0 ? changed.slice(0, 2) : [view.variant]).map(
    function (variant) {
      return {
        title:
          "The words that move most under “" +
          variant.name +
          "”" +
          (variant.seeds > 1 ? ", with seed " + variant.shownSeed : ""),
        header: ["word", "learnt at (months)", "simulated"],
        rows: (variant.acquisition || []).map(function (row) {
          return [row.word, fixed(row.aoa, 1), fixed(row.aoa + row.shift[0], 1)];
        }),
      };
    }
  );
}

ANALYSES.push({
  id: "vocabulary",
  before: "findings",
  title: "The simulated vocabulary",
  isShown: function (view) {
    return simulatedVariants(view).length > 0;
  },
  charts: { "vocabulary-curves": vocabularyChart, "vocabulary-differences": vocabularyDifferences },
  tables: movedTables,
  files: function (view, add) {
    add("vocabulary", vocabularyChart(view));
    add("vocabulary-differences", vocabularyDifferences(view));
  },
});
