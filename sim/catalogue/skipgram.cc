#include "model/skipgram.h"

#include <fmt/format.h>

#include "base/error.h"
#include "base/text_table.h"
#include "sim/catalogue/model.h"

namespace lexigrow {
namespace {

class SkipgramModel : public Cloneable<SkipgramModel, Model> {
 public:
  [[nodiscard]] std::string name() const override { return "skipgram"; }
  [[nodiscard]] std::string label() const override { return "Skipgram"; }
  [[nodiscard]] bool is_default() const override { return true; }

  std::vector<Declaration> declare(const LearnerConfig& learner, const Need& used) override {
    using namespace field;
    const Need online = used.is_met ? Need{!learner.is_batch(), "learner.mode=online"} : used;
    const Need rehearsing =
        online.is_met ? Need{config_.rehearsal > 0, "skipgram.rehearsal above 0"} : online;
    return {
        {"skipgram.negatives", kLearning, whole(config_.negatives, 0, simd::kMostNegatives),
         "The random words that each real pair is contrasted with", used},
        {"skipgram.learning_rate", kLearning, rate_setting(learner),
         "Constant online; in batch mode it starts at 0.025 and falls. May be a schedule", used},
        {"skipgram.noise_exponent", kLearning, number(config_.noise_exponent, -2, 2),
         "Negatives are drawn from frequency to this power", used},
        {"skipgram.subsample", kLearning, number(config_.subsample, 0, 1),
         "Above 0, t: a token is trained with probability sqrt(t / its word's share of the tokens)",
         used},
        {"skipgram.epochs", kLearning, whole(config_.epochs, 1, 1000),
         "Passes over the speech, in batch mode only", used},
        {"skipgram.match_pairs_to_window", kLearning,
         whole(config_.match_pairs_to_window, 0, LearnerConfig::kMostWindow),
         "Above 0, train only as many pairs, drawn at random, as this window would give", used},
        {"skipgram.rehearsal", kLearning, number(config_.rehearsal, 0, 1000),
         "At each month's end, [rehearse](method.md#rehearsal) at most this many remembered pairs "
         "for each new one; 0 is none",
         online, "0.0"},
        {"skipgram.rehearsal_limit", kLearning, whole(config_.rehearsal_limit, 0, 2'000'000'000),
         "The most pairs that are rehearsed in all, for each month of age", rehearsing},
        {"skipgram.rehearsal_exponent", kLearning, number(config_.rehearsal_exponent, 0, 1),
         "A word is rehearsed in proportion to its frequency to this power", rehearsing},
        // It has no Need, because records of release 0.1.0 are named by it whether or not it is
        // used.
        {"skipgram.add_contexts", kMeasuring, flag(add_contexts_),
         "Measure word plus context vectors"},
    };
  }

  void check(const LearnerConfig& learner) const override {
    if (config_.epochs > 1 && !learner.is_batch()) {
      throw UsageError(
          "skipgram.epochs needs learner.mode=batch: an online learner hears everything once, and "
          "rehearses as skipgram.rehearsal says");
    }
  }

  [[nodiscard]] std::vector<StateArray> state() const override {
    using enum StateArray::Use;
    using Naturals = std::vector<std::uint64_t>;
    return {{"pairs", Naturals{0}, kMeasures},
            {"rehearsed", Naturals{0}, kMeasures},
            {"error", std::vector<float>(), kMeasures, true},
            {"vectors", Matrix(), kVectors, true},
            {"contexts", Matrix(), kVectors, true},
            {"noise_frequency", Naturals(), kLearning},
            {"noise_tokens", Naturals{0}, kLearning}};
  }

  [[nodiscard]] bool learns() const override { return true; }
  [[nodiscard]] std::unique_ptr<WordModel> make_learner(const LearnerConfig& learner,
                                                        const NamedArrays& state) const override {
    return std::make_unique<Skipgram>(learner, config_, SkipgramState(state));
  }
  [[nodiscard]] TrainedPairs pairs(const NamedArrays& state) const override {
    return {state.count("pairs"), state.count("rehearsed")};
  }

  [[nodiscard]] bool has_vectors() const override { return true; }
  [[nodiscard]] Vectors vectors(const VectorRequest& request) const override {
    const NamedArrays& state = request.state.model(name());
    const auto& words = state.get<Matrix>("vectors");
    const auto& contexts = state.get<Matrix>("contexts");
    if (words.rows() != request.state.vocabulary.admitted.size() ||
        contexts.rows() != words.rows() || contexts.columns() != words.columns()) {
      throw DataError("this run did not train Skipgram; run it again with it in learner.models");
    }
    if (!add_contexts_) return borrow(words);
    auto sum = std::make_shared<Matrix>(words);
    *sum += contexts;
    return sum;
  }

  [[nodiscard]] std::vector<MeasureSpec> measures() const override {
    return {{"skipgram_error", "Skipgram error", MeasureSpec::Transform::kNone,
             MeasureSpec::kHistory, MeasureSpec::Shown::kInMeasures, [](const WordAt& word) {
               return word.state.get<std::vector<float>>("error").at(word.row);
             }}};
  }

  [[nodiscard]] Cost cost(const Workload& work) const override {
    constexpr double kSecondsPerTargetDimension = 1.7e-10;
    const double pairs =
        work.pairs * config_.epochs +
        std::min(config_.rehearsal * work.pairs, config_.rehearsal_limit * work.rehearsing_months);
    const double bytes = 8 * work.admitted * work.dimensions;
    return {pairs * (config_.negatives + 1) * work.dimensions * kSecondsPerTargetDimension,
            0,
            bytes,
            3 * bytes,
            pairs,
            config_.epochs};
  }

  [[nodiscard]] std::vector<std::string> methods(const LearnerConfig& learner) const override {
    Schedule<double> rate = config_.rate(learner);
    std::vector<std::string> said = {fmt::format(
        "Skipgram vectors (Mikolov et al., 2013) had {} dimensions and were trained {} with {} "
        "negative samples and a learning rate {} {}.",
        learner.dimensions, learner.is_batch() ? "in batch" : "online", config_.negatives,
        learner.is_batch() ? "falling from" : "of", field::schedule(rate, 0, 0).get())};
    if (config_.match_pairs_to_window > 0) {
      said.push_back(
          fmt::format("Skipgram was trained on a random sample of the word pairs, as many as a "
                      "context of {} on each side would give.",
                      config_.match_pairs_to_window));
    }
    if (learner.is_batch()) return said;
    if (config_.rehearsal == 0) {
      said.emplace_back("Skipgram was trained once on each pair of words, and did not rehearse.");
      return said;
    }
    said.push_back(
        fmt::format("At the end of each month, Skipgram rehearsed up to {} remembered word pairs "
                    "for each new one, "
                    "and in all at most {} for each month of age.",
                    config_.rehearsal, with_commas(config_.rehearsal_limit)));
    said.push_back(
        fmt::format("A word was rehearsed in proportion to its frequency to the power {}.",
                    config_.rehearsal_exponent));
    return said;
  }

 private:
  /// Until it is set, it reads as the mode's default.
  field::Codec rate_setting(const LearnerConfig& learner) {
    field::Codec codec = field::schedule(config_.learning_rate, 1e-9, 100);
    codec.get = [this, &learner] {
      Schedule<double> rate = config_.rate(learner);
      return field::schedule(rate, 0, 0).get();
    };
    return codec;
  }

  SkipgramConfig config_;
  bool add_contexts_ = false;
};

}  // namespace

std::unique_ptr<Model> skipgram_model() { return std::make_unique<SkipgramModel>(); }

}  // namespace lexigrow
