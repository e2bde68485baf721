#include "sim/report/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "base/escape.h"
#include "base/text.h"

namespace lexigrow {
namespace {

/// Okabe and Ito's colours without their yellow, and a grey. Beyond these, dots tell series apart.
constexpr std::array<const char*, 8> kColours = {"#0072B2", "#D55E00", "#000000", "#009E73",
                                                 "#CC79A7", "#E69F00", "#56B4E9", "#999999"};

constexpr double kWidth = 480;
constexpr double kLeft = 62;
constexpr double kRight = kWidth - 14;
constexpr double kTop = 34;
constexpr double kBottom = 244;
constexpr double kLegendTop = kBottom + 60;
constexpr double kLineHeight = 18;
/// A generous mean, at the size of the text.
constexpr double kCharacterWidth = 7.2;

/// Maps values to the page, between round numbers.
class Axis {
 public:
  void include(double value) {
    low_ = std::fmin(low_, value);
    high_ = std::fmax(high_, value);
  }

  void fit(double from, double to, double least_step, bool to_ticks) {
    from_ = from;
    to_ = to;
    if (high_ == low_) {
      low_ -= 1;
      high_ += 1;
    }
    const double rough = std::max(least_step, (high_ - low_) / 7);
    const double power = std::pow(10, std::floor(std::log10(rough)));
    step_ = power * (rough <= power ? 1 : rough <= 2 * power ? 2 : rough <= 5 * power ? 5 : 10);
    const double margin = (high_ - low_) * 0.02;
    low_ = to_ticks ? std::floor(low_ / step_) * step_ : low_ - margin;
    high_ = to_ticks ? std::ceil(high_ / step_) * step_ : high_ + margin;
  }

  double operator()(double value) const {
    return from_ + (value - low_) / (high_ - low_) * (to_ - from_);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> values;
    for (auto i = std::lround(std::ceil(low_ / step_ - 1e-6));
         static_cast<double>(i) <= high_ / step_ + 1e-6; ++i) {
      values.push_back(static_cast<double>(i) * step_);
    }
    return values;
  }

 private:
  double low_ = NAN;
  double high_ = NAN;
  double step_ = 1;
  double from_ = 0;
  double to_ = 1;
};

class Drawing {
 public:
  explicit Drawing(const Chart& chart) : chart_(chart) {
    std::map<double, double> stacks;
    y_.include(0);
    for (const Series& series : chart.series) {
      for (const Point& point : series.points) {
        x_.include(point.x);
        y_.include(chart.kind == Chart::Kind::kStackedBars ? stacks[point.x] += point.y : point.y);
        y_.include(point.low);
        y_.include(point.high);
      }
    }
    x_.fit(kLeft, kRight, 1, false);
    y_.fit(kBottom, kTop, 1e-6, true);
  }

  std::string draw() {
    const double room =
        (kWidth - 16) / (0.58 * static_cast<double>(count_characters(chart_.title)));
    text(8, 18, "start", chart_.title,
         fmt::format(R"( font-weight="bold" font-size="{:.1f}")", std::min(14.0, room)));
    const double height = chart_.kind == Chart::Kind::kForest ? draw_forest() : draw_plot();
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(role="img" font-family="Helvetica, Arial, sans-serif" font-size="13"><title>{2}</title>)"
        R"(<rect width="100%" height="100%" fill="#fff"/>{3}</svg>)",
        kWidth, height, for_markup(chart_.title), body_);
  }

 private:
  /// Both return the height of the whole figure.
  double draw_forest() {
    constexpr double kLabelsEnd = 200;
    y_.fit(kLabelsEnd + 16, kRight - 8, 1e-6, true);
    const double bottom = kTop + kLineHeight * static_cast<double>(chart_.series.size() + 1);
    for (const double tick : y_.ticks()) {
      path(fmt::format("M{:.1f} {}V{}", y_(tick), kTop, bottom), grid_style(tick));
      text(y_(tick), bottom + 16, "middle", tick_label(tick), R"( font-size="11")");
    }
    double y = kTop;
    for (const Series& row : chart_.series) {
      const Point& point = row.points.front();
      text(kLabelsEnd, (y += kLineHeight) + 4, "end", row.label);
      if (std::isnan(point.low)) continue;
      path(fmt::format("M{:.1f} {}H{:.1f}", y_(point.low), y, y_(point.high)), stroke(row));
      body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{}" r="4" fill="{}"/>)", y_(point.y), y,
                           colour(row));
    }
    text((kLabelsEnd + kRight) / 2, bottom + 36, "middle", chart_.x_label);
    return bottom + 46;
  }

  double draw_plot() {
    draw_axes();
    std::map<double, double> stacks;
    for (const Series& series : chart_.series) {
      if (chart_.kind == Chart::Kind::kStackedBars) {
        draw_bars(series, stacks);
      } else {
        draw_intervals(series);
      }
    }
    for (const Series& series : chart_.series) {
      if (chart_.kind != Chart::Kind::kStackedBars) draw_line(series);
    }
    return draw_legend();
  }

  static const char* grid_style(double tick) {
    return tick == 0 ? R"(stroke="#777")" : R"(stroke="#e6e6e6")";
  }
  static std::string tick_label(double tick) {
    return fmt::format("{}{:.6g}", tick < 0 ? "−" : "", std::abs(tick));
  }

