#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/analysis/summary_view.h"

namespace lexigrow {
namespace {

/// As in "months 10 to 24 and 44 to 60", for the rows of which something `holds`. Empty if none.
template <class Holds>
std::string months_where(const SummaryView::Series& series, const Holds& holds) {
  constexpr std::size_t kMostStretches = 4;
  std::vector<std::pair<int, int>> stretches;
  std::size_t count = 0;
  for (std::size_t i = 0; i < series.size(); ++i) {
    if (!holds(*series[i])) continue;
    ++count;
    if (i == 0 || !holds(*series[i - 1])) stretches.emplace_back(series[i]->month, 0);
    stretches.back().second = series[i]->month;
  }
  if (stretches.size() > kMostStretches) {
    return fmt::format("{} of the months from {} to {}", count, stretches.front().first,
                       stretches.back().second);
  }
  std::vector<std::string> parts;
  parts.reserve(stretches.size());
  for (const auto& [first, last] : stretches)
    parts.push_back(first == last ? std::to_string(first) : fmt::format("{} to {}", first, last));
  return count == 0 ? "" : (count == 1 ? "month " : "months ") + listing(parts);
}

/// Each function gives one sentence, or nothing if there is nothing to say.
struct Sentences {
  const Subject& variant;
  const SummaryView& view;
  const Question& asked;

  [[nodiscard]] const SummaryRow& row_of(const std::string& measure) const {
    return view.at(asked.month, asked.word_class, measure);
  }
  [[nodiscard]] std::string words() const { return plural(asked.word_class); }

  /// The chosen coefficient in brackets and, if its interval leaves out 0 although the link is not
  /// clear, the reason and the other coefficient.
  [[nodiscard]] std::string evidence(const SummaryRow& row, bool is_partial = false) const {
    const auto in_brackets = [&](const Question& one) {
      return fmt::format("({}{} {})", is_partial ? "partial " : "", one.coefficient(),
                         with_interval(chosen(row, one, is_partial)));
    };
    const std::string_view reason = doubt(row, asked, is_partial);
    if (reason.empty()) return in_brackets(asked);
    return fmt::format("{}, because {} {}", in_brackets(asked), reason,
                       in_brackets({.by_ranks = !asked.by_ranks}));
  }

  [[nodiscard]] std::string terms() const {
    const bool has_density = std::any_of(
        asked.measures.begin(), asked.measures.end(),
        [&](const std::string& one) { return one == density_of(view.short_name(one)); });
    return fmt::format(
        "{}A link is called clear only if both Pearson's r and the rank correlation rho show it.",
        has_density
            ? "A word's density is the number of words that a model finds to be used like it. "
            : "");
  }

  [[nodiscard]] std::string of_frequency() const {
    const SummaryRow& row = row_of(kLogFrequency);
    if (std::isnan(row.r.estimate))
      return fmt::format("Too few {} are scored ({}) to say anything.", words(), fixed(row.n, 0));
    if (row.direction == 0) {
      return fmt::format(
          "How often {} are heard has no clear link with their age of acquisition {}.", words(),
          evidence(row));
    }
    return fmt::format("{} that are heard more often are learnt {} {}.", capitalised(words()),
                       when_learnt(row.direction), evidence(row));
  }

  [[nodiscard]] std::string of_measure(const std::string& measure) const {
    const SummaryRow& row = row_of(measure);
    const std::string label = view.label(measure);
    if (row.n < kFewestCases) return {};
    if (!row.too_little_speech.empty()) {
      return fmt::format("There is too little speech for {}: {}.", label,
                         row.too_little_speech == kSaturated
                             ? "the network links almost every pair of words"
                             : "the model groups words little better than chance");
    }
    if (std::isnan(row.r.estimate))
      return fmt::format("{} is the same for all {}.", capitalised(label), words());
    const bool has_norms = view.outcome() == kAoa;
    if (row.direction == 0) {
      return fmt::format("For {}, {} has no clear link with {} {}.", label_of(asked.word_class),
                         label, has_norms ? "age of acquisition" : "frequency", evidence(row));
    }
    return fmt::format("{} with higher {} are {} {}.", capitalised(words()), label,
                       has_norms           ? std::string("learnt ") + when_learnt(row.direction)
                       : row.direction > 0 ? "heard more often"
                                           : "heard less often",
                       evidence(row));
  }

