#include "sim/measure/yardstick.h"

#include <fmt/format.h>

#include <algorithm>

#include "replay/error.h"
#include "sim/output/log.h"
#include "sim/output/output_file.h"
#include "sim/store/manifest.h"
#include "sim/store/records.h"
#include "sim/store/run_folder.h"

namespace lexigrow {
namespace {

bool is_gone(const std::string& path) { return path != "-" && !std::filesystem::exists(path); }

}  // namespace

std::string settings_key(const Settings& settings, const std::vector<std::string>& prefixes) {
  static const Values defaults = Settings().values();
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
    norms =
        read_norms(settings.norms, settings.corpus.tokens == ReadOptions::Tokens::kLemmas, &pipes_);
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
  return TableReader(LineReader(open_text(tables_[path]), path, encoding));
}

const Yardstick& Yardsticks::of(const Settings& settings) {
  const std::string key =
      settings_key(settings, {"norms.", "corpus.tokens", "synthetic.", "analysis.covariate"});
  if (const auto known = yardsticks_.find(key); known != yardsticks_.end()) return known->second;

  Yardstick yardstick{norms_of(settings)};
  const Encoding& encoding = settings.norms.encoding;
  if (!settings.norms.matches.empty()) {
    yardstick.overrides =
        read_overrides(open_table(settings.norms.matches, encoding), yardstick.norms);
  }
  if (!settings.analysis.covariates.empty()) {
    yardstick.covariates = read_covariates(open_table(settings.analysis.covariates, encoding),
                                           settings.analysis.covariate_columns);
  }
  std::vector<std::string>& tracked = yardstick.tracked = yardstick.norms.candidates();
  for (const auto& [item, word] : yardstick.overrides) {
    const auto place = std::lower_bound(tracked.begin(), tracked.end(), word);
    if (!word.empty() && (place == tracked.end() || *place != word)) tracked.insert(place, word);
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
  for (const auto& [key, norms] : norms_) {
    if (!norms.items.empty()) write_stored_norms(stored_copy_path(folder, "norms", key), norms);
  }
}

}  // namespace lexigrow
