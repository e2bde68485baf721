// The month slider and the word search. Corpus text reaches the page only as text nodes and values.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const lastMonth = data.months[data.months.length - 1];
const words = data.words.map((word, index) => ({ ...word, index }));
const state = { month: lastMonth, model: data.models[0], wordClass: 0, word: null };

const commas = d3.format(",");
const fixed = (value, places) => (value === null ? "missing" : value.toFixed(places));
const spaced = (name) => (name === "all" ? "all words" : name.replace(/_/g, " "));

// Viridis, reversed so that frequent words are dark.
const VIRIDIS = ["#c8d92a", "#5ec962", "#21918c", "#3b528b", "#440154"];
const highestFrequency = Math.max(100, d3.max(lastMonth.frequency) || 0);
const colour = d3.scale.log().range(VIRIDIS).clamp(true)
  .domain(VIRIDIS.map((_, i) => 10 * (highestFrequency / 10) ** (i / (VIRIDIS.length - 1))));

function newSvg(parent, width, height, label) {
  return parent.append("svg")
    .attr({ viewBox: `0 0 ${width} ${height}`, class: "plot", role: "img", "aria-label": label });
}

// Draws both axes for these domains and returns the scales.
function drawAxes(svg, box, x, y) {
  const scales = {
    x: x.scale.range([box.left, box.right]),
    y: y.scale.range([box.bottom, box.top]),
  };
  const axis = (spec, side) =>
    d3.svg.axis().scale(spec.scale).orient(side).outerTickSize(0)
      .tickValues(spec.ticks || spec.scale.ticks(5).filter(Number.isInteger)).tickFormat(d3.format("s"));
  svg.append("g").attr({ class: "axis", transform: `translate(0,${box.bottom})` }).call(axis(x, "bottom"));
  svg.append("g").attr({ class: "axis", transform: `translate(${box.left},0)` }).call(axis(y, "left"));
  svg.append("text").text(x.label)
    .attr({ x: (box.left + box.right) / 2, y: box.bottom + 36, "text-anchor": "middle" });
  svg.append("text").text(y.label)
    .attr({ x: -(box.top + box.bottom) / 2, y: 13, transform: "rotate(-90)", "text-anchor": "middle" });
  return scales;
}

function linear(values, label, margin = 0) {
  const [low = 0, high = 1] = d3.extent(values);
  return { label, scale: d3.scale.linear().domain([low - margin, Math.max(high, low + 1) + margin]) };
}

const densityOf = (word) => state.month.models[state.model.key].density[word.index];
const frequencyOf = (word) => state.month.frequency[word.index];
const inClass = (word) => ["all", word.wordClass].includes(data.classes[state.wordClass]);

function drawDots(svg, shown, position, radius, fill) {
  const tooltip = d3.select("#tooltip");
  svg.append("g").selectAll("circle").data(shown).enter().append("circle")
    .attr("class", (word) => (word.text === state.word?.text ? "dot chosen" : "dot"))
    .attr({ cx: (word) => position(word)[0], cy: (word) => position(word)[1], r: radius, fill })
    .on("mousemove", (word) => {
      const age = word.aoa === null ? "" : `, AoA ${word.aoa}`;
      tooltip.attr("hidden", null)
        .text(`${word.text}: density ${commas(densityOf(word))}, heard ${commas(frequencyOf(word))}${age}`);
      const left = Math.min(d3.event.clientX + 12, innerWidth - tooltip.node().offsetWidth - 20);
      tooltip.style({ left: `${Math.max(0, left)}px`, top: `${d3.event.clientY - 34}px` });
    })
    .on("mouseout", () => tooltip.attr("hidden", ""))
    .on("click", (word) => {
      d3.select("#search").property("value", word.text);
      search(word.text);
    });
}

function drawColourKey(svg, y) {
  svg.append("text").attr({ x: 58, y: y + 4 }).text("Times heard");
  d3.range(1, Math.log10(highestFrequency) + 0.01).forEach((power, i) => {
    svg.append("circle").attr({ cx: 160 + 56 * i, cy: y, r: 5, fill: colour(10 ** power) });
    svg.append("text").attr({ x: 168 + 56 * i, y: y + 4 }).text(d3.format("s")(10 ** power));
  });
}

