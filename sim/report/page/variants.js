// The charts that set variants or runs side by side, as in figures.js.
"use strict";

var MOST_RANKED = 10;

// The variants that have this correlation by the view's month. If all of them score the same words,
// the strongest comes first and the list `isRanked`.
function ranked(view) {
  var size = function (one) {
    return one.row.too_little_speech ? -1 : Math.abs(one.row[view.statistic][0]);
  };
  var all = view.results.variants
    .map(function (variant, place) {
      return {
        variant: variant,
        place: place,
        row: latest(correlationsOf(view, variant), view.month),
        contrast: latest(contrastsOf(view, variant), view.month),
      };
    })
    .filter(function (one) {
      return one.row;
    });
  all.isRanked = all.every(function (one) {
    return one.row.n === all[0].row.n && (!one.contrast || one.contrast.n === one.row.n);
  });
  return all.sort(function (a, b) {
    return (all.isRanked && size(b) - size(a)) || a.place - b.place;
  });
}

// A variant whose speech ends early is shown at an earlier month, and says so.
function nameAt(view, variant, row) {
  return variant.name + (row.month === view.month ? "" : " (month " + row.month + ")");
}

// The first few, with the chosen variant and the baseline wherever they stand.
function rankChart(view, title, axis, rowOf) {
  var all = ranked(view);
  var shown = all.filter(function (one, rank) {
    return rank < MOST_RANKED || one.place === 0 || one.variant === view.variant;
  });
  var points = shown.filter(rowOf).map(function (one) {
    var row = rowOf(one);
    return pointOf(nameAt(view, one.variant, row), row[view.statistic], {
      n: row.n,
      hollow: Boolean(row.too_little_speech),
      note: row.too_little_speech && TOO_LITTLE,
      chosen: one.variant === view.variant,
    });
  });
  return chartOf(
    view,
    [
      spaced(view.wordClass),
      measureOf(view).label,
      "month " + view.month,
      sizeOf(points),
      "95% intervals",
      points.some(function (point) {
        return point.hollow;
      }) && "hollow: " + TOO_LITTLE,
      shown.length < all.length && shown.length + " of " + all.length,
    ],
    {
      kind: "intervals",
      several: true,
      title: title,
      x: { name: view.results.noun },
      y: axis,
      series: [{ label: "", colour: COLOURS[0], points: points }],
    }
  );
}

function levelsChart(view) {
  if (!hasVariants(view) || view.results.pooled) return undefined;
  var title =
    view.results.noun +
    (ranked(view).isRanked ? "s, the strongest first" : "s, each on its own words");
  return rankChart(view, title, statisticAxis(view), function (one) {
    return one.row;
  });
}

function differenceAxis(view) {
  return {
    name: view.statistic + "_difference",
    label: "Difference in " + STATISTICS[view.statistic],
  };
}

function differencesChart(view) {
  return rankChart(
    view,
    "Differences from “" + view.results.variants[0].name + "”",
    differenceAxis(view),
    function (one) {
      return one.contrast;
    }
  );
}

// As many variants as there are colours: the first, the chosen one, and then the strongest. Only the
// chosen one has a band, unless there are two.
function variantCurves(view, title, axis, rowsOf) {
  var variants = view.results.variants;
  if (!hasVariants(view)) return undefined;
  var shown = view.variant === variants[0] ? [view.variant] : [variants[0], view.variant];
  ranked(merged(view, { month: Infinity })).forEach(function (one) {
    if (shown.length < COLOURS.length && shown.indexOf(one.variant) < 0) shown.push(one.variant);
  });
  var series = variants
    .filter(function (variant) {
      return shown.indexOf(variant) >= 0;
    })
    .map(function (variant, place) {
      var isChosen = !view.isStill && variant === view.variant;
      return {
        label: variant.name,
        faint: !view.isStill && !isChosen && place > 0,
        colour: variantColour(place),
        points: curveOf(view, variant, rowsOf(view, variant), isChosen || variants.length === 2),
      };
    });
  var about = [
    spaced(view.wordClass),
    measureOf(view).label,
    sizeOf(allPoints({ series: series })),
    shown.length < variants.length && shown.length + " of " + variants.length,
    "gaps where there is too little speech",
  ];
  return overTime(view, about, { several: true, title: title, y: axis, series: series });
}

// The first is black.
function variantColour(place) {
  return COLOURS[place === 0 ? 2 : place <= 2 ? place - 1 : place];
}

function variantsChart(view) {
  return variantCurves(
    view,
    view.results.noun + "s as speech is heard",
    statisticAxis(view),
    correlationsOf
  );
}

