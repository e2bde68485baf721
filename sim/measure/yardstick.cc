#include "sim/measure/yardstick.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "replay/error.h"
#include "sim/norms/item_joins.h"
#include "sim/norms/spelling.h"
#include "sim/output/log.h"
#include "sim/output/output_file.h"
#include "sim/store/manifest.h"
#include "sim/store/records.h"
#include "sim/store/run_folder.h"

namespace lexigrow {
namespace {

bool is_gone(const std::string& path) { return path != "-" && !std::filesystem::exists(path); }

std::string speech_key(const Settings& settings) {
  return digest_of(settings_key(settings, {"corpus.", "synthetic."}));
}

void find_words(Yardstick& yardstick) {
  std::set<std::string> spelled;
  for (const Item& item : yardstick.norms.items) {
    for (const Spelling& spelling : item.spellings) spelled.insert(spelling.word);
  }
  for (const auto& [item, edit] : yardstick.rules.edits) {
    if (edit.word.empty()) continue;
    // One word is taken as it is.
    if (edit.word.find_first_of("/ ") == std::string::npos) {
      spelled.insert(edit.word);
    } else {
      for (const Spelling& spelling : spellings_as_given(edit.word)) spelled.insert(spelling.word);
    }
  }
  yardstick.spellings.assign(spelled.begin(), spelled.end());
  const Dictionary& dictionary = yardstick.rules.dictionary;
  dictionary.look_up(yardstick.norms.items);
  for (const Item& item : yardstick.norms.items) {
    for (const Spelling& spelling : item.spellings) {
      const std::string& word = spelling.heard_as;
      if (!spelled.contains(word)) yardstick.learnt[word] = dictionary.first_month(word);
    }
  }
}

}  // namespace

std::string settings_key(const Settings& settings, const std::vector<std::string>& prefixes) {
  static const Values defaults = settings_as_first_released().values();
  Values values = settings.effective(Stage::kReading, Stage::kScoring);
  std::erase_if(values, [&](const auto& entry) {
    const auto starts = [&](const std::string& prefix) { return entry.first.starts_with(prefix); };
    return std::none_of(prefixes.begin(), prefixes.end(), starts) ||
           defaults.at(entry.first) == entry.second;
  });
  return to_json(values);
}

const Norms& Yardsticks::norms_of(const Settings& settings) {
  Settings unedited = settings;
  unedited.norms.matches.clear();
  unedited.norms.other_senses = NormsOptions::OtherSenses::kKeep;
  const std::string key =
      digest_of(settings_key(unedited, {"norms.", "corpus.tokens", "synthetic."}));
  if (const auto known = norms_.find(key); known != norms_.end()) return known->second;

  Norms norms;
  const std::filesystem::path copy = stored_copy_path(copies_, "norms", key);
  const std::vector<std::string>& paths = settings.norms.paths;
  if (!copies_.empty() && std::filesystem::exists(copy) &&
      (prefers_copies_ || std::any_of(paths.begin(), paths.end(), is_gone))) {
    norms = read_stored_norms(copy);
  } else if (!settings.norms.paths.empty()) {
    norms = read_norms(settings.norms, &pipes_);
    for (const std::string& note : norms.notes) log::warn(note);
  } else if (settings.synthetic.tokens > 0) {
    norms = synthetic_norms(settings.synthetic);
  }
  return norms_[key] = std::move(norms);
}

TableReader Yardsticks::open_table(const std::string& path, const Encoding& encoding) {
  if (!tables_.contains(path)) {
    const std::filesystem::path copy = stored_copy_path(copies_, "file", digest_of(path));
    const bool uses_copy = !copies_.empty() && is_gone(path) && std::filesystem::exists(copy);
    tables_.emplace(path, uses_copy ? read_stored_file(copy) : read_all(open_file(path), path));
  }
  // lexigrow writes matches.csv in UTF-8, whatever the norms are in.
  const std::string& bytes = tables_[path];
  return TableReader(
      LineReader(open_text(bytes), path, is_valid_utf8(bytes) ? Encoding() : encoding));
}

Edits Yardsticks::edits_of(const Settings& settings) {
  const NormsOptions& options = settings.norms;
  return options.matches.empty()
             ? Edits()
             : read_edits(open_table(options.matches, options.encoding), norms_of(settings));
}

std::vector<Join> Yardsticks::joins_for(const Scenario& scenario) {
  std::set<std::string> seen;
  std::vector<Item> items;
  Edits edits;
  for (const Variant& variant : scenario.variants) {
    if (!seen.insert(settings_key(variant.settings, {"norms.path", "norms.matches"})).second)
      continue;
    const std::vector<Item>& more = norms_of(variant.settings).items;
    items.insert(items.end(), more.begin(), more.end());
    edits.merge(edits_of(variant.settings));
  }
  return lexigrow::joins_for(std::move(items), edits);
}

void Yardsticks::set_dictionary(const Settings& settings, Dictionary dictionary) {
  dictionaries_[speech_key(settings)] = std::move(dictionary);
}

const Dictionary& Yardsticks::dictionary(const Settings& settings) {
  const auto [entry, is_new] = dictionaries_.try_emplace(speech_key(settings));
  const std::filesystem::path copy = stored_copy_path(copies_, "words", entry->first);
  if (is_new && !copies_.empty() && std::filesystem::exists(copy))
    entry->second = read_dictionary(copy);
  return entry->second;
}

std::vector<std::string> Yardstick::tracked(int month) const {
  std::vector<std::string> words = spellings;
  for (const auto& [word, first_month] : learnt) {
    if (first_month < month) words.push_back(word);
  }
  std::inplace_merge(words.begin(), words.begin() + std::ssize(spellings), words.end());
  return words;
}

const Yardstick& Yardsticks::of(const Settings& settings) {
  const std::string key =
      settings_key(settings, {"norms.", "corpus.", "synthetic.", "analysis.covariate"});
  if (const auto known = yardsticks_.find(key); known != yardsticks_.end()) return known->second;

  Yardstick yardstick{norms_of(settings),
                      {edits_of(settings),
                       dictionary(settings),
                       {},
                       settings.corpus.join_spellings,
                       settings.norms.other_senses == NormsOptions::OtherSenses::kDrop}};
  for (const Join& join : joins_) {
    if (join.is_phrase && settings.corpus.join_phrases) yardstick.rules.joined.insert(join.from);
  }
  find_words(yardstick);
  const Encoding& encoding = settings.norms.encoding;
  if (!settings.analysis.covariates.empty()) {
    yardstick.covariates = read_covariates(open_table(settings.analysis.covariates, encoding),
                                           settings.analysis.covariate_columns);
  }
  std::string content;
  for (const Item& item : yardstick.norms.items) {
    content +=
        fmt::format("{}\n{}\n{}\n{}\n", item.name, item.lexical_class, item.aoa, item.status);
  }
  yardstick.digest = digest_of(content);
  return yardsticks_[key] = std::move(yardstick);
}

void Yardsticks::store_copies(const std::filesystem::path& folder) const {
  make_folder(folder / "records");
  for (const auto& [path, bytes] : tables_)
    write_stored_file(stored_copy_path(folder, "file", digest_of(path)), bytes);
  for (const auto& [key, dictionary] : dictionaries_) {
    if (!dictionary.entries().empty())
      write_dictionary(stored_copy_path(folder, "words", key), dictionary);
  }
  for (const auto& [key, norms] : norms_) {
    if (!norms.items.empty()) write_stored_norms(stored_copy_path(folder, "norms", key), norms);
  }
}

}  // namespace lexigrow