function drawScatter() {
  const outcome = data.hasNorms ? (word) => word.aoa : (word) => Math.log10(frequencyOf(word));
  const shown = words.filter((word) => inClass(word) && densityOf(word) !== null && outcome(word) !== null);
  // The axes cover all months, so that only the words move.
  const most = d3.max(data.months, (month) => d3.max(month.models[state.model.key].density)) || 1;
  const x = {
    label: `${state.model.label} density (neighbours above ${state.model.threshold}; root scale)`,
    scale: d3.scale.sqrt().domain([0, most]),
  };
  x.ticks = [0, ...x.scale.ticks(4).slice(1).filter(Number.isInteger)];
  if (x.ticks[1] >= 10) x.ticks.push(x.ticks[1] / 10);
  const y = data.hasNorms
    ? linear(words.map(outcome), "Age of acquisition (months)", 1)
    : linear([1, Math.log10(highestFrequency)], "Times heard (log10)", 0.2);
  const svg = newSvg(d3.select("#scatter").text(""), 480, 400, "Density against age of acquisition");
  const scales = drawAxes(svg, { left: 58, right: 462, top: 10, bottom: 330 }, x, y);
  drawDots(svg, shown, (word) => [scales.x(densityOf(word)), scales.y(outcome(word))], 4,
    (word) => colour(frequencyOf(word)));
  drawColourKey(svg, 388);

  const { n, r, rho, enough, partial, seeds } =
    state.month.models[state.model.key].correlation[state.wordClass];
  const controlled = data.hasNorms ? `; with frequency controlled, ${fixed(partial, 3)}` : "";
  d3.select("#scatter-caption").text(
    `Month ${state.month.month}, ${spaced(data.classes[state.wordClass])}: n = ${Math.round(n)}, ` +
    `rho = ${fixed(rho, 3)}, r = ${fixed(r, 3)}${controlled}${seeds > 1 ? ` (means over ${seeds} seeds)` : ""}.` +
    (enough ? "" : " There is too little speech for this measure.") +
    (shown.length < Math.round(n) ? ` The ${shown.length} most frequent are drawn.` : ""));
}

const linksAt = (month) =>
  month.models[state.model.key].closest.flatMap((others, source) => others.map((target) => ({ source, target })));

// A force layout of the last month's network, from a spiral, so that it is the same every time.
const layouts = new Map();
function layout() {
  if (layouts.has(state.model)) return layouts.get(state.model);
  const nodes = words.map((_, i) => ({
    x: 8 * Math.sqrt(i + 1) * Math.cos(2.4 * i),
    y: 8 * Math.sqrt(i + 1) * Math.sin(2.4 * i),
  }));
  const force = d3.layout.force().nodes(nodes).links(linksAt(lastMonth)).size([0, 0])
    .charge(-30).linkDistance(12).gravity(0.25).start();
  for (let step = 0; step < 160; step += 1) force.tick();
  force.stop();
  const x = d3.scale.linear().domain(d3.extent(nodes, (node) => node.x)).range([10, 470]);
  const y = d3.scale.linear().domain(d3.extent(nodes, (node) => node.y)).range([10, 390]);
  layouts.set(state.model, nodes.map((node) => [x(node.x), y(node.y)]));
  return layouts.get(state.model);
}

function drawNetwork() {
  const places = layout();
  const svg = newSvg(d3.select("#network").text(""), 480, 400, "The network of the words");
  svg.append("path").attr("class", "links")
    .attr("d", linksAt(state.month).map((link) => `M${places[link.source]}L${places[link.target]}`).join(""));
  drawDots(svg, words.filter((word) => densityOf(word) !== null), (word) => places[word.index], 3.5,
    (word) => (inClass(word) ? colour(frequencyOf(word)) : "#ccc"));
}

function drawMonth() {
  d3.select("#month-shown").text(state.month.month);
  if (!state.model) return;
  drawScatter();
  drawNetwork();
}

