#include "sim/analysis/dose_response.h"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <map>

#include "sim/statistics/logistic.h"

namespace lexigrow {
namespace {

using Eigen::Index;

constexpr std::size_t kFewestAges = 30;

/// -infinity or +infinity if it is censored, and NaN if the norms say nothing.
double age_of(const ScoredWord& word) { return std::isnan(word.aoa) ? word.acquired : word.aoa; }

double logistic(double x) { return 1 / (1 + std::exp(-x)); }

/// A logistic regression with a case for each word at each month.
class MonthlyFit {
 public:
  MonthlyFit(const WordList& list, const Words& words, const std::vector<const Checkpoint*>& months,
             const Checkpoint& last)
      : words_(std::ssize(words)), months_(std::ssize(months)) {
    const Eigen::MatrixXd fixed = constant_columns(list, words, last);
    cases_ = {Eigen::MatrixXd(words_ * months_, kFirstConstant + fixed.cols()),
              Eigen::ArrayXd(words_ * months_), Eigen::ArrayXd::Ones(words_ * months_)};
    middle_ = (months.front()->month() + months.back()->month()) / 2.0;
    for (Index at = 0; at < months_; ++at) {
      const int month = months[at]->month();
      const std::vector<double> heard = pick(months[at]->frequency(), words);
      const Eigen::ArrayXd dose = Eigen::ArrayXd::Map(heard.data(), words_).log1p();
      // The corpus grows with age for reasons of its own, so only words at one month are compared.
      cases_.design.middleRows(at * words_, words_)
          << Eigen::VectorXd::Constant(words_, month - middle_),
          dose - dose.mean(), fixed;
      for (Index i = 0; i < words_; ++i)
        cases_.hits[at * words_ + i] = age_of(list.words[words[i]]) <= month ? 1 : 0;
    }
    const Eigen::VectorXd none = Eigen::VectorXd::Zero(cases_.design.cols());
    weights_ = fit_logistic(cases_, none.array() + kPrecision, none);
  }

  /// Its error comes from the sandwich estimate, with each word as one cluster.
  [[nodiscard]] DoseResponse::Group group(const std::string& word_class) const {
    const Eigen::MatrixXd& design = cases_.design;
    const Eigen::ArrayXd p = (design * weights_).array().unaryExpr(&logistic);
    Eigen::MatrixXd information = design.transpose() * (p * (1 - p)).matrix().asDiagonal() * design;
    information.diagonal().array() += kPrecision;
    const double months = weights_[kDose] / weights_[kAge];
    Eigen::VectorXd gradient = Eigen::VectorXd::Zero(design.cols());
    gradient[kDose] = 1 / weights_[kAge];
    gradient[kAge] = -months / weights_[kAge];
    const Eigen::ArrayXd influence =
        (design * information.llt().solve(gradient)).array() * (cases_.hits - p);
    const auto freedom = static_cast<double>(words_ - design.cols());
    const double squares = influence.reshaped(words_, months_).rowwise().sum().square().sum();
    return {word_class, months, std::sqrt(squares * static_cast<double>(words_) / freedom), freedom,
            weights_[kAge]};
  }

  /// The age of even odds, for a word as it stands at the first month or at the last.
  [[nodiscard]] double midpoint(Index word, bool at_last) const {
    const auto row = cases_.design.row(word + (at_last ? (months_ - 1) * words_ : 0));
    return middle_ + row[kAge] - row.dot(weights_) / weights_[kAge];
  }

 private:
  enum Column : Index { kAge, kDose, kFirstConstant };
  static constexpr double kPrecision = 0.01;

  /// An intercept for each class, and each measure of usage in standard units.
  static Eigen::MatrixXd constant_columns(const WordList& list, const Words& words,
                                          const Checkpoint& last) {
    std::map<std::string, Words> classes;
    for (std::size_t i = 0; i < words.size(); ++i)
      classes[list.words[words[i]].lexical_class].push_back(i);
    Eigen::MatrixXd columns = Eigen::MatrixXd::Zero(std::ssize(words), std::ssize(classes));
    Index column = 0;
    for (const auto& entry : classes) columns(entry.second, column++).setOnes();
    for (const Measure& measure : last.measures) {
      if (measure.spec->family != MeasureSpec::kUsage) continue;
      std::vector<double> values = pick(measure.values, words);
      const double centre = mean(without_missing(values));
      const double spread = standard_deviation(without_missing(values));
      if (!(spread > 1e-6)) continue;
      for (double& value : values) value = std::isnan(value) ? 0 : (value - centre) / spread;
      columns.conservativeResize(Eigen::NoChange, columns.cols() + 1);
      columns.rightCols(1) = Eigen::VectorXd::Map(values.data(), columns.rows());
    }
    return columns;
  }