function contrastsChart(view) {
  return variantCurves(
    view,
    "Differences from “" + view.results.variants[0].name + "” as speech is heard",
    differenceAxis(view),
    contrastsOf
  );
}

// The paper's figure: a line for each combination of the other settings, from `valueOf`.
function byWindow(view, title, about, valueOf) {
  var series = [];
  var groups = [];
  if (
    !view.results.variants.every(function (variant) {
      return variant.window;
    })
  )
    return undefined;
  view.results.variants.forEach(function (variant) {
    var window = variant.window;
    var label =
      [window.others, window.dynamic && "dynamic"].filter(Boolean).join(", ") || "fixed window";
    if (groups.indexOf(window.others) < 0) groups.push(window.others);
    if (
      !series.some(function (one) {
        return one.label === label;
      })
    ) {
      series.push({
        label: label,
        colour: COLOURS[groups.indexOf(window.others) % COLOURS.length],
        dashed: window.dynamic,
        dotted: true,
        points: [],
      });
    }
    var points = series.filter(function (one) {
      return one.label === label;
    })[0].points;
    points.push({ x: window.size, y: valueOf(view, variant) });
    points.sort(function (a, b) {
      return a.x - b.x;
    });
  });
  if (series.length > 2 * COLOURS.length) return undefined;
  var both = [estimateOf, publishedOf].map(function (of) {
    return view.results.variants.map(function (variant) {
      return of(view, variant);
    });
  });
  return chartOf(view, [spaced(view.wordClass), measureOf(view).label, about], {
    kind: "lines",
    several: true,
    title: title,
    series: series,
    x: { name: "window", label: "Window (words on each side)" },
    y: merged(statisticAxis(view), { values: both[0].concat(both[1]) }),
  });
}

function estimateOf(view, variant) {
  var row = latest(correlationsOf(view, variant), view.month);
  return row && !row.too_little_speech ? row[view.statistic][0] : undefined;
}
function windowChart(view) {
  var rows = ranked(view).map(function (one) {
    return one.row;
  });
  return byWindow(
    view,
    "By window, in this run",
    "month " + view.month + "; " + sizeOf(rows),
    estimateOf
  );
}

function publishedOf(view, variant) {
  return view.statistic === "r"
    ? dig(variant, ["published", view.wordClass, view.measure])
    : undefined;
}

function publishedChart(view) {
  var title = "By window, in Alhama, Rowland & Kidd (2023)";
  var chart = byWindow(view, title, "", publishedOf);
  var about = [capitalised(spaced(view.wordClass)), measureOf(view).label, "their English data"];
  return chart && merged(chart, { title: title, subtitle: about.join("; ") });
}

// `names` has the `title` and the axis `y` of a statistic that is no correlation with the outcome.
function forestChart(view, wordClass, measure, statistic, names) {
  var rows = [];
  var found; // the runs are followed by their pooled estimate, and then by any at other thresholds
  (dig(view.results, ["pooled", wordClass, measure, statistic]) || []).some(function (row) {
    if (isNumber(row.runs)) return (found = row);
    rows.push(
      pointOf(row.run, row.too_little_speech ? [] : row.estimate, {
        n: row.n,
        hollow: !row.is_clear,
        note: row.too_little_speech ? TOO_LITTLE : row.is_clear ? "" : NOT_CLEAR,
      })
    );
  });
  if (!found) return undefined;
  return chartOf(
    view,
    [
      spaced(wordClass),
      "each run's last month",
      sizeOf(rows),
      "95% intervals, hollow where not clear",
      isNumber(found.i2) && "I² " + fixed(found.i2, 2),
    ],
    {
      kind: "intervals",
      several: true,
      title: (names ? names.title : measureOf(view, measure).label) + ", run by run",
      x: { name: "run" },
      y: names ? names.y : statisticAxis(merged(view, { statistic: statistic })),
      series: [
        {
          label: "",
          colour: COLOURS[0],
          points: rows.concat(
            pointOf("all, pooled", found.estimate, {
              chosen: true,
              hollow: !found.is_clear,
              note: found.is_clear ? "" : NOT_CLEAR,
            })
          ),
        },
      ],
    }
  );
}

function pooledChart(view) {
  return forestChart(view, view.wordClass, view.measure, view.statistic);
}
function pooledGainChart(view) {
  return forestChart(view, "all", VECTOR_MODEL, "gain", {
    title: "What word vectors add to the prediction",
    y: { name: "gain", label: "Gain in held-out R²" },
  });
}
