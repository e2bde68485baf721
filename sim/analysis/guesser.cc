#include "sim/analysis/guesser.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "model/random.h"
#include "sim/statistics/dense.h"
#include "sim/statistics/logistic.h"

namespace lexigrow {
namespace {

using Eigen::Index;
using Eigen::MatrixXf;

// The first folds are tested, the next give each way its weights, and the rest give the sources.
constexpr std::size_t kTestedFolds = 4;
constexpr std::size_t kWeighingFolds = 3;
constexpr std::size_t kMostTested = 1000;
constexpr std::size_t kMostWeighing = 200;

enum Source : std::size_t { kCategory, kOthers, kFirstModel };

/// At most `most` of their forms, evenly spaced.
Chosen forms_in(std::span<const Chosen> folds, std::size_t most) {
  Chosen all;
  for (const Chosen& fold : folds) all.insert(all.end(), fold.begin(), fold.end());
  Chosen some(std::min(most, all.size()));
  for (std::size_t i = 0; i < some.size(); ++i) some[i] = all[i * all.size() / some.size()];
  return some;
}

MatrixXf same_category(const Forms& forms, const WordList& list) {
  const auto category = [&](Index item) -> const std::string& {
    return list.matches[forms.items[item]].item.category;
  };
  const Index items = std::ssize(forms.items);
  std::map<std::string, std::vector<Index>> members;
  for (Index item = 0; item < items; ++item) members[category(item)].push_back(item);
  members.erase("");
  MatrixXf same = MatrixXf::Zero(items, items);
  for (const auto& [name, places] : members) same(places, places).setOnes();
  same.diagonal().setZero();
  return same;
}

/// Each item's ridge regression on all the others in these children's residuals, as its column.
MatrixXf among_children(const ItemCurves& curves, std::span<const Chosen> folds, Index items) {
  MatrixXf products = MatrixXf::Zero(items, items);
  float count = 0;
  for (const Chosen& batch : in_batches(folds, items)) {
    products += times_transpose(curves.residuals(batch).surprise);
    count += static_cast<float>(batch.size());
  }
  const Eigen::VectorXf scale = (products.diagonal().array() + 0.01F * count).sqrt();
  MatrixXf correlations =
      scale.cwiseInverse().asDiagonal() * products * scale.cwiseInverse().asDiagonal();
  correlations.diagonal().setConstant(2 + 3 * static_cast<float>(items) / count);
  const MatrixXf inverse = times_transpose(inverse_factor(correlations).transpose());
  MatrixXf slopes = scale.cwiseInverse().asDiagonal() *
                    (inverse * (-scale.cwiseQuotient(inverse.diagonal())).asDiagonal());
  slopes.diagonal().setZero();
  return slopes;
}

/// Keeps each item's cosines with its nearest, as its column.
MatrixXf nearest_only(MatrixXf cosines) {
  for (auto column : cosines.colwise()) {
    std::vector<float> order(column.begin(), column.end());
    const auto last = order.begin() + std::min(Guesser::kNeighbours, column.size()) - 1;
    std::nth_element(order.begin(), last, order.end(), std::greater<>());
    column = (column.array() >= std::max(0.0F, *last)).select(column, 0);
  }
  return cosines;
}

/// A row for each item of each form. One that was not asked has no trials.
Binomial responses_of(const Forms& forms, const Chosen& chosen) {
  const Index count = std::ssize(chosen) * std::ssize(forms.items);
  Binomial cases{{}, Eigen::ArrayXd(count), Eigen::ArrayXd(count)};
  Index row = 0;
  for (const std::size_t form : chosen) {
    for (std::size_t item = 0; item < forms.items.size(); ++item, ++row) {
      cases.hits[row] = forms.response(form, item) == Forms::kYes ? 1 : 0;
      cases.trials[row] = forms.response(form, item) == Forms::kNotAsked ? 0 : 1;
    }
  }
  return cases;
}

/// For the form at `place` in the evidence.
Eigen::ArrayXf log_odds_of(const std::vector<MatrixXf>& evidence, Index place,
                           const Guesser::Way& way) {
  const Eigen::VectorXf weights = way.weights.cast<float>();
  Eigen::ArrayXf log_odds = weights[0] + weights[1] * evidence.front().col(place).array();
  for (Index i = 0; i < std::ssize(way.sources); ++i)
    log_odds += weights[2 + i] * evidence[1 + way.sources[i]].col(place).array();
  return log_odds;
}

void weigh(Guesser::Way& way, const std::vector<MatrixXf>& evidence, Binomial cases) {
  const Index columns = 2 + std::ssize(way.sources);
  cases.design.setOnes(cases.hits.size(), columns);
  for (Index i = 1; i < columns; ++i)
    cases.design.col(i) = evidence[i == 1 ? 0 : 1 + way.sources[i - 2]].reshaped().cast<double>();
  way.weights =
      fit_logistic(cases, Eigen::VectorXd::Ones(columns), Eigen::VectorXd::Unit(columns, 1));
}

/// What the children who are neither tested nor weigh the ways tell of the items.
struct Trained {
  ItemCurves curves;
  MatrixXf slopes;
};

const Trained& train_once(const Forms& forms, std::span<const Chosen> all, Memo& fits) {
  return fits.get(fmt::format("guesses of {}", fmt::ptr(&forms)), [&] {
    const auto folds = all.subspan(kTestedFolds + kWeighingFolds);
    const ItemCurves curves(forms, folds);
    return Trained{curves, among_children(curves, folds, std::ssize(forms.items))};
  });
}

}  // namespace

Guesser::Guesser(const Forms& forms, const std::vector<Chosen>& folds, Memo& fits,
                 const WordList& list, const std::vector<WordSpace>& spaces, Pool& pool)
    : forms_(forms), curves_(train_once(forms, folds, fits).curves) {
  sources_ = {same_category(forms, list), train_once(forms, folds, fits).slopes};
  for (const WordSpace& space : spaces)
    sources_.push_back(nearest_only(space.cosines(words_of_items(forms, list))));
  add_ways(spaces);

  const Chosen weighing =
      forms_in(std::span(folds).subspan(kTestedFolds, kWeighingFolds), kMostWeighing);
  Evidence evidence = hidden_evidence(weighing, pool);
  const Binomial cases = responses_of(forms, weighing);
  pool.for_each(ways_.size(), [&](std::size_t way) { weigh(ways_[way], evidence, cases); });

  const Chosen tested = forms_in(std::span(folds).first(kTestedFolds), kMostTested);
  evidence = hidden_evidence(tested, pool);
  const std::vector<std::size_t> children = number_children(forms);
  std::map<std::size_t, std::size_t> places;
  for (Index i = 0; i < std::ssize(tested); ++i) {
    const std::size_t child = places.try_emplace(children[tested[i]], places.size()).first->second;
    const Binomial given = responses_of(forms, {tested[i]});
    responses_.resize(places.size());
    responses_[child] += given.trials.sum();
    for (Way& way : ways_) {
      const Eigen::ArrayXf against =
          log_odds_of(evidence, i, way) * (1 - 2 * given.hits).cast<float>();
      way.losses.resize(places.size());
      way.losses[child] += (given.trials.cast<float>() * (1 + against.exp()).log()).sum();
    }
  }
}

void Guesser::add_ways(const std::vector<WordSpace>& spaces) {
  ways_ = {{"", "size", 0, {}},
           {"", "size+category", 0, {kCategory}},
           {"", "size+others", 0, {kOthers}},
           {"", "size+category+others", 2, {kCategory, kOthers}}};
  for (std::size_t model = 0; model < spaces.size(); ++model) {
    for (const std::size_t base : {0, 1, 3}) {
      Way way{spaces[model].model, ways_[base].predictors + "+learner", base, ways_[base].sources};
      way.sources.push_back(kFirstModel + model);
      ways_.push_back(std::move(way));
    }
  }
}

void Guesser::gather(const Residuals& residuals, const std::vector<Index>& items,
                     Evidence& evidence) const {
  evidence.front()(items, Eigen::indexing::all) = residuals.log_odds(items, Eigen::indexing::all);
  const MatrixXf surprise = residuals.surprise.transpose();
  const MatrixXf variance = residuals.variance.transpose();
  for (std::size_t source = 0; source < sources_.size(); ++source) {
    // Roughly the shift in log odds that the other items point to, drawn towards 0.
    const MatrixXf weights = MatrixXf(sources_[source](Eigen::indexing::all, items)).transpose();
    evidence[1 + source](items, Eigen::indexing::all) =
        times_transpose(weights, surprise).array() /
        (1 + times_transpose(weights.cwiseAbs(), variance).array());
  }
}

Guesser::Evidence Guesser::hidden_evidence(const Chosen& chosen, Pool& pool) const {
  constexpr std::size_t kTurns = 10;
  std::vector<Index> order(forms_.items.size());
  std::iota(order.begin(), order.end(), 0);
  Random(0, "hidden responses").shuffle(order);
  Evidence evidence(1 + sources_.size(), MatrixXf(order.size(), chosen.size()));
  pool.for_each(kTurns, [&](std::size_t turn) {
    std::vector<Index> items;
    std::vector<bool> hidden(order.size());
    for (std::size_t i = turn; i < order.size(); i += kTurns)
      hidden[items.emplace_back(order[i])] = true;
    gather(curves_.residuals(chosen, hidden), items, evidence);
  });
  return evidence;
}

Eigen::ArrayXd Guesser::chances(std::size_t form, const Way& way) const {
  std::vector<Index> items(forms_.items.size());
  std::iota(items.begin(), items.end(), 0);
  Evidence evidence(1 + sources_.size(), MatrixXf(items.size(), 1));
  gather(curves_.residuals({form}), items, evidence);
  return 1 / (1 + (-log_odds_of(evidence, 0, way)).cast<double>().exp());
}

}  // namespace lexigrow
