// Draws a chart as one SVG that needs no stylesheet or font file. Each kind is drawn only here.
//
// A chart has a `kind`, a `title`, a `subtitle`, axes `x` and `y` (a `label`, a `name` for its column
// of data, any more `values` to cover, and scaleFor's options), `series`, and perhaps a `marker` on x. A series has a `label`, a
// `colour` and `points`, and may be `dashed`, `faint` or `dotted`. A point has `x` and `y`, and
// perhaps `low` and `high`; without a `y` it is a gap.
"use strict";

function allPoints(chart) {
  var points = [];
  chart.series.forEach(function (series) {
    series.points.forEach(function (point) {
      points.push(point);
    });
  });
  return points;
}

function isEmpty(chart) {
  return (
    !chart ||
    !allPoints(chart).some(function (point) {
      return isNumber(point.y);
    })
  );
}

function valuesOf(points) {
  var values = [0];
  points.forEach(function (point) {
    values.push(point.y, point.low, point.high);
  });
  return values;
}

function gridColour(tick) {
  return tick === 0 ? "#777" : "#e6e6e6";
}

function lineStyle(series) {
  return {
    "stroke-width": series.faint ? 1 : 1.8,
    "stroke-dasharray": series.dashed ? "6 3" : "none",
  };
}

// Draws both axes, and returns their scales and where the drawing ends.
function drawAxes(chart, box, xs, ys, out) {
  var left = 58;
  var right = box.width - 14;
  var bottom = box.top + (chart.height || 210);
  var x = scaleFor(
    chart.marker ? xs.concat(chart.marker.x) : xs,
    left,
    right,
    merged({ tight: true, whole: true, padded: 8 }, chart.x)
  );
  var y = scaleFor(ys, bottom, box.top, chart.y);
  y.ticks.forEach(function (tick) {
    out.push(
      strokeOf(stepTo("M", left, y(tick)) + "H" + right, gridColour(tick)),
      textAt(left - 6, y(tick) + 4, "end", tickLabel(tick))
    );
  });
  x.ticks.forEach(function (tick) {
    out.push(
      strokeOf(stepTo("M", x(tick), bottom) + "v5", "#333"),
      textAt(x(tick), bottom + 19, "middle", tickLabel(tick))
    );
  });
  out.push(
    strokeOf(stepTo("M", left, box.top) + "V" + bottom + "H" + right, "#333"),
    textAt((left + right) / 2, bottom + 37, "middle", chart.x.label),
    textAt(-(box.top + bottom) / 2, 15, "middle", chart.y.label, { transform: "rotate(-90)" })
  );
  if (chart.marker) {
    out.push(
      strokeOf(stepTo("M", x(chart.marker.x), box.top) + "V" + bottom, "#777", {
        class: "marker",
        "stroke-dasharray": "2 3",
      })
    );
  }
  return { x: x, y: y, end: bottom + 46 };
}

// `sample(series, x, y)` draws one's key. Returns where the legend ends.
function drawLegend(all, width, top, sample, out) {
  var x = 10;
  var y = top + 12;
  var labels = [];
  all.forEach(function (series) {
    var label = series.label;
    if (!label || labels.indexOf(label) >= 0) return;
    var room = 38 + textWidth(label);
    if (labels.push(label) > 1 && x + room > width) {
      x = 10;
      y += LINE_HEIGHT;
    }
    out.push(sample(series, x, y - 4), textAt(x + 26, y, "start", label));
    x += room;
  });
  return labels.length ? y + 10 : top;
}

// The stretches of points in a row that have this member.
function stretches(points, member) {
  var all = [[]];
  points.forEach(function (point) {
    if (isNumber(point[member])) all[all.length - 1].push(point);
    else if (all[all.length - 1].length) all.push([]);
  });
  return all.filter(function (stretch) {
    return stretch.length;
  });
}

function pointMark(series, x, y, isHollow) {
  return tag("circle", {
    cx: x,
    cy: y,
    r: 3.2,
    stroke: series.colour,
    fill: isHollow ? "#fff" : series.colour,
  });
}

function drawLines(chart, box, out) {
  var points = allPoints(chart);
  var axes = drawAxes(
    chart,
    box,
    points.map(function (point) {
      return point.x;
    }),
    valuesOf(points).concat(chart.y.values || []),
    out
  );
  var through = function (stretch, member, first) {
    return stretch
      .map(function (point, i) {
        return stepTo(i ? "L" : first, axes.x(point.x), axes.y(point[member]));
      })
      .join("");
  };
  chart.series.forEach(function (series) {
    stretches(series.points, "low").forEach(function (stretch) {
      var outline = through(stretch, "low", "M") + through(stretch.reverse(), "high", "L");
      out.push(
        stretch.length === 1
          ? strokeOf(outline, series.colour)
          : tag("path", { d: outline, fill: series.colour, "fill-opacity": "0.13" })
      );
    });
  });
  chart.series.forEach(function (series) {
    stretches(series.points, "y").forEach(function (stretch) {
      out.push(strokeOf(through(stretch, "y", "M"), series.colour, lineStyle(series)));
      if (stretch.length > 1 && !series.dotted) return;
      stretch.forEach(function (point) {
        out.push(pointMark(series, axes.x(point.x), axes.y(point.y), series.dashed));
      });
    });
  });
  return drawLegend(
    chart.series.filter(function (series) {
      return stretches(series.points, "y").length;
    }),
    box.width,
    axes.end,
    function (series, x, y) {
      return strokeOf(stepTo("M", x, y) + "h21", series.colour, lineStyle(series));
    },
    out
  );
}

