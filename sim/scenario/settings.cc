#include "sim/scenario/settings.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/output/suggest.h"
#include "sim/scenario/declarations.h"
#include "sim/scenario/usage_error.h"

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

/// Calls `visit(declaration, value, default)` for each setting.
template <class Visit>
void for_each_setting(Settings settings, const Visit& visit) {
  settings.learning_rate = settings.resolved_learning_rate();
  auto known = known_settings().begin();
  for (const Declaration& declared : declare_settings(settings)) {
    visit(declared, declared.codec.get(), known++->default_value);
  }
}

}  // namespace

std::vector<SettingInfo> describe_settings() {
  Settings defaults;
  defaults.learning_rate = defaults.resolved_learning_rate();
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
  require(epochs == 1 || mode == Mode::kBatch,
          "skipgram.epochs needs learner.mode=batch: an online learner hears everything once");
  require(!replay.per_child || replay.child.empty(),
          "replay.per_child makes a learner for every child, so replay.child cannot choose one");
  require(network.thresholds.size() <= kMostThresholds,
          "network.thresholds is limited to 32 values");
  require(has_norms() || learner.verb_window == 0,
          "learner.verb_window needs norms, which say what is a verb; add --norms FILE");
  require(has_norms() || intervention.month == 0 || intervention.withhold_nouns == 0,
          "intervention.withhold_nouns needs norms; add --norms FILE");
  require(has_norms() || within == Within::kVocabulary,
          "network.within=norms needs norms; add --norms FILE");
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

Values Settings::effective(Stage first, Stage last) const {
  Values values;
  for_each_setting(
      *this, [&](const Declaration& declared, const std::string& value, const std::string& usual) {
        if (declared.stage < first || declared.stage > last) return;
        values[declared.key] = declared.need.is_met ? value : usual;
      });
  if (first <= Stage::kLearning && last >= Stage::kLearning) {
    // Later settings that reach back into learning.
    values["whether learner.models has skipgram"] = has_model(kSkipgram) ? "true" : "false";
    if (trains_with_norms()) values["norms.path"] = nlohmann::json(norms.paths).dump();
  }
  return values;
}

std::vector<IdleSetting> Settings::idle() const {
  Settings plain = *this;
  if (learning_rate.steps.empty()) plain.learning_rate = Settings().resolved_learning_rate();
  std::vector<IdleSetting> found;
  for_each_setting(
      plain, [&](const Declaration& declared, const std::string& value, const std::string& usual) {
        const Need& need = declared.need;
        if (!need.is_met && value != usual)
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

bool Settings::hears_speech_as_given() const {
  return replay.keeps_ages() && replay.share == 1 && !replay.shuffle_tokens && !replay.per_child &&
         replay.child.empty() && intervention.month == 0;
}

bool Settings::trains_with_norms() const {
  return learner.verb_window > 0 || (intervention.month > 0 && intervention.withhold_nouns > 0);
}

bool Settings::has_model(const std::string& model) const {
  return std::find(models.begin(), models.end(), model) != models.end();
}

Schedule<double> Settings::resolved_learning_rate() const {
  if (!learning_rate.steps.empty()) return learning_rate;
  return Schedule<double>(mode == Mode::kBatch ? 0.025 : 0.0125);
}

}  // namespace lexigrow