  [[nodiscard]] std::string at_equal_frequency(const std::string& measure) const {
    const SummaryRow& row = row_of(measure);
    if (view.outcome() != kAoa || !row.too_little_speech.empty() || std::isnan(row.partial.low))
      return {};
    return fmt::format("Among {} of equal frequency, {} {}.", words(),
                       row.partial_direction == 0
                           ? view.label(measure) + " has no clear link"
                           : fmt::format("those with higher {} are learnt {}", view.label(measure),
                                         when_learnt(row.partial_direction)),
                       evidence(row, true));
  }

  [[nodiscard]] std::string of_common_words(const SummaryView& common) const {
    const double shared = common.at(asked.month, asked.word_class, kLogFrequency).n;
    if (asked.month != common.last_month() || shared == row_of(kLogFrequency).n) return {};
    std::vector<std::string> parts;
    for (const std::string& measure : common.main_measures()) {
      const SummaryRow& row = common.at(asked.month, asked.word_class, measure);
      if (std::isnan(row.r.estimate) || !row.too_little_speech.empty()) continue;
      parts.push_back(fmt::format("{} ({} {})", view.label(measure), asked.coefficient(),
                                  with_interval(chosen(row, asked))));
    }
    return fmt::format(
        "The models score different {}, so compare them on the {} that all of them score{}.",
        words(), fixed(shared, 0), parts.empty() ? "" : ": " + listing(parts));
  }

  [[nodiscard]] std::string of_resamples(const std::string& measure) const {
    const SummaryRow& row = row_of(measure);
    if (variant.resampled.empty() || row.seeds < 2 || !row.too_little_speech.empty()) return {};
    return fmt::format(
        "Over {} samples of the {}, the link of {} with {} {} for {} {}. From sample to sample, r "
        "has "
        "a standard deviation of {}.",
        row.seeds, variant.resampled, view.label(measure), label_of(view.outcome()),
        row.direction != 0 ? "holds" : "is not clear", words(), evidence(row),
        coefficient(row.r_sd));
  }

  [[nodiscard]] std::string of_development(const std::string& measure) const {
    const SummaryView::Series& series = view.series(asked.word_class, measure);
    if (series.size() < 2) return {};
    std::vector<std::string> parts;
    for (const int sign : {1, -1}) {
      const std::string months =
          months_where(series, [&](const SummaryRow& row) { return row.direction == sign; });
      if (!months.empty())
        parts.push_back(
            fmt::format("clearly {} at {}", sign > 0 ? "positive" : "negative", months));
    }
    const auto is_untested = [](const SummaryRow& row) { return !row.too_little_speech.empty(); };
    const std::string link =
        fmt::format("link of {} with {}", view.label(measure), label_of(view.outcome()));
    if (std::all_of(series.begin(), series.end(), [&](auto* row) { return is_untested(*row); }))
      return fmt::format("At every month there is too little speech to test the {}.", link);
    const std::string untested = months_where(series, is_untested);
    return fmt::format(
        "For {}, the {} is {}.{}", label_of(asked.word_class), link,
        !parts.empty()     ? fmt::format("{}", fmt::join(parts, ", and "))
        : untested.empty() ? "clear at no month"
                           : "clear at no month that can be tested",
        untested.empty() ? "" : fmt::format(" There is too little speech at {}.", untested));
  }
};

}  // namespace

std::vector<Finding> correlation_findings(const Subject& variant, const SummaryView& common,
                                          const Question& asked) {
  const Sentences say{variant, summary_of(variant), asked};
  const bool has_norms = say.view.outcome() == kAoa;
  std::vector<Finding> said = {
      {Finding::kTerms, say.terms()},
      {Finding::kAnswer,
       has_norms ? say.of_frequency()
                 : "This run has no norms, so nothing is compared with age of "
                   "acquisition. lexigrow report with --norms adds them without retraining."}};
  for (const std::string& measure : asked.measures) {
    said.push_back({Finding::kAnswer, say.of_measure(measure)});
    said.push_back({Finding::kAnswer, say.at_equal_frequency(measure)});
  }
  said.push_back({Finding::kAnswer, say.of_common_words(common)});
  if (asked.measures.empty()) return said;
  said.push_back({Finding::kAcross, say.of_resamples(asked.measures.front())});
  said.push_back({Finding::kCourse, say.of_development(asked.measures.front())});
  if (has_norms) said.push_back({Finding::kCourse, say.of_development(kLogFrequency), true});
  return said;
}

}  // namespace lexigrow
