// The charts that the program writes to figures/: the first variant's, at its last month.
"use strict";

// Class names are the user's text.
function fileName(name) {
  return name.replace(/[^A-Za-z0-9]/g, "-").slice(0, 80);
}

// From the JSON of the results to that of each file's SVG, by name.
function drawFiles(json) {
  var results = JSON.parse(json);
  var first = results.variants[0];
  var still = {
    results: results,
    variant: first,
    month: first.months.slice(-1)[0],
    statistic: "r",
    axis: "age",
    isStill: true,
  };
  var files = {};
  var add = function (name, chart) {
    if (isEmpty(chart)) return;
    var stem = fileName(name);
    while (files[stem + ".svg"]) stem += "-2";
    files[stem + ".svg"] = chartSvg(chart, 480);
  };
  first.classes.forEach(function (wordClass) {
    var view = merged(still, { wordClass: wordClass });
    var isMain = first.mainClasses.indexOf(wordClass) >= 0;
    var names = isMain
      ? { r: "age", rho: "ranks-age", partial_r: "partial", partial_rho: "ranks-partial" }
      : { r: "age", rho: "ranks-age" };
    Object.keys(names).forEach(function (statistic) {
      add(names[statistic] + "-" + wordClass, ageChart(merged(view, { statistic: statistic })));
    });
    if (isMain || wordClass === "all") add("prediction-" + wordClass, predictionChart(view));
    if (!isMain) return;
    add("adds-" + wordClass, addsChart(view));
    first.measures.forEach(function (measure) {
      var charts = {
        ranked: levelsChart,
        window: windowChart,
        variants: variantsChart,
        contrasts: contrastsChart,
      };
      Object.keys(charts).forEach(function (name) {
        add([name, measure, wordClass].join("-"), charts[name](merged(view, { measure: measure })));
      });
    });
  });
  first.measures.concat("log_frequency").forEach(function (measure) {
    Object.keys(STATISTICS).forEach(function (statistic) {
      add(
        ["forest", measure, statistic].join("-"),
        forestChart(still, first.mainClasses[0], measure, statistic)
      );
    });
  });
  add("forest-" + VECTOR_MODEL + "-gain", pooledGainChart(still));
  add("learning", learningChart(still));
  add("vocabulary", vocabularyChart(still));
  add("input", inputChart(still));
  return JSON.stringify(files);
}
