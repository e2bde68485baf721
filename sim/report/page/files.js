// The charts that the program writes to figures/: the first variant's, at its last month.
"use strict";

// Class names are the user's text.
function fileName(name) {
  return name.replace(/[^A-Za-z0-9]/g, "-").slice(0, 80);
}

// From the JSON of the results to that of the files' SVG, by name. Of so many `parts`, from 0, each
// draws its share of the files. `freeMemory` collects the garbage, which MuJS lets grow fivefold.
function drawFiles(json, part, parts, freeMemory) {
  var results = expandTables(JSON.parse(json));
  var first = results.variants[0];
  var still = {
    results: results,
    variant: first,
    month: first.months.slice(-1)[0],
    statistic: "r",
    axis: "age",
    isStill: true,
  };
  var names = [];
  var files = {};
  var add = function (name, chart) {
    if (isEmpty(chart)) return;
    var stem = fileName(name);
    while (names.indexOf(stem) >= 0) stem += "-2";
    if (names.push(stem) % parts !== part) return;
    files[stem + ".svg"] = chartSvg(chart, 480);
    freeMemory();
  };
  first.classes.forEach(function (wordClass) {
    var view = merged(still, { wordClass: wordClass });
    var isMain = first.mainClasses.indexOf(wordClass) >= 0;
    var stems = isMain
      ? { r: "age", rho: "ranks-age", partial_r: "partial", partial_rho: "ranks-partial" }
      : { r: "age", rho: "ranks-age" };
    Object.keys(stems).forEach(function (statistic) {
      add(stems[statistic] + "-" + wordClass, ageChart(merged(view, { statistic: statistic })));
    });
    if (!isMain) return;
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
  add("input", inputChart(still));
  ANALYSES.forEach(function (analysis) {
    if (analysis.files) analysis.files(still, add);
  });
  return JSON.stringify(files);
}
