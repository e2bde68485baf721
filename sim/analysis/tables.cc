#include "sim/analysis/tables.h"

#include <fmt/format.h>

#include <cmath>

#include "replay/error.h"
#include "replay/table_reader.h"
#include "sim/analysis/input_mix.h"

namespace lexigrow {
namespace {

constexpr const char* kCorrelationColumns =
    "variant,seed,month,word_class,measure,threshold,against,n,r,r_low,r_high,p,rho,partial_r,"
    "influential_word,r_without";

std::string variant_columns(std::vector<std::string> varied) {
  varied.insert(varied.begin(), "variant");
  return fmt::format("{}", fmt::join(varied, ","));
}

/// The mean share of the listed words' nearest neighbours that are new.
double turnover(const Checkpoint& checkpoint, const std::string& model) {
  const Measure* stability = checkpoint.find(model + "_stability");
  if (stability == nullptr) return kNoValue;
  std::vector<double> known = stability->values;
  std::erase_if(known, [](double value) { return std::isnan(value); });
  return 1 - mean(known);
}

}  // namespace

Tables::Tables(const std::filesystem::path& folder, const std::vector<std::string>& varied,
               bool synthetic)
    : varied_(varied),
      variants_(folder / "variants.csv", variant_columns(varied), synthetic),
      measures_(folder / "measures.csv", "variant,seed,month,word,measure,threshold,value",
                synthetic),
      input_(
          folder / "input.csv",
          "month,utterances,tokens,types,admitted,pairs,new_tokens,children,corpora,largest_corpus,"
          "largest_share,variant,seed",
          synthetic),
      networks_(folder / "networks.csv",
                "variant,seed,month,model,rule,threshold,nodes,edges,mean_degree,components,"
                "largest_component,clustering,path_length,estimate,turnover",
                synthetic),
      matches_(folder / "matches.csv",
               "item,lexical_class,aoa,status,word,frequency,decision,note,variant,category",
               synthetic),
      excluded_(folder / "excluded.csv", "transcript,reason,utterances,detail,variant", synthetic),
      correlations_(folder / "correlations.csv", kCorrelationColumns, synthetic),
      cohort_(folder / "cohort.csv", kCorrelationColumns, synthetic),
      prediction_(folder / "prediction.csv", "variant,seed,month,word_class,model,n,r2", synthetic),
      growth_(
          folder / "growth.csv",
          "variant,seed,month,word_class,predictor,network,n,acquired,auc,log_loss,auc_frequency,"
          "log_loss_frequency,auc_gain,auc_gain_low,auc_gain_high",
          synthetic),
      summary_(folder / "summary.csv",
               "variant,month,word_class,measure,threshold,against,seeds,n,r,r_sd,r_low,r_high,"
               "partial_r",
               synthetic),
      contrasts_(
          folder / "contrasts.csv",
          "variant,baseline,month,word_class,measure,threshold,n,seeds,r,r_baseline,difference,"
          "difference_low,difference_high,difference_sd",
          synthetic) {}

void Tables::begin_variant(const std::string& name, const Settings& settings) {
  variant_ = name;
  const Values values = settings.values();
  std::vector<std::string> cells;
  cells.reserve(varied_.size());
  for (const std::string& key : varied_) cells.push_back(plain_value(values.at(key)));
  variants_.row(name, cells);
}

void Tables::begin_trial(const Trial& trial, const WordList& list) {
  seed_ = trial.seed;
  for (const Checkpoint& checkpoint : trial.checkpoints) {
    const Observation& seen = checkpoint.seen;
    const InputMix mix = describe_mix(seen.sources);
    input_.row(seen.month, seen.utterances, seen.tokens, seen.types, seen.admitted, seen.pairs,
               mix.tokens, mix.children, mix.corpora, mix.largest_corpus, mix.largest_share,
               variant_, seed_);
    add_measures(checkpoint, list);
    add_networks(checkpoint);
  }
}

void Tables::add_measures(const Checkpoint& checkpoint, const WordList& list) {
  // This is by far the largest table, so what its rows share is formatted once.
  const CsvCells first = measures_.format(variant_, seed_, checkpoint.month());
  std::vector<CsvCells> names;
  names.reserve(checkpoint.measures.size());
  for (const Measure& measure : checkpoint.measures) {
    names.push_back(measures_.format(measure.name, measure.threshold));
  }
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    const bool repeated = word > 0 && list.words[word].word == list.words[word - 1].word;
    if (repeated || (!list.has_norms() && !checkpoint.is_admitted(word))) continue;
    const CsvCells start = measures_.format(first, list.words[word].word);
    measures_.row(start, names[0], checkpoint.measures[0].values[word]);
    for (std::size_t i = 1; i < names.size(); ++i) {
      measures_.row(start, names[i], static_cast<float>(checkpoint.measures[i].values[word]));
    }
  }
}

