#include "sim/study/run_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "io/table_reader.h"

namespace lexigrow {
namespace {

/// A getter of a member's member.
auto part_of(auto whole, auto member) {
  return [=](const auto& row) -> decltype(auto) {
    return std::invoke(member, std::invoke(whole, row));
  };
}

/// A count keeps all its digits, and the rest have been rounded to floats.
TableCell measured_cell(double value) {
  return value == std::trunc(value) ? TableCell(value) : static_cast<float>(value);
}

struct MeasureRow {
  int month;
  const ScoredWord* word;
  const Measure* measure;
  double value;
  [[nodiscard]] TableCell cell() const { return measured_cell(value); }
};

const Table<MeasureRow> kMeasureTable{
    "measures",
    "A row for each checkpoint, measure and word of the norms or, without norms, admitted word. "
    "With over 3,000 words it has at most twelve months, unless `analysis.all_measures=true`.",
    {"variant",
     "seed",
     {"month", &MeasureRow::month},
     {"word", part_of(&MeasureRow::word, &ScoredWord::word), "As in `matches.csv`"},
     {"measure", part_of(&MeasureRow::measure, &Measure::name)},
     {"threshold", part_of(&MeasureRow::measure, &Measure::threshold)},
     {"value", &MeasureRow::cell, "Empty, except for frequency, until the word is admitted"}}};

struct WordRow {
  const Checkpoint* checkpoint;
  const ScoredWord* word;
  std::size_t place;  // in the list
};

const Table<WordRow> kWordTable{
    "words",
    "For regressions: a row for each checkpoint and scored word, with a further column for each "
    "measure. A filter on `month` and `word_class` gives exactly the words of a correlation. It "
    "has "
    "the months of `measures.csv`. A density at another threshold than the main one has that in "
    "its "
    "name, as in `svd_density_0.8`.",
    {"variant",
     "seed",
     {"month", part_of(&WordRow::checkpoint, &Checkpoint::month)},
     {"word", part_of(&WordRow::word, &ScoredWord::word), "As in `matches.csv`"},
     {"word_class", part_of(&WordRow::word, &ScoredWord::lexical_class), "Such as `nouns`"},
     {"category", part_of(&WordRow::word, &ScoredWord::category), "Its section of the form"},
     {"aoa", part_of(&WordRow::word, &ScoredWord::aoa), "Its age of acquisition, in months"}}};

/// A measure's first threshold is the main one.
void add_measure_columns(const Catalogue& catalogue, std::vector<TableColumn>& columns) {
  for (const MeasureSpec& spec : catalogue.specs()) {
    const double threshold = catalogue.find(spec.name) == &spec ? kNoValue : spec.threshold;
    const std::string name = further_name(
        kWordTable, std::isnan(threshold) ? spec.name : fmt::format("{}_{}", spec.name, threshold));
    if (std::any_of(columns.begin(), columns.end(), [&](auto& one) { return one.name == name; }))
      continue;
    columns.push_back(
        {name, "The word's " + spec.label, kInFile, TableColumn::Type::kNumber,
         [measure = spec.name, threshold](const void* any) {
           const auto& row = *static_cast<const WordRow*>(any);
           const Measure* const found = find_measure(row.checkpoint->measures, measure, threshold);
           return measured_cell(found == nullptr ? kNoValue : found->values[row.place]);
         }});
  }
}

struct NetworkRow : NetworkSummary, GraphShape {
  int month;
  double turnover;
};

const Table<NetworkRow> kNetworkTable{
    "networks",
    "A row for each checkpoint, model and threshold. Sizes and shape are empty where the snapshot "
    "is not kept.",
    {"variant",
     "seed",
     {"month", &NetworkRow::month},
     {"model", &NetworkRow::model, "The model whose vectors are linked"},
     {"rule", &NetworkRow::rule,
      "`threshold`, or `edge_share` if the threshold was chosen to link a fixed share of pairs"},
     {"threshold", &NetworkRow::threshold},
     {"nodes", &NetworkRow::nodes, "The admitted words that have a vector"},
     {"edges", &NetworkRow::edges, "The pairs that are linked"},
     {"mean_degree", [](const NetworkRow& row) { return 2 * row.edges / row.nodes; },
      "A word's mean number of neighbours"},
     {"components", &NetworkRow::components, "The parts that no link joins"},
     {"largest_component", &NetworkRow::largest_component, "The words in the largest part"},
     {"clustering", &NetworkRow::clustering, "The mean local clustering coefficient"},
     {"path_length", &NetworkRow::path_length, "The mean length of the shortest paths"},
     {"estimate", &NetworkRow::estimate, "Whether those two are `exact` or `sampled`"},
     {"turnover", &NetworkRow::turnover,
      "The mean share of a scored word's nearest neighbours that are new since the last "
      "checkpoint"}}};

}  // namespace

const Table<InputRow> kInputTable{
    "input",
    "What the learner has heard. A row for each checkpoint.",
    {{"month", &Totals::month, {}, kInBoth},
     {"utterances", &Totals::utterances, "Heard so far"},
     {"tokens", &Totals::tokens, "Heard so far", kInBoth},
     {"types", &Totals::types, "The different words heard so far"},
     {"admitted", &Totals::admitted, "The words heard `learner.min_count` times"},
     {"pairs", &Totals::pairs, "The pairs of words that Skipgram has trained on as it heard them"},
     {"new_tokens", part_of(&InputRow::added, &InputMix::tokens), "Heard since the last checkpoint",
      kInBoth},
     {"children", part_of(&InputRow::added, &InputMix::children),
      "How many children the new tokens were said to"},
     {"corpora", part_of(&InputRow::added, &InputMix::corpora), "How many corpora they come from"},
     {"largest_corpus", part_of(&InputRow::added, &InputMix::largest_corpus),
      "The corpus that supplies most of them"},
     {"largest_share", part_of(&InputRow::added, &InputMix::largest_share),
      "That corpus's share of them"},
     {"largest_tokens",
      [](const InputRow& row) {
        return std::round(std::fmax(0, row.added.tokens * row.added.largest_share));
      },
      {},
      kOnPage},
     "variant",
     "seed",
     {"rehearsed_pairs", &Totals::rehearsed_pairs, "The pairs that Skipgram has rehearsed"}}};

const Table<Match> kMatchTable{
    "matches",
    "A row for each item of the norms. Variants that share their matches have them once, under the "
    "first.",
    {{"item", part_of(&Match::item, &Item::name), "As the norms name it"},
     {"lexical_class", part_of(&Match::item, &Item::lexical_class), "Such as `nouns`"},
     {"aoa", part_of(&Match::item, &Item::aoa), "Its age of acquisition, in months"},
     {"status", part_of(&Match::item, &Item::status), "`ok`, or why it has no age of acquisition"},
     {"word", &Match::word, "The corpus's word that stands for it"},
     {"frequency", &Match::frequency, "How often that word is heard in all"},
     {"decision", &Match::decision, "How sure the match is, such as `matched` or `doubtful`"},
     {"note", &Match::note, "The reason for the decision"},
     "variant",
     {"category", part_of(&Match::item, &Item::category), "Its section of the form"}}};

const Table<Exclusion> kExcludedTable{
    "excluded",
    "The speech that is left out. A row for each transcript and reason, under the first variant "
    "that has it.",
    {{"transcript", &Exclusion::transcript, "Its path within the corpus"},
     {"reason", &Exclusion::reason, "Such as `no age`"},
     {"utterances",
      [](const Exclusion& row) {
        return row.utterances == 0 ? kNoValue : static_cast<double>(row.utterances);
      },
      "How many are left out; empty if the whole transcript is"},
     {"detail", &Exclusion::detail, "More on the reason"},
     "variant"}};

const Table<PooledRow> kPooledTable{
    "pooled",
    "For a report on independent runs: each statistic at each run's last month, and then pooled.",
    {{"run", &PooledRow::run, "The run's name, or `pooled`", kInBoth},
     {"month", [](const PooledRow& row) { return row.month == 0 ? kNoValue : row.month; }},
     {"word_class", &PooledRow::word_class, {}, kAsKey},
     {"measure", &PooledRow::measure, "A measure of words, or a prediction model", kAsKey},
     {"statistic", &PooledRow::statistic,
      "The column of the run's tables, such as `partial_r` or `gain`", kAsKey},
     {"n", &PooledRow::n, "The words that are scored", kInBoth},
     {"is_clear", &PooledRow::is_clear, {}, kOnPage},
     {"estimate", &PooledRow::value, "The statistic", kInBoth},
     {"low", low(&PooledRow::value), "The lower end of its 95% interval"},
     {"high", high(&PooledRow::value), "The upper end"},
     {"too_little_speech", &PooledRow::too_little_speech, {}, kInBoth},
     {"runs", &PooledRow::studies, "The number of studies that are pooled", kInBoth},
     {"tau", part_of(&PooledRow::effects, &RandomEffects::tau),
      "The standard deviation between studies; for a correlation, in Fisher's z"},
     {"i2", part_of(&PooledRow::effects, &RandomEffects::i2),
      "The share of the variance that lies between studies", kInBoth},
     {"heterogeneity_p", part_of(&PooledRow::effects, &RandomEffects::heterogeneity_p),
      "Of Cochran's Q"},
     {"threshold", &PooledRow::threshold},
     {"study", &PooledRow::study,
      "A number that runs share if they have speech or words in common"}}};

const Table<BaselineContrast>& contrast_table() {
  static const Table<BaselineContrast> table = [] {
    Table<BaselineContrast>::Columns columns = {
        "variant",
        {"baseline", &BaselineContrast::baseline, "The first variant"},
        {"month", &Topic::month, {}, kInBoth},
        {"word_class", &Topic::word_class, {}, kAsKey},
        {"measure", &Topic::measure, "A measure of words, or a prediction model", kAsKey},
        {"threshold", &Topic::threshold},
        {"n", &ContrastRow::n, "The words that both score", kInBoth},
        {"seeds", &ContrastRow::seeds, "The seeds that are paired"}};
    for (const Statistic& statistic : contrasted_statistics()) {
      const std::string& name = statistic.name;
      const auto get = [name](auto member) {
        return [=](const ContrastRow& row) { return row.of(name).*member; };
      };
      const std::string difference = name == "r" ? "difference" : name + "_difference";
      columns.insert(columns.end(), {{name, get(&Difference::variant), statistic.meaning},
                                     {name + "_baseline", get(&Difference::baseline),
                                      "The same under the baseline"},
                                     {difference, get(&Difference::difference),
                                      "The variant's minus the baseline's", kInBoth},
                                     {difference + "_low", low(get(&Difference::difference))},
                                     {difference + "_high", high(get(&Difference::difference))}});
      if (name == "r")
        columns.emplace_back("difference_sd", get(&Difference::seed_sd),
                             "Its standard deviation over seeds");
    }
    return Table<BaselineContrast>("contrasts",
                                   "Each variant against the first, as means over seeds. A row for "
                                   "each checkpoint, class and measure or prediction model.",
                                   columns);
  }();
  return table;
}

const Table<VariantRow> kVariantTable{
    "variants",
    "A row for each variant, with a further column for each setting that varies.",
    {ColumnOf<VariantRow>("variant")}};

FurtherColumns further_columns(const Study& study) {
  FurtherColumns further;
  for (std::size_t i = 0; i < study.varied.size(); ++i) {
    further[&kVariantTable].push_back(ColumnOf<VariantRow>(
        study.varied[i], [i](const VariantRow& row) { return std::string_view(row.values[i]); },
        "The variant's value of this setting"));
  }
  for (const VariantRuns& one : study.variants) {
    add_measure_columns(*one.catalogue, further[&kWordTable]);
    for (const auto& analysis : one.variant.settings.analyses)
      analysis->add_columns(one.materials->norms, further);
  }
  return further;
}

TableSpecs all_tables() {
  TableSpecs tables = {&kWordTable, &kMeasureTable};
  for (const auto& analysis : listed_analyses()) {
    for (const TableSpec* table : analysis->tables()) tables.push_back(table);
  }
  tables.insert(tables.end(), {&contrast_table(), &kPooledTable, &kNetworkTable, &kInputTable,
                               &kVariantTable, &kExcludedTable, &kMatchTable});
  return tables;
}

std::vector<std::string> table_file_names() {
  std::vector<std::string> names;
  for (const TableSpec* table : all_tables()) names.push_back(table->file());
  return names;
}

void write_measures(const Checkpoint& checkpoint, const WordList& list, TableSink& files) {
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    const bool repeated = word > 0 && list.words[word].word == list.words[word - 1].word;
    if (repeated || (!list.has_norms() && !checkpoint.is_admitted(word))) continue;
    for (const Measure& measure : checkpoint.measures)
      files.add(kMeasureTable,
                {checkpoint.month(), &list.words[word], &measure, measure.values[word]});
  }
}

