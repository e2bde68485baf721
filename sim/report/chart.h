#pragma once

#include <cmath>
#include <string>
#include <vector>

namespace lexigrow {

/// A point with NaN for y leaves a gap. `low` and `high` bound its interval, if it has one.
struct Point {
  double x;
  double y;
  double low = NAN;
  double high = NAN;
};

struct Series {
  std::string label;
  std::size_t colour = 0;  ///< into a palette that is safe for colour-blind readers
  bool dashed = false;
  std::vector<Point> points;
};

/// A figure fit for print.
struct Chart {
  /// A forest has a row for each series, whose one point's y and interval are drawn across.
  enum class Kind { kLines, kMarkers, kStackedBars, kForest };

  std::string title;
  std::string x_label;
  std::string y_label;
  Kind kind = Kind::kLines;
  std::vector<Series> series;

  [[nodiscard]] bool is_empty() const;
  /// One `svg` element that needs no stylesheet or font file.
  [[nodiscard]] std::string svg() const;
};

}  // namespace lexigrow
