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

Pooled Across::find_pooled(const std::string& word_class, const std::string& measure,
                           const std::string& statistic) const {
  for (const Pooled& runs : pooled) {
    const PooledRow& one = runs.back();
    if (one.word_class == word_class && one.measure == measure && one.statistic == statistic)
      return runs;
  }
  return {{{}, {}, kNoValue, 0}};
}

std::string Across::where_clear(const Pooled& runs, const char* noun) {
  constexpr std::size_t kMostRuns = 12;
  std::map<int, std::vector<std::string>> names;
  std::vector<std::string> doubted;
  for (const PooledRow& run : std::span(runs).first(runs.size() - 1)) {
    if (run.value.sign() != 0 && run.too_little_speech.empty())
      (run.is_clear ? names[run.value.sign()] : doubted).push_back(in_quotes(run.run));
  }
  const std::string& partner = runs.front().partner;
  const std::string doubt =
      doubted.empty()
          ? ""
          : fmt::format(
                " In {}, the interval leaves out 0, but {}.", listing(doubted, kMostRuns),
                !partner.empty()
                    ? label_of(partner) +
                          " does not show the link, or the link depends on a single word or seed"
                : runs.front().is_correlation
                    ? "not under every seed"
                    : "the permutation test does not confirm the gain under every seed");
  if (names.empty()) return fmt::format("Taken alone, no run has a clear {}.{}", noun, doubt);
  std::vector<std::string> parts;
  parts.reserve(names.size());
  for (const auto& [sign, clear] : names) {
    parts.push_back(fmt::format("clearly {} in {}", sign > 0 ? "positive" : "negative",
                                listing(clear, kMostRuns)));
  }
  return fmt::format("Run by run, the {} is {}.{}", noun, fmt::join(parts, ", and "), doubt);
}

std::vector<std::string> Across::differences(const Contrast& asked) const {
  struct Found {
    std::string named;  // with its difference
    Interval difference;
    int sign;
    std::string doubt;  // if it is not clear although its interval leaves out 0
  };
  const std::size_t compared = variants.size() - 1;
  std::vector<Found> all;
  for (std::size_t i = 1; i < variants.size(); ++i) {
    const ContrastRow* const row =
        variants[i]->contrast_by(asked.month, asked.word_class, asked.measure);
    if (row == nullptr || row->month != variants[i]->checkpoint_by(asked.month) ||
        (asked.is_left_out && asked.is_left_out(i)))
      continue;
    const Interval own = row->of(asked.statistic).difference;
    if (std::isnan(own.low)) continue;
    const Interval other = asked.partner.empty() ? own : row->of(asked.partner).difference;
    const int sign = sign_among(own, compared);
    Found& found =
        all.emplace_back(Found{fmt::format("{} ({}{})", names[i], asked.unit, as_change(own)), own,
                               sign == sign_among(other, compared) ? sign : 0});
    if (found.sign != 0 || own.sign() == 0) continue;
    const std::string by_chance =
        fmt::format("could arise by chance among {} comparisons", compared);
    const std::string partner = "the difference in " + label_of(asked.partner);
    found.doubt = other.sign() != own.sign() ? fmt::format("{} is {}", partner, as_change(other))
                  : sign == 0                ? "it " + by_chance
                              : fmt::format("{} ({}) {}", partner, as_change(other), by_chance);
  }
  if (all.empty()) return {};
  std::stable_sort(all.begin(), all.end(), [](const Found& a, const Found& b) {
    return std::abs(a.difference.estimate) > std::abs(b.difference.estimate);
  });
  const std::string start = fmt::format("Compared with {}, {}", names.front(), asked.subject);
  std::vector<std::string> said;
  for (const int sign : {1, -1}) {
    std::vector<std::string> clear;
    for (const Found& one : all) {
      if (one.sign == sign) clear.push_back(one.named);
    }
    if (!clear.empty())
      said.push_back(fmt::format("{} is {} under {}.", start, sign > 0 ? asked.higher : asked.lower,
                                 listing(clear, kMostNames + 1)));
  }
  const auto doubted =
      std::find_if(all.begin(), all.end(), [](const Found& one) { return !one.doubt.empty(); });
  if (said.empty() && doubted == all.end()) {
    return {fmt::format("{} does not clearly differ under {}{}.", start,
                        all.size() > 1 ? "any variant; the largest difference is under " : "",
                        all.front().named)};
  }
  if (said.empty() && all.size() > 1)
    said.push_back(start + " does not clearly differ under any variant.");
  if (doubted != all.end()) {
    said.push_back(fmt::format("{} under {} is not reliable, because {}.",
                               said.empty() ? start + " differs, but the difference"
                                            : "The difference in " + asked.subject,
                               doubted->named, doubted->doubt));
  }
  return said;
}

}  // namespace lexigrow
