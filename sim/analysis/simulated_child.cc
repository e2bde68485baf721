#include "sim/analysis/simulated_child.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <map>

namespace lexigrow {
namespace {

constexpr std::int32_t kUnknowable = -2;

/// For each of the baseline's words, the variant's word for the same item. It is kMissing if the
/// variant never hears one, and kUnknowable if it hears the word mostly in another sense.
std::vector<std::int32_t> same_items(const WordList& list, const WordList& baseline) {
  const std::vector<std::int32_t> own = list.words_of_items();
  const std::vector<std::int32_t> theirs = baseline.words_of_items();
  std::vector<std::int32_t> partners(baseline.words.size(), kMissing);
  for (std::size_t item = 0; item < theirs.size(); ++item) {
    if (theirs[item] == kMissing || partners[theirs[item]] >= 0) continue;
    partners[theirs[item]] =
        own[item] == kMissing && list.matches[item].frequency > 0 ? kUnknowable : own[item];
  }
  return partners;
}

/// One word's course when a unit of log frequency puts it `lead` months ahead.
struct Course {
  Course(const DoseResponse& fit, const DoseResponse::Word& word, const Doses& doses, double lead)
      : known(doses.months.size()) {
    // What has been heard is known at each checkpoint, and stands until the next.
    double learnt = word.age;
    double most = 0;
    for (Eigen::Index at = 0; at < known.size(); ++at) {
      const double month = doses.months[at];
      const double ahead = lead * doses.log_ratio[at][word.place];
      if (learnt >= month) learnt = std::max(month, word.age - ahead);
      known[at] = most = std::max(most, fit.known(word, month + ahead));  // nothing is forgotten
    }
    shift = learnt - word.age;
  }

  Eigen::ArrayXd known;
  double shift;
};

}  // namespace

Heard::Heard(std::span<const Checkpoint> checkpoints) {
  for (const Checkpoint& checkpoint : checkpoints) {
    months.push_back(checkpoint.month());
    tokens.push_back(static_cast<double>(checkpoint.totals.tokens));
    frequencies.push_back(checkpoint.frequency());
  }
}

Doses::Doses(const Heard& variant, const WordList& list, const Heard& baseline,
             const WordList& baseline_list, bool equal_amounts) {
  const std::vector<std::int32_t> partners = same_items(list, baseline_list);
  for (std::size_t at = 0; at < baseline.months.size(); ++at) {
    const int month = baseline.months[at];
    const std::ptrdiff_t latest =
        std::upper_bound(variant.months.begin(), variant.months.end(), month) -
        variant.months.begin() - 1;
    if (latest >= 0 && variant.months[latest] != month && month < variant.months.back()) continue;
    if (latest < 0 && equal_amounts) continue;
    months.push_back(month);
    const double amount =
        amounts.emplace_back(latest < 0 ? 0 : variant.tokens[latest] / baseline.tokens[at]);
    std::vector<double>& ratios = log_ratio.emplace_back();
    for (std::size_t word = 0; word < partners.size(); ++word) {
      const double usual = baseline.frequencies[at][word];
      const double heard = partners[word] == kUnknowable ? usual * amount
                           : partners[word] == kMissing || latest < 0
                               ? 0
                               : variant.frequencies[latest][partners[word]];
      ratios.push_back(std::log((heard + 1) / (usual * (equal_amounts ? amount : 1) + 1)));
    }
    // A few recordings miss many words by chance, which would make every child seem behind.
    for (const WordList::Class& word_class : baseline_list.classes) {
      const double typical = equal_amounts ? mean(pick(ratios, word_class.words)) : 0;
      for (const std::size_t word : word_class.words) ratios[word] -= typical;
    }
  }
}

SimulatedChild::SimulatedChild(const DoseResponse& fit, const WordList& list, const Doses& doses) {
  using Eigen::ArrayXXd;
  const Eigen::Index months = std::ssize(doses.months);
  const Eigen::Index groups = std::ssize(fit.groups);
  struct Sums {
    Eigen::ArrayXd known;
    Eigen::ArrayXd difference;
    ArrayXXd errors;  // by month and group, since each group's fit errs on its own
  };
  const Sums none{Eigen::ArrayXd::Zero(months), Eigen::ArrayXd::Zero(months),
                  ArrayXXd::Zero(months, groups)};
  std::map<std::string, Sums> by_class;
  Eigen::ArrayXd shift_errors = Eigen::ArrayXd::Zero(groups);
  double aged = 0;
  for (const DoseResponse::Word& word : fit.words) {
    const auto group = static_cast<Eigen::Index>(word.group);
    // Hearing a word more is taken never to delay it.
    const double lead = std::max(0.0, fit.groups[group].months);
    const double step = fit.groups[group].standard_error;
    const Course usual(fit, word, doses, 0);
    const Course found(fit, word, doses, lead);
    const Course less(fit, word, doses, std::max(0.0, lead - step));
    const Course more(fit, word, doses, lead + step);
    const double steps = step > 0 ? 1 + std::min(1.0, lead / step) : 1;  // from `less` to `more`
    shifts.push_back({found.shift, std::abs(more.shift - less.shift) / steps});
    if (word.censoring == 0) {
      ++aged;
      mean_shift.value += found.shift;
      shift_errors[group] += (more.shift - less.shift) / steps;
    }
    for (const std::string& name :
         std::set<std::string>{list.words[word.place].lexical_class, kAllClasses}) {
      Sums& sums = by_class.try_emplace(name, none).first->second;
      sums.known += found.known;
      sums.difference += found.known - usual.known;
      sums.errors.col(group) += (more.known - less.known) / steps;
    }
  }
  mean_shift = {mean_shift.value / aged, shift_errors.matrix().norm() / aged};
  for (Eigen::Index at = 0; at < months; ++at) {
    words.emplace_back();
    differences.emplace_back();
    for (const WordList::Class& word_class : list.classes) {
      const Sums& sums = by_class.try_emplace(word_class.name, none).first->second;
      words.back().push_back(sums.known[at]);
      differences.back().push_back({sums.difference[at], sums.errors.row(at).matrix().norm()});
    }
  }
}

}  // namespace lexigrow
