#include "sim/engine/inputs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/stopwatch.h"
#include "replay/error.h"
#include "replay/read_corpus.h"
#include "sim/output/log.h"
#include "sim/output/text_table.h"
#include "sim/store/ownership.h"

namespace lexigrow {
namespace {

void warn_of_unknown_roles(const ReadOptions& options, const Corpus& corpus) {
  const std::vector<std::string> present(corpus.roles.begin(), corpus.roles.end());
  for (const auto* roles : {&options.roles, &options.exclude_roles}) {
    for (const std::string& role : *roles) {
      if (is_listed(present, role) || is_listed(ReadOptions().exclude_roles, role)) continue;
      log::warn(fmt::format("no speaker has the role {}; the roles are {}", role,
                            fmt::join(present, ", ")));
    }
  }
}

void log_selection(const Selected& selected) {
  double tokens = 0;
  for (const Transcript* transcript : selected.transcripts) {
    tokens += static_cast<double>(transcript->tokens.size());
  }
  log::info(fmt::format(
      "{} tokens in {} transcripts, from {:.1f} to {:.1f} months", with_commas(tokens),
      with_commas(static_cast<double>(selected.transcripts.size())),
      selected.transcripts.front()->session.age, selected.transcripts.back()->session.age));
  const std::string left_out = describe_exclusions(selected.excluded);
  if (!left_out.empty()) log::warn(left_out);
}

}  // namespace

const Corpus& Inputs::corpus(const Settings& settings) {
  const Values key = settings.effective(Stage::kReading, Stage::kReading);
  if (const auto known = corpora_.find(key); known != corpora_.end()) return known->second;
  const Stopwatch watch(seconds_);
  if (settings.synthetic.tokens > 0) {
    log::info("the speech is synthetic: results from it say nothing about children");
    return corpora_[key] = synthetic_corpus(settings.synthetic, lexicon_);
  }
  log::progress(-1, "reading the corpus");
  Corpus read = read_corpus(settings.corpus, threads_, lexicon_, may_reread_ ? &pipes_ : nullptr);
  log::end_progress();
  for (const std::string& note : read.notes) log::info(note);
  warn_of_unknown_roles(settings.corpus, read);
  std::string listing;
  for (const auto& [path, digest] : read.digests) listing += fmt::format("{} {}\n", digest, path);
  digests_[fmt::format("{}", fmt::join(settings.corpus.paths, ", "))] = digest_of(listing);
  return corpora_[key] = std::move(read);
}

const Speech& Inputs::speech(const Settings& settings) {
  const std::string key = settings_key(settings, {"corpus.", "synthetic.", "intervention.add"});
  if (const auto known = speeches_.find(key); known != speeches_.end()) return known->second;
  Speech speech{select(corpus(settings), settings.selection), {}};
  log_selection(speech.own);
  if (settings.intervention.month > 0 && !settings.intervention.add.empty()) {
    Settings extra = settings;
    extra.corpus.paths = settings.intervention.add;
    extra.synthetic.tokens = 0;
    speech.added = select(corpus(extra), Selection{settings.selection.ages});
    log_selection(speech.added);
  }
  return speeches_[key] = std::move(speech);
}

void Inputs::expand_children(Scenario& scenario) {
  std::vector<Variant> expanded;
  for (Variant variant : scenario.variants) {
    if (!std::exchange(variant.settings.replay.per_child, false)) {
      expanded.push_back(std::move(variant));
      continue;
    }
    std::map<std::string, double> heard;
    double total = 0;
    for (const Transcript* transcript : speech(variant.settings).own.transcripts) {
      heard[transcript->session.child_key()] += static_cast<double>(transcript->tokens.size());
      total += static_cast<double>(transcript->tokens.size());
    }
    const std::string prefix = scenario.variants.size() == 1 ? "" : variant.name + " ";
    expanded.push_back({prefix + "all children", variant.settings});
    for (const auto& [child, tokens] : heard) {
      if (child.empty() || tokens < variant.settings.replay.child_share * total) continue;
      expanded.push_back({prefix + child, variant.settings});
      expanded.back().settings.replay.child = child;
    }
    if (expanded.back().settings.replay.child.empty()) {
      throw DataError(
          "no child has enough speech for a learner of its own; lower replay.child_share, "
          "or give the table a child column");
    }
    if (!is_listed(scenario.varied, "replay.child")) scenario.varied.emplace_back("replay.child");
  }
  scenario.variants = std::move(expanded);
}

Playlist make_playlist(const Speech& speech, const Settings& settings, const Norms& norms, int seed,
                       Lexicon& lexicon, Continuation continuation) {
  std::set<TokenId> withheld;
  if (settings.intervention.month > 0) {
    for (const std::string& word : settings.intervention.withhold) {
      withheld.insert(lexicon.intern(normalise(word)));
    }
    std::vector<const Item*> nouns;
    for (const Item& item : norms.items) {
      if (item.lexical_class == "nouns") nouns.push_back(&item);
    }
    Random(seed, "withheld nouns").shuffle(nouns);
    nouns.resize(
        std::lround(settings.intervention.withhold_nouns * static_cast<double>(nouns.size())));
    for (const Item* noun : nouns) {
      for (const std::string& word : noun->candidates) withheld.insert(lexicon.intern(word));
    }
  }
  return {speech.own.transcripts, speech.added.transcripts, withheld, settings, seed, continuation};
}

}  // namespace lexigrow