  static const char* colour(const Series& series) {
    return kColours[series.colour % kColours.size()];
  }

  static std::string stroke(const Series& series) {
    const char* dashes = series.dashed ? "6 3" : series.colour >= kColours.size() ? "2 2" : "none";
    return fmt::format(R"(fill="none" stroke="{}" stroke-width="1.8" stroke-dasharray="{}")",
                       colour(series), dashes);
  }

  void text(double x, double y, const char* anchor, std::string_view words,
            std::string_view more = {}) {
    body_ += fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)", x, y,
                         anchor, more, for_markup(words));
  }

  void path(std::string_view steps, std::string_view style) {
    body_ += fmt::format("<path d=\"{}\" {}/>\n", steps, style);
  }

  void draw_axes() {
    for (const double tick : y_.ticks()) {
      path(fmt::format("M{} {:.1f}H{}", kLeft, y_(tick), kRight), grid_style(tick));
      text(kLeft - 6, y_(tick) + 4, "end", tick_label(tick));
    }
    for (const double tick : x_.ticks()) {
      path(fmt::format("M{:.1f} {}v5", x_(tick), kBottom), R"(stroke="#333")");
      text(x_(tick), kBottom + 19, "middle", fmt::format("{:.6g}", tick));
    }
    path(fmt::format("M{} {}V{}H{}", kLeft, kTop, kBottom, kRight), R"(fill="none" stroke="#333")");
    text((kLeft + kRight) / 2, kBottom + 37, "middle", chart_.x_label);
    text(-(kTop + kBottom) / 2, 16, "middle", chart_.y_label, R"svg( transform="rotate(-90)")svg");
  }

  void draw_bars(const Series& series, std::map<double, double>& stacks) {
    const double width =
        std::min(24.0, 0.8 * (kRight - kLeft) / static_cast<double>(series.points.size() + 1));
    std::string steps;
    for (const Point& point : series.points) {
      const double base = stacks[point.x];
      steps += fmt::format("M{:.1f} {:.1f}V{:.1f}", x_(point.x), y_(base),
                           y_(stacks[point.x] += point.y));
    }
    path(steps, fmt::format(R"(stroke="{}" stroke-width="{:.1f}")", colour(series), width));
  }

  void draw_intervals(const Series& series) {
    std::string steps;
    const std::vector<Point>& points = series.points;
    for (std::size_t first = 0, end = 0; first < points.size(); first = ++end) {
      while (end < points.size() && !std::isnan(points[end].low)) ++end;
      for (std::size_t i = first; i < end; ++i) {
        steps += fmt::format("{}{:.1f} {:.1f}", i == first ? 'M' : 'L', x_(points[i].x),
                             y_(points[i].low));
      }
      for (std::size_t i = end; i > first; --i) {
        steps += fmt::format("L{:.1f} {:.1f}", x_(points[i - 1].x), y_(points[i - 1].high));
      }
    }
    if (steps.empty()) return;
    path(steps, points.size() == 1
                    ? stroke(series)
                    : fmt::format(R"(fill="{}" fill-opacity="0.12")", colour(series)));
  }

  void draw_line(const Series& series) {
    std::string steps;
    bool joined = false;
    for (const Point& point : series.points) {
      const bool follows = std::exchange(joined, !std::isnan(point.y));
      if (!joined) continue;
      steps += fmt::format("{}{:.1f} {:.1f}", follows ? 'L' : 'M', x_(point.x), y_(point.y));
      if (chart_.kind != Chart::Kind::kMarkers && series.points.size() > 8) continue;
      body_ += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3" stroke="{}" fill="{}"/>)",
                           x_(point.x), y_(point.y), colour(series),
                           series.dashed ? "#fff" : colour(series));
    }
    if (!steps.empty()) path(steps, stroke(series));
  }

  /// Returns the height of the whole figure.
  double draw_legend() {
    double widest = 0;
    for (const Series& series : chart_.series) {
      widest = std::max(widest,
                        36 + kCharacterWidth * static_cast<double>(count_characters(series.label)));
    }
    const auto across = static_cast<std::size_t>(std::max(1.0, (kWidth - 12) / widest));
    double y = kLegendTop;
    for (std::size_t i = 0; i < chart_.series.size(); ++i) {
      const Series& series = chart_.series[i];
      const double x = 12 + widest * static_cast<double>(i % across);
      if (i > 0 && i % across == 0) y += kLineHeight;
      path(fmt::format("M{:.1f} {}h22", x, y - 4),
           chart_.kind == Chart::Kind::kStackedBars
               ? fmt::format(R"(stroke="{}" stroke-width="10")", colour(series))
               : stroke(series));
      text(x + 28, y, "start", series.label);
    }
    return y + 10;
  }

  const Chart& chart_;
  Axis x_;
  Axis y_;
  std::string body_;
};

}  // namespace

bool Chart::is_empty() const {
  return std::all_of(series.begin(), series.end(), [](const Series& one) {
    return std::all_of(one.points.begin(), one.points.end(),
                       [](const Point& point) { return std::isnan(point.y); });
  });
}

std::string Chart::svg() const { return Drawing(*this).draw(); }

}  // namespace lexigrow
