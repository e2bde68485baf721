#include "sim/analysis/residuals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sim/statistics/dense.h"
#include "sim/statistics/logistic.h"

namespace lexigrow {
namespace {

/// Half the logit of the share of words that are known, so that its powers are of like size. It
/// stays within the range of the telling forms, since a cubic is not to be trusted beyond that.
double ability_of(FormSize size, std::size_t items) {
  const double known = static_cast<double>(size.known) + 0.5;
  const double unknown = static_cast<double>(size.asked - size.known) + 0.5;
  const double most = std::abs(std::log(static_cast<double>(items) / kFewestWords));
  return std::clamp(std::log(known / unknown), -most, most) / 2;
}

Eigen::Vector4d cubic_terms(double x) { return {1, x, x * x, x * x * x}; }

}  // namespace

FormSize size_of(const Forms& forms, std::size_t form, const std::vector<bool>& hidden) {
  const std::size_t items = forms.items.size();
  const std::string_view responses = std::string_view(forms.responses).substr(form * items, items);
  FormSize size{
      static_cast<std::size_t>(std::count(responses.begin(), responses.end(), Forms::kYes)),
      items - std::count(responses.begin(), responses.end(), Forms::kNotAsked)};
  for (std::size_t item = 0; item < hidden.size(); ++item) {
    if (!hidden[item]) continue;
    size.known -= responses[item] == Forms::kYes ? 1 : 0;
    size.asked -= responses[item] == Forms::kNotAsked ? 0 : 1;
  }
  return size;
}

std::vector<std::size_t> number_children(const Forms& forms) {
  const Forms::About* const ids = forms.find("child_id");
  std::map<std::pair<bool, std::string_view>, std::size_t> known;
  std::vector<std::size_t> children;
  for (std::size_t form = 0, count = 0; form < forms.size(); ++form) {
    const bool has_own = ids != nullptr && !ids->values[form].empty();
    const std::string_view id = has_own ? ids->values[form] : forms.ids[form];
    children.push_back(id.empty() ? count : known.try_emplace({has_own, id}, count).first->second);
    count += children.back() == count ? 1 : 0;
  }
  return children;
}

std::vector<Chosen> deal_into_folds(const Forms& forms) {
  const std::vector<std::size_t> children = number_children(forms);
  std::map<std::size_t, std::size_t> turns;  // by child
  std::vector<Chosen> folds(kChildFolds);
  for (std::size_t form = 0; form < forms.size(); ++form) {
    if (size_of(forms, form).is_telling())
      folds[turns.try_emplace(children[form], turns.size()).first->second % kChildFolds].push_back(
          form);
  }
  return turns.size() < kChildFolds ? std::vector<Chosen>() : folds;
}

std::vector<Chosen> in_batches(std::span<const Chosen> folds, std::size_t items) {
  std::vector<Chosen> batches;
  for (const Chosen& fold : folds) {
    if (batches.empty() || 2 * batches.back().size() >= items) batches.emplace_back();
    batches.back().insert(batches.back().end(), fold.begin(), fold.end());
  }
  return batches;
}

ItemCurves::ItemCurves(const Forms& forms, std::span<const Chosen> fitted)
    : forms_(&forms), weights_(forms.items.size(), 4) {
  // Forms of nearly one size are counted together, so the fits take no longer with more forms.
  constexpr double kBand = 0.025;
  struct Band {
    double forms = 0;
    double abilities = 0;
    std::vector<int> known;
    std::vector<int> asked;
  };
  const std::size_t items = forms.items.size();
  std::map<long, Band> bands;
  for (const Chosen& fold : fitted) {
    for (const std::size_t form : fold) {
      const double ability = ability_of(size_of(forms, form), items);
      Band& band = bands[std::lround(ability / kBand)];
      ++band.forms;
      band.abilities += ability;
      band.known.resize(items);
      band.asked.resize(items);
      for (std::size_t item = 0; item < items; ++item) {
        band.known[item] += forms.response(form, item) == Forms::kYes ? 1 : 0;
        band.asked[item] += forms.response(form, item) == Forms::kNotAsked ? 0 : 1;
      }
    }
  }
  const Eigen::Index count = std::ssize(bands);
  Binomial cases{Eigen::MatrixXd(count, 4), Eigen::ArrayXd(count), Eigen::ArrayXd(count)};
  for (std::size_t item = 0; item < items; ++item) {
    Eigen::Index row = 0;
    for (const auto& [key, band] : bands) {
      cases.design.row(row) = cubic_terms(band.abilities / band.forms);
      cases.hits[row] = band.known[item];
      cases.trials[row++] = band.asked[item];
    }
    // With few forms, these priors keep the curve close to a plain logistic one.
    weights_.row(static_cast<Eigen::Index>(item)) =
        fit_logistic(cases, Eigen::Vector4d(0.02, 0.02, 2, 2), Eigen::Vector4d(0, 2, 0, 0))
            .cast<float>();
  }
}

Eigen::Matrix4Xf ItemCurves::terms(const Chosen& chosen, const std::vector<bool>& hidden) const {
  Eigen::Matrix4Xf found(4, chosen.size());
  for (Eigen::Index i = 0; i < found.cols(); ++i) {
    found.col(i) =
        cubic_terms(ability_of(size_of(*forms_, chosen[i], hidden), forms_->items.size()))
            .cast<float>();
  }
  return found;
}

Residuals ItemCurves::residuals(const Chosen& chosen, const std::vector<bool>& hidden) const {
  constexpr float kSurest = 12;  // in log odds, so that every response that is seen has a variance
  Residuals found{(weights_ * terms(chosen, hidden)).cwiseMax(-kSurest).cwiseMin(kSurest)};
  const Eigen::Index items = weights_.rows();
  Eigen::ArrayXf shown = Eigen::ArrayXf::Ones(items);
  for (Eigen::Index item = 0; item < std::ssize(hidden); ++item) shown[item] = hidden[item] ? 0 : 1;
  found.surprise = found.variance = Eigen::MatrixXf(items, chosen.size());
  for (Eigen::Index i = 0; i < std::ssize(chosen); ++i) {
    const auto responses =
        Eigen::Array<char, Eigen::Dynamic, 1>::Map(&forms_->responses[chosen[i] * items], items);
    const Eigen::ArrayXf seen = shown * (responses != Forms::kNotAsked).cast<float>();
    const Eigen::ArrayXf chance = 1 / (1 + (-found.log_odds.col(i)).array().exp());
    found.surprise.col(i) = seen * ((responses == Forms::kYes).cast<float>() - chance);
    found.variance.col(i) = seen * chance * (1 - chance);
  }
  return found;
}

const FittedForms& fit_once(const Forms& forms, Memo& fits) {
  return fits.get(fmt::format("curves of {}", fmt::ptr(&forms)), [&] {
    FittedForms fitted{deal_into_folds(forms)};
    if (!fitted.folds.empty()) fitted.curves.emplace(forms, fitted.folds);
    return fitted;
  });
}

std::vector<std::int32_t> words_of_items(const Forms& forms, const WordList& list) {
  return pick(list.words_of_items(), {forms.items.begin(), forms.items.end()});
}

WordSpace::WordSpace(std::string name, const Matrix& vectors)
    : model(std::move(name)), columns(vectors.columns(), vectors.rows()) {
  for (Eigen::Index word = 0; word < columns.cols(); ++word) {
    columns.col(word) = Eigen::VectorXf::Map(vectors.row(word).data(), columns.rows()).normalized();
    has.push_back(!columns.col(word).isZero(0));
  }
  const Eigen::VectorXf centre =
      columns.rowwise().sum() / static_cast<float>(std::count(has.begin(), has.end(), true));
  for (Eigen::Index word = 0; word < columns.cols(); ++word) {
    if (has[word]) columns.col(word) = (columns.col(word) - centre).normalized();
  }
}

Eigen::MatrixXf WordSpace::cosines(const std::vector<std::int32_t>& words) const {
  Eigen::MatrixXf rows = Eigen::MatrixXf::Zero(std::ssize(words), columns.rows());
  for (Eigen::Index item = 0; item < rows.rows(); ++item) {
    if (words[item] != kMissing) rows.row(item) = columns.col(words[item]);
  }
  // One word may be listed in two classes, so it is known by its vector.
  constexpr float kSame = 0.99999F;
  return times_transpose(rows).unaryExpr([](float cosine) { return cosine > kSame ? 0 : cosine; });
}

std::vector<WordSpace> spaces_of(const Moment& moment) {
  const std::vector<Row> places(moment.now().places.begin(), moment.now().places.end());
  std::vector<WordSpace> spaces;
  for (const TrackedNetwork& network : moment.record.tracked_networks) {
    if (network.vectors.rows() > 0)
      spaces.emplace_back(network.model, network.vectors.select(places));
  }
  return spaces;
}

}  // namespace lexigrow
