#include "base/error.h"
#include "base/log.h"
#include "io/csv_writer.h"
#include "sim/cli/commands.h"
#include "sim/norms/misfit.h"
#include "sim/playlist/inputs.h"

namespace lexigrow {

void norms_command(const Arguments& arguments) {
  Scenario scenario{"", "", {}, {{"default", settings_with(arguments.overrides())}}};
  const Settings& settings = scenario.common();
  if (!settings.has_norms()) throw UsageError("give a file of norms; see --help");
  MaterialsCache cache;
  const bool has_corpus = !settings.corpus.paths.empty();
  if (has_corpus) Inputs(arguments.threads, false).prepare(scenario, cache);
  const Materials& materials = cache.of(settings);
  const Dictionary& dictionary = materials.rules.dictionary;
  Frequencies frequencies;
  for (const Dictionary::Entry& entry : dictionary.entries())
    frequencies[entry.word] += entry.count;
  const std::vector<Match> matches = match_items(materials.norms, materials.rules, frequencies);
  if (has_corpus) {
    for (const Misfit& misfit : describe_misfit(
             matches, dictionary, settings.corpus.tokens == ReadOptions::Tokens::kLemmas))
      log::warn(misfit.text);
  }

  CsvWriter table("-", "item,word,lexical_class,aoa,status,category,decision",
                  materials.norms.synthetic);
  for (const Match& match : matches) {
    const Item& item = match.item;
    const bool decided = has_corpus || match.decision == decision::kEdited;
    table.row(item.name, decided ? match.word : item.spellings.front().word, item.lexical_class,
              item.aoa, item.status, item.category, decided ? match.decision : "");
  }
  table.commit();
}

}  // namespace lexigrow
