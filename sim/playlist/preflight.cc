#include "sim/playlist/preflight.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "base/log.h"
#include "base/suggest.h"
#include "sim/store/ownership.h"

namespace lexigrow {
namespace {

int last_month(const Selected& speech) {
  return static_cast<int>(speech.transcripts.back()->session.age);
}

bool is_spoken(const Speech& speech, const std::vector<bool>& wanted) {
  const auto has_word = [&](const Transcript* transcript) {
    return std::any_of(transcript->tokens.begin(), transcript->tokens.end(),
                       [&](TokenId id) { return wanted[id]; });
  };
  return std::any_of(speech.main.transcripts.begin(), speech.main.transcripts.end(), has_word) ||
         std::any_of(speech.added.transcripts.begin(), speech.added.transcripts.end(), has_word);
}

void check_child(const std::string& child, const Selected& speech) {
  std::set<std::string> children;
  for (const Transcript* transcript : speech.transcripts) {
    children.insert(transcript->session.child_key());
  }
  if (child.substr(child.rfind('/') + 1) == kUnknownChild) {
    throw DataError(
        "replay.child names children who cannot be told apart; see corpus.child_labels");
  }
  if (child.empty() || children.contains(child)) return;
  throw DataError(
      fmt::format("replay.child names '{}', who is not in the input; the nearest are '{}'", child,
                  fmt::join(suggest(child, {children.begin(), children.end()}, 4, 1000), "', '")));
}

void check_resampling(Settings::Replay::Resample unit, const Selected& speech) {
  constexpr std::size_t kFewest = 3;
  if (unit == Settings::Replay::Resample::kNone) return;
  std::set<std::string> units;
  for (const Transcript* transcript : speech.transcripts)
    units.insert(resampled_unit(transcript->session, unit));
  if (units.size() >= kFewest) return;
  throw DataError(fmt::format(
      "replay.resample needs at least {} {} to draw from, and the input has {}", kFewest,
      unit == Settings::Replay::Resample::kChildren ? "children" : "corpora", units.size()));
}

void check_intervention(const Settings::Intervention& change, const Speech& speech,
                        Lexicon& lexicon) {
  if (change.month == 0) return;
  const bool adds_by_age = !change.add.empty() && !change.has_dose();
  const int last = last_month(adds_by_age ? speech.added : speech.main);
  if (change.month > last) {
    throw DataError(fmt::format(
        "intervention.month is {}, but the {} ends in month {}, so nothing would change",
        change.month, adds_by_age ? "speech of intervention.add" : "speech", last));
  }
  for (const std::string& word : change.withhold) {
    if (!is_spoken(speech, lexicon.find_all(speech.heard_as(word)))) {
      throw DataError("intervention.withhold names " + word + ", which the corpus never has");
    }
  }
}

void warn_of_late_months(const Settings& settings, int last) {
  const auto warn = [&](const std::string& key, int month) {
    if (month <= last) return;
    log::warn(fmt::format("month {} in {} has no effect: the speech ends before it", month, key));
  };
  for (const auto& [key, month] : settings.last_steps()) warn(key, month);
  const std::string cohort = "analysis.cohort_month";  // a checkpoint, so it may follow the speech
  if (const int month = std::stoi(settings.values().at(cohort)); month > last + 1)
    warn(cohort, month);
}

}  // namespace

void check_experiment(const Variant& variant, int seed, const Speech& speech, const Norms& norms,
                      Lexicon& lexicon) {
  const Settings& settings = variant.settings;
  check_child(settings.replay.child, speech.main);
  check_resampling(settings.replay.resample, speech.main);
  check_intervention(settings.intervention, speech, lexicon);
  if (seed == settings.seeds.front()) warn_of_late_months(settings, last_month(speech.main));
  if (settings.hears_speech_as_given()) return;
  const Playlist playlist = make_playlist(speech, settings, norms, seed, lexicon);
  if (playlist.is_empty()) {
    throw DataError(fmt::format(
        "{} would hear nothing; {}", variant.name == "default" ? "the learner" : variant.name,
        settings.replay.equal_months
            ? "set replay.monthly_tokens to what one month's speech can supply"
            : "check replay.share and the intervention"));
  }
  if (settings.intervention.month > 0 && !playlist.is_changed_by_intervention()) {
    log::warn(fmt::format("the intervention changes nothing that {} hears under seed {}",
                          variant.name, seed));
  }
}

std::string training_digest(const Settings& settings, const Norms& norms) {
  std::string words;
  const auto take = [&](const char* lexical_class, const char* key) {
    const std::size_t before = words.size();
    for (const Item& item : norms.items) {
      if (item.lexical_class == lexical_class)
        words += item.name + "\n" + (item.is_word ? item.spellings.front().word : "") + "\n";
    }
    if (words.size() == before)
      throw DataError(fmt::format("{} is set, but the norms have no {}", key, lexical_class));
  };
  if (settings.learner.verb_window > 0) take("verbs", "learner.verb_window");
  if (settings.intervention.month > 0 && settings.intervention.withhold_nouns > 0) {
    take("nouns", "intervention.withhold_nouns");
  }
  return words.empty() ? "" : digest_of(words);
}

}  // namespace lexigrow
