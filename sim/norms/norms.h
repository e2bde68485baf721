#pragma once

#include <limits>
#include <string>
#include <vector>

#include "replay/byte_source.h"
#include "replay/text.h"

namespace lexigrow {

/// The fields are the `norms.*` settings of the same names.
struct NormsOptions {
  enum class Method { kGlmrob, kGlm, kEmpirical };
  enum class Measure { kProduces, kUnderstands };
  enum class Censored { kDrop, kClamp };
  enum class Unit { kAuto, kMonths, kYears };

  std::vector<std::string> paths;
  Method method = Method::kGlmrob;
  Measure measure = Measure::kProduces;
  double proportion = 0.5;
  Censored censored = Censored::kDrop;
  Unit unit = Unit::kAuto;
  std::string matches;
  Encoding encoding{"UTF-8", "norms.encoding"};
};

namespace item_status {
inline constexpr const char* kOk = "ok";
inline constexpr const char* kAlwaysAbove = "always_above";    ///< known at the youngest age
inline constexpr const char* kNeverReached = "never_reached";  ///< not known by the oldest
inline constexpr const char* kMissing = "missing";             ///< no value, or too little data
}  // namespace item_status

inline constexpr const char* kUnknownClass = "unknown";

/// One entry of a checklist or table of ages.
struct Item {
  std::string name;  ///< as the file has it: `chicken (food)`
  std::string lexical_class = kUnknownClass;
  double aoa = std::numeric_limits<double>::quiet_NaN();  ///< months; NaN if it is not scored
  std::string status = item_status::kMissing;
  /// The corpus words that may stand for it, its own spelling first.
  std::vector<std::string> candidates;
  /// Whether it came spelled as a corpus word, so that the first candidate heard is taken.
  /// Otherwise the most frequent is.
  bool is_word = false;
};

struct Norms {
  std::vector<Item> items;
  bool synthetic = false;
  std::string source;              ///< where the ages come from, as sentences for a paper's methods
  std::vector<std::string> notes;  ///< how the files were interpreted, for the log

  /// Every item's candidates, or those of one class: sorted and distinct.
  [[nodiscard]] std::vector<std::string> candidates(std::string_view lexical_class = {}) const;
};

/// Reads the files in `options.paths`, in any of Wordbank's layouts or as ready ages, and estimates
/// each item's age of acquisition. `lemmas` says whether the corpus has lemmas or spoken forms.
/// Throws DataError.
Norms read_norms(const NormsOptions& options, bool lemmas, PipeMemory* pipes = nullptr);

}  // namespace lexigrow
