#include "sim/playlist/inputs.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/log.h"
#include "base/stopwatch.h"
#include "base/text_table.h"
#include "replay/read_corpus.h"
#include "sim/norms/folding.h"
#include "sim/scenario/plan.h"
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

void check_languages(const ReadOptions& options, const Corpus& corpus, bool logs) {
  double all = 0;
  for (const auto& entry : corpus.languages) all += static_cast<double>(entry.second);
  std::vector<std::string> present;
  std::vector<std::string> common;
  for (const auto& [language, count] : corpus.languages) {
    if (language.empty()) continue;
    present.push_back(language);
    const double percent = 100 * static_cast<double>(count) / all;
    if (percent >= 5) common.push_back(fmt::format("{:.0f}% {}", percent, language));
  }
  if (logs && options.languages.empty() && common.size() > 1) {
    log::warn(fmt::format("the speech is {}; corpus.languages can choose among them",
                          fmt::join(common, ", ")));
  }
  for (const std::string& wanted : options.languages) {
    if (is_listed(present, language_code(wanted))) continue;
    if (!present.empty()) {
      throw DataError(fmt::format("corpus.languages names {}, but the input's languages are {}",
                                  wanted, fmt::join(present, ", ")));
    }
    if (logs) log::warn("the input names no languages, so all of it is taken to be " + wanted);
  }
}

bool can_stream(const Scenario& scenario, MaterialsCache& cache) {
  const Settings& settings = scenario.common();
  const auto joins_alike = [&](const Variant& other) {
    return *cache.joins_for(other.settings, true) == *cache.joins_for(settings, true);
  };
  return settings.corpus.paths == std::vector<std::string>{"-"} &&
         settings.learner.mode == LearnerConfig::Mode::kOnline &&
         settings.hears_speech_as_given() && make_plan(scenario).runs.size() == 1 &&
         std::all_of(scenario.variants.begin(), scenario.variants.end(), joins_alike);
}

constexpr double kEnoughLemmas = 0.75;

/// Of the spoken words; NaN where the input gives its tokens one way only.
double lemma_share(const Selected& selected) {
  return static_cast<double>(selected.coverage.analysed) /
         static_cast<double>(selected.coverage.spoken);
}

/// Gives each spoken word the lemma that it mostly has in a dictionary, if it is there.
void lemmatise(Corpus& corpus, const Dictionary& dictionary) {
  Lexicon& lexicon = *corpus.lexicon;
  std::vector<TokenId> lemmas(lexicon.size(), kNoToken);
  for (Transcript& transcript : corpus.transcripts) {
    for (TokenId& token : transcript.tokens) {
      if (lemmas[token] == kNoToken) {
        const std::string& form = lexicon.text(token);
        const std::string lemma = dictionary.word_for(form, part_of_speech::kAny).value_or(form);
        lemmas[token] = lexicon.intern(Token{lexicon.intern(lemma), lexicon.intern(form)});
      }
      token = lemmas[token];
    }
  }
}

/// Says what matching cannot do for want of tags or lemmas.
void warn_of_missing_analyses(const Settings& settings, const Norms& norms,
                              const Dictionary& dictionary, bool is_stream) {
  const auto any_item = [&](const auto& holds) {
    return std::any_of(norms.items.begin(), norms.items.end(), holds);
  };
  if (norms.synthetic) return;
  if (!dictionary.has_tags() && any_item([](const Item& item) { return !item.is_word; })) {
    log::warn(is_stream
                  ? "a stream has no tags and no spoken forms, so senses cannot be checked, and "
                    "if its tokens are lemmas, items such as 'peas' are missed; to match them, "
                    "make the norms with lexigrow norms FILE --corpus TRANSCRIPTS"
                  : "the input has no tags, so the items' senses cannot be checked");
  }
  // Chinese is not inflected.
  const auto chinese = std::count_if(norms.items.begin(), norms.items.end(),
                                     [](const Item& item) { return has_han(item.name); });
  if (!is_stream && settings.corpus.tokens == ReadOptions::Tokens::kWords &&
      4 * chinese < 3 * std::ssize(norms.items)) {
    log::warn(
        "the tokens are spoken words and not lemmas, so an item's inflected forms are not counted "
        "(dog misses dogs); to count them, list them in norms.matches, as in dog/dogs");
  }
}

