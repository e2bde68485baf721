// One variant's single words, and the charts of them.
"use strict";

// See Packed in page_words.cc. An array is already plain.
function unpack(packed) {
  if (typeof packed !== "string") return packed;
  const values = [];
  for (let i = 0, value = 0, weight = 1; i < packed.length; i += 1) {
    const digit = packed.charCodeAt(i) - 62;
    value += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    values.push(value === 0 ? null : value - 1);
    [value, weight] = [0, 1];
  }
  return values;
}

const inRows = (values, length) =>
  Array.from({ length: values.length / length }, (_, i) =>
    values.slice(i * length, (i + 1) * length)
  );

function remembered(make) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key);
}

// Null for a variant of a large sweep whose words are not on the page.
const wordsOf = remembered((place) => {
  const listed = lexicon.variants[place];
  if (!listed) return null;
  const list = lexicon.shared[listed.list];
  const words = list.words.map(([text, wordClass, category, aoa], index) => ({
    text,
    wordClass,
    category,
    aoa,
    index,
  }));
  const months = listed.months.map((at) => ({
    month: at.month,
    values: remembered((measure) => unpack(dig(at.measures, [measure])) ?? []),
    model: remembered((key) => {
      const model = dig(at.models, [key]);
      if (!model) return null;
      const nearest = inRows(unpack(model.nearest), 6).map((row) =>
        row.filter(isNumber).map((i) => lexicon.neighbours[i])
      );
      return {
        threshold: model.threshold,
        nearest,
        links: model.links && inRows(unpack(model.links), 6),
      };
    }),
  }));
  const items = list.items.map(([name, word, wordClass, age, unscored, ...spellings]) => ({
    name,
    word,
    wordClass,
    age,
    unscored,
    spellings: [name, name.replace(/ ?[(（].*?[)）]/g, ""), ...spellings],
  }));
  return {
    ...list,
    words,
    items,
    months,
    at: (month) => months.find((one) => one.month === month),
    forms: lexicon.shared[listed.forms],
    minCount: listed.minCount,
  };
});

function dotOf(view, now, word, x, y) {
  const [value, heard] = [view.measure, "frequency"].map(
    (measure) => now.values(measure)[word.index]
  );
  const tip =
    `${word.text}, month ${now.month}: ${measureOf(view).label} ${isNumber(value) ? commas(value) : "missing"}, ` +
    `heard ${commas(heard)} times${isNumber(word.aoa) ? `, learnt at ${word.aoa} months` : ""}`;
  return { x, y, heard, tip, word: word.text, chosen: word.text === view.found?.text };
}

function scatterChart(view) {
  const listed = wordsOf(view.place);
  const row = latest(correlationsOf(view, view.variant), view.month);
  if (!listed || !row) return null;
  const now = listed.at(view.month);
  const threshold = now.model(measureOf(view).key)?.threshold;
  const outcome = (word, at) =>
    view.variant.hasNorms ? word.aoa : Math.log10(at.values("frequency")[word.index] || NaN);
  const members = listed.words.filter((word) => ["all", word.wordClass].includes(view.wordClass));
  const drawn = (at) =>
    members.filter(
      (word) => isNumber(at.values(view.measure)[word.index]) && isNumber(outcome(word, at))
    );
  const points = drawn(now).map((word) => ({
    ...dotOf(view, now, word, now.values(view.measure)[word.index], outcome(word, now)),
    note: row.too_little_speech && TOO_LITTLE,
  }));
  const bands = [
    ["heard under 100 times", 0, "#a5c81e"],
    ["100+", 100, "#35b779"],
    ["1,000+", 1e3, "#31688e"],
    ["10,000+", 1e4, "#440154"],
  ];
  const statistic = byRanks(view) ? "rho" : "r";
  const partial = view.variant.hasNorms
    ? `; at equal frequency ${withBounds(row[`partial_${statistic}`])}`
    : "";
  return chartOf(
    view,
    [
      `month ${view.month}`,
      spaced(view.wordClass),
      measureOf(view).label,
      `n = ${Math.round(row.n)}`,
      row.too_little_speech ? TOO_LITTLE : `${statistic} = ${withBounds(row[statistic])}${partial}`,
      view.variant.seeds > 1 &&
        `${statistic} over ${view.variant.seeds} seeds, dots of seed ${view.variant.shownSeed}`,
      points.length < Math.round(row.n) &&
        !listed.isWhole &&
        `the ${points.length} most frequent are drawn`,
    ],
    {
      kind: "dots",
      title: "The words, one by one",
      height: 270,
      caption:
        "Click a dot to follow its word below, or Tab to the dots and use the arrow keys and Enter.",
      // The axes cover all months, so that only the words move.
      x: {
        name: view.measure,
        label: isNumber(threshold)
          ? `Words with a cosine above ${threshold} (root scale)`
          : measureOf(view).label,
        root: isNumber(threshold),
        whole: isNumber(threshold),
        padded: 12,
        values: listed.months
          .flatMap((at) => drawn(at).map((word) => at.values(view.measure)[word.index]))
          .concat(isNumber(threshold) ? 0 : []),
      },
      y: {
        ...(view.variant.hasNorms
          ? { name: "aoa", label: "Age of acquisition (months)" }
          : { name: "log10_frequency", label: "Times heard (log10)" }),
        tight: true,
        padded: 14,
        values: listed.months.flatMap((at) => drawn(at).map((word) => outcome(word, at))),
      },
      series: bands
        .map(([label, least, colour], i) => ({
          label,
          colour,
          points: points.filter(
            (point) => point.heard >= least && !(point.heard >= bands[i + 1]?.[1])
          ),
        }))
        .filter((series) => series.points.length),
    }
  );
}

function trajectoryChart(view, measure, label) {
  const word = view.found;
  const listed = wordsOf(view.place);
  const hasAge = isNumber(word.aoa) && view.axis === "age";
  return overTime(view, [hasAge && "dotted: age of acquisition"], {
    title: `${label} of “${word.text}”`,
    height: 130,
    marker: hasAge ? { x: word.aoa } : undefined,
    y: { name: measure, label },
    series: [
      {
        label: "",
        colour: COLOURS[0],
        points: listed.months.map((at) =>
          pointAt(view, view.variant, at.month, [at.values(measure)[word.index]])
        ),
      },
    ],
  });
}
