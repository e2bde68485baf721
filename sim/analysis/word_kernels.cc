#include "sim/analysis/word_kernels.h"

#include <algorithm>
#include <cmath>

#include "model/symmetric_eigen.h"
#include "sim/statistics/dense.h"

namespace lexigrow {

using Eigen::Index;
using Eigen::MatrixXf;

namespace {

/// The cosines of the words at `places` with those at `basis`, by the square roots of their counts.
MatrixXf transcript_cosines(const Moment& moment, const std::vector<std::int32_t>& places,
                            const std::vector<std::int32_t>& basis) {
  constexpr std::size_t kAtOnce = 512;
  const TranscriptCounts& counts = moment.transcripts;
  MatrixXf products = MatrixXf::Zero(std::ssize(places), std::ssize(basis));
  Eigen::VectorXf totals = Eigen::VectorXf::Zero(std::ssize(moment.record.words));
  for (std::size_t first = 0; first < counts.rows(); first += kAtOnce) {
    MatrixXf roots =
        MatrixXf::Zero(totals.size(), static_cast<Index>(std::min(kAtOnce, counts.rows() - first)));
    for (Index column = 0; column < roots.cols(); ++column) {
      counts.for_each(first + column, [&](Index word, std::uint32_t count) {
        roots(word, column) = std::sqrt(static_cast<float>(count));
      });
    }
    totals += roots.rowwise().squaredNorm();
    products +=
        times_transpose(roots(places, Eigen::indexing::all), roots(basis, Eigen::indexing::all));
  }
  const Eigen::VectorXf scales = totals.cwiseSqrt().cwiseInverse();
  return scales(places).asDiagonal() * products * scales(basis).asDiagonal();
}

}  // namespace

std::optional<Kernel> WordKernels::by_vectors(const std::string& model) const {
  std::optional<Kernel> sum;
  float models = 0;
  for (const TrackedNetwork& network : moment_.record.tracked_networks) {
    if (network.vectors.rows() == 0 || (!model.empty() && network.model != model)) continue;
    MatrixXf rows(words_.size(), network.vectors.columns());
    for (Index i = 0; i < rows.rows(); ++i) {
      rows.row(i) = Eigen::RowVectorXf::Map(
          network.vectors.row(moment_.now().places[words_[i]]).data(), rows.cols());
    }
    if (rows.topRows(fitted_).isZero(0)) continue;
    const Kernel one = position_kernel(std::move(rows), fitted_);
    sum = sum ? Kernel(*sum + one) : one;
    ++models;
  }
  if (sum) *sum /= models;
  return sum;
}

/// Latent semantic analysis: a word's position is its scores on the main components of the counts.
std::optional<Kernel> WordKernels::by_transcripts() const {
  constexpr Index kMostBasis = 768;
  constexpr Index kComponents = 50;
  if (moment_.transcripts.rows() < 4) return std::nullopt;
  const std::vector<std::int32_t> places = pick(moment_.now().places, words_);
  Words basis(std::min(kMostBasis, fitted_));
  for (std::size_t i = 0; i < basis.size(); ++i) basis[i] = i * fitted_ / basis.size();
  MatrixXf cosines = transcript_cosines(moment_, places, pick(places, basis));
  // Centres the words on the basis, and scales them to length 1 again.
  const Eigen::VectorXf with_centre = cosines.rowwise().mean();
  const float centre = with_centre(basis).mean();
  const Eigen::VectorXf scales = (1 + centre - 2 * with_centre.array()).max(1e-6F).rsqrt();
  cosines.colwise() -= with_centre;
  cosines.rowwise() -= (with_centre(basis).array() - centre).matrix().transpose();
  cosines = scales.asDiagonal() * cosines * scales(basis).asDiagonal();
  const Index wanted = std::min(
      {kComponents, cosines.cols() / 2, static_cast<Index>(moment_.transcripts.rows() / 2)});
  const DenseEigenpairs main = largest_eigenpairs(cosines(basis, Eigen::indexing::all), wanted);
  return position_kernel(times_transpose(cosines, main.vectors.transpose()) *
                             main.values.array().max(1e-3F).rsqrt().matrix().asDiagonal(),
                         fitted_);
}

Kernel WordKernels::by_label(std::string ScoredWord::*label) const {
  std::map<std::string_view, float> numbers;
  Eigen::ArrayXf labels(words_.size());
  for (Index i = 0; i < labels.size(); ++i)
    labels[i] = numbers.try_emplace(list_.words[words_[i]].*label, numbers.size()).first->second;
  const std::vector<Index> chosen = landmarks(fitted_);
  Kernel same(labels.size(), chosen.size());
  for (Index column = 0; column < same.cols(); ++column)
    same.col(column) = (labels == labels[chosen[column]]).cast<float>();
  return same;
}

Kernel WordKernels::emphasis() const {
  std::vector<double> frequency = pick(moment_.now().frequency(), words_);
  for (double& value : frequency) value = std::log(value);
  return 1 + linear_kernel({frequency}, fitted_).array() / 2 +
         by_label(&ScoredWord::lexical_class).array();
}

std::map<std::string, Words> WordKernels::groups(std::string ScoredWord::*label) const {
  std::map<std::string, Words> found;
  for (Index i = 0; i < fitted_; ++i) found[list_.words[words_[i]].*label].push_back(i);
  return found;
}

std::vector<Words> WordKernels::bands(std::string ScoredWord::*label, std::size_t count) const {
  const std::vector<double> frequency = pick(moment_.now().frequency(), words_);
  std::vector<Words> found;
  for (auto& entry : groups(label)) {
    Words& places = entry.second;
    std::stable_sort(places.begin(), places.end(),
                     [&](std::size_t a, std::size_t b) { return frequency[a] < frequency[b]; });
    for (std::size_t band = 0; band < count; ++band) {
      found.emplace_back(places.begin() + places.size() * band / count,
                         places.begin() + places.size() * (band + 1) / count);
    }
  }
  return found;
}

}  // namespace lexigrow