Values reading_key(const Settings& settings) {
  Values key = settings.effective(kGenerating | kReading);
  if (settings.corpus.is_dose) key["is a dose"] = "true";
  return key;
}

void log_selection(const Selected& selected, bool is_dose) {
  double tokens = 0;
  for (const Transcript* transcript : selected.transcripts) {
    tokens += static_cast<double>(transcript->tokens.size());
  }
  log::info(fmt::format("{} tokens in {} transcripts, {}", with_commas(tokens),
                        with_commas(static_cast<double>(selected.transcripts.size())),
                        is_dose ? "to be added as a dose"
                                : fmt::format("from {:.1f} to {:.1f} months",
                                              selected.transcripts.front()->session.age,
                                              selected.transcripts.back()->session.age)));
  const std::string left_out = describe_exclusions(selected.excluded);
  if (!left_out.empty()) log::warn(left_out);
}

}  // namespace

Corpus& Inputs::corpus(const Settings& settings) {
  const Values key = reading_key(settings);
  if (const auto known = corpora_.find(key); known != corpora_.end()) return known->second;
  const Stopwatch watch(seconds_);
  if (settings.synthetic.tokens > 0) {
    log::info("the speech is synthetic: results from it say nothing about children");
    return corpora_[key] = synthetic_corpus(settings.synthetic, lexicon_);
  }
  log::progress(-1, "reading the corpus");
  Corpus read = read_corpus(settings.corpus, threads_, lexicon_, &pipes_);
  log::end_progress();
  const bool is_first_reading = !digests_.contains(settings.corpus.paths.front());
  for (const std::string& note : read.notes) {
    if (is_first_reading) log::info(note);
  }
  constexpr std::size_t kMostWarnings = 3;  // a folder of tables may give one each
  for (std::size_t i = 0; is_first_reading && i < std::min(read.warnings.size(), kMostWarnings);
       ++i)
    log::warn(read.warnings[i]);
  check_languages(settings.corpus, read, is_first_reading);
  warn_of_unknown_roles(settings.corpus, read);
  for (const std::string& path : settings.corpus.paths)
    digests_[path] = digest_of(read.listings[path]);
  return corpora_[key] = std::move(read);
}

/// Each variant goes by its own speech, so that another variant cannot change it.
void Inputs::choose_tokens(Scenario& scenario) {
  using Tokens = ReadOptions::Tokens;
  std::map<std::string, Tokens> chosen;  // by speech
  std::set<Values> read_to_choose;
  for (Variant& variant : scenario.variants) {
    Settings& settings = variant.settings;
    if (settings.corpus.tokens != Tokens::kAuto) continue;
    const auto [choice, is_new] = chosen.try_emplace(settings.key(kSpeechStages), Tokens::kWords);
    if (stream_ && stream_->rows.gives_lemmas()) choice->second = Tokens::kLemmas;
    if (!is_new || stream_ || settings.synthetic.tokens > 0) continue;
    const double share = lemma_share(select(corpus(settings), settings.selection));
    if (std::isnan(share)) continue;
    if (share >= kEnoughLemmas) choice->second = Tokens::kLemmas;
    read_to_choose.insert(reading_key(settings));
    log::info(fmt::format("%mor or stems cover {:.0f}% of the spoken words, so the tokens are {}",
                          std::floor(100 * share),
                          share >= kEnoughLemmas ? "lemmas" : "the words as spoken"));
  }
  std::set<Tokens> kinds;
  for (Variant& variant : scenario.variants) {
    Settings& settings = variant.settings;
    if (settings.corpus.tokens != Tokens::kAuto) continue;
    const Values before = reading_key(settings);
    settings.corpus.tokens = chosen.at(settings.key(kSpeechStages));
    kinds.insert(settings.corpus.tokens);
    // What was read for its lemmas cannot serve as the spoken words.
    if (settings.corpus.tokens == Tokens::kWords && read_to_choose.contains(before)) continue;
    if (auto read = corpora_.extract(before)) {
      read.key() = reading_key(settings);
      corpora_.insert(std::move(read));
    }
  }
  for (const Values& unused : read_to_choose) corpora_.erase(unused);
  if (kinds.size() > 1) {
    log::warn(
        "some variants hear lemmas and others the words as spoken; to make them alike, set "
        "corpus.tokens=words");
  }
}

