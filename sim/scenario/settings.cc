#include "sim/scenario/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/error.h"
#include "base/suggest.h"
#include "sim/catalogue/vector_files.h"
#include "sim/scenario/declarations.h"

namespace lexigrow {
namespace {

constexpr std::size_t kMostThresholds = 32;

const std::vector<SettingInfo>& known_settings() {
  static const std::vector<SettingInfo> known = describe_settings();
  return known;
}

[[noreturn]] void refuse_unknown(const std::string& key) {
  std::vector<std::string> keys;
  std::string nearest;
  for (const SettingInfo& info : known_settings()) {
    keys.push_back(info.key);
    const bool same_name = info.key.ends_with("." + key.substr(key.rfind('.') + 1));
    if (same_name && nearest.empty()) nearest = info.key;
  }
  const auto close = suggest(key, keys, 1, nearest.empty() ? key.size() + 40 : 2);
  throw UsageError(fmt::format("unknown setting {}; did you mean {}? `lexigrow settings` lists all",
                               key, close.empty() ? nearest : close.front()));
}

void require(bool holds, const char* otherwise) {
  if (!holds) throw UsageError(otherwise);
}

std::vector<std::string> defaults_in(LearnerConfig::Mode mode) {
  Settings settings;
  settings.learner.mode = mode;
  std::vector<std::string> values;
  for (const Declaration& declared : declare_settings(settings))
    values.push_back(declared.codec.get());
  return values;
}

/// Calls `visit(declaration, value, default)` for each setting. A default may depend on the mode.
template <class Visit>
void for_each_setting(Settings settings, const Visit& visit) {
  static const auto online = defaults_in(LearnerConfig::Mode::kOnline);
  static const auto batch = defaults_in(LearnerConfig::Mode::kBatch);
  auto usual = (settings.learner.is_batch() ? batch : online).begin();
  for (const Declaration& declared : declare_settings(settings))
    visit(declared, declared.codec.get(), *usual++);
}

std::string as_key(Values values) {
  static const Values first = settings_as_first_released().values();
  std::erase_if(values, [](const auto& entry) {
    return first.contains(entry.first) && first.at(entry.first) == entry.second;
  });
  return to_json(values);
}

void check_model_name(const std::string& name, const Settings& settings) {
  const bool is_plain =
      !name.empty() && !is_digit(name.front()) && std::all_of(name.begin(), name.end(), [](char c) {
        return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z');
      });
  const bool is_taken =
      is_listed({"counts", "cooccurrence"}, name) ||
      (settings.own_outputs.contains(name) && settings.analysis.vectors.contains(name)) ||
      std::any_of(settings.built_in_models.begin(), settings.built_in_models.end(),
                  [&](const auto& model) { return model->name() == name; });
  if (is_plain && !is_taken) return;
  throw UsageError(
      fmt::format("a model cannot be named '{}'; use lower-case letters, digits and underscores, "
                  "and no other model's name",
                  name));
}

}  // namespace

std::vector<SettingInfo> describe_settings() {
  Settings defaults;
  std::vector<SettingInfo> infos;
  for (const Declaration& declared : declare_settings(defaults)) {
    infos.push_back(
        {declared.key, declared.stage, declared.codec.get(), declared.help,
         declared.first_released == nullptr ? declared.codec.get() : declared.first_released});
  }
  return infos;
}

Settings settings_as_first_released() {
  Settings settings;
  for (const SettingInfo& info : known_settings()) {
    if (info.first_released != info.default_value) settings.set(info.key, info.first_released);
  }
  return settings;
}

bool is_setting(const std::string& key) {
  return std::any_of(known_settings().begin(), known_settings().end(),
                     [&](const SettingInfo& info) { return info.key == key; });
}

Stage stage_of(const std::string& key) {
  for (const SettingInfo& info : known_settings()) {
    if (info.key == key) return info.stage;
  }
  refuse_unknown(key);
}

std::string plain_value(const std::string& json) {
  const auto value = nlohmann::json::parse(json);
  return value.is_string() ? value.get<std::string>() : json;
}

void Settings::set(const std::string& key, const std::string& json, const std::string& base) {
  for (const Declaration& declared : declare_settings(*this)) {
    if (key != declared.key) continue;
    try {
      return declared.codec.set(json, base);
    } catch (const std::invalid_argument& expected) {
      throw UsageError(fmt::format("{} must be {}, not {:.100}", key, expected.what(), json));
    }
  }
  refuse_unknown(key);
}

void Settings::check() const {
  require(!corpus.paths.empty() || synthetic.tokens > 0,
          "no corpus is given; add --corpus PATH, or --demo for synthetic speech");
  require(corpus.paths.empty() || synthetic.tokens == 0,
          "both a corpus and synthetic speech are asked for; for real speech, run a scenario such "
          "as online, without --demo");
  for (const auto& model : built_in_models) model->check(learner);
  for (const auto& entry : analysis.vectors) check_model_name(entry.first, *this);
  for (const auto& entry : own_outputs) check_model_name(entry.first, *this);
  require(!replay.per_child || replay.child.empty(),
          "replay.per_child makes a learner for every child, so replay.child cannot choose one");
  require(replay.resample == Replay::Resample::kNone || (!replay.per_child && replay.child.empty()),
          "replay.resample cannot draw from a single child");
  require(network.thresholds.size() <= kMostThresholds,
          "network.thresholds is limited to 32 values");
  require(has_norms() || learner.verb_window == 0,
          "learner.verb_window needs norms, which say what is a verb; add --norms FILE");
  require(has_norms() || intervention.month == 0 || intervention.withhold_nouns == 0,
          "intervention.withhold_nouns needs norms; add --norms FILE");
  require(has_norms() || within == Within::kVocabulary,
          "network.within=norms needs norms; add --norms FILE");
  require(
      !intervention.has_dose() || !intervention.add.empty(),
      "intervention.add_share needs speech to add; give a corpus or a text of books, as in --set "
      "intervention.add=books.txt");
  require(intervention.month == 0 || !intervention.add.empty() || !intervention.withhold.empty() ||
              intervention.withhold_nouns > 0,
          "intervention.month needs intervention.add, withhold or withhold_nouns");
}

Values Settings::values() const {
  Values values;
  for_each_setting(*this, [&](const Declaration& declared, std::string value, const auto&) {
    values[declared.key] = std::move(value);
  });
  return values;
}

Values Settings::effective(Stages stages) const {
  Values values;
  for_each_setting(
      *this, [&](const Declaration& declared, const std::string& value, const std::string& usual) {
        if ((declared.stage & stages) == 0) return;
        const char* const first = declared.first_released;
        values[declared.key] = declared.need.is_met ? value : first != nullptr ? first : usual;
      });
  if ((stages & kReading) != 0 && !joined.name.empty())
    values["what the norms join"] = nlohmann::json(joined.name).dump();
  if ((stages & kLearning) != 0) {
    // Later settings that reach back into learning.
    values["what learner.models trains"] = nlohmann::json(learning_models()).dump();
    if (trains_with_norms()) values["norms.path"] = nlohmann::json(norms.paths).dump();
  }
  return values;
}

std::vector<IdleSetting> Settings::idle() const {
  std::vector<IdleSetting> found;
  for_each_setting(
      *this, [&](const Declaration& declared, const std::string& value, const std::string& usual) {
        const Need& need = declared.need;
        const char* const first = declared.first_released;
        if (!need.is_met && value != usual && (first == nullptr || value != first))
          found.push_back({declared.key, value, need.what, need.is_essential});
      });
  return found;
}

std::vector<std::string> Settings::input_paths() const {
  std::vector<std::string> paths;
  for_each_setting(*this, [&](const Declaration& declared, const std::string& value, const auto&) {
    if (!declared.codec.names_input) return;
    for (const auto& path : nlohmann::json::parse(value)) paths.push_back(path);
  });
  std::erase(paths, "");
  return paths;
}

std::vector<std::size_t> Settings::threshold_order() const {
  constexpr double kPapers = 0.7;
  const std::vector<double>& given = network.thresholds;
  std::vector<std::size_t> order(given.size());
  std::iota(order.begin(), order.end(), 0);
  if (main_threshold_rule == MainThreshold::kFirst) return order;
  std::sort(order.begin(), order.end(), [&](auto a, auto b) { return given[a] < given[b]; });
  const auto distance = [&](std::size_t i) {
    return std::pair(std::round(1e9 * std::abs(given[i] - kPapers)), -given[i]);
  };
  const auto main = std::min_element(order.begin(), order.end(),
                                     [&](auto a, auto b) { return distance(a) < distance(b); });
  std::rotate(order.begin(), main, main + 1);
  return order;
}

Catalogue Settings::catalogue() const { return {models(), network, threshold_order()}; }

std::vector<Join> Settings::joins() const {
  std::vector<Join> allowed = *joined.all;
  std::erase_if(allowed, [&](const Join& join) {
    return !(join.serves_phrase() ? corpus.join_phrases : corpus.join_spellings);
  });
  return allowed;
}

bool Settings::hears_speech_as_given() const {
  return replay.keeps_ages() && replay.share == 1 && !replay.shuffle_tokens && !replay.per_child &&
         replay.child.empty() && replay.resample == Replay::Resample::kNone &&
         intervention.month == 0;
}

bool Settings::trains_with_norms() const {
  return learner.verb_window > 0 || (intervention.month > 0 && intervention.withhold_nouns > 0);
}

std::string Settings::key(Stages stages) const { return as_key(effective(stages)); }

std::string Settings::model_key(const std::string& model) const {
  Values values;
  for (const auto& known : built_in_models) {
    if (known->name() != model) continue;
    const std::unique_ptr<Model> copy = known->clone();
    for (const Declaration& declared : copy->declare(learner, {})) {
      if (declared.stage == kMeasuring) values[declared.key] = declared.codec.get();
    }
  }
  return as_key(std::move(values));
}

Values Settings::effective_before(int month, Stages stages) const {
  Settings early = *this;
  if (intervention.month >= month) early.intervention.month = 0;
  Values values = early.effective(stages);
  for (const auto& [key, last] : last_steps()) {
    if (!values.contains(key)) continue;
    nlohmann::json steps = nlohmann::json::parse(values[key]);
    if (!steps.is_array()) continue;
    while (steps.size() > 1 && steps.back()[0] >= month) steps.erase(steps.size() - 1);
    values[key] = (steps.size() == 1 ? steps[0][1] : steps).dump();
  }
  return values;
}

std::set<int> Settings::turning_months() const {
  std::set<int> months = {intervention.month};
  const Values all = values();
  for (const auto& [key, last] : last_steps()) {
    if (const auto steps = nlohmann::json::parse(all.at(key)); steps.is_array()) {
      for (const auto& step : steps) months.insert(step[0].get<int>());
    }
  }
  months.erase(0);
  return months;
}

std::string Settings::counts_key(int seed, Stages stages, int month) const {
  Values values = effective_before(month, stages);
  for (const auto& model : built_in_models) {
    if (!model->learns()) continue;
    const std::unique_ptr<Model> copy = model->clone();
    for (const Declaration& declared : copy->declare(learner, {})) values.erase(declared.key);
  }
  if (counts_use_seed(stages)) values["seed"] = std::to_string(seed);
  return to_json(values);
}

bool Settings::counts_use_seed(Stages stages) const {
  return learner.dynamic_window || ((stages & kReplaying) != 0 && !hears_speech_as_given());
}

bool Settings::uses_seed() const {
  return !learning_models().empty() || counts_use_seed(kTrainingStages);
}

std::map<std::string, int> Settings::last_steps() const {
  std::map<std::string, int> months;
  for_each_setting(*this, [&](const Declaration& declared, const auto&, const auto&) {
    if (declared.codec.last_month > 0) months[declared.key] = declared.codec.last_month;
  });
  return months;
}

std::vector<std::string> default_models() {
  std::vector<std::string> names;
  for (const auto& model : listed_models()) {
    if (model->is_default()) names.push_back(model->name());
  }
  return names;
}

std::vector<std::shared_ptr<const Model>> Settings::models() const {
  std::vector<std::shared_ptr<const Model>> used;
  for (const std::string& name : model_names) {
    for (const auto& model : built_in_models) {
      if (model->name() == name) used.push_back(model);
    }
  }
  for (const auto& [name, outputs] : own_outputs) {
    const auto live = own_learners.find(name);
    used.push_back(own_model(name, outputs, live == own_learners.end() ? nullptr : live->second));
  }
  for (const auto& [name, pattern] : analysis.vectors)
    used.push_back(vector_files_model(name, pattern));
  return used;
}

std::vector<std::string> Settings::learning_models() const {
  std::vector<std::string> names;
  for (const auto& model : models()) {
    if (model->learns()) names.push_back(model->name());
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string to_json(const Values& values) {
  nlohmann::ordered_json object = nlohmann::ordered_json::object();
  for (const auto& [key, value] : values) object[key] = nlohmann::ordered_json::parse(value);
  return object.dump();
}

}  // namespace lexigrow
