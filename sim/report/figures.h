#pragma once

#include <string>
#include <vector>

#include "sim/analysis/study.h"
#include "sim/report/chart.h"

namespace lexigrow {

struct Figure {
  enum class Part {
    kAge,
    kInput,
    kControls,
    kOtherClasses,
    kWindows,
    kVariants,
    kPrediction,
    kPooled
  };

  Part part;
  std::string file;  ///< a safe file name
  Chart chart;
};

/// The static figures that have anything to show.
std::vector<Figure> make_figures(const Study& study, const Results& results);

}  // namespace lexigrow