void Tables::add_networks(const Checkpoint& checkpoint) {
  for (const NetworkSummary& network : checkpoint.seen.networks) {
    const GraphShape& shape = network.shape;
    networks_.row(variant_, seed_, checkpoint.month(), network.model, network.rule,
                  network.threshold, network.nodes, network.edges,
                  2 * network.edges / network.nodes, shape.components, shape.largest_component,
                  shape.clustering, shape.path_length, shape.estimate(),
                  turnover(checkpoint, network.model));
  }
}

void Tables::add_matches(const std::vector<Match>& matches) {
  for (const Match& match : matches) {
    matches_.row(match.item.name, match.item.lexical_class, match.item.aoa, match.item.status,
                 match.word, match.frequency, match.decision, match.note, variant_,
                 match.item.category);
  }
}

void Tables::add_exclusions(const std::vector<Exclusion>& excluded) {
  for (const Exclusion& entry : excluded) {
    excluded_.row(entry.transcript, entry.reason,
                  entry.utterances == 0 ? kNoValue : static_cast<double>(entry.utterances),
                  entry.detail, variant_);
  }
}

void Tables::add(CsvWriter& table, const std::vector<CorrelationRow>& rows) {
  for (const auto& [topic, value, carried_by] : rows) {
    table.row(variant_, seed_, topic.month, topic.word_class, topic.measure, topic.threshold,
              topic.against, value.n, value.r, value.low, value.high, value.p, value.rho,
              value.partial, carried_by, carried_by.empty() ? kNoValue : value.r_without);
  }
}

void Tables::add_prediction(const std::vector<PredictionRow>& rows) {
  for (const PredictionRow& row : rows) {
    prediction_.row(variant_, seed_, row.month, row.word_class, row.model, row.n, row.r2);
  }
}

void Tables::add_growth(const std::vector<GrowthRow>& rows) {
  for (const GrowthRow& row : rows) {
    growth_.row(variant_, seed_, row.month, row.word_class, row.predictor, row.network, row.n,
                row.acquired, row.auc, row.log_loss, row.auc_frequency, row.log_loss_frequency,
                row.gain.estimate, row.gain.low, row.gain.high);
  }
}

void Tables::add_summary(const std::vector<SummaryRow>& rows) {
  for (const SummaryRow& row : rows) {
    const Topic& topic = row.topic;
    summary_.row(variant_, topic.month, topic.word_class, topic.measure, topic.threshold,
                 topic.against, row.seeds, row.n, row.r, row.r_sd, row.low, row.high, row.partial);
  }
}

void Tables::add_contrasts(const std::string& baseline, const std::vector<ContrastRow>& rows) {
  for (const ContrastRow& row : rows) {
    const Topic& topic = row.topic;
    contrasts_.row(variant_, baseline, topic.month, topic.word_class, topic.measure,
                   topic.threshold, row.n, row.seeds, row.r, row.r_baseline,
                   row.difference.estimate, row.difference.low, row.difference.high, row.seed_sd);
  }
}

void Tables::commit() {
  for (CsvWriter* table : {&variants_, &measures_, &input_, &networks_, &excluded_, &correlations_,
                           &cohort_, &prediction_, &growth_, &summary_, &contrasts_, &matches_}) {
    table->commit();
  }
}

std::vector<SummaryRow> read_summary_table(const std::filesystem::path& folder,
                                           const std::string& variant) {
  const std::filesystem::path path = folder / "summary.csv";
  TableReader table(LineReader(open_plain(path), path, {}));
  if (!table.find_header([&] { return table.column({"partial_r"}) == 12; })) {
    throw DataError(path, 1,
                    "the table is not as lexigrow wrote it; rebuild it with lexigrow report");
  }
  const auto text = [&](std::size_t column) { return std::string(table.text(column)); };
  const auto number = [&](std::size_t column) { return table.number(column).value_or(kNoValue); };
  const auto count = [&](std::size_t column) {
    return static_cast<int>(table.count(column).value_or(0));
  };
  std::vector<SummaryRow> rows;
  while (table.next()) {
    if (table.text(0) != variant) continue;
    rows.push_back({0,
                    {count(1), text(2), text(3), number(4), text(5)},
                    static_cast<std::size_t>(count(6)),
                    number(7),
                    number(8),
                    number(9),
                    number(10),
                    number(11),
                    number(12)});
  }
  return rows;
}

}  // namespace lexigrow
