#include "sim/analysis/across.h"

namespace lexigrow {

const ContrastRow* Contrasted::contrast_by(int month, const std::string& word_class,
                                           const std::string& measure) const {
  const ContrastRow* latest = nullptr;
  for (const ContrastRow& one : contrasts) {
    if (one.month > month) break;
    if (one.measure == measure && one.word_class == word_class &&
        (latest == nullptr || latest->month < one.month))
      latest = &one;
  }
  return latest;
}

std::string describe_signs(BySign names, const char* higher, const char* lower) {
  std::vector<std::string> parts;
  for (const int sign : {1, -1}) {
    if (names[sign].empty()) continue;
    parts.push_back(fmt::format("clearly {} under {}", sign > 0 ? higher : lower,
                                listing(names[sign], kMostNames)));
  }
  return parts.empty() ? "not clearly different" : fmt::format("{}", fmt::join(parts, ", and "));
}

Pooled Across::find_pooled(const std::string& word_class, const std::string& measure,
                           const std::string& statistic) const {
  for (const Pooled& runs : pooled) {
    const PooledRow& one = runs.back();
    if (one.word_class == word_class && one.measure == measure && one.statistic == statistic)
      return runs;
  }
  return {{{}, {}, kNoValue, 0}};
}

BySign Across::signs(int month, const std::string& word_class, const std::string& measure,
                     const std::string& statistic) const {
  BySign found;
  for (std::size_t i = 1; i < variants.size(); ++i) {
    const ContrastRow* const row = variants[i]->contrast_by(month, word_class, measure);
    if (row == nullptr || row->month != variants[i]->checkpoint_by(month)) continue;
    const Interval difference = row->of(statistic).difference;
    if (!std::isnan(difference.low))
      found[sign_among(difference, variants.size() - 1)].push_back(names[i]);
  }
  return found;
}

}  // namespace lexigrow