  Index words_;
  Index months_;
  double middle_ = 0;
  Binomial cases_;
  Eigen::VectorXd weights_;
};

/// Up to 16 of the checkpoints from `youngest` to `oldest`, evenly spread.
std::vector<const Checkpoint*> months_within(std::span<const Checkpoint> all, int youngest,
                                             int oldest) {
  std::vector<const Checkpoint*> within;
  for (const Checkpoint& one : all) {
    if (one.month() >= youngest && one.month() <= oldest) within.push_back(&one);
  }
  std::vector<const Checkpoint*> some(std::min<std::size_t>(16, within.size()));
  for (std::size_t i = 0; i < some.size(); ++i) some[i] = within[i * within.size() / some.size()];
  return some;
}

}  // namespace

std::optional<DoseResponse> DoseResponse::fit(const WordList& list,
                                              std::span<const Checkpoint> checkpoints) {
  std::map<std::string, Words> classes;
  std::map<std::string, std::vector<double>> ages;
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    const double age = age_of(list.words[word]);
    for (const std::string& name : {list.words[word].lexical_class, std::string(kAllClasses)}) {
      if (!std::isnan(age) && (classes[name].empty() || classes[name].back() != word))
        classes[name].push_back(word);
      if (std::isfinite(age)) ages[name].push_back(std::ceil(age));
    }
  }
  const std::vector<double>& all = ages[kAllClasses];
  if (all.size() < kFewestAges) return std::nullopt;
  DoseResponse found{static_cast<int>(*std::min_element(all.begin(), all.end())) - 1,
                     static_cast<int>(*std::max_element(all.begin(), all.end()))};
  const auto months = months_within(checkpoints, found.youngest, found.oldest);
  if (months.size() < 2) return std::nullopt;
  std::vector<bool> is_placed(list.words.size());
  std::vector<std::string> names;
  for (const auto& [name, some] : ages) {
    if (name != kAllClasses && some.size() >= kFewestAges) names.push_back(name);
  }
  names.emplace_back(kAllClasses);
  for (const std::string& name : names) {
    const Words& words = classes[name];
    if (std::all_of(words.begin(), words.end(), [&](std::size_t word) { return is_placed[word]; }))
      continue;
    const MonthlyFit fit(list, words, months, checkpoints.back());
    const Group group = fit.group(name);
    constexpr double kFlattest = 0.01;  // then hardly a word is learnt within these months
    if (!(group.steepness > kFlattest && group.freedom > 0)) continue;
    found.groups.push_back(group);
    for (Index i = 0; i < std::ssize(words); ++i) {
      if (is_placed[words[i]]) continue;
      is_placed[words[i]] = true;
      Word word{words[i], found.groups.size() - 1, age_of(list.words[words[i]])};
      if (std::isinf(word.age)) {
        const int side = word.censoring = word.age < 0 ? -1 : 1;
        word.midpoint = fit.midpoint(i, side > 0);
        const double beyond = logistic(
            side * group.steepness * (word.midpoint - (side > 0 ? found.oldest : found.youngest)));
        word.age = word.midpoint + side * std::log(2 / beyond - 1) / group.steepness;
      }
      found.words.push_back(word);
    }
  }
  if (found.words.size() < classes[kAllClasses].size()) return std::nullopt;
  std::sort(found.words.begin(), found.words.end(),
            [](const Word& a, const Word& b) { return a.place < b.place; });
  return found;
}

double DoseResponse::known(const Word& word, double age) const {
  if (word.censoring == 0) return std::clamp(age - std::ceil(word.age) + 1, 0.0, 1.0);
  // The chance that it lies further out than `month`, on its side of the norms.
  const auto beyond = [&](double month) {
    return logistic(word.censoring * groups[word.group].steepness * (word.midpoint - month));
  };
  const double share = std::min(1.0, beyond(age) / beyond(word.censoring > 0 ? oldest : youngest));
  return word.censoring > 0 ? 1 - share : share;
}

}  // namespace lexigrow
