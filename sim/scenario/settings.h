#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/learner_config.h"
#include "model/network.h"
#include "model/svd.h"
#include "replay/read_options.h"
#include "replay/selection.h"
#include "sim/norms/norms.h"
#include "sim/synthetic/generator.h"

namespace lexigrow {

inline constexpr const char* kSkipgram = "skipgram";
inline constexpr const char* kSvd = "svd";

/// The earliest step of the work that a setting changes. Variants that agree up to a stage share
/// the work up to it.
enum class Stage {
  kReading,    ///< how files become tokens
  kLearning,   ///< what a learner hears, and how it learns
  kMeasuring,  ///< what is computed from a checkpoint
  kScoring,    ///< how that is compared with the norms
  kResources,  ///< changes no result
};

/// Settings by key, each as JSON text.
using Values = std::map<std::string, std::string>;

struct IdleSetting {
  std::string key;
  std::string value;
  std::string need;
  bool is_essential = false;  ///< see Need

  [[nodiscard]] std::string message() const { return key + " has no effect without " + need; }
};

/// Every setting. Each is declared in declarations.cc, with its key, limits and meaning.
struct Settings {
  struct Replay {
    enum class Order { kAge, kShuffled, kReversed };
    Order order = Order::kAge;
    double share = 1;
    bool equal_months = false;
    int monthly_tokens = 0;
    bool shuffle_tokens = false;
    bool per_child = false;
    double child_share = 0.02;
    std::string child;

    /// Whether each utterance is heard at the age at which it was spoken.
    [[nodiscard]] bool keeps_ages() const { return order == Order::kAge && !equal_months; }
  };
  struct Intervention {
    int month = 0;
    std::vector<std::string> add;
    std::vector<std::string> withhold;
    double withhold_nouns = 0;
  };
  struct Analysis {
    int cohort_month = 0;
    bool cohort = true;
    bool prediction = true;
    bool growth = true;
    std::string covariates;
    std::vector<std::string> covariate_columns;
  };
  enum class Mode { kOnline, kBatch };
  enum class Within { kVocabulary, kNorms };
  enum class Keep { kAuto, kAll, kLast };

  std::vector<int> seeds = {1};
  ReadOptions corpus;
  Selection selection;
  SyntheticOptions synthetic;
  Replay replay;
  Intervention intervention;
  Mode mode = Mode::kOnline;
  std::vector<std::string> models = {kSkipgram, kSvd};
  LearnerConfig learner;
  Schedule<double> learning_rate;  ///< empty for the mode's default
  int epochs = 1;
  bool skipgram_add_contexts = false;
  SvdConfig svd;
  NetworkConfig network;
  Within within = Within::kVocabulary;
  NormsOptions norms;
  Analysis analysis;
  int checkpoint_every = 1;
  Keep keep = Keep::kAuto;
  double memory_gb = 0;

  /// Throws UsageError for an unknown key or a bad value. Relative paths start from `base`.
  void set(const std::string& key, const std::string& json, const std::string& base = ".");
  /// Throws UsageError if settings contradict each other.
  void check() const;

  [[nodiscard]] Values values() const;
  /// The settings of the stages from `first` to `last`, with those that have no effect reset:
  /// variants with equal values here do equal work there.
  [[nodiscard]] Values effective(Stage first, Stage last) const;

  /// The settings that differ from their defaults and have no effect.
  [[nodiscard]] std::vector<IdleSetting> idle() const;
  /// Every file and folder that it says to read.
  [[nodiscard]] std::vector<std::string> input_paths() const;

  [[nodiscard]] bool has_model(const std::string& model) const;
  /// Whether no `replay.*` or `intervention.*` setting changes what is heard.
  [[nodiscard]] bool hears_speech_as_given() const;
  /// Whether the norms say what is heard or how it is learnt.
  [[nodiscard]] bool trains_with_norms() const;
  [[nodiscard]] bool has_norms() const { return !norms.paths.empty() || synthetic.tokens > 0; }
  [[nodiscard]] Schedule<double> resolved_learning_rate() const;
};

struct SettingInfo {
  std::string key;
  Stage stage;
  std::string default_value;
  std::string help;
  std::string first_released;  ///< see Declaration; the default if that is unchanged
};

/// In the order declared.
std::vector<SettingInfo> describe_settings();
/// What a stored run has for the settings that it does not name.
Settings settings_as_first_released();
bool is_setting(const std::string& key);
/// Throws UsageError, with the nearest known key, for an unknown one.
Stage stage_of(const std::string& key);

/// A value as people write it: no quotes around a text.
std::string plain_value(const std::string& json);

}  // namespace lexigrow
