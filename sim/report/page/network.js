// The network of the words. Their places come from their links alone, never from their labels.
"use strict";

const KIND_COLOURS = [
  "#0072B2",
  "#D55E00",
  "#009E73",
  "#B0508E",
  "#B07A00",
  "#3B3B98",
  "#8C564B",
  "#C1121F",
  "#008C99",
  "#5F7F00",
  "#7A3FBF",
  "#555555",
];

// Each row is a word and then its nearest, as places in the page's words: those that category
// agreement counts or, where that is not measured, those of its neighbours that are on the page.
function linksAt(listed, at, key) {
  const model = at.model(key);
  if (model.links)
    return model.links.filter((row) => isNumber(row[0])).map((row) => row.filter(isNumber));
  const places = new Map(listed.words.map((word) => [word.text, word.index]));
  return listed.words
    .map((word) => [
      word.index,
      ...model.nearest[word.index].map((text) => places.get(text)).filter(isNumber),
    ])
    .filter((row) => row.length > 1);
}

// Links pull, and words drawn at random push, as in UMAP. `places` is changed.
function settle(places, rows, rounds, random) {
  const nudge = (a, b, strength, rate) => {
    const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
    const force = rate * strength(dx * dx + dy * dy);
    a[0] += Math.max(-2, Math.min(2, force * dx));
    a[1] += Math.max(-2, Math.min(2, force * dy));
  };
  const pull = (square) => -1 / (1 + square);
  const push = (square) => 1 / ((0.1 + square) * (1 + square));
  for (let round = 0; round < rounds; round += 1) {
    const rate = 0.8 * (1 - round / rounds);
    for (const [word, ...nearest] of rows) {
      for (const other of nearest) {
        nudge(places[word], places[other], pull, rate);
        nudge(places[other], places[word], pull, rate);
        for (let i = 0; i < 5; i += 1)
          nudge(places[word], places[rows[Math.floor(random() * rows.length)][0]], push, rate);
      }
      nudge(places[word], [0, 0], () => -0.01, rate);
    }
  }
}

// Each month starts from the one before, so a month shows nothing that was learnt later. The draws
// are seeded, so the picture is always the same.
const layoutsOf = remembered((name) => {
  const [place, key] = JSON.parse(name);
  const listed = wordsOf(place);
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const places = listed.words.map(() => [10 * random() - 5, 10 * random() - 5]);
  return new Map(
    listed.months.map((at) => {
      const rows = linksAt(listed, at, key);
      settle(places, rows, Math.max(20, Math.round(400 / listed.months.length)), random);
      return [at.month, { rows, places: places.map((one) => [...one]) }];
    })
  );
});

// The point that has most of the others near it.
function heartOf(points) {
  const company = (point) =>
    points.reduce(
      (sum, other) => sum + Math.exp(-80 * ((point.x - other.x) ** 2 + (point.y - other.y) ** 2)),
      0
    );
  return points.map((point) => [company(point), point]).sort((a, b) => b[0] - a[0])[0][1];
}

function networkChart(view) {
  const listed = wordsOf(view.place);
  const { key, model } = measureOf(view);
  const now = listed?.at(view.month);
  if (!now?.model(key)) return null;
  const { rows, places } = layoutsOf(JSON.stringify([view.place, key])).get(view.month);
  const members = [...new Set(rows.flat())].map((index) => listed.words[index]);
  const [x, y] = [0, 1].map((side) =>
    scaleFor(
      members.map((word) => places[word.index][side]),
      0,
      1,
      { tight: true }
    )
  );
  const points = new Map(
    members.map((word) => [
      word.index,
      dotOf(view, now, word, x(places[word.index][0]), y(places[word.index][1])),
    ])
  );
  const byCategory =
    Boolean(now.model(key).links) &&
    dig(view.variant, ["learning", key, 0, "labels"]) === "category";
  const kindOf = (word) => (byCategory ? word.category : word.wordClass);
  const kinds = [
    ...new Set(
      listed.words.filter((word) => !byCategory || word.wordClass === "nouns").map(kindOf)
    ),
  ];
  const series = kinds
    .map((kind, i) => ({
      label: kind === "unknown" ? "" : spaced(kind),
      colour: KIND_COLOURS[i % KIND_COLOURS.length],
      points: members.filter((word) => kindOf(word) === kind).map((word) => points.get(word.index)),
    }))
    .filter((one) => one.points.length)
    .sort((a, b) => b.points.length - a.points.length);
  const named = [...points.values()].sort((a, b) => b.chosen - a.chosen || b.heard - a.heard);
  return chartOf(
    view,
    [
      `month ${view.month}`,
      model,
      byCategory ? "nouns, by category" : view.variant.hasNorms && "all words, by class",
      `n = ${members.length}`,
    ],
    {
      kind: "dots",
      bare: true,
      title: "Words drawn towards their nearest",
      caption:
        "Each word is pulled towards its five nearest, and is linked here to two of them. Distances between groups mean little.",
      x: { name: "x" },
      y: { name: "y" },
      series,
      links: rows.flatMap(([word, ...nearest]) =>
        nearest.slice(0, 2).map((other) => [points.get(word), points.get(other)])
      ),
      labels: [
        ...series
          .filter((one) => one.label)
          .map((one) => ({
            text: one.label,
            point: heartOf(one.points),
            colour: one.colour,
            isMain: true,
          })),
        ...named
          .filter((_, rank) => rank % 8 === 0)
          .slice(0, 40)
          .map((point) => ({ text: point.word, point, colour: "#333" })),
      ],
    }
  );
}
