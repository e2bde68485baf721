#include "sim/cli/commands.h"
#include "sim/engine/inputs.h"
#include "sim/output/csv_writer.h"
#include "sim/scenario/usage_error.h"

namespace lexigrow {
namespace {

Frequencies count_words(const Settings& settings, int threads) {
  Inputs inputs(threads);
  const Speech& speech = inputs.speech(settings);
  std::vector<std::uint64_t> counts(inputs.lexicon().size());
  for (const Transcript* transcript : speech.own.transcripts) {
    for (const TokenId token : transcript->tokens) ++counts[token];
  }
  Frequencies frequencies;
  for (TokenId id = 0; id < counts.size(); ++id)
    frequencies[inputs.lexicon().text(id)] = counts[id];
  return frequencies;
}

}  // namespace

void norms_command(const Arguments& arguments) {
  const Settings settings = settings_with(arguments.overrides());
  if (!settings.has_norms()) throw UsageError("give a file of norms; see --help");
  Yardsticks yardsticks;
  const Yardstick& yardstick = yardsticks.of(settings);
  const bool has_corpus = !settings.corpus.paths.empty();
  const std::vector<Match> matches =
      match_items(yardstick.norms, yardstick.overrides,
                  has_corpus ? count_words(settings, arguments.threads) : Frequencies());

  CsvWriter table("-", "item,word,lexical_class,aoa,status", yardstick.norms.synthetic);
  for (const Match& match : matches) {
    const Item& item = match.item;
    const bool decided = has_corpus || match.decision == "edited";
    table.row(item.name, decided ? match.word : item.candidates.front(), item.lexical_class,
              item.aoa, item.status);
  }
  table.commit();
}

}  // namespace lexigrow
