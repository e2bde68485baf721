#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "model/network.h"
#include "replay/joins.h"
#include "replay/read_options.h"
#include "replay/selection.h"
#include "sim/analysis/analysis.h"
#include "sim/catalogue/own.h"
#include "sim/norms/norms.h"
#include "sim/synthetic/generator.h"

namespace lexigrow {

struct IdleSetting {
  std::string key;
  std::string value;
  std::string need;
  bool is_essential = false;  ///< see Need

  [[nodiscard]] std::string message() const { return key + " has no effect without " + need; }
};

std::vector<std::string> default_models();

/// Every setting. Each is declared in declarations.cc or by its model, with its key, limits and
/// meaning.
struct Settings {
  struct Replay {
    enum class Order { kAge, kShuffled, kReversed };
    enum class Resample { kNone, kChildren, kCorpora };
    Order order = Order::kAge;
    Resample resample = Resample::kNone;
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
    double add_share = 0;
    std::vector<std::string> withhold;
    double withhold_nouns = 0;
    bool lemmatise = true;

    [[nodiscard]] bool has_dose() const { return month > 0 && add_share > 0; }
  };
  /// The `analysis.*` settings that belong to no single analysis.
  struct Measures {
    bool all_measures = false;
    std::string covariates;
    std::vector<std::string> covariate_columns;
    std::map<std::string, std::string> vectors;
  };
  enum class Within { kVocabulary, kNorms };
  enum class Keep { kAuto, kAll, kLast };
  enum class MainThreshold { kAuto, kFirst };

  /// The phrases and spellings that are heard as one word. They are no setting: the norms give them
  /// when a run begins, and later norms cannot change what it has heard.
  struct Joined {
    std::shared_ptr<const std::vector<Join>> all = std::make_shared<std::vector<Join>>();
    std::string name;  ///< empty for those of a scenario's first variant
  };

  std::vector<int> seeds = {1};
  ReadOptions corpus;
  Joined joined;
  Selection selection;
  SyntheticOptions synthetic;
  Replay replay;
  Intervention intervention;
  LearnerConfig learner;
  /// Each model with its settings, whether or not it is used.
  ClonedList<Model> built_in_models = listed_models();
  std::vector<std::string> model_names = default_models();
  std::map<std::string, std::vector<std::string>> own_outputs;  ///< `learner.own`
  std::map<std::string, MakeOwnLearner> own_learners;  ///< no setting: they last for one call
  NetworkConfig network;
  Within within = Within::kVocabulary;
  MainThreshold main_threshold_rule = MainThreshold::kAuto;
  NormsOptions norms;
  Measures analysis;
  ClonedList<Analysis> analyses = listed_analyses();
  int checkpoint_every = 1;
  Keep keep = Keep::kAuto;
  double memory_gb = 0;
  double disk_gb = 0;

  /// Throws UsageError for an unknown key or a bad value. Relative paths start from `base`.
  void set(const std::string& key, const std::string& json, const std::string& base = ".");
  /// Throws UsageError if settings contradict each other.
  void check() const;

  [[nodiscard]] Values values() const;
  /// The settings of some stages, with those that have no effect reset: variants with equal values
  /// here do equal work there.
  [[nodiscard]] Values effective(Stages stages) const;
  /// Those of them that differ from the first release's, as JSON. Stored files are named by this,
  /// so it stays the same when a setting is added.
  [[nodiscard]] std::string key(Stages stages) const;
  /// The same for the settings with which one model is measured.
  [[nodiscard]] std::string model_key(const std::string& model) const;

  /// effective(), without the steps of schedules and the intervention that come at `month` or
  /// later.
  [[nodiscard]] Values effective_before(int month, Stages stages) const;
  /// The months at which a schedule takes a step or an intervention begins.
  [[nodiscard]] std::set<int> turning_months() const;
  /// Equal for runs whose work in these stages, before `month`, differs only in what the
  /// learning_models() learn. Such runs have the same counts, and all that is derived from them.
  [[nodiscard]] std::string counts_key(int seed, Stages stages, int month = INT32_MAX) const;
  /// Whether the seed changes what these stages count.
  [[nodiscard]] bool counts_use_seed(Stages stages) const;
  /// False if every seed gives the same run.
  [[nodiscard]] bool uses_seed() const;

  /// The settings that differ from their defaults and have no effect.
  [[nodiscard]] std::vector<IdleSetting> idle() const;
  /// Every file and folder that it says to read.
  [[nodiscard]] std::vector<std::string> input_paths() const;

  /// The months at which schedules take their last step, by key.
  [[nodiscard]] std::map<std::string, int> last_steps() const;

  /// Those of `learner.models`, `learner.own` and `analysis.vectors`.
  [[nodiscard]] std::vector<std::shared_ptr<const Model>> models() const;
  /// The names of those that hear the speech, sorted.
  [[nodiscard]] std::vector<std::string> learning_models() const;
  /// Places in `network.thresholds`, in the order of the tables. The main threshold comes first.
  [[nodiscard]] std::vector<std::size_t> threshold_order() const;
  /// The one that summaries show, and that prediction, growth and pooling use.
  [[nodiscard]] double main_threshold() const {
    return network.thresholds[threshold_order().front()];
  }
  /// The measures of the speech and of models(), without covariates.
  [[nodiscard]] Catalogue catalogue() const;
  /// Those of `joined` that `corpus.join_phrases` and `corpus.join_spellings` allow.
  [[nodiscard]] std::vector<Join> joins() const;
  /// Whether no `replay.*` or `intervention.*` setting changes what is heard.
  [[nodiscard]] bool hears_speech_as_given() const;
  /// Whether the norms say what is heard or how it is learnt.
  [[nodiscard]] bool trains_with_norms() const;
  [[nodiscard]] bool has_norms() const { return !norms.paths.empty() || synthetic.tokens > 0; }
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

/// One JSON object.
std::string to_json(const Values& values);

/// A value as people write it: no quotes around a text.
std::string plain_value(const std::string& json);

}  // namespace lexigrow
