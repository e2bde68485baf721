// The chart of single words: a dot each, which the pointer, a finger and the keyboard can all reach.
// A point also has its `word` and `tip`, and may have a `colour` or be `chosen`. A `bare` chart has
// no axes, and may have `links` between points and `labels` on them.
"use strict";

const DOT_RADIUS = 3.4;
const CROWD = { fill: "#888", "fill-opacity": "0.3" };
const RING = { stroke: "#d00", "stroke-width": 2 };

// Moves each dot to the nearest free cell of a fine grid, so that none hides another. That is only for
// a chart without axes, where a place is no value.
function spread(places) {
  const cell = 1.15 * DOT_RADIUS;
  const reach = Math.ceil(Math.sqrt(places.length));
  const offsets = [];
  for (let x = -reach; x <= reach; x += 1)
    for (let y = -reach; y <= reach; y += 1) offsets.push([x, y]);
  offsets.sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
  const taken = new Set();
  return places.map((place) => {
    const [x, y] = place.map((value) => Math.round(value / cell));
    const [across, down] = offsets.find(([dx, dy]) => !taken.has(`${x + dx} ${y + dy}`));
    taken.add(`${x + across} ${y + down}`);
    return [(x + across) * cell, (y + down) * cell];
  });
}

// A grey disc under the dots that coincide, whose area is that of them all.
function drawCrowds(places, out) {
  const crowds = new Map();
  for (const place of places) {
    const key = place.map(Math.round).join();
    crowds.set(key, [place, (crowds.get(key)?.[1] ?? 0) + 1]);
  }
  const discs = [...crowds.values()]
    .filter(([, count]) => count > 1)
    .map(([[cx, cy], count]) =>
      tag("circle", {
        ...CROWD,
        class: "crowd",
        cx,
        cy,
        r: Math.min(18, DOT_RADIUS * Math.sqrt(count) + 1),
      })
    );
  out.push(...discs);
  return discs.length > 0;
}

// Leaves out a label that would cover an earlier one.
function drawLabels(labels, width, out) {
  const boxes = [];
  for (const { text, place, colour, isMain } of labels) {
    const size = isMain ? 13 : 11;
    const half = textWidth(text, size) / 2 + 2;
    const x = Math.min(width - half, Math.max(half, place[0]));
    const y = (isMain ? [4, -12, 20, -28, 36] : [-6])
      .map((shift) => place[1] + shift)
      .find((at) =>
        boxes.every((box) => Math.abs(box.x - x) > box.half + half || Math.abs(box.y - at) > 13)
      );
    if (y === undefined) continue;
    boxes.push({ x, y, half });
    const style = {
      "font-size": size,
      "font-weight": isMain ? "bold" : "normal",
      "pointer-events": "none",
    };
    out.push(
      textAt(x, y, "middle", text, {
        ...style,
        fill: "#fff",
        stroke: "#fff",
        "stroke-width": 3,
        "stroke-linejoin": "round",
        "aria-hidden": "true",
      }),
      textAt(x, y, "middle", text, { ...style, fill: colour, class: isMain ? "kind" : "name" })
    );
  }
}