/// A variant hears its own norms' phrases, so that another variant's norms cannot change it.
void Inputs::choose_joins(Scenario& scenario, MaterialsCache& cache, const Manifest* stored) {
  for (Variant& variant : scenario.variants) {
    Settings& settings = variant.settings;
    if (stored != nullptr) {
      settings.joined = stored->plan.scenario.settings_of(variant).joined;
      continue;
    }
    settings.joined.all =
        cache.joins_for(settings, stream_ || corpus(settings).has_replayed_speech);
    const std::vector<Join> joined = settings.joins();
    Settings like_first = settings;
    like_first.joined = scenario.common().joined;
    if (joined != like_first.joins()) settings.joined.name = digest_of_joins(joined);
    if (settings.joined.name.empty()) settings.joined = like_first.joined;
  }
}

void Inputs::prepare(Scenario& scenario, MaterialsCache& cache, const Manifest* stored) {
  if (!joined_.empty()) corpora_.clear();
  joined_.clear();
  speeches_.clear();
  lemmatised_.clear();
  cache.read_norms_of(scenario);
  if (!stream_ && may_stream_ && can_stream(scenario, cache))
    stream_ = std::make_unique<Stream>(scenario.common(), *lexicon_, threads_ > 1);
  choose_tokens(scenario);
  choose_joins(scenario, cache, stored);
  if (stream_) stream_->joiner.emplace(scenario.common().joins(), *lexicon_);

  std::set<const Speech*> described;
  for (const Variant& variant : scenario.variants) {
    const Settings& settings = variant.settings;
    Speech* const speech = stream_ ? nullptr : &speech_of(settings);
    if (!described.insert(speech).second) continue;
    if (settings.synthetic.tokens == 0) {
      const Stopwatch watch(seconds_);
      Dictionary dictionary =
          speech == nullptr ? Dictionary() : Dictionary(speech->main.transcripts, *lexicon_);
      if (stored != nullptr)
        dictionary = dictionary.after(cache.dictionary(stored->plan.scenario.settings_of(variant)));
      warn_of_missing_analyses(settings, cache.norms_of(settings), dictionary,
                               stream_ || corpus(settings).has_replayed_speech);
      cache.set_dictionary(settings, std::move(dictionary));
    }
    if (settings.intervention.month > 0 && !settings.intervention.add.empty())
      speech->added = read_added(settings, cache.dictionary(settings));
  }
}

Selected Inputs::read_added(const Settings& settings, const Dictionary& dictionary) {
  Settings extra = settings;
  extra.corpus.paths = settings.intervention.add;
  extra.synthetic.tokens = 0;
  extra.corpus.is_dose = settings.intervention.has_dose();
  const Selection ages = extra.corpus.is_dose ? Selection() : Selection{settings.selection.ages};
  if (!settings.intervention.lemmatise || settings.corpus.tokens != ReadOptions::Tokens::kLemmas)
    return select_joined(corpus(extra), extra, ages);
  extra.corpus.tokens = ReadOptions::Tokens::kAuto;
  if (corpus(extra).has_replayed_speech ||
      lemma_share(select(corpus(extra), ages)) >= kEnoughLemmas)
    return select_joined(corpus(extra), extra, ages);
  extra.corpus.tokens = ReadOptions::Tokens::kWords;
  Corpus& copy = lemmatised_.emplace_back(corpus(extra));
  lemmatise(copy, dictionary);
  return select_joined(copy, extra, ages);
}

