#include "sim/analysis/word_pairs.h"

#include <Eigen/QR>
#include <algorithm>
#include <cmath>
#include <map>

#include "base/vectors.h"
#include "sim/statistics/dense.h"
#include "sim/statistics/dyadic.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

/// A row for age and another for sex, with a column for each form. Sex is 1 and -1 for the two
/// commonest values in the file, and otherwise 0.
MatrixXf ages_and_sexes(const Forms& forms, const Chosen& chosen) {
  MatrixXf traits = MatrixXf::Zero(2, std::ssize(chosen));
  const Forms::About* const sexes = forms.find(forms.find("sex") != nullptr ? "sex" : "gender");
  std::map<std::string, std::vector<Index>> by_sex;
  for (Index i = 0; i < traits.cols(); ++i) {
    traits(0, i) = static_cast<float>(forms.ages[chosen[i]]);
    if (sexes != nullptr) by_sex[normalise(sexes->values[chosen[i]])].push_back(i);
  }
  by_sex.erase("");
  for (const float code : {1.0F, -1.0F}) {
    if (by_sex.empty()) break;
    const auto commonest = std::max_element(by_sex.begin(), by_sex.end(), [](auto& a, auto& b) {
      return a.second.size() < b.second.size();
    });
    for (const Index i : commonest->second) traits(1, i) = code;
    by_sex.erase(commonest);
  }
  return traits;
}

/// Takes out of each item's residuals what the children's age and sex explain, at equal size.
void remove_traits(const MatrixXf& traits, const Eigen::Matrix4Xf& size, Residuals& residuals) {
  Eigen::MatrixXd known = size.transpose().cast<double>();
  for (Index trait = 0; trait < traits.rows(); ++trait) {
    const Eigen::VectorXd given = traits.row(trait).cast<double>();
    const Eigen::VectorXd rest = given - known * known.colPivHouseholderQr().solve(given);
    if (rest.norm() <= 1e-6 * given.norm()) continue;  // all the children are alike in it
    known.conservativeResize(Eigen::NoChange, known.cols() + 1);
    known.rightCols(1) = rest;
    const Eigen::VectorXf values = rest.cast<float>();
    const Eigen::ArrayXf slopes = (residuals.surprise * values).array() /
                                  ((residuals.variance * values.cwiseAbs2()).array() + 1e-6F);
    for (Index form = 0; form < values.size(); ++form)
      residuals.surprise.col(form).array() -=
          residuals.variance.col(form).array() * slopes * values[form];
  }
}

/// One category of a checklist.
struct Section {
  std::vector<Index> items;
  std::vector<float> difficulties;
};

/// An item that hardly any child knows, or lacks, has no residuals to speak of.
std::vector<Section> sections_of(const Forms& forms, const Chosen& chosen, const WordList& list,
                                 const std::vector<std::int32_t>& words) {
  constexpr float kFewestChildren = 3;
  std::vector<std::array<float, 2>> counts(words.size());  // who lack it, and who know it
  for (const std::size_t form : chosen) {
    for (std::size_t item = 0; item < words.size(); ++item) {
      counts[item][0] += forms.response(form, item) == Forms::kNo ? 1 : 0;
      counts[item][1] += forms.response(form, item) == Forms::kYes ? 1 : 0;
    }
  }
  std::map<std::string, Section> by_category;
  for (Index item = 0; item < std::ssize(words); ++item) {
    const std::string& category = list.matches[forms.items[item]].item.category;
    const auto [lack, know] = counts[item];
    if (category.empty() || words[item] == kMissing || std::min(lack, know) < kFewestChildren)
      continue;
    by_category[category].items.push_back(item);
    by_category[category].difficulties.push_back(std::log(lack / know));
  }
  std::vector<Section> sections;
  sections.reserve(by_category.size());
  for (auto& entry : by_category) sections.push_back(std::move(entry.second));
  return sections;
}

/// The sums over some children from which a section's correlations come. Each pair's are over the
/// children who were asked about both words.
struct Sums {
  MatrixXf products;
  MatrixXf squares;

  void add(const Sums& more) {
    products += more.products;
    squares += more.squares;
  }
  [[nodiscard]] float correlation(Index a, Index b) const {
    return products(a, b) / std::sqrt(squares(a, b) * squares(b, a));
  }
};

