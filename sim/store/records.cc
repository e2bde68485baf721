#include "sim/store/records.h"

#include <cmath>
#include <numeric>

#include "base/vectors.h"
#include "model/network.h"
#include "sim/store/common_fields.h"
#include "sim/store/run_folder.h"

namespace lexigrow {
namespace {

constexpr const char* kRecord = "record of a checkpoint";
constexpr const char* kSummary = "record of a run";
constexpr const char* kNorms = "record of norms";
constexpr const char* kDictionary = "record of a corpus's words";
constexpr const char* kFile = "copy of a file";
constexpr const char* kSaturation = "networks/is_saturated";
constexpr const char* kShared = "shared/name";
constexpr const char* kModelOrder = "shared/models";

template <class File, class Some>
void record_fields(File& file, Some& seen, bool with_networks) {
  file.value("month", seen.month);
  file.value("synthetic", seen.synthetic);
  file.value("utterances", seen.utterances);
  file.value("tokens", seen.tokens);
  file.value("types", seen.types);
  file.value("admitted", seen.admitted);
  file.value("pairs", seen.pairs);
  if (file.has("rehearsed_pairs")) file.value("rehearsed_pairs", seen.rehearsed_pairs);
  source_fields(file, seen.sources);
  file.first_column("networks/model", seen.networks, &NetworkSummary::model);
  file.column("networks/rule", seen.networks, &NetworkSummary::rule);
  file.column("networks/threshold", seen.networks, &NetworkSummary::threshold);
  file.column("networks/nodes", seen.networks, &NetworkSummary::nodes);
  file.column("networks/edges", seen.networks, &NetworkSummary::edges);
  if (file.has(kSaturation)) file.column(kSaturation, seen.networks, &NetworkSummary::is_saturated);
  for (std::size_t i = 0; i < seen.networks.size(); ++i) {
    shape_fields(file, "networks/" + std::to_string(i) + "/", seen.networks[i].shape);
  }
  file.array("words", seen.words);
  file.first_column("measures/name", seen.measures, &Measure::name);
  file.column("measures/threshold", seen.measures, &Measure::threshold);
  for (std::size_t i = 0; i < seen.measures.size(); ++i) {
    file.array("measures/" + std::to_string(i), seen.measures[i].values);
  }
  if (!with_networks) return;
  file.first_column("models", seen.tracked_networks, &TrackedNetwork::model);
  for (auto& around : seen.tracked_networks) {
    file.value(around.model + "/neighbours", around.neighbours);
    file.array(around.model + "/nearest", around.nearest);
    if (file.has(around.model + "/vectors")) file.matrix(around.model + "/vectors", around.vectors);
    file.first_column(around.model + "/nodes", around.links, &Links::nodes);
    for (std::size_t i = 0; i < around.links.size(); ++i) {
      file.array(around.model + "/links/" + std::to_string(i), around.links[i].bits);
    }
  }
  count_fields(file, seen.counts);
}

void check(const ArrayReader& file, const Record& seen) {
  const std::size_t words = seen.words.size();
  bool sound = true;
  for (const Measure& measure : seen.measures) sound = sound && measure.values.size() == words;
  for (const TrackedNetwork& around : seen.tracked_networks) {
    sound = sound && (around.vectors.rows() == 0 || around.vectors.rows() == words) &&
            around.nearest.size() == words * around.neighbours &&
            all_below(around.nearest, seen.admitted);
    for (const Links& links : around.links) {
      sound =
          sound && links.nodes == words && links.bits.size() == links.width() * links.width() * 64;
    }
  }
  file.require(sound, "measures");
  check_counts(file, seen.counts, seen.counts.starts.size() == 1 ? 0 : words);
}

/// For a record from before release 0.3.0. Where its edges were not counted, the tracked words'
/// densities are all that is left to go by.
void infer_saturation(Record& seen) {
  for (NetworkSummary& network : seen.networks) {
    double words = network.nodes;
    double mean_density = 2 * network.edges / network.nodes;
    const Measure* const density = seen.find(network.model + "_density", network.threshold);
    if (std::isnan(words) && density != nullptr) {
      std::vector<double> known = density->values;
      std::erase_if(known, [](double value) { return std::isnan(value); });
      words = static_cast<double>(seen.admitted);
      mean_density =
          std::accumulate(known.begin(), known.end(), 0.0) / static_cast<double>(known.size());
    }
    network.is_saturated = mean_density > kSaturatedShare * (words - 1);
  }
}

/// Empty if the record at `path` is whole by itself.
std::filesystem::path shared_part_of(ArrayReader& file, const std::filesystem::path& path) {
  if (!file.has(kShared)) return {};
  std::string name;
  file.value(kShared, name);
  file.require(name.find_first_not_of("0123456789abcdef") == std::string::npos, kShared);
  return shared_record_beside(path, name);
}

void add_shared_part(ArrayReader& file, Record shared, Record& record) {
  file.require(shared.words == record.words, kShared);
  std::vector<std::string> models;
  file.array(kModelOrder, models);
  const auto join = [&](auto& from, auto& to) {
    move_to_end(from, to);
    std::stable_sort(to.begin(), to.end(), [&](const auto& a, const auto& b) {
      return std::find(models.begin(), models.end(), a.model) <
             std::find(models.begin(), models.end(), b.model);
    });
  };
  join(shared.networks, record.networks);
  join(shared.tracked_networks, record.tracked_networks);
  move_to_end(shared.measures, record.measures);
  record.counts = std::move(shared.counts);
}

Record read_part(ArrayReader& file, bool with_networks) {
  Record record;
  record_fields(file, record, with_networks);
  check(file, record);
  if (!file.has(kSaturation)) infer_saturation(record);
  return record;
}

template <class File, class Some>
void summary_fields(File& file, Some& summary) {
  file.array("months", summary.months);
  file.array("admitted", summary.admitted);
  file.first_column("excluded/transcript", summary.excluded, &Exclusion::transcript);
  file.column("excluded/reason", summary.excluded, &Exclusion::reason);
  file.column("excluded/detail", summary.excluded, &Exclusion::detail);
  file.column("excluded/utterances", summary.excluded, &Exclusion::utterances);
  if (!file.has("offered")) return;
  file.array("offered", summary.offered);
  file.array("selected", summary.selected);
  file.column("excluded/whole_size", summary.excluded, &Exclusion::whole_size);
  if (file.has("childes")) file.array("childes", summary.childes);
  if (file.has("names")) file.array("names", summary.names);
}

template <class File, class Some>
void norms_fields(File& file, Some& norms) {
  file.value("synthetic", norms.synthetic);
  file.value("source", norms.source);
  file.first_column("name", norms.items, &Item::name);
  file.column("lexical_class", norms.items, &Item::lexical_class);
  file.column("aoa", norms.items, &Item::aoa);
  file.column("status", norms.items, &Item::status);
  file.column("is_word", norms.items, &Item::is_word);
  if (file.has("category")) file.column("category", norms.items, &Item::category);
}

template <class File, class Some>
void forms_fields(File& file, const std::string& prefix, Some& forms) {
  file.array(prefix + "items", forms.items);
  file.array(prefix + "ids", forms.ids);
  file.array(prefix + "ages", forms.ages);
  file.value(prefix + "responses", forms.responses);
  file.first_column(prefix + "about", forms.about, &Forms::About::name);
  for (std::size_t i = 0; i < forms.about.size(); ++i)
    file.array(prefix + "about/" + std::to_string(i), forms.about[i].values);
}

std::string forms_prefix(std::size_t checklist) {
  return "forms/" + std::to_string(checklist) + "/";
}

void check(const ArrayReader& file, const Forms& forms, std::size_t items) {
  bool sound = forms.ages.size() == forms.size() &&
               forms.responses.size() == forms.size() * forms.items.size();
  for (const std::uint32_t item : forms.items) sound = sound && item < items;
  for (const Forms::About& column : forms.about)
    sound = sound && column.values.size() == forms.size();
  file.require(sound, "forms");
}

struct StoredSpelling {
  std::string word;
  std::int32_t item = 0;
  std::uint32_t kind = 0;
  bool is_first = true;
};

template <class File, class Some>
void spelling_fields(File& file, Some& spellings) {
  file.first_column("candidates/word", spellings, &StoredSpelling::word);
  file.column("candidates/item", spellings, &StoredSpelling::item);
  if (!file.has("candidates/kind")) return;
  file.column("candidates/kind", spellings, &StoredSpelling::kind);
  file.column("candidates/is_first", spellings, &StoredSpelling::is_first);
}

template <class File, class Some>
void dictionary_fields(File& file, Some& entries) {
  using Entry = Dictionary::Entry;
  file.first_column("word", entries, &Entry::word);
  file.column("spoken", entries, &Entry::spoken);
  file.column("parts", entries, &Entry::parts);
  file.column("count", entries, &Entry::count);
  file.column("first_month", entries, &Entry::first_month);
  file.column("input_from", entries, &Entry::input_from);
}

}  // namespace

void write_record(const std::filesystem::path& path, const Record& record) {
  ArrayWriter file(path, kRecord);
  record_fields(file, record, true);
  file.commit();
}

void write_own_part(const std::filesystem::path& path, const Record& own, const std::string& shared,
                    const std::vector<std::string>& models) {
  ArrayWriter file(path, kRecord);
  record_fields(file, own, true);
  file.value(kShared, shared);
  file.array(kModelOrder, models);
  file.commit();
}

bool has_record(const std::filesystem::path& path) {
  if (!std::filesystem::exists(path)) return false;
  ArrayReader file(path, kRecord);
  const std::filesystem::path shared = shared_part_of(file, path);
  return shared.empty() || std::filesystem::exists(shared);
}

Record read_record(const std::filesystem::path& path, bool with_networks) {
  ArrayReader file(path, kRecord);
  Record record = read_part(file, with_networks);
  if (const std::filesystem::path shared = shared_part_of(file, path); !shared.empty()) {
    ArrayReader part(shared, kRecord);
    add_shared_part(file, read_part(part, with_networks), record);
  }
  return record;
}

void write_summary(const std::filesystem::path& path, const RunSummary& summary) {
  ArrayWriter file(path, kSummary);
  summary_fields(file, summary);
  file.commit();
}

RunSummary read_summary(const std::filesystem::path& path) {
  ArrayReader file(path, kSummary);
  RunSummary summary;
  summary_fields(file, summary);
  file.require(!summary.months.empty(), "months");
  return summary;
}

void write_stored_norms(const std::filesystem::path& path, const Norms& norms) {
  ArrayWriter file(path, kNorms);
  norms_fields(file, norms);
  std::vector<StoredSpelling> spellings;
  for (std::size_t i = 0; i < norms.items.size(); ++i) {
    for (const Spelling& spelling : norms.items[i].spellings) {
      spellings.push_back({spelling.word, static_cast<std::int32_t>(i),
                           static_cast<std::uint32_t>(spelling.kind), spelling.is_first});
    }
  }
  spelling_fields(file, spellings);
  for (std::size_t i = 0; i < norms.forms.size(); ++i)
    forms_fields(file, forms_prefix(i), *norms.forms[i]);
  file.commit();
}

Norms read_stored_norms(const std::filesystem::path& path) {
  ArrayReader file(path, kNorms);
  Norms norms;
  norms_fields(file, norms);
  std::vector<StoredSpelling> spellings;
  spelling_fields(file, spellings);
  for (const StoredSpelling& spelling : spellings) {
    norms.items.at(spelling.item)
        .spellings.push_back(
            {spelling.word, static_cast<Spelling::Kind>(spelling.kind), spelling.is_first});
  }
  file.require(std::none_of(norms.items.begin(), norms.items.end(),
                            [](const Item& item) { return item.spellings.empty(); }),
               "candidates");
  for (std::size_t i = 0; file.has(forms_prefix(i) + "ids"); ++i) {
    forms_fields(file, forms_prefix(i), *norms.forms.emplace_back(std::make_shared<Forms>()));
    check(file, *norms.forms.back(), norms.items.size());
  }
  return norms;
}

void write_dictionary(const std::filesystem::path& path, const Dictionary& dictionary) {
  ArrayWriter file(path, kDictionary);
  dictionary_fields(file, dictionary.entries());
  file.commit();
}

Dictionary read_dictionary(const std::filesystem::path& path) {
  ArrayReader file(path, kDictionary);
  std::vector<Dictionary::Entry> entries;
  dictionary_fields(file, entries);
  return Dictionary(std::move(entries));
}

void write_stored_file(const std::filesystem::path& path, const std::string& bytes) {
  ArrayWriter file(path, kFile);
  file.value("bytes", bytes);
  file.commit();
}

std::string read_stored_file(const std::filesystem::path& path) {
  std::string bytes;
  ArrayReader(path, kFile).value("bytes", bytes);
  return bytes;
}

}  // namespace lexigrow