function drawTrajectory(word, label, valuesAt) {
  const points = data.months.map((month) => [month.month, valuesAt(month)[word.index]]);
  const svg = newSvg(d3.select("#trajectories").append("figure"), 260, 200, `${label} of ${word.text}`);
  const box = { left: 56, right: 248, top: 20, bottom: 158 };
  const scales = drawAxes(svg, box, linear([...points.map((point) => point[0]), word.aoa], "Age (months)"),
    linear([0, ...points.map((point) => point[1])], label));
  const line = d3.svg.line().defined((point) => point[1] !== null)
    .x((point) => scales.x(point[0])).y((point) => scales.y(point[1]));
  svg.append("path").attr({ class: "line", d: line(points) });
  if (word.aoa === null) return;
  const at = scales.x(word.aoa);
  svg.append("line").attr({ class: "marker", x1: at, x2: at, y1: box.top, y2: box.bottom });
  svg.append("text").attr({ x: at, y: 14, "text-anchor": "middle" }).text("AoA");
}

function drawNeighbours(word) {
  const table = d3.select("#neighbours");
  table.append("thead").append("tr").selectAll("th")
    .data(["month", ...data.models.map((model) => `${model.label} density: nearest words`)])
    .enter().append("th").text((label) => label);
  const months = data.months.filter((month) => month.diversity[word.index] !== null).reverse();
  table.append("tbody").selectAll("tr").data(months).enter().append("tr").selectAll("td")
    .data((month) => [month.month, ...data.models.map((model) =>
      `${month.models[model.key].density[word.index] ?? "missing"}: ` +
      month.models[model.key].nearest[word.index].map((row) => data.vocabulary[row]).join(", "))])
    .enter().append("td").text((text) => text);
}

function describe(senses) {
  const [word] = senses;
  const admitted = data.months.find((month) => month.diversity[word.index] !== null);
  const ages = senses.filter((sense) => sense.aoa !== null)
    .map((sense) => `${sense.aoa} months (${spaced(sense.wordClass)})`);
  return `“${word.text}” is heard ${commas(lastMonth.frequency[word.index])} times and is ` +
    (admitted ? `admitted by month ${admitted.month}. ` : "never admitted. ") +
    (ages.length ? `Age of acquisition: ${ages.join(", ")}.` : "It has no age of acquisition.");
}

function search(typed) {
  const wanted = typed.trim().toLowerCase().normalize("NFC");
  const senses = words.filter((word) => word.text === wanted);
  state.word = senses[0] || null;
  d3.selectAll("#trajectories, #neighbours").text("");
  d3.selectAll(".dot").classed("chosen", (word) => word.text === wanted);
  if (!state.word) {
    const near = [...new Set(words.map((word) => word.text))].filter((text) => text.startsWith(wanted.slice(0, 3)));
    d3.select("#word-summary").text(
      wanted === "" ? "Type a word." :
        `“${wanted}” is not among the ${words.length} words on this page; lexigrow inspect --word shows any word.` +
        (near.length ? ` Try: ${near.slice(0, 8).join(", ")}.` : ""));
    return;
  }
  d3.select("#word-summary").text(describe(senses));
  drawNeighbours(state.word);
  if (data.months.length === 1) return;
  drawTrajectory(state.word, "Times heard", (month) => month.frequency);
  drawTrajectory(state.word, "Diversity (words)", (month) => month.diversity);
  data.models.forEach((model) =>
    drawTrajectory(state.word, `${model.label} density`, (month) => month.models[model.key].density));
  data.further.forEach((label, index) => drawTrajectory(state.word, label, (month) => month.further[index]));
}

function offer(selector, labels, choose) {
  d3.select(selector)
    .on("change", function () {
      choose(this.selectedIndex);
      drawMonth();
    })
    .selectAll("option").data(labels).enter().append("option").text((label) => label);
}

offer("#model", data.models.map((model) => model.label), (index) => { state.model = data.models[index]; });
offer("#class", data.classes.map(spaced), (index) => { state.wordClass = index; });
d3.select("#month").attr("max", data.months.length - 1)
  .property({ value: data.months.length - 1, disabled: data.months.length === 1 })
  .on("input", function () {
    state.month = data.months[this.value];
    drawMonth();
  });
d3.select("#word-list").selectAll("option").data([...new Set(words.map((word) => word.text))])
  .enter().append("option").attr("value", (text) => text);

// Open on the word that is learnt first.
const opening = words.filter((word) => inClass(word) && word.aoa !== null).sort((a, b) => a.aoa - b.aoa)[0] || words[0];
d3.select("#search").property("value", opening ? opening.text : "").on("input", function () { search(this.value); });
drawMonth();
search(opening ? opening.text : "");
