// Markup, numbers and scales. The program runs this file too, to draw figures/, with chart.js,
// figures.js, variants.js and files.js. So those five are ECMAScript 5, and know no browser.
"use strict";

// Okabe and Ito's colours without their yellow, and a grey.
var COLOURS = [
  "#0072B2",
  "#D55E00",
  "#000000",
  "#009E73",
  "#CC79A7",
  "#E69F00",
  "#56B4E9",
  "#999999",
];
var TEXT_SIZE = 13;
var LINE_HEIGHT = 17;

function isNumber(value) {
  return typeof value === "number" && !isNaN(value);
}

// A member reached by these keys, or undefined. Keys may be the user's text, such as "constructor".
function dig(object, keys) {
  return keys.reduce(function (inner, key) {
    return inner && Object.prototype.hasOwnProperty.call(inner, key) ? inner[key] : undefined;
  }, object);
}

function fixed(value, places) {
  if (!isNumber(value)) return "–";
  var digits = String(Math.round(Math.abs(value) * Math.pow(10, places) + 1e-6));
  var sign = value < 0 && digits !== "0" ? "−" : "";
  while (digits.length <= places) digits = "0" + digits;
  return (
    sign + digits.slice(0, digits.length - places) + (places ? "." + digits.slice(-places) : "")
  );
}

// An interval is [estimate, low, high].
function withBounds(interval) {
  var bounds = isNumber(interval[1])
    ? " [" + fixed(interval[1], 2) + ", " + fixed(interval[2], 2) + "]"
    : "";
  return fixed(interval[0], 2) + bounds;
}

function tickLabel(value) {
  var size = Math.abs(value);
  var unit = size >= 1e6 ? [1e6, "M"] : size >= 1e3 ? [1e3, "k"] : [1, ""];
  return (value < 0 ? "−" : "") + Math.round((size / unit[0]) * 1e6) / 1e6 + unit[1];
}

function escapeMarkup(text) {
  return String(text)
    .replace(/&/g, "&amp;")
    .replace(/</g, "&lt;")
    .replace(/>/g, "&gt;")
    .replace(/"/g, "&quot;");
}

function tenths(value) {
  return Math.round(value * 10) / 10;
}

// `content` is markup.
function tag(name, attributes, content) {
  return (
    "<" +
    name +
    Object.keys(attributes)
      .map(function (key) {
        var value = attributes[key];
        return " " + key + '="' + (isNumber(value) ? tenths(value) : escapeMarkup(value)) + '"';
      })
      .join("") +
    (content === undefined ? "/>" : ">" + content + "</" + name + ">")
  );
}

function merged(base, more) {
  var all = {};
  [base, more || {}].forEach(function (part) {
    Object.keys(part).forEach(function (key) {
      all[key] = part[key];
    });
  });
  return all;
}

function textAt(x, y, anchor, words, style) {
  return tag("text", merged({ x: x, y: y, "text-anchor": anchor }, style), escapeMarkup(words));
}

function strokeOf(steps, colour, style) {
  return tag("path", merged({ d: steps, fill: "none", stroke: colour }, style));
}

function stepTo(command, x, y) {
  return command + tenths(x) + " " + tenths(y);
}

// A generous guess, since no font is at hand. East Asian characters are square.
function textWidth(text, size) {
  var ems = 0;
  for (var i = 0; i < text.length; i += 1) ems += text.charCodeAt(i) >= 0x2e80 ? 1 : 0.56;
  return ems * (size || TEXT_SIZE);
}

function wrap(text, room, size) {
  var lines = [""];
  text.split(" ").forEach(function (word) {
    var line = lines[lines.length - 1];
    if (line && textWidth(line + " " + word, size) > room) lines.push(word);
    else lines[lines.length - 1] = line ? line + " " + word : word;
  });
  return lines;
}

// Maps `values` to the page, between `from` and `to`. An axis may be `whole`, to tick no fractions;
// `tight`, to end at the values and not at round numbers; `root`, for a square-root scale; and
// `padded` by so many pixels at each end.
function scaleFor(values, from, to, axis) {
  var low = Infinity;
  var high = -Infinity;
  values.forEach(function (value) {
    if (!isNumber(value)) return;
    low = Math.min(low, value);
    high = Math.max(high, value);
  });
  if (low > high) low = high = 0;
  if (low === high) high += 1;
  var rough = Math.max(
    axis.whole ? 1 : 1e-6,
    (high - low) / Math.max(3, Math.min(7, Math.abs(to - from) / 45))
  );
  var power = Math.pow(10, Math.floor(Math.log(rough) / Math.LN10 + 1e-9));
  var step = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
  if (!axis.tight) {
    low = Math.floor(low / step + 1e-6) * step;
    high = Math.ceil(high / step - 1e-6) * step;
  }
  var bend = axis.root ? Math.sqrt : Number;
  var pad = (axis.padded || 0) * (to > from ? 1 : -1);
  var place = function (value) {
    return (
      from + pad + ((bend(value) - bend(low)) / (bend(high) - bend(low))) * (to - from - 2 * pad)
    );
  };
  var ticks = [];
  for (var i = Math.ceil(low / step - 1e-6); i <= high / step + 1e-6; i += 1) ticks.push(i * step);
  if (axis.root && power >= 10) ticks.splice(1, 0, power / 10);
  place.ticks = [];
  ticks.forEach(function (tick) {
    var before = place.ticks[place.ticks.length - 1];
    if (!axis.root || before === undefined || Math.abs(place(tick) - place(before)) > 38)
      place.ticks.push(tick);
  });
  return place;
}
