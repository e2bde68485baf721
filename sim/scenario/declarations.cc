#include "sim/scenario/declarations.h"

#include "io/input_limits.h"

namespace lexigrow {
namespace {

using namespace field;

constexpr int kLarge = 2'000'000'000;
constexpr int kOldest = limits::kAgeMonths;

std::vector<Declaration> declare_speech(Settings& s) {
  const Need files{s.synthetic.tokens == 0 || !s.intervention.add.empty(), "a corpus of files"};
  const Need lemmas{files.is_met && s.corpus.tokens != ReadOptions::Tokens::kWords,
                    "lemmas from a corpus of files"};
  const Need words{files.is_met && s.corpus.tokens != ReadOptions::Tokens::kLemmas,
                   "corpus.tokens=words"};
  const Need synthetic{s.synthetic.tokens > 0, "synthetic speech"};
  const Need intervening{s.intervention.month > 0, "intervention.month", true};
  return {
      {"seeds", kResources, distinct_wholes(s.seeds, 0, kLarge), "One run per seed"},
      {"corpus.paths", kReading, paths(s.corpus.paths),
       "Files, folders and archives; `-` is standard input"},
      {"corpus.tokens",
       kReading,
       choice(s.corpus.tokens, {"auto", "lemmas", "words"}),
       "`lemmas` from `%mor` or `stem`, or the spoken `words`; `auto` takes lemmas if they cover "
       "three quarters of the words",
       {},
       R"("lemmas")"},
      {"corpus.languages", kReading, texts(s.corpus.languages),
       "If not empty, only utterances in these languages, such as `eng`", files},
      {"corpus.join_phrases",
       kReading,
       flag(s.corpus.join_phrases),
       "Hear an item of several words, such as *living room*, as one token",
       {},
       "false"},
      {"corpus.join_spellings",
       kReading,
       flag(s.corpus.join_spellings),
       "Count all of an item's spellings as one word, and not only the most frequent",
       {},
       "false"},
      {"corpus.clitics", kReading, choice(s.corpus.clitics, {"host", "split"}),
       "For lemmas: with `host`, *what's* gives `what`; with `split`, `what be`", lemmas},
      {"corpus.keep_retraced", kReading, flag(s.corpus.keep_retraced),
       "For words: keep speech that the speaker repeats or corrects", words},
      {"corpus.age_from_filename", kReading, flag(s.corpus.age_from_filename),
       "Read `YYMMDD.cha` as an age where the header has none", files, "false"},
      {"corpus.undeclared_infants",
       kReading,
       flag(s.corpus.undeclared_infants),
       "Also date by its name a transcript under 24 months that declares no child, and hear the "
       "speakers who cannot be the "
       "child",
       {files.is_met && s.corpus.age_from_filename, "corpus.age_from_filename=true"},
       "false"},
      {"corpus.adult_speech", kReading, choice(s.corpus.adult_speech, {"drop", "keep"}),
       "`drop` or `keep` what a transcript [marks as said between "
       "adults](input.md#speech-between-adults)",
       files, R"("keep")"},
      {"corpus.calendar_months",
       kReading,
       flag(s.corpus.calendar_months),
       "An age is in the month that the calendar gives; otherwise every month has 30.4375 days",
       {},
       "false"},
      {"corpus.split_children",
       kReading,
       flag(s.corpus.split_children),
       "Children who share a name or folder are told apart by id, birth and sex",
       {},
       "false"},
      {"corpus.age_unit", kReading, choice(s.corpus.age_unit, {"auto", "days", "months"}),
       "The unit of `target_child_age`: `auto`, `days` or `months`", files},
      {"corpus.encoding", kReading, encoding(s.corpus.encoding),
       "The text encoding of the corpus files", files},
      {"corpus.columns", kReading,
       labels(s.corpus.columns, R"({ utterance = "Text" })",
              {"age_months", "utterance", "speaker", "role", "child", "corpus", "transcript",
               "language", "utterance_order"}),
       R"(A table's own headings, by [lexigrow's names](input.md#tables-of-speech): `{ utterance = "Text" }`)",
       files},
      {"corpus.roles", kReading, texts(s.corpus.roles), "If not empty, only these roles are heard",
       files},
      {"corpus.exclude_roles", kReading, texts(s.corpus.exclude_roles),
       "Roles that are not heard; the target child never is", files},
      {"corpus.exclude_speakers", kReading, texts(s.corpus.exclude_speakers),
       "Speaker codes that are not heard", files},
      {"corpus.child_labels", kReading,
       labels(s.corpus.child_labels, R"({ "Bates/Free20" = "{file}" })"),
       R"(The child for part of a path: `{ "Bates/Free20" = "{file}" }` makes each file one child)",
       files},
      {"corpus.ages", kSelecting, range(s.selection.ages, 0, kOldest),
       "The children's ages to include, in months; the upper end is excluded"},
      {"corpus.corpora", kSelecting, texts(s.selection.corpora),
       "If not empty, only these corpora"},
      {"corpus.exclude_corpora", kSelecting, texts(s.selection.exclude_corpora),
       "Corpora to leave out"},
      {"corpus.children", kSelecting, texts(s.selection.children),
       "If not empty, only these children, as `Eve` or `Brown/Eve`"},
      {"corpus.exclude_children", kSelecting, texts(s.selection.exclude_children),
       "Children to leave out"},
      {"synthetic.tokens", kGenerating, whole(s.synthetic.tokens, 0, kLarge),
       "Above 0, use about this many tokens of synthetic speech, with synthetic norms"},
      {"synthetic.words", kGenerating, whole(s.synthetic.words, 50, 1'000'000),
       "The size of the synthetic language", synthetic},
      {"synthetic.seed", kGenerating, whole(s.synthetic.seed, 0, kLarge),
       "The random seed of the synthetic language, speech and norms", synthetic},
      {"synthetic.forms",
       kFitting,
       whole(s.synthetic.forms, 0, 1'000'000),
       "How many synthetic children fill in a checklist",
       {synthetic.is_met && s.norms.paths.empty(), "synthetic norms"}},
      {"replay.order", kReplaying, choice(s.replay.order, {"age", "shuffled", "reversed"}),
       "The order of the utterances: `age`, `shuffled` or `reversed`; each month keeps its token "
       "count"},
      {"replay.resample", kReplaying, choice(s.replay.resample, {"none", "children", "corpora"}),
       "`children` or `corpora`: each seed hears another sample of them, and as many tokens each "
       "month"},
      {"replay.share", kReplaying, number(s.replay.share, 0.0001, 1),
       "The share of the utterances that is heard, drawn at random"},
      {"replay.equal_months", kReplaying, flag(s.replay.equal_months),
       "Hear the same number of tokens each month"},
      {"replay.monthly_tokens",
       kReplaying,
       whole(s.replay.monthly_tokens, 0, kLarge),
       "The tokens in each month under `replay.equal_months`; 0 is half of the median of the first "
       "six months with speech",
       {s.replay.equal_months, "replay.equal_months=true", true}},
      {"replay.shuffle_tokens", kReplaying, flag(s.replay.shuffle_tokens),
       "Shuffle the tokens within each month, which destroys context"},
      {"replay.per_child", kReplaying, flag(s.replay.per_child),
       "Make one variant for each child with enough speech"},
      {"replay.child_share",
       kReplaying,
       number(s.replay.child_share, 0, 1),
       "The share of all the tokens that a child needs under `replay.per_child`",
       {s.replay.per_child, "replay.per_child=true"}},
      {"replay.child", kReplaying, text(s.replay.child),
       "Only this `corpus/child`; `replay.per_child` sets it"},
      {"intervention.month", kReplaying, whole(s.intervention.month, 0, kOldest),
       "The age from which the input changes; 0 is never"},
      {"intervention.add", kReplaying, paths(s.intervention.add),
       "A corpus whose speech from that age on is added", intervening},
      {"intervention.add_share", kReplaying, number(s.intervention.add_share, 0, 10),
       "Above 0, the added speech is this share of each month's own tokens. It then needs no ages, "
       "and may be plain text",
       intervening},
      {"intervention.lemmatise",
       kReplaying,
       flag(s.intervention.lemmatise),
       "Added speech that has no lemmas gets those that the corpus gives its words",
       {intervening.is_met && !s.intervention.add.empty() && lemmas.is_met,
        "intervention.add and lemmas"},
       "false"},
      {"intervention.withhold", kReplaying, texts(s.intervention.withhold),
       "Words whose utterances are no longer heard", intervening},
      {"intervention.withhold_nouns", kReplaying, number(s.intervention.withhold_nouns, 0, 1),
       "A share of the norms' nouns, drawn at random, that is withheld too", intervening},
  };
}

std::vector<Declaration> declare_learner(Settings& s) {
  constexpr int kMostDimensions = 2000;
  std::vector<std::string> names;
  for (const auto& model : s.built_in_models) names.push_back(model->name());
  return {
      {"learner.mode", kLearning, choice(s.learner.mode, {"online", "batch"}),
       "`online`, or `batch`, the paper's procedure"},
      {"learner.models", kMeasuring, texts(s.model_names, names),
       "Any of the built-in models. Frequency and diversity are always measured"},
      {"learner.own", kAnalysing, named_texts(s.own_outputs),
       "The [Python learners](python.md#your-own-learner) of a run, and what each gives. The "
       "package sets it"},
      {"learner.window", kLearning, schedule(s.learner.window, 1, LearnerConfig::kMostWindow),
       "Words on each side, or a schedule `[[month, window], ...]`"},
      {"learner.verb_window", kLearning,
       whole(s.learner.verb_window, 0, LearnerConfig::kMostWindow),
       "Above 0, the window of the norms' verbs"},
      {"learner.dynamic_window",
       kLearning,
       flag(s.learner.dynamic_window),
       "Give each token a window drawn at random, from 1 to `learner.window`",
       {s.learner.window.largest() > 1 || s.learner.verb_window > 1, "a window above 1"}},
      {"learner.min_count", kLearning, whole(s.learner.min_count, 1, kLarge),
       "How often a word must be heard before the models include it: the paper's *thr*"},
      {"learner.dimensions", kLearning, whole(s.learner.dimensions, 1, kMostDimensions),
       "The length of the built-in models' vectors"},
      {"learner.half_life", kLearning, number(s.learner.half_life, 0, kOldest),
       "Above 0, the months in which co-occurrence counts halve"},
  };
}

std::vector<Declaration> declare_results(Settings& s) {
  const Need norms{s.has_norms(), "norms"};
  const Need norms_file{!s.norms.paths.empty(), "a file of norms"};
  return {
      {"network.thresholds", kMeasuring, distinct_numbers(s.network.thresholds, -1, 1),
       "Cosines above which words are neighbours: the paper's θ"},
      {"network.main_threshold",
       kAnalysing,
       choice(s.main_threshold_rule, {"auto", "first"}),
       "The threshold that summaries show and prediction uses: `auto` is the nearest to 0.7, or "
       "the "
       "higher of two as near; `first` is the first that is listed",
       {},
       R"("first")"},
      {"network.within", kMeasuring, choice(s.within, {"vocabulary", "norms"}),
       "Count neighbours in the whole `vocabulary`, or among the `norms`' words only"},
      {"network.neighbours", kMeasuring, whole(s.network.neighbours, 0, 100),
       "How many nearest words are used for nearest similarity and stability; 0 leaves both out"},
      {"network.edge_share", kMeasuring, number(s.network.edge_share, 0, 1),
       "The share of pairs linked for share density; 0 leaves it out"},
      {"network.shape", kMeasuring, flag(s.network.shape),
       "Measure components, clustering and path length"},
      {"norms.path", kFitting, paths(s.norms.paths),
       "A file of norms, or several to combine by word"},
      {"norms.columns", kFitting,
       labels(s.norms.columns, R"({ word = "DUTCH", aoa = "MEAN" })",
              {"word",       "item",        "item_definition", "item_id",
               "aoa",        "aoa_years",   "lexical_class",   "category",
               "data_id",    "age",         "completed",       "value",
               "produces",   "understands", "prop_produces",   "prop_understands",
               "n_children", "num_true",    "language",        "form",
               "measure"}),
       R"(A file's own headings, by [lexigrow's names](input.md#norms): `{ data_id = "id", age = "age_mos" }`)",
       norms_file},
      {"norms.where", kFitting, labels(s.norms.where, R"({ sex = "Female" })"),
       R"(Only the rows with these values: `{ sex = "Female" }`)", norms_file},
      {"norms.method", kFitting, choice(s.norms.method, {"glmrob", "glm", "empirical"}),
       "How ages of acquisition are estimated: `glmrob` (a robust logistic fit), `glm` or "
       "`empirical`",
       norms_file},
      {"norms.measure", kFitting, choice(s.norms.measure, {"produces", "understands"}),
       "`produces` or `understands`", norms_file},
      {"norms.proportion", kFitting, number(s.norms.proportion, 0.001, 0.999),
       "The proportion of children who know a word at its age of acquisition", norms_file},
      {"norms.censored", kFitting, choice(s.norms.censored, {"drop", "clamp"}),
       "`drop` censored items, or `clamp` them to the youngest or oldest age", norms_file},
      {"norms.unit", kFitting, choice(s.norms.unit, {"auto", "months", "years"}),
       "The unit of ready-made ages of acquisition: `auto`, `months` or `years`", norms_file},
      {"norms.other_senses",
       kMatching,
       choice(s.norms.other_senses, {"drop", "keep"}),
       "`drop` or `keep` an item whose word is mostly of another class, or is another item's lemma",
       {},
       R"("keep")"},
      {"norms.matches", kMatching, path(s.norms.matches), "An edited copy of `matches.csv`", norms},
      {"norms.encoding", kFitting, encoding(s.norms.encoding),
       "The text encoding of the norms, matches and covariates"},
  };
}

std::vector<Declaration> declare_outputs(Settings& s) {
  return {
      {"analysis.all_measures",
       kAnalysing,
       flag(s.analysis.all_measures),
       "Give `measures.csv` every month even for over 3,000 words, and not at most twelve months",
       {},
       "true"},
      {"analysis.covariates", kAnalysing, path(s.analysis.covariates),
       "A table of words with further measures, perhaps by `month`"},
      {"analysis.covariate_columns",
       kAnalysing,
       texts(s.analysis.covariate_columns),
       "The columns of `analysis.covariates` to use; empty is all",
       {!s.analysis.covariates.empty(), "analysis.covariates"}},
      {"analysis.vectors", kAnalysing, named_paths(s.analysis.vectors),
       R"(word2vec files as further models: `{ mine = "vectors-{month}.txt" }`)"},
      {"checkpoints.every",
       kLearning,
       whole(s.checkpoint_every, 1, kOldest),
       "The months between checkpoints",
       {s.learner.mode == LearnerConfig::Mode::kOnline, "learner.mode=online"}},
      {"checkpoints.keep", kResources, choice(s.keep, {"auto", "all", "last"}),
       "Snapshots to keep: `all` or the `last`; `auto` is all, or the last where there are several "
       "variants or seeds"},
      {"run.memory_gb", kResources, number(s.memory_gb, 0, 1e6),
       "Limits how many runs go at once; 0 is half of what the machine, its control group and "
       "Slurm allow"},
      {"run.disk_gb", kResources, number(s.disk_gb, 0, 1e9),
       "A new run is refused if its estimate is more than this; 0 is the free space"},
  };
}

}  // namespace

std::vector<Declaration> declare_settings(Settings& s) {
  std::vector<Declaration> all = declare_speech(s);
  const auto add = [&](std::vector<Declaration> more) {
    std::move(more.begin(), more.end(), std::back_inserter(all));
  };
  add(declare_learner(s));
  for (const auto& model : s.built_in_models) {
    add(model->declare(s.learner, {is_listed(s.model_names, model->name()),
                                   model->name() + " in learner.models"}));
  }
  add(declare_results(s));
  for (const auto& analysis : s.analyses) add(analysis->declare(s.has_norms()));
  add(declare_outputs(s));
  return all;
}

}  // namespace lexigrow
