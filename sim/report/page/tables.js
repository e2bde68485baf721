// The tables of the results.
"use strict";

const shared = (place) => prose.shared[place];

// With the reason, if the chosen coefficient's interval leaves out 0 although the link is not clear.
function verdictOf(view, row) {
  const doubt = byRanks(view) ? row.rho_doubt : row.r_doubt;
  return doubt ? `${row.verdict}: ${doubt}` : row.verdict;
}

function variantsTable(view) {
  const rows = ranked(view);
  const optional = [
    ["n", (one) => (rows.isRanked ? undefined : one.row.n), (n) => fixed(n, 0)],
    ["authors", (one) => publishedOf(view, one.variant), (r) => fixed(r, 2)],
    ["difference", (one) => one.contrast?.[view.statistic], (difference) => difference ?? ""],
  ].filter(([, valueOf]) => rows.some((one) => valueOf(one) !== undefined));
  return {
    title: `${STATISTICS[view.statistic]} of ${measureOf(view).label} for ${spaced(view.wordClass)} at month ${view.month}`,
    header: [results.noun, "estimate", ...optional.map(([name]) => name), "finding"],
    rows: rows.map((one) => [
      nameAt(view, one.variant, one.row),
      one.row[view.statistic],
      ...optional.map(([, valueOf, shown]) => shown(valueOf(one))),
      verdictOf(view, one.row) +
        (one.row.caution &&
          `; r is ${fixed(one.row.r_without, 2)} without '${one.row.influential_word}'`),
    ]),
  };
}

// For the chosen class and, since the paper is about them, for nouns and verbs.
function showCorrelations(view) {
  const { hasNorms, measures, mainClasses } = view.variant;
  const [plain, partial] = byRanks(view) ? ["rho", "partial_rho"] : ["r", "partial_r"];
  const found = [...new Set([view.wordClass, ...mainClasses])]
    .flatMap((wordClass) =>
      ["log_frequency", ...measures].map((measure) => ({
        wordClass,
        measure,
        row: latest(correlationsOf({ wordClass }, view.variant, measure), view.month),
      }))
    )
    .filter(({ row }) => row);
  fill(
    "correlations",
    tableOf({
      title: `Correlation with ${hasNorms ? "age of acquisition" : "log frequency"} at month ${view.month}, with 95% intervals`,
      header: ["measure", plain, ...(hasNorms ? ["at equal frequency"] : []), "finding"],
      rows: found.map(({ wordClass, measure, row }) => [
        `${capitalised(spaced(wordClass))}: ${measureOf(view, measure).label}`,
        row[plain],
        ...(hasNorms ? [row[partial]] : []),
        verdictOf(view, row),
      ]),
    })
  );
  warn(
    "correlation-cautions",
    found.map(({ row }) => row.caution)
  );
}

function showDetails(view, said) {
  for (const { id, tables, isShown } of ANALYSES.filter((analysis) => analysis.id)) {
    fill(`${id}-tables`, ...(tables?.(view) ?? []).map(tableOf));
    byId(id).hidden = !(isShown ? isShown(view) : view.variant[id]);
  }
  say("left-out", [shared(said.leftOut)]);
  fill(
    "input-tables",
    ...[said.excluded, said.items, said.networks?.[view.month], said.settings]
      .map(shared)
      .map(tableOf)
  );
}