void write_words(const Checkpoint& checkpoint, const WordList& list, TableSink& files) {
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    if (checkpoint.is_admitted(word) && !(list.has_norms() && std::isnan(list.words[word].aoa)))
      files.add(kWordTable, {&checkpoint, &list.words[word], word});
  }
}

void write_networks(const Checkpoint& checkpoint, TableSink& files) {
  for (const NetworkSummary& network : checkpoint.networks) {
    const Measure* const stability = checkpoint.find(stability_of(network.model));
    files.add(kNetworkTable,
              {network, network.shape, checkpoint.month(),
               stability == nullptr ? kNoValue : 1 - mean(without_missing(stability->values))});
  }
}

std::vector<SummaryRow> read_summary_table(const std::filesystem::path& folder,
                                           const std::string& variant) {
  const std::filesystem::path path = folder / "summary.csv";
  TableReader table(LineReader(open_plain(path), path, {}));
  if (!table.find_header([&] {
        return table.column({"variant"}) && table.column({"month"}) && table.column({"r"});
      })) {
    throw DataError(path, 1,
                    "the table is not as lexigrow wrote it; rebuild it with lexigrow report");
  }
  const auto text = [&](const char* name) { return std::string(table.text(table.column({name}))); };
  const auto number = [&](const char* name) {
    return table.number(table.column({name})).value_or(kNoValue);
  };
  const auto count = [&](const char* name) {
    return static_cast<int>(table.count(table.column({name})).value_or(0));
  };
  const auto direction = [&](const char* name) {
    return text(name) == "positive" ? 1 : text(name) == "negative" ? -1 : 0;
  };
  std::vector<SummaryRow> rows;
  while (table.next()) {
    if (text("variant") != variant) continue;
    rows.push_back({{count("month"), text("word_class"), text("measure"), number("threshold"),
                     text("against")},
                    {{number("r"), number("r_low"), number("r_high")},
                     {number("rho"), number("rho_low"), number("rho_high")},
                     {number("partial_r"), number("partial_low"), number("partial_high")},
                     {number("partial_rho"), number("partial_rho_low"), number("partial_rho_high")},
                     direction("direction"),
                     direction("partial_direction")},
                    static_cast<std::size_t>(count("seeds")),
                    number("n"),
                    number("r_sd"),
                    text("too_little_speech")});
  }
  return rows;
}

}  // namespace lexigrow