// The series have the same `x` in turn, and are stacked.
function drawBars(chart, box, out) {
  var xs = chart.series[0].points.map(function (point) {
    return point.x;
  });
  var below = function (count, i) {
    return chart.series.slice(0, count).reduce(function (sum, series) {
      return sum + series.points[i].y;
    }, 0);
  };
  var axes = drawAxes(
    chart,
    box,
    xs,
    xs
      .map(function (_, i) {
        return below(chart.series.length, i);
      })
      .concat(0),
    out
  );
  var thickness = Math.min(14, (0.8 * (box.width - 90)) / xs.length);
  chart.series.forEach(function (series, level) {
    out.push(
      strokeOf(
        xs
          .map(function (x, i) {
            return (
              stepTo("M", axes.x(x), axes.y(below(level, i))) +
              "V" +
              tenths(axes.y(below(level + 1, i)))
            );
          })
          .join(""),
        series.colour,
        { "stroke-width": thickness }
      )
    );
  });
  return drawLegend(
    chart.series,
    box.width,
    axes.end,
    function (series, x, y) {
      return strokeOf(stepTo("M", x, y) + "h21", series.colour, { "stroke-width": 10 });
    },
    out
  );
}

// A row for each `x`, which is its name, with each series' `y` and interval drawn across. A point
// may be `hollow` or `chosen`, and have a `note`, which is drawn where it has no value. A `terse` chart does
// not write out the bounds.
function drawIntervals(chart, box, out) {
  var written = function (point) {
    if (!isNumber(point.y)) return point.note || "–";
    return withBounds(chart.terse ? [point.y] : [point.y, point.low, point.high]);
  };
  var names = [];
  var right = box.width;
  allPoints(chart).forEach(function (point) {
    if (names.indexOf(point.x) < 0) names.push(point.x);
    right = Math.min(right, box.width - textWidth(written(point), 12) - 20);
  });
  var widest = names.reduce(function (most, name) {
    return Math.max(most, textWidth(name, 15)); // it may be bold
  }, 0);
  var isBeside = widest < Math.min(0.36 * box.width, right - 150); // or else it stands over its row
  var across = scaleFor(valuesOf(allPoints(chart)), isBeside ? widest + 26 : 18, right, chart.y);
  var rows = [];
  var y = box.top;
  names.forEach(function (name) {
    var band = [];
    chart.series.forEach(function (series) {
      series.points.forEach(function (point) {
        if (point.x === name) band.push({ series: series, point: point });
      });
    });
    var style = { "font-weight": band[0].point.chosen ? "bold" : "normal" };
    if (isBeside)
      rows.push(textAt(widest + 12, y + 6 + (band.length * LINE_HEIGHT) / 2, "end", name, style));
    else
      wrap(name, box.width - 16).forEach(function (line) {
        rows.push(textAt(8, (y += 15) - 1, "start", line, style));
      });
    band.forEach(function (one) {
      var point = one.point;
      var middle = (y += LINE_HEIGHT) - 7;
      rows.push(
        textAt(box.width - 6, middle + 4, "end", written(point), { "font-size": 12, fill: "#444" })
      );
      if (isNumber(point.low)) {
        rows.push(
          strokeOf(
            stepTo("M", across(point.low), middle) + "H" + tenths(across(point.high)),
            one.series.colour,
            { "stroke-width": 2 }
          )
        );
      }
      if (isNumber(point.y))
        rows.push(pointMark(one.series, across(point.y), middle, point.hollow));
    });
    y += 4;
  });
  across.ticks.forEach(function (tick) {
    if (isBeside || tick === 0)
      out.push(
        strokeOf(stepTo("M", across(tick), box.top) + "V" + y, isBeside ? gridColour(tick) : "#bbb")
      );
    out.push(strokeOf(stepTo("M", across(tick), y) + "v4", "#333"));
    var step = across.ticks[1] - across.ticks[0];
    if (across(step) - across(0) < 36 && Math.round(tick / step) % 2) return; // labels would touch
    out.push(textAt(across(tick), y + 17, "middle", tickLabel(tick), { "font-size": 12 }));
  });
  out.push(rows.join(""), textAt(box.width / 2, y + 35, "middle", chart.y.label));
  return drawLegend(
    chart.series.length > 1 ? chart.series : [],
    box.width,
    y + 44,
    function (series, x, at) {
      return strokeOf(stepTo("M", x, at) + "h21", series.colour, { "stroke-width": 2 });
    },
    out
  );
}

var KINDS = { lines: drawLines, bars: drawBars, intervals: drawIntervals };

function chartSvg(chart, width) {
  var out = [];
  var y = 2;
  wrap(chart.title, width - 16, 16).forEach(function (line) {
    out.push(textAt(8, (y += 18), "start", line, { "font-weight": "bold", "font-size": 14 }));
  });
  wrap(chart.subtitle, width - 16, 12).forEach(function (line) {
    out.push(textAt(8, (y += 16), "start", line, { fill: "#555", "font-size": 12 }));
  });
  var height = Math.ceil(KINDS[chart.kind](chart, { width: width, top: y + 14 }, out));
  return tag(
    "svg",
    {
      xmlns: "http://www.w3.org/2000/svg",
      width: width,
      height: height,
      viewBox: "0 0 " + width + " " + height,
      role: chart.kind === "dots" ? "group" : "img",
      "font-family": "Helvetica, Arial, sans-serif",
      "font-size": TEXT_SIZE,
    },
    tag("title", {}, escapeMarkup(chart.title + ". " + chart.subtitle)) +
      tag("rect", { width: "100%", height: "100%", fill: "#fff" }) +
      out.join("\n")
  );
}
