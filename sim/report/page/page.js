// Draws the whole page from a view, and keeps it and the controls in step with the address.
"use strict";

const CHARTS = {
  levels: levelsChart,
  "pooled-frequency": (view) => pooledChart({ ...view, measure: "log_frequency" }),
  pooled: pooledChart,
  "pooled-gain": pooledGainChart,
  differences: differencesChart,
  "variant-curves": variantsChart,
  "contrast-curves": contrastsChart,
  window: windowChart,
  published: publishedChart,
  network: networkChart,
  age: ageChart,
  scatter: scatterChart,
  input: inputChart,
};

// The element that shows the sentences of each Finding::part of analysis.h.
const PARTS = Object.fromEntries(
  ["terms", "across", "answer", "learnt", "course", "notes", "further"].map((id) => [id, id])
);

function addAnalysis({ id, title, note, before, charts = {} }) {
  Object.assign(CHARTS, charts);
  if (!id) return;
  const unplaced = Object.keys(charts).filter((chart) => !byId(chart));
  PARTS[id] = `${id}-findings`;
  byId(before ?? "audit").before(
    element(
      before ? "section" : "details",
      { id },
      element(before ? "h2" : "summary", {}, title),
      element("div", { id: PARTS[id] }),
      note && element("p", { className: "note" }, note),
      element(
        "div",
        { className: "columns" },
        ...unplaced.map((chart) => element("figure", { id: chart }))
      ),
      element("div", { id: `${id}-tables`, className: before ? "columns small" : "" })
    )
  );
}

const monthsOf = (byMonth) => Object.keys(byMonth ?? {}).map(Number);

function offer(id, options, chosen) {
  const menu = byId(id);
  const offered = JSON.stringify(options);
  if (menu.dataset.offered !== offered)
    menu.replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  menu.dataset.offered = offered;
  menu.value = chosen;
  menu.closest("label").hidden = options.length < 2;
}

function showControls(view) {
  const { months, classes, measures, input } = view.variant;
  const slider = Object.assign(byId("month"), {
    min: months[0],
    max: months.at(-1),
    value: view.month,
    hidden: months.length < 2,
  });
  slider.setAttribute("aria-valuetext", `month ${view.month}`);
  byId("month-shown").textContent = view.month;
  offer(
    "variant",
    results.variants.map((one) => [one.name, one.name]),
    view.variant.name
  );
  offer(
    "model",
    measures.map((name) => [results.measures[name].key, results.measures[name].model]),
    measureOf(view).key
  );
  offer(
    "class",
    classes.map((name) => [name, spaced(name)]),
    view.wordClass
  );
  offer(
    "statistic",
    view.statistics.map((name) => [name, STATISTICS[name]]),
    view.statistic
  );
  offer(
    "axis",
    input.length > 1
      ? [
          ["age", "child's age"],
          ["tokens", "tokens heard"],
        ]
      : [],
    view.axis
  );
  offer("beside", view.found ? months.map((month) => [month, month]) : [], view.otherMonth);
  const search = byId("search");
  if (search.value !== view.word) search.value = view.word;
  const texts = [...new Set(wordsOf(view.place)?.words.map((word) => word.text))];
  if (byId("word-list").dataset.place !== String(view.place))
    byId("word-list").replaceChildren(...texts.map((text) => new Option(text)));
  byId("word-list").dataset.place = view.place;
}

// See keep_sentence() in page_prose.cc.
function sentenceOf(place) {
  const [kind, ...numbers] = shared(place).split(" ");
  const [part, isDetail, pattern] = shared(kind);
  return { part, isDetail, text: pattern.replaceAll("#", () => numbers.shift()) };
}

// `own` are the sentences on the chosen variant, and `across` those that compare the variants.
function showResults(view, across, own) {
  const texts = (sentences, wanted) =>
    sentences.filter((one) => !one.isDetail && wanted(one.part)).map((one) => one.text);
  const n = latest(correlationsOf(view, view.variant, "log_diversity"), view.month)?.n ?? 0;
  say("results-text", [
    results.synthetic && "These results are from synthetic data.",
    ...texts(own, (part) => part === "terms"),
    ...texts(across, () => true),
    ...(results.pooled
      ? []
      : [
          `${whenOf(view)}, ${commas(Math.round(n))} ${view.wordClass === "all" ? "words" : spaced(view.wordClass)} are scored.`,
          ...texts(own, (part) => !["terms", "notes"].includes(part)),
        ]),
  ]);
}

const whenOf = (view) =>
  `${hasVariants(view) ? `Under “${view.variant.name}”, at` : "At"} month ${view.month}, ` +
  `after ${commas(latest(view.variant.input, view.month).tokens)} tokens`;

