#include <algorithm>
#include <cmath>
#include <numbers>

#include "sim/analysis/vocabulary.h"

namespace lexigrow {
namespace {

const VocabularyRow* all_words_at(const SimulatedVocabulary& child, int month) {
  for (const VocabularyRow& row : child.curve) {
    if (row.month == month && row.word_class == kAllClasses) return &row;
  }
  return nullptr;
}

/// 24 and 30, as far as the norms and the speech reach, or else the last month that both do.
std::vector<int> headline_months(const SimulatedVocabulary& first, const DoseResponse& fit) {
  std::vector<int> months;
  int last = 0;
  for (const VocabularyRow& row : first.curve) {
    if (row.word_class != kAllClasses || row.month <= fit.youngest || row.month > fit.oldest)
      continue;
    last = row.month;
    if (row.month == 24 || row.month == 30) months.push_back(row.month);
  }
  return months.empty() ? std::vector{last} : months;
}

/// As in "12 words fewer (95% CI 9 to 15)". A bound on the other side of 0 has a minus sign.
std::string amount(const Interval& value, int decimals, const std::string& unit, const char* more,
                   const char* less) {
  const double sign = value.estimate < 0 ? -1 : 1;
  const auto number = [&](double signed_number) {
    const std::string size = fixed(std::abs(signed_number), decimals);
    return sign * signed_number < 0 && size != fixed(0, decimals) ? "−" + size : size;
  };
  const std::string size = number(value.estimate);
  return fmt::format("{} {}{} {} (95% CI {} to {})", size, unit, size == "1" ? "" : "s",
                     sign > 0 ? more : less, number(sign > 0 ? value.low : value.high),
                     number(sign > 0 ? value.high : value.low));
}

std::string of_variant(const std::string& name, const SimulatedVocabulary& child,
                       const std::vector<int>& months) {
  std::vector<std::string> parts;
  for (const int month : months) {
    if (const VocabularyRow* const row = all_words_at(child, month)) {
      parts.push_back(amount(row->difference, 0, "word",
                             fmt::format("more at {} months", month).c_str(),
                             fmt::format("fewer at {} months", month).c_str()));
    }
  }
  if (parts.empty()) return fmt::format("{} has no speech by month {}.", name, months.back());
  const auto heard = child.amounts.find(months.back());
  if (child.has_equal_amounts || heard == child.amounts.end())
    return fmt::format("Under {}, the child knows {}.", name, listing(parts));
  const long percent = std::lround(100 * heard->second);
  return fmt::format(
      "Under {}, with {} speech by month {}, the child knows {}. The average word is learnt {}.",
      name, percent == 100 ? "the same amount of" : fmt::format("{}% as much", percent),
      heard->first, listing(parts), amount(child.mean_shift, 2, "month", "later", "earlier"));
}

std::string of_moved_words(const std::string& name, const SimulatedVocabulary& child) {
  constexpr std::size_t kNamed = 5;
  std::vector<std::string> words;
  for (const AcquisitionRow& row : child.moved) {
    if (words.size() < kNamed)
      words.push_back(fmt::format("{} ({:.1f} months {})", row.word, std::abs(row.shift.estimate),
                                  when_learnt(row.shift.sign())));
  }
  if (words.empty()) return {};
  return fmt::format(
      "The words that move most under {}{} are {}.", name,
      child.has_seeds ? fmt::format(", with seed {},", child.moved.front().seed) : "",
      listing(words));
}

double largest_shift(const SimulatedVocabulary& child) {
  return child.moved.empty() ? 0 : std::abs(child.moved.front().shift.estimate);
}

std::string assumption(const DoseResponse& fit) {
  const auto nouns = std::find_if(fit.groups.begin(), fit.groups.end(),
                                  [](const auto& one) { return one.word_class == "nouns"; });
  const DoseResponse::Group& group = nouns == fit.groups.end() ? fit.groups.back() : *nouns;
  return fmt::format(
      "The simulation uses only how often each word is heard: {} that are heard half as often are "
      "learnt {}. It assumes that what holds between words also holds between children.",
      plural(group.word_class),
      amount(students_interval(group.months * std::numbers::ln2,
                               group.standard_error * std::numbers::ln2, group.freedom),
             1, "month", "later", "earlier"));
}

}  // namespace

std::vector<Finding> vocabulary_findings(const Across& across,
                                         const std::vector<const SimulatedVocabulary*>& children,
                                         const DoseResponse& fit) {
  constexpr std::size_t kMostVariants = 8;
  const std::vector<int> months = headline_months(*children.front(), fit);
  std::vector<std::string> sizes;
  for (const int month : months) {
    if (const VocabularyRow* const row = all_words_at(*children.front(), month))
      sizes.push_back(fmt::format("{} at {} months", with_commas(row->words), month));
  }
  std::vector<std::string> said = {fmt::format(
      "Under {}, the simulated child follows the norms. Of the {} words that are scored, it knows "
      "{}.",
      across.names.front(), with_commas(static_cast<double>(fit.words.size())), listing(sizes))};
  std::size_t simulated = 0;
  std::size_t furthest = 0;
  bool has_equal_amounts = false;
  for (std::size_t i = 1; i < children.size(); ++i) {
    if (children[i] == nullptr) continue;
    if (++simulated <= kMostVariants)
      said.push_back(of_variant(across.names[i], *children[i], months));
    if (furthest == 0 || largest_shift(*children[i]) > largest_shift(*children[furthest]))
      furthest = i;
    has_equal_amounts = has_equal_amounts || children[i]->has_equal_amounts;
  }
  if (simulated > kMostVariants)
    said.push_back(
        fmt::format("vocabulary.csv has the other {} variants.", simulated - kMostVariants));
  said.push_back(of_moved_words(across.names[furthest], *children[furthest]));
  if (has_equal_amounts) {
    said.emplace_back(
        "Each child is taken to hear the same amount of speech, since the recordings do not show "
        "how much was heard. So only the mix of words differs. The intervals do not cover which "
        "hours were recorded, so these differences do not show that one child is ahead of "
        "another.");
  }
  said.push_back(assumption(fit));
  std::vector<Finding> findings;
  findings.reserve(said.size());
  for (std::string& text : said) findings.push_back({Finding::kLead, std::move(text)});
  return findings;
}

}  // namespace lexigrow
