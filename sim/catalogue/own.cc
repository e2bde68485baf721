#include "sim/catalogue/own.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/stopwatch.h"

namespace lexigrow {
namespace {

/// Gathers utterances into batches, and turns readings into state.
class OwnAdapter : public WordModel {
 public:
  explicit OwnAdapter(std::unique_ptr<OwnLearner> learner) : learner_(std::move(learner)) {}

  void hear(const Hearing& hearing) override {
    constexpr std::size_t kBatchUtterances = 4096;
    tallies_ = &hearing.vocabulary.tallies();
    words_.insert(words_.end(), hearing.words.begin(), hearing.words.end());
    ends_.push_back(words_.size());
    if (ends_.size() == kBatchUtterances) flush();
  }

  NamedArrays state() override {
    if (tallies_ == nullptr) return {};
    flush();
    const Stopwatch watch(seconds_);
    OwnReading reading = learner_->read(*tallies_);
    for (const auto& entry : reading.measures) {
      if (std::count(names_.begin(), names_.end(), entry.first) == 0) names_.push_back(entry.first);
    }
    std::vector<double> values;  // each measure's in turn
    for (const std::string& name : names_) {
      std::vector<double>& column = reading.measures[name];
      column.resize(tallies_->admitted.size(), kNoValue);
      values.insert(values.end(), column.begin(), column.end());
    }
    return {{{kOwnVectors, std::move(reading.vectors)},
             {"measure_names", names_},
             {"measures", std::move(values)}}};
  }

  [[nodiscard]] double seconds() const override { return seconds_; }

 private:
  void flush() {
    const Stopwatch watch(seconds_);
    if (!ends_.empty()) learner_->hear(words_, ends_, *tallies_);
    words_.clear();
    ends_.clear();
  }

  std::unique_ptr<OwnLearner> learner_;
  const WordTallies* tallies_ = nullptr;
  std::vector<WordId> words_;
  std::vector<std::size_t> ends_;
  std::vector<std::string> names_;
  double seconds_ = 0;
};

class OwnModel : public Cloneable<OwnModel, Model> {
 public:
  OwnModel(std::string name, std::vector<std::string> outputs, MakeOwnLearner make)
      : name_(std::move(name)), outputs_(std::move(outputs)), make_(std::move(make)) {}

  [[nodiscard]] std::string name() const override { return name_; }
  [[nodiscard]] std::string label() const override { return name_; }

  [[nodiscard]] std::vector<StateArray> state() const override {
    using enum StateArray::Use;
    return {{kOwnVectors, Matrix(), kVectors, true},
            {"measure_names", std::vector<std::string>(), kMeasures},
            {"measures", std::vector<double>(), kMeasures}};
  }

  [[nodiscard]] bool learns() const override { return true; }
  [[nodiscard]] std::unique_ptr<WordModel> make_learner(
      const LearnerConfig& config, const NamedArrays& /*state*/) const override {
    return std::make_unique<OwnAdapter>(make_(static_cast<int>(config.seed)));
  }

  [[nodiscard]] bool has_vectors() const override { return is_listed(outputs_, kOwnVectors); }
  [[nodiscard]] Vectors vectors(const VectorRequest& request) const override {
    const auto& held = request.state.model(name_).get<Matrix>(kOwnVectors);
    const std::size_t rows = request.state.vocabulary.admitted.size();
    return held.rows() == rows && rows > 0 ? borrow(held) : std::make_shared<Matrix>(rows, 1);
  }

  [[nodiscard]] std::vector<MeasureSpec> measures() const override { return specs_of(outputs_); }
  [[nodiscard]] std::vector<MeasureSpec> measures_in(const NamedArrays& state) const override {
    return specs_of(own_measures(state));
  }

  [[nodiscard]] std::vector<std::string> methods(const LearnerConfig& /*config*/) const override {
    return {fmt::format("The learner {} was our own, and heard the same utterances.", name_)};
  }

 private:
  [[nodiscard]] std::vector<MeasureSpec> specs_of(const std::vector<std::string>& names) const {
    std::vector<MeasureSpec> specs;
    for (const std::string& name : names) {
      if (name == kOwnVectors) continue;
      const auto of_word = [name](const WordAt& word) {
        const std::vector<std::string>& held = own_measures(word.state);
        const auto& values = word.state.get<std::vector<double>>("measures");
        const std::size_t place = std::find(held.begin(), held.end(), name) - held.begin();
        const std::size_t at = place * word.tallies.admitted.size() + word.row;
        return at < values.size() ? values[at] : kNoValue;
      };
      specs.push_back({name_ + "_" + name, name_ + " " + replace_all(name, "_", " "),
                       MeasureSpec::Transform::kNone, MeasureSpec::kFurther,
                       MeasureSpec::Shown::kHeadline, of_word});
      specs.back().may_be_absent = true;
    }
    return specs;
  }

  std::string name_;
  std::vector<std::string> outputs_;
  MakeOwnLearner make_;
};

}  // namespace

std::shared_ptr<const Model> own_model(const std::string& name, std::vector<std::string> outputs,
                                       MakeOwnLearner make) {
  return std::make_shared<OwnModel>(name, std::move(outputs), std::move(make));
}

const std::vector<std::string>& own_measures(const NamedArrays& state) {
  return state.get<std::vector<std::string>>("measure_names");
}

}  // namespace lexigrow