function showAnswer(view, said) {
  const chosen = (both) => (shared(both?.[Number(byRanks(view))]) ?? []).map(sentenceOf);
  const byMonth = dig(prose, ["comparison", view.wordClass, view.measure]);
  const across = chosen(byMonth?.[monthUpTo(monthsOf(byMonth), view.month)]);
  const own = chosen(
    said.findings[view.wordClass][view.measure][view.variant.months.indexOf(view.month)]
  );
  for (const [part, id] of Object.entries(PARTS))
    say(
      id,
      [...across, ...own].filter((one) => one.part === part).map((one) => one.text)
    );
  showResults(view, across, own);
  byId("comparing").hidden = !hasVariants(view);
  say("answer-about", [whenOf(view)]);
  const cautionOf = (measure) =>
    latest(correlationsOf(view, view.variant, measure), view.month)?.caution;
  warn("answer-cautions", [
    ...prose.warnings,
    cautionOf(view.measure),
    cautionOf("log_frequency"),
    ...said.misfits
      .filter((misfit) => ["", view.wordClass].includes(misfit.wordClass))
      .map((misfit) => shared(misfit.text)),
  ]);
}

function showWord(view, said) {
  fill("word-summary", ...said);
  fill("neighbours", view.found && tableOf(neighboursTable(view)));
  showChart(byId("word-frequency"), view.found && trajectoryChart(view, "frequency", "Frequency"));
  showChart(
    byId("word-measure"),
    view.found && trajectoryChart(view, view.measure, measureOf(view).label)
  );
}

// Those that are folded away are drawn when they have a width.
function showCharts(view, part) {
  for (const holder of part.querySelectorAll("figure")) {
    if (holder.id in CHARTS)
      showChart(holder, holder.closest("details:not([open])") ? null : CHARTS[holder.id](view));
  }
}

function show(choices = readAddress()) {
  const view = viewOf(choices);
  const said = prose.variants[view.place];
  view.word ??= openingWord(view);
  const lookedUp = lookUp(view, view.word);
  view.found = lookedUp.word;
  showTip(null);
  showControls(view);
  for (const part of document.querySelectorAll("[data-needs]"))
    part.hidden = !view.variant[part.dataset.needs];
  showAnswer(view, said);
  fill("variants-table", hasVariants(view) && tableOf(variantsTable(view)));
  say("development-heading", [
    view.variant.input.length > 1 ? "How does it develop?" : "How strong are the links?",
  ]);
  showCorrelations(view);
  showWord(view, lookedUp.said);
  showDetails(view, said);
  for (const part of [byId("variants"), byId("learner")]) part.hidden = false; // so that their charts have a width
  showCharts(view, document);
  for (const part of document.querySelectorAll("details"))
    part.ontoggle = () => showCharts(view, part);
  byId("variants").hidden = !hasVariants(view);
  byId("learner").hidden = byId("learning").hidden && byId("network").hidden;
}

function chooseAndShow(key, value, isStep) {
  choose(key, value, isStep);
  show();
}

// The slider's values are months. It stops only at those that the page has.
function watchSlider(slider) {
  const months = () => viewOf(readAddress()).variant.months;
  const nearest = () =>
    months().reduce((best, month) =>
      Math.abs(month - slider.value) < Math.abs(best - slider.value) ? month : best
    );
  let dragged = null; // goes into the address at the end, since browsers limit how often that changes
  slider.oninput = () => show({ ...readAddress(), month: (dragged = nearest()) });
  slider.onchange = slider.onpointerup = () => {
    if (dragged !== null) choose("month", dragged);
    dragged = null;
  };
  slider.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    chooseAndShow("month", months()[months().indexOf(nearest()) + step] ?? nearest(), true);
  };
}

ANALYSES.forEach(addAnalysis);
byId("methods-text").append(...prose.methods.map((text) => element("p", {}, text)));
say("citing", [
  !results.synthetic &&
    "For speech from CHILDES, cite MacWhinney (2000) and each corpus as its page on TalkBank says, " +
      "and acknowledge NICHD grant HD082736.",
  prose.methods.some((text) => text.startsWith("Frank")) &&
    "Wordbank asks you also to cite those who contributed its data.",
]);
byId("widening").hidden = Boolean(results.pooled);
for (const button of document.querySelectorAll("[data-copies]"))
  button.onclick = () => {
    getSelection().selectAllChildren(byId(button.dataset.copies));
    button.nextElementSibling.textContent = document.execCommand("copy")
      ? "Copied."
      : "Selected: press Ctrl+C.";
  };
for (const menu of document.querySelectorAll("select"))
  menu.onchange = () => chooseAndShow(menu.id, menu.value);
byId("search").oninput = (event) => chooseAndShow("word", event.target.value, true);
watchSlider(byId("month"));
watchDots((word) => chooseAndShow("word", word));
addEventListener("popstate", () => show());
let shownWidth = innerWidth;
addEventListener("resize", () => shownWidth !== (shownWidth = innerWidth) && show());
show();
