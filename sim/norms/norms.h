#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/text.h"
#include "io/byte_source.h"
#include "io/table_reader.h"
#include "sim/norms/forms.h"

namespace lexigrow {

/// The fields are the `norms.*` settings of the same names.
struct NormsOptions {
  enum class Method { kGlmrob, kGlm, kEmpirical };
  enum class Measure { kProduces, kUnderstands };
  enum class Censored { kDrop, kClamp };
  enum class OtherSenses { kDrop, kKeep };
  enum class Unit { kAuto, kMonths, kYears };

  std::vector<std::string> paths;
  ColumnNames columns;
  std::map<std::string, std::string> where;
  Method method = Method::kGlmrob;
  Measure measure = Measure::kProduces;
  double proportion = 0.5;
  Censored censored = Censored::kDrop;
  Unit unit = Unit::kAuto;
  std::string matches;
  Encoding encoding{"UTF-8", "norms.encoding"};
  OtherSenses other_senses = OtherSenses::kDrop;

  [[nodiscard]] const char* measure_name() const {
    return measure == Measure::kProduces ? "produces" : "understands";
  }
};

namespace item_status {
inline constexpr const char* kOk = "ok";
inline constexpr const char* kAlwaysAbove = "always_above";    ///< known at the youngest age
inline constexpr const char* kNeverReached = "never_reached";  ///< not known by the oldest
inline constexpr const char* kMissing = "missing";             ///< no value, or too little data
}  // namespace item_status

inline constexpr const char* kUnknownClass = "unknown";

inline constexpr const char* kFunctionWords = "function_words";

/// One way in which a corpus might write an item.
struct Spelling {
  /// The numbers are stored in runs' folders.
  enum class Kind : std::uint32_t {
    kWhole,
    kPhrase,    ///< several words, which `word` runs together
    kUnspaced,  ///< in a script that does not show whether it is several words
    kOptional,  ///< written another way, or with or without a part that may be left out
    kPiece,     ///< short enough to be only an ending
    kGuess,     ///< perhaps no spelling at all, so it is a last resort
  };

  std::string word;
  Kind kind = Kind::kWhole;
  bool is_first = true;  ///< of the first of the alternatives that the item lists
  // From the corpus's Dictionary:
  std::string heard_as = word;
  bool is_learnt = false;  ///< the corpus's own way of writing another spelling
};

/// One entry of a checklist or table of ages.
struct Item {
  std::string name;  ///< as the file has it: `chicken (food)`
  std::string lexical_class = kUnknownClass;
  double aoa = std::numeric_limits<double>::quiet_NaN();  ///< months; NaN if it is not scored
  std::string status = item_status::kMissing;
  std::vector<Spelling> spellings;  ///< its own first
  /// Whether it came spelled as a corpus word, which is then taken as it is.
  bool is_word = false;
  std::string category;  ///< Wordbank's; empty if there is none
  /// Whether its word was chosen by `lexigrow norms --corpus`, which joined its spellings first.
  bool is_matched = false;
};

/// The corpus words that surely stand for an item.
std::vector<std::string> words_of(const Item& item);

struct Norms {
  std::vector<Item> items;
  bool synthetic = false;
  std::string source;              ///< where the ages come from, as sentences for a paper's methods
  std::vector<std::string> notes;  ///< how the files were interpreted, for the log
  std::map<std::string, std::uint64_t> digests;  ///< of the files, if they have just been read
  /// Each child's responses, for each checklist that has them. Copies of the norms share them.
  std::vector<std::shared_ptr<Forms>> forms;

  /// The corpus words that surely stand for the items of a class: sorted and distinct.
  [[nodiscard]] std::vector<std::string> words_of(std::string_view lexical_class) const;
};

/// Reads the files in `paths`, in any layout of docs/input.md, and estimates each item's age of
/// acquisition under each of `options`. Those must agree in their paths, columns and encoding,
/// since the files are read once. Throws DataError.
std::vector<Norms> read_norms(std::span<const NormsOptions> options, PipeMemory* pipes = nullptr);
inline Norms read_norms(const NormsOptions& options) { return read_norms({&options, 1}).front(); }

}  // namespace lexigrow
