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

function rankedName(view, one) {
  return one.variant.name + (one.row.month === view.month ? "" : " (month " + one.row.month + ")");
}

// The first few, with the chosen variant and the baseline wherever they stand.
function rankChart(view, title, axis, intervalOf) {
  var all = ranked(view);
  var shown = all.filter(function (one, rank) {
    return rank < MOST_RANKED || one.place === 0 || one.variant === view.variant;
  });
  var points = shown.filter(intervalOf).map(function (one) {
    return pointOf(rankedName(view, one), intervalOf(one), {
      hollow: Boolean(one.row.too_little_speech),
      chosen: one.variant === view.variant,
    });
  });
  return chartOf(
    view,
    [
      spaced(view.wordClass),
      measureOf(view).label,
      "month " + view.month,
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
      x: { name: "variant" },
      y: axis,
      series: [{ label: "", colour: COLOURS[0], points: points }],
    }
  );
}

function levelsChart(view) {
  if (!hasVariants(view) || view.results.pooled) return undefined;
  var title = ranked(view).isRanked
    ? "Variants, the strongest first"
    : "Variants, each on its own words";
  return rankChart(view, title, statisticAxis(view), function (one) {
    return one.row[view.statistic];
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
    "Differences from " + view.results.variants[0].name,
    differenceAxis(view),
    function (one) {
      return one.contrast && one.contrast[view.statistic];
    }
  );
}

// On the page only the chosen variant has a band, and the others but the baseline are grey.
function variantCurves(view, title, axis, rowsOf) {
  var variants = view.results.variants;
  if (!hasVariants(view) || (view.isStill && variants.length > COLOURS.length)) return undefined;
  var series = variants.map(function (variant, place) {
    var isChosen = !view.isStill && variant === view.variant;
    var isGrey = !view.isStill && !isChosen && place > 0;
    return {
      label: variant.name,
      legend: isGrey && variants.length > 2 ? "the other variants" : "",
      faint: isGrey,
      order: isGrey ? 0 : isChosen ? 2 : 1,
      colour: isGrey
        ? "#aaa"
        : COLOURS[place === 0 ? 2 : isChosen ? 0 : place <= 2 ? place - 1 : place],
      points: curveOf(view, variant, rowsOf(view, variant), isChosen || variants.length === 2),
    };
  });
  return overTime(view, [spaced(view.wordClass), measureOf(view).label], {
    several: true,
    title: title,
    y: axis,
    series: [0, 1, 2].reduce(function (all, order) {
      return all.concat(
        series.filter(function (one) {
          return one.order === order && one.points.length;
        })
      );
    }, []),
  });
}

function variantsChart(view) {
  return variantCurves(view, "Variants as speech is heard", statisticAxis(view), correlationsOf);
}

function contrastsChart(view) {
  return variantCurves(
    view,
    "Differences from " + view.results.variants[0].name + " as speech is heard",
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
  return dig(latest(correlationsOf(view, variant), view.month), [view.statistic, 0]);
}
function windowChart(view) {
  return byWindow(view, "By window, in this run", "month " + view.month, estimateOf);
}

function publishedOf(view, variant) {
  return view.statistic === "r"
    ? dig(variant, ["published", view.wordClass, view.measure])
    : undefined;
}

function publishedChart(view) {
  var chart = byWindow(view, "", "their English data", publishedOf);
  return chart && merged(chart, { title: "By window, in Alhama, Rowland & Kidd (2023)" });
}

// `names` has the `title` and the axis `y` of a statistic that is no correlation with the outcome.
function forestChart(view, wordClass, measure, statistic, names) {
  var rows = [];
  var found; // the runs are followed by their pooled estimate, and then by any at other thresholds
  (dig(view.results, ["pooled", wordClass, measure, statistic]) || []).some(function (row) {
    if (isNumber(row.runs)) return (found = row);
    rows.push(
      pointOf(row.run, row.too_little_speech ? [] : row.estimate, {
        note: row.too_little_speech && TOO_LITTLE,
      })
    );
  });
  if (!found) return undefined;
  return chartOf(
    view,
    [
      spaced(wordClass),
      "each run's last month",
      "95% intervals",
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
          points: rows.concat(pointOf("all, pooled", found.estimate, { chosen: true })),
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
    title: "What the learned vectors add",
    y: { name: "gain", label: "Gain in held-out R²" },
  });
}