/// The columns of `residuals` are the forms of `folds`, in turn.
std::vector<WordPairs::Pair> pairs_in(const Section& section, const Residuals& residuals,
                                      const std::vector<Chosen>& folds,
                                      const std::vector<std::int32_t>& words,
                                      const WordList& list) {
  const Index size = std::ssize(section.items);
  const Sums none{MatrixXf::Zero(size, size), MatrixXf::Zero(size, size)};
  std::array<Sums, 2> halves = {none, none};
  std::vector<Sums> without(folds.size(), none);
  Index start = 0;
  for (std::size_t fold = 0; fold < folds.size(); start += std::ssize(folds[fold++])) {
    const auto columns = Eigen::seqN(start, folds[fold].size());
    const MatrixXf surprise = residuals.surprise(section.items, columns);
    const MatrixXf asked = (residuals.variance(section.items, columns).array() > 0).cast<float>();
    const Sums sums{times_transpose(surprise), times_transpose(surprise.cwiseAbs2(), asked)};
    halves[fold % 2].add(sums);
    for (std::size_t other = 0; other < folds.size(); ++other) {
      if (other != fold) without[other].add(sums);
    }
  }
  Sums all = halves[0];
  all.add(halves[1]);
  std::vector<WordPairs::Pair> pairs;
  for (Index b = 0; b < size; ++b) {
    for (Index a = 0; a < b; ++a) {
      WordPairs::Pair pair{words[section.items[a]],
                           words[section.items[b]],
                           0,
                           static_cast<float>(section.items[b] - section.items[a]),
                           {section.difficulties[a], section.difficulties[b]},
                           all.correlation(a, b),
                           {halves[0].correlation(a, b), halves[1].correlation(a, b)}};
      if (list.words[pair.first].word == list.words[pair.second].word ||
          !std::isfinite(pair.halves[0] + pair.halves[1]))
        continue;
      for (Index fold = 0; fold < pair.shifts.size(); ++fold)
        pair.shifts[fold] = -without[fold].correlation(a, b);
      pair.shifts -= pair.shifts.mean();
      pairs.push_back(pair);
    }
  }
  return pairs;
}

}  // namespace

WordPairs::WordPairs(const WordList& list, Memo& fits, Pool& pool) {
  for (const auto& forms : list.forms) add_checklist(*forms, list, fits, pool);
}

void WordPairs::add_checklist(const Forms& forms, const WordList& list, Memo& fits, Pool& pool) {
  const auto& [folds, curves] = fit_once(forms, fits);
  if (folds.empty()) return;
  Chosen chosen;
  for (const Chosen& fold : folds) chosen.insert(chosen.end(), fold.begin(), fold.end());
  forms_ += chosen.size();
  const std::vector<std::int32_t> words = words_of_items(forms, list);
  const std::vector<Section> sections = sections_of(forms, chosen, list, words);
  Residuals residuals = curves->residuals(chosen);
  remove_traits(ages_and_sexes(forms, chosen), curves->terms(chosen), residuals);
  std::vector<std::vector<Pair>> found(sections.size());
  pool.for_each(sections.size(), [&, &folds = folds](std::size_t i) {
    found[i] = pairs_in(sections[i], residuals, folds, words, list);
  });
  for (std::vector<Pair>& section : found) {
    for (Pair& pair : section) pair.group = pairs_.empty() ? 0 : pairs_.back().group + 1;
    move_to_end(section, pairs_);
  }
}

WordPairs::Features WordPairs::features(const WordSpace& space,
                                        const Checkpoint& checkpoint) const {
  Features found{{}, checkpoint.frequency(), checkpoint.find("length")->values};
  for (double& value : found.log_frequencies) value = std::log(value);
  for (double& value : found.log_lengths) value = std::log(value);
  found.cosines.reserve(pairs_.size());
  for (const Pair& pair : pairs_)
    found.cosines.push_back(space.columns.col(pair.first).dot(space.columns.col(pair.second)));
  return found;
}

Together WordPairs::together(const Features& features, const std::vector<bool>& has) const {
  std::vector<std::size_t> used;
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    if (has[pairs_[i].first] && has[pairs_[i].second]) used.push_back(i);
  }
  constexpr Index kControls = 11;
  Dyads dyads{has.size(),
              {},
              Eigen::MatrixXd(used.size(), Dyads::kFirstControl + kControls),
              MatrixXf(kChildFolds, used.size())};
  for (Index row = 0; row < std::ssize(used); ++row) {
    const Pair& pair = pairs_[used[row]];
    dyads.members.push_back({pair.first, pair.second, pair.group});
    const auto of_both = [](double a, double b) {
      return Eigen::RowVector3d(a + b, std::abs(a - b), a * b);
    };
    dyads.values.row(row) << features.cosines[used[row]], pair.correlation, pair.halves[0],
        pair.halves[1], std::log(pair.distance), 1 / pair.distance,
        of_both(pair.difficulties[0], pair.difficulties[1]),
        of_both(features.log_frequencies[pair.first], features.log_frequencies[pair.second]),
        of_both(features.log_lengths[pair.first], features.log_lengths[pair.second]);
    dyads.shifts.col(row) = pair.shifts;
  }
  DyadicCorrelation found = correlate_dyads(std::move(dyads));
  Together result{found.members, used.size(),       found.r,
                  found.p,       found.reliability, std::move(found.left_out)};
  for (Index row = 0; row < found.points.rows(); ++row)
    result.points.emplace_back(used[row], found.points(row, 0), found.points(row, 1));
  return result;
}

}  // namespace lexigrow