KINDS.dots = (chart, box, out) => {
  const series = new Map(chart.series.flatMap((one) => one.points.map((point) => [point, one])));
  const points = [...series.keys()].sort((a, b) => a.x - b.x || a.y - b.y);
  const side = Math.min(box.width, 380);
  const axes = chart.bare
    ? {
        x: (at) => 14 + at * (box.width - 28),
        y: (at) => box.top + 8 + at * side,
        end: box.top + side + 24,
      }
    : drawAxes(chart, box, chart.x.values, chart.y.values, out);
  const exact = points.map((point) => [axes.x(point.x), axes.y(point.y)]);
  const spots = chart.bare ? spread(exact) : exact;
  const hasCrowds = drawCrowds(spots, out);
  const places = new Map(points.map((point, i) => [point, spots[i]]));
  const links = (chart.links ?? []).map(
    ([a, b]) => stepTo("M", ...places.get(a)) + stepTo("L", ...places.get(b))
  );
  if (links.length)
    out.push(strokeOf(links.join(""), "#999", { "stroke-opacity": "0.3", "stroke-width": 0.6 }));
  const entry = points.find((point) => point.chosen) ?? points[0];
  out.push(
    tag(
      "g",
      {},
      points
        .map((point) =>
          tag("circle", {
            class: "dot",
            cx: places.get(point)[0],
            cy: places.get(point)[1],
            r: point.chosen ? DOT_RADIUS + 1 : DOT_RADIUS,
            fill: series.get(point).colour,
            "fill-opacity": chart.bare ? "1" : "0.75",
            ...(point.chosen ? RING : { stroke: "#fff", "stroke-width": 0.5 }),
            role: "button",
            tabindex: point === entry ? 0 : -1,
            "aria-label": point.tip,
            "data-word": point.word,
          })
        )
        .join("")
    )
  );
  drawLabels(
    (chart.labels ?? []).map((label) => ({ ...label, place: places.get(label.point) })),
    box.width,
    out
  );
  const keys = [
    ...(chart.bare ? [] : chart.series),
    hasCrowds && { label: "several words at one point", style: { ...CROWD, r: 7 } },
    entry.chosen && { label: `“${entry.word}”`, style: { ...RING, fill: "none" } },
  ];
  return drawLegend(
    keys.filter(Boolean),
    box.width,
    axes.end,
    (one, x, y) => tag("circle", { cx: x + 16, cy: y, r: 5, fill: one.colour, ...one.style }),
    out
  );
};

function showTip(dot) {
  const tip = byId("tooltip");
  tip.hidden = !dot;
  if (!dot) return;
  tip.textContent = dot.getAttribute("aria-label");
  const at = dot.getBoundingClientRect();
  tip.style.left = `${Math.max(4, Math.min(at.left, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${scrollY + at.top - tip.offsetHeight - 8}px`;
}

// A finger is wider than a dot, so the nearest within reach counts.
function dotNear(event) {
  const distance = (dot) => {
    const at = dot.getBoundingClientRect();
    return Math.hypot(at.x + at.width / 2 - event.clientX, at.y + at.height / 2 - event.clientY);
  };
  return [...(event.target.closest?.("svg")?.querySelectorAll(".dot") ?? [])]
    .map((dot) => [distance(dot), dot])
    .filter(([apart]) => apart < 16)
    .sort((a, b) => a[0] - b[0])[0]?.[1];
}

// `follow(word)` draws the page anew, so the dot is then looked up again.
function watchDots(follow) {
  const pick = (dot) => {
    const [holder, place] = [dot.closest("figure"), [...dot.parentNode.children].indexOf(dot)];
    follow(dot.dataset.word);
    holder.querySelectorAll(".dot")[place].focus({ preventScroll: true });
  };
  addEventListener("pointermove", (event) => showTip(dotNear(event)));
  addEventListener("focusin", (event) => showTip(event.target.closest?.(".dot")));
  addEventListener("click", (event) => {
    const dot = dotNear(event);
    if (dot) pick(dot);
    else showTip(null);
  });
  addEventListener("keydown", (event) => {
    const dot = event.target.closest?.(".dot");
    if (!dot) return;
    const next = {
      ArrowRight: dot.nextElementSibling,
      ArrowUp: dot.nextElementSibling,
      End: dot.parentNode.lastElementChild,
      ArrowLeft: dot.previousElementSibling,
      ArrowDown: dot.previousElementSibling,
      Home: dot.parentNode.firstElementChild,
    }[event.key];
    if (next !== undefined) next?.focus();
    else if (event.key === "Enter" || event.key === " ") pick(dot);
    else if (event.key === "Escape") showTip(null);
    else return;
    event.preventDefault();
  });
}
