#include "model/svd.h"

#include <fmt/format.h>

#include "model/ppmi.h"
#include "sim/catalogue/model.h"

namespace lexigrow {
namespace {

/// It learns nothing itself: its vectors are derived from the counts at each checkpoint.
class SvdModel : public Cloneable<SvdModel, Model> {
 public:
  [[nodiscard]] std::string name() const override { return "svd"; }
  [[nodiscard]] std::string label() const override { return "SVD"; }
  [[nodiscard]] bool is_default() const override { return true; }

  std::vector<Declaration> declare(const LearnerConfig& /*learner*/, const Need& used) override {
    using namespace field;
    return {
        {"svd.singular_weight", kMeasuring, number(config_.singular_weight, 0, 4),
         "Vectors are U·Σ^weight", used},
        {"svd.context_smoothing", kMeasuring, number(config_.context_smoothing, 0.01, 2),
         "The power to which PMI raises context counts", used},
        {"svd.shift", kMeasuring, number(config_.shift, 0.001, 1000),
         "PPMI is max(0, PMI − log shift)", used},
        {"svd.add_contexts", kMeasuring, flag(config_.add_contexts), "Vectors are (U + V)·Σ^weight",
         used},
    };
  }

  [[nodiscard]] std::vector<StateArray> state() const override {
    using enum StateArray::Use;
    return {{"measured_with", Texts{""}, kVectors},
            {"singular_values", std::vector<double>(), kVectors},
            {"vectors", Matrix(), kVectors, true}};
  }

  [[nodiscard]] bool has_vectors() const override { return true; }
  [[nodiscard]] Vectors vectors(const VectorRequest& request) const override {
    const LearnerState& learner = request.state;
    NamedArrays& kept = request.state.models[name()];
    if (kept.get<Texts>("measured_with") != Texts{request.key} ||
        kept.get<Matrix>("vectors").rows() != learner.vocabulary.admitted.size()) {
      SvdVectors found = truncated_svd(
          ppmi(*learner.counts, learner.vocabulary, config_.context_smoothing, config_.shift),
          request.config.counts_are_symmetric() && config_.context_smoothing == 1,
          request.config.dimensions, config_);
      kept.arrays["measured_with"] = Texts{request.key};
      kept.arrays["singular_values"] = std::move(found.singular_values);
      kept.arrays["vectors"] = std::move(found.vectors);
    }
    return borrow(kept.get<Matrix>("vectors"));
  }

  [[nodiscard]] Cost cost(const Workload& work) const override {
    constexpr double kSecondsPerEntryDimension = 0.7e-9;
    const double bytes = 4 * work.admitted * work.dimensions;
    return {0,
            (0.3 * work.distinct_pairs + 30 * work.admitted) * work.dimensions *
                kSecondsPerEntryDimension,
            bytes, 5 * bytes};
  }

  [[nodiscard]] std::vector<std::string> methods(const LearnerConfig& learner) const override {
    return {fmt::format(
        "SVD vectors were the top {} dimensions of the positive pointwise mutual information "
        "matrix.",
        learner.dimensions)};
  }

 private:
  using Texts = std::vector<std::string>;

  SvdConfig config_;
};

}  // namespace

std::unique_ptr<Model> svd_model() { return std::make_unique<SvdModel>(); }

}  // namespace lexigrow