Selected Inputs::select_joined(Corpus& read, const Settings& settings, const Selection& selection) {
  const std::vector<Join> joins = settings.joins();
  if (!joins.empty() && joined_.insert(&read).second) {
    const Stopwatch watch(seconds_);
    Joiner joiner(joins, *lexicon_);
    for (Transcript& transcript : read.transcripts) joiner.apply(transcript);
  }
  Selected selected = select(read, selection);
  if (selected.transcripts.empty() && settings.corpus.paths == settings.intervention.add &&
      !settings.corpus.is_dose) {
    throw DataError("intervention.add has no speech at the run's ages: " +
                    describe_exclusions(selected.excluded) +
                    ". To add it whatever its ages, set intervention.add_share");
  }
  selected.require_speech();
  log_selection(selected, settings.corpus.is_dose);
  return selected;
}

Speech& Inputs::speech_of(const Settings& settings) {
  const Values replaying = settings.effective(kReplaying);
  const std::string key = settings.key(kSpeechStages) + replaying.at("intervention.add") +
                          replaying.at("intervention.lemmatise") +
                          (settings.intervention.has_dose() ? "dose" : "");
  if (const auto known = speeches_.find(key); known != speeches_.end()) return known->second;
  return speeches_[key] = {
             select_joined(corpus(settings), settings, settings.selection), {}, settings.joins()};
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
    for (const Transcript* transcript : speech(variant.settings).main.transcripts) {
      const Session& session = transcript->session;
      if (session.child != kUnknownChild)
        heard[session.child_key()] += static_cast<double>(transcript->tokens.size());
      total += static_cast<double>(transcript->tokens.size());
    }
    const std::string prefix = scenario.variants.size() == 1 ? "" : variant.name + " ";
    expanded.push_back({prefix + kAllChildren, variant.settings});
    for (const auto& [child, tokens] : heard) {
      if (child.empty() || tokens < variant.settings.replay.child_share * total) continue;
      expanded.push_back({prefix + child, variant.settings});
      expanded.back().settings.replay.child = child;
    }
    if (expanded.back().settings.replay.child.empty()) {
      throw DataError(
          "no child has enough speech for a learner of its own; lower replay.child_share, "
          "give the table a child column, or name the children with corpus.child_labels");
    }
    if (!is_listed(scenario.varied, "replay.child")) scenario.varied.emplace_back("replay.child");
  }
  scenario.variants = std::move(expanded);
}

std::vector<std::string> Speech::heard_as(const std::string& typed) const {
  std::vector<std::string> words = {replace_all(normalise(typed), " ", "")};
  // A phrase may be joined to a word, and that word to another.
  for (const bool is_phrase : {true, false}) {
    for (const Join& join : joins) {
      if (join.is_phrase != is_phrase) continue;
      if (is_phrase ? join.from == run_together(words.front()) : is_listed(words, join.from))
        words.push_back(join.to);
    }
  }
  return words;
}

Playlist make_playlist(const Speech& speech, const Settings& settings, const Norms& norms, int seed,
                       Lexicon& lexicon, Continuation continuation) {
  std::vector<std::string> withheld;
  if (settings.intervention.month > 0) {
    for (const std::string& typed : settings.intervention.withhold) {
      for (std::string& word : speech.heard_as(typed)) withheld.push_back(std::move(word));
    }
    std::vector<const Item*> nouns;
    for (const Item& item : norms.items) {
      if (item.lexical_class == "nouns") nouns.push_back(&item);
    }
    Random(seed, "withheld nouns").shuffle(nouns);
    nouns.resize(
        std::lround(settings.intervention.withhold_nouns * static_cast<double>(nouns.size())));
    for (const Item* noun : nouns) {
      for (std::string& word : words_of(*noun)) withheld.push_back(std::move(word));
    }
  }
  return {speech.main.transcripts,
          speech.added.transcripts,
          withheld.empty() ? std::vector<bool>() : lexicon.find_all(withheld),
          settings,
          seed,
          continuation};
}

}  // namespace lexigrow
