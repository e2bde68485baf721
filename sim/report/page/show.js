// Puts text, tables and charts on the page. The user's text gets there only as text nodes, or escaped
// by svg.js.
"use strict";

const byId = (id) => document.getElementById(id);
const commas = (value) => value.toLocaleString("en-US");

function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// What has no content is hidden.
function fill(id, ...children) {
  const shown = children.filter(Boolean);
  byId(id).replaceChildren(...shown);
  byId(id).hidden = shown.length === 0;
}

// In a div, each finding is a paragraph of its own.
function say(id, findings) {
  const said = findings.filter(Boolean);
  if (byId(id).tagName === "DIV") fill(id, ...said.map((text) => element("p", {}, text)));
  else fill(id, said.join(" "));
}

const warn = (id, cautions) =>
  fill(
    id,
    ...cautions
      .filter(Boolean)
      .map((text) => element("p", { className: "caution" }, `Caution: ${text}.`))
  );

// A cell is text or an interval. Its bounds may wrap under the estimate.
function cellOf(value) {
  if (!Array.isArray(value))
    return element(
      "td",
      { className: /^[-−–]?[\d.,]*$/.test(value) ? "number" : "" },
      String(value)
    );
  const [estimate, ...bounds] = withBounds(value).split(" ");
  return element(
    "td",
    { className: "number" },
    `${estimate} `,
    element("small", {}, bounds.join(" "))
  );
}

function tableOf(table) {
  if (!table?.rows.length) return null;
  const rows = table.rows.map((row) => element("tr", {}, ...row.map(cellOf)));
  const headings = table.header.map((label, column) =>
    element(
      "th",
      { className: rows.every((row) => row.cells[column].className) ? "number" : "" },
      label
    )
  );
  return element(
    "div",
    { className: "table" },
    element("p", { className: "title" }, table.title),
    element(
      "div",
      { className: "scroll", tabIndex: 0 },
      element(
        "table",
        {},
        element("thead", {}, element("tr", {}, ...headings)),
        element("tbody", {}, ...rows)
      )
    )
  );
}

// As the program's tables are written: a spreadsheet runs no cell, and synthetic data say so.
function csvOf(chart) {
  const points = chart.series.flatMap((series) =>
    series.points.map((point) => ({ ...point, series: series.label }))
  );
  const columns = {
    series: "series",
    word: "word",
    ...(chart.x.name === "month" ? {} : { month: "month" }),
    x: chart.x.name,
    y: chart.y.name,
    low: "low",
    high: "high",
    heard: "frequency",
    n: "n",
    note: "note",
  };
  const used = Object.keys(columns).filter((member) =>
    points.some((point) => point[member] || point[member] === 0)
  );
  const cell = (value) => {
    if (typeof value !== "string") return value ?? "";
    const inert = /^'*[=+\-@]/.test(value) ? `'${value}` : value;
    return /[",]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  const line = (values, mark) =>
    `${[...values, ...(results.synthetic ? [mark] : [])].map(cell).join(",")}\n`;
  return (
    line(
      used.map((member) => columns[member]),
      "data"
    ) +
    points
      .map((point) =>
        line(
          used.map((member) => point[member]),
          "synthetic"
        )
      )
      .join("")
  );
}

function saveButton(chart, ending, type, content) {
  return element(
    "button",
    {
      type: "button",
      ariaLabel: `Save ${chart.title} as ${ending.toUpperCase()}`,
      onclick() {
        const href = URL.createObjectURL(new Blob([content()], { type: `${type};charset=utf-8` }));
        const name = chart.fileName
          .map((part) => [...part].slice(0, 40).join(""))
          .join(" ")
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu)
          .join("-");
        element("a", { href, download: `${name}.${ending}` }).click();
      },
    },
    ending.toUpperCase()
  );
}

// Drawn at the width that it has, so that its text is as large on a phone. `holder` is a figure.
function showChart(holder, chart) {
  holder.hidden = isEmpty(chart);
  if (holder.hidden) return holder.replaceChildren();
  const svg = chartSvg(chart, Math.min(560, Math.max(240, holder.clientWidth || 480)));
  holder.replaceChildren(
    element("div", { innerHTML: svg }),
    element(
      "figcaption",
      {},
      chart.caption && element("p", {}, chart.caption),
      "Save: ",
      saveButton(chart, "svg", "image/svg+xml", () => svg),
      saveButton(chart, "csv", "text/csv", () => csvOf(chart))
    )
  );
}
