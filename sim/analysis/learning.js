// The chart of learning.cc.
"use strict";

function learningChart(view) {
  var series = [];
  var rows;
  view.variant.measures.forEach(function (measure) {
    var found = dig(view.variant, ["learning", measureOf(view, measure).key]);
    if (!found) return;
    rows = found;
    series.push({
      label: measureOf(view, measure).model,
      colour: colourOf(view, measure),
      faint: !view.isStill && measure !== view.measure,
      rows: found,
      member: "category_agreement",
    });
  });
  if (!rows) return undefined;
  series.push({ label: "chance", colour: COLOURS[7], dashed: true, rows: rows, member: "chance" });
  return overTime(
    view,
    [rows[0].labels === "category" ? "nouns, by category" : "all words, by class", sizeOf(rows)],
    {
      title: "Five nearest words that are of a word's own kind",
      y: { name: "agreement", label: "Share" },
      series: series.map(function (one) {
        return merged(one, {
          points: one.rows.map(function (row) {
            return pointAt(view, view.variant, row.month, [row[one.member]]);
          }),
        });
      }),
    }
  );
}

ANALYSES.push({
  charts: { learning: learningChart },
  files: function (view, add) {
    add("learning", learningChart(view));
  },
});
