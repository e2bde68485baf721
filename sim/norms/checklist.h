#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/norms/aoa_fit.h"

namespace lexigrow {

/// What one cell says of one child and item.
enum class Answer {
  kProduces,
  kUnderstands,  ///< and does not produce
  kYes,          ///< to whatever `norms.measure` asks
  kNo,
  kBlank,  ///< NA
};

/// Gathers a file's responses, whatever its layout, and fits each form over its own ages.
class Checklist {
 public:
  struct Entry {
    Item item;
    std::string form;
    Responses responses;
    std::map<int, double> blanks;  ///< by age
  };

  explicit Checklist(const NormsOptions& options) : options_(options) {}

  void add(std::size_t entry, int age, Tally tally);
  void add(std::size_t entry, int age, Answer answer);

  /// Adds the items to `norms`. A blank is a question that was not asked if its form also has
  /// explicit noes, and otherwise a no. Throws DataError if no form has data for `norms.measure`.
  void fit(const std::string& file, Norms& norms);

  std::vector<Entry> entries;

 private:
  struct Form {
    bool has_explicit_no = false;
    bool has_measure = false;
    int youngest = INT32_MAX;
    int oldest = 0;
  };

  const NormsOptions& options_;
  std::map<std::string, Form> forms_;
};

}  // namespace lexigrow
