#include <numeric>

#include "sim/analysis/guesser.h"
#include "sim/analysis/prose.h"
#include "sim/analysis/seeds.h"

namespace lexigrow {
namespace {

struct GuessRow {
  int month = 0;
  std::string model;
  std::string predictors;
  std::string extends;
  std::size_t children = 0;
  double responses = 0;
  double loss = kNoValue;
  Interval gain;
};

const Table<GuessRow> kGuessTable{
    "guesses",
    "How well a held-out child's hidden responses are guessed from that child's other responses, "
    "at "
    "the last month. A row for each set of predictors.",
    {"variant",
     "seed",
     {"model", &GuessRow::model, "The model that `learner` stands for; empty if it is not used",
      kInBoth},
     {"predictors", &GuessRow::predictors,
      "Of `size` (the child's number of words), `category` (the child's other words of that "
      "category), `learner` (the word's neighbours) and `others` (what goes together in other "
      "children's forms)",
      kInBoth},
     {"children", &GuessRow::children, "The children who are tested"},
     {"responses", [](const GuessRow& row) { return std::llround(row.responses); },
      "Their responses that are guessed"},
     {"log_loss", &GuessRow::loss, "The mean of −ln P(response); lower is better", kInBoth},
     {"extends", &GuessRow::extends, "The predictors that these add to", kInBoth},
     {"gain", &GuessRow::gain, "The fall in log loss from those; its interval is over children",
      kInBoth},
     {"gain_low", low(&GuessRow::gain)},
     {"gain_high", high(&GuessRow::gain)}}};

/// `responses` and each way's losses are by child.
std::vector<GuessRow> score_ways(const std::vector<Guesser::Way>& ways,
                                 const std::vector<double>& responses) {
  const auto sum = [](const std::vector<double>& all) {
    return std::accumulate(all.begin(), all.end(), 0.0);
  };
  const double total = sum(responses);
  std::vector<GuessRow> rows;
  for (const Guesser::Way& way : ways) {
    GuessRow& row = rows.emplace_back(GuessRow{0, way.model, way.predictors, "", responses.size(),
                                               total, sum(way.losses) / total});
    const Guesser::Way& base = ways[way.extends];
    if (&base == &way) continue;
    const double gained = sum(base.losses) - sum(way.losses);
    std::vector<double> left_out;
    for (std::size_t child = 0; child < responses.size(); ++child)
      left_out.push_back((gained - base.losses[child] + way.losses[child]) /
                         (total - responses[child]));
    row.extends = base.predictors;
    row.gain = jackknife_interval(gained / total, left_out);
  }
  return rows;
}

class GuessesAnalysis : public Cloneable<GuessesAnalysis, Analysis> {
  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {{"analysis.guesses", kAnalysing, field::flag(is_wanted_), "Fill `guesses.csv`"}};
  }
  [[nodiscard]] TableSpecs tables() const override { return {&kGuessTable}; }

  void see(Moment& moment) override {
    if (is_wanted_ && moment.is_last && !subject().list->forms.empty()) spaces_ = spaces_of(moment);
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& pool) override {
    if (!is_wanted_) return;
    std::vector<Guesser::Way> ways;
    std::vector<double> responses;
    for (const auto& forms : subject().list->forms) {
      Memo& fits = *subject().of_norms;
      const std::vector<Chosen>& folds = fit_once(*forms, fits).folds;
      if (folds.empty()) continue;
      const Guesser guesser(*forms, folds, fits, *subject().list, spaces_, pool);
      for (std::size_t way = 0; way < ways.size(); ++way) {
        const std::vector<double>& more = guesser.ways()[way].losses;
        ways[way].losses.insert(ways[way].losses.end(), more.begin(), more.end());
      }
      if (ways.empty()) ways = guesser.ways();
      responses.insert(responses.end(), guesser.responses().begin(), guesser.responses().end());
    }
    spaces_ = {};
    seeds_.add(score_ways(ways, responses));
    files.add_all(kGuessTable, seeds_.end_seed());
  }

  void end_variant(TableSink& /*files*/) override {
    rows_ = seeds_.over_seeds(
        subject(), [](const GuessRow& row) { return std::pair(row.model, row.predictors); },
        [](const Seeds<GuessRow>& seeds) {
          GuessRow row = *seeds.rows.front();
          row.loss = seeds.average(&GuessRow::loss);
          row.gain = seeds.interval(&GuessRow::gain);
          return row;
        });
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& /*asked*/) const override {
    if (rows_.empty()) return {};
    std::vector<std::string> parts;
    for (const GuessRow& row : rows_) {
      if (row.extends != "size") continue;
      parts.push_back(fmt::format("to {:.3f} with {}", row.loss,
                                  !row.model.empty()
                                      ? subject().catalogue->label(row.model) + "'s neighbours"
                                  : row.predictors == "size+others" ? "other children's forms"
                                                                    : "the word's category"));
    }
    return {{kChildrenSection,
             fmt::format("Guessing which words {} held-out children know from their vocabulary "
                         "size alone has an "
                         "error, or log loss, of {:.3f}. The error goes {}.",
                         with_commas(static_cast<double>(rows_.front().children)),
                         rows_.front().loss, listing(parts)),
             true}};
  }

  void show(TableSink& page) const override {
    for (GuessRow row : rows_) {
      if (!row.model.empty()) row.model = subject().catalogue->label(row.model);
      page.add(kGuessTable, row);
    }
  }

  bool is_wanted_ = true;
  std::vector<WordSpace> spaces_;
  BySeed<GuessRow> seeds_;
  std::vector<GuessRow> rows_;
};

}  // namespace

std::unique_ptr<Analysis> guesses_analysis() { return std::make_unique<GuessesAnalysis>(); }

}  // namespace lexigrow
