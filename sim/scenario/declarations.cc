#include "sim/scenario/declarations.h"

#include "model/simd/skipgram_kernel.h"
#include "replay/input_limits.h"

namespace lexigrow {

std::vector<Declaration> declare_settings(Settings& s) {
  using namespace field;
  using enum Stage;
  constexpr int kMostWindow = 100;
  constexpr int kMostDimensions = 2000;
  constexpr int kLarge = 2'000'000'000;
  constexpr int kOldest = limits::kAgeMonths;
  SkipgramConfig& skipgram = s.learner.skipgram;
  const Need files{s.synthetic.tokens == 0 || !s.intervention.add.empty(), "a corpus of files"};
  const Need lemmas{files.is_met && s.corpus.tokens != ReadOptions::Tokens::kWords,
                    "lemmas from a corpus of files"};
  const Need words{files.is_met && s.corpus.tokens != ReadOptions::Tokens::kLemmas,
                   "corpus.tokens=words"};
  const Need synthetic{s.synthetic.tokens > 0, "synthetic speech"};
  const Need intervening{s.intervention.month > 0, "intervention.month", true};
  const Need trains_skipgram{s.has_model(kSkipgram), "skipgram in learner.models"};
  const Need has_svd{s.has_model(kSvd), "svd in learner.models"};
  const Need norms{s.has_norms(), "norms"};
  const Need norms_file{!s.norms.paths.empty(), "a file of norms"};
  return {
      {"seeds", kResources, distinct_wholes(s.seeds, 0, kLarge), "One run per seed"},

      {"corpus.paths", kReading, paths(s.corpus.paths),
       "Files, folders and archives; `-` is standard input"},
      {"corpus.tokens", kReading, choice(s.corpus.tokens, {"lemmas", "words"}),
       "`lemmas` from `%mor` or `stem`, or the spoken `words`"},
      {"corpus.clitics", kReading, choice(s.corpus.clitics, {"host", "split"}),
       "For lemmas: with `host`, *what's* gives `what`; with `split`, `what be`", lemmas},
      {"corpus.keep_retraced", kReading, flag(s.corpus.keep_retraced),
       "For words: keep speech that the speaker repeats or corrects", words},
      {"corpus.age_from_filename", kReading, flag(s.corpus.age_from_filename),
       "Read `YYMMDD.cha` as an age where the header has none", files},
      {"corpus.age_unit", kReading, choice(s.corpus.age_unit, {"auto", "days", "months"}),
       "Of `target_child_age`: `auto`, `days` or `months`", files},
      {"corpus.encoding", kReading, encoding(s.corpus.encoding), "Of the corpus files", files},
      {"corpus.roles", kReading, texts(s.corpus.roles), "If not empty, only these roles are heard",
       files},
      {"corpus.exclude_roles", kReading, texts(s.corpus.exclude_roles),
       "Roles that are not heard; the target child never is", files},
      {"corpus.exclude_speakers", kReading, texts(s.corpus.exclude_speakers),
       "Speaker codes that are not heard", files},
      {"corpus.child_labels", kReading, labels(s.corpus.child_labels),
       R"(The child for part of a path: `{ "Bates/Free20" = "{file}" }` makes each file one child)",
       files},
      {"corpus.ages", kLearning, range(s.selection.ages, 0, kOldest),
       "Months; the upper end is excluded"},
      {"corpus.corpora", kLearning, texts(s.selection.corpora), "If not empty, only these corpora"},
      {"corpus.exclude_corpora", kLearning, texts(s.selection.exclude_corpora),
       "Corpora to leave out"},
      {"corpus.children", kLearning, texts(s.selection.children),
       "If not empty, only these children, as `Eve` or `Brown/Eve`"},
      {"corpus.exclude_children", kLearning, texts(s.selection.exclude_children),
       "Children to leave out"},

      {"synthetic.tokens", kReading, whole(s.synthetic.tokens, 0, kLarge),
       "Above 0, use about this many tokens of synthetic speech, with synthetic norms"},
      {"synthetic.words", kReading, whole(s.synthetic.words, 50, 1'000'000),
       "The size of the synthetic language", synthetic},
      {"synthetic.seed", kReading, whole(s.synthetic.seed, 0, kLarge),
       "Of the synthetic language, speech and norms", synthetic},

      {"replay.order", kLearning, choice(s.replay.order, {"age", "shuffled", "reversed"}),
       "Of the utterances: `age`, `shuffled` or `reversed`; each month keeps its token count"},
      {"replay.share", kLearning, number(s.replay.share, 0.0001, 1),
       "The share of the utterances that is heard, drawn at random"},
      {"replay.equal_months", kLearning, flag(s.replay.equal_months),
       "Hear the same number of tokens each month"},
      {"replay.monthly_tokens",
       kLearning,
       whole(s.replay.monthly_tokens, 0, kLarge),
       "That number; 0 is half of the median of the first six months with speech",
       {s.replay.equal_months, "replay.equal_months=true", true}},
      {"replay.shuffle_tokens", kLearning, flag(s.replay.shuffle_tokens),
       "Shuffle the tokens within each month, which destroys context"},
      {"replay.per_child", kLearning, flag(s.replay.per_child),
       "Make one variant for each child with enough speech"},
      {"replay.child_share",
       kLearning,
       number(s.replay.child_share, 0, 1),
       "Enough speech, as a share of all the tokens",
       {s.replay.per_child, "replay.per_child=true"}},
      {"replay.child", kLearning, text(s.replay.child),
       "Only this `corpus/child`; `replay.per_child` sets it"},

      {"intervention.month", kLearning, whole(s.intervention.month, 0, kOldest),
       "The age from which the input changes; 0 is never"},
      {"intervention.add", kLearning, paths(s.intervention.add),
       "A corpus whose speech from that age on is added", intervening},
      {"intervention.withhold", kLearning, texts(s.intervention.withhold),
       "Words whose utterances are no longer heard", intervening},
      {"intervention.withhold_nouns", kLearning, number(s.intervention.withhold_nouns, 0, 1),
       "A share of the norms' nouns, drawn at random, that is withheld too", intervening},

      {"learner.mode", kLearning, choice(s.mode, {"online", "batch"}),
       "`online`, or `batch`, the paper's procedure"},
      {"learner.models", kMeasuring, texts(s.models, {kSkipgram, kSvd}),
       "Frequency and diversity are always measured"},
      {"learner.window", kLearning, schedule(s.learner.window, 1, kMostWindow),
       "Words on each side, or a schedule `[[month, window], ...]`"},
      {"learner.verb_window", kLearning, whole(s.learner.verb_window, 0, kMostWindow),
       "Above 0, the window of the norms' verbs"},
      {"learner.dynamic_window",
       kLearning,
       flag(s.learner.dynamic_window),
       "Draw 1..window for each token",
       {s.learner.window.largest() > 1 || s.learner.verb_window > 1, "a window above 1"}},
      {"learner.min_count", kLearning, whole(s.learner.min_count, 1, kLarge),
       "Hearings before a word is admitted: the paper's *thr*"},
      {"learner.dimensions", kLearning, whole(s.learner.dimensions, 1, kMostDimensions),
       "Of both models' vectors"},
      {"learner.half_life", kLearning, number(s.learner.half_life, 0, kOldest),
       "Above 0, the months in which co-occurrence counts halve"},

      {"skipgram.negatives", kLearning, whole(skipgram.negatives, 0, simd::kMostNegatives),
       "Per pair", trains_skipgram},
      {"skipgram.learning_rate", kLearning, schedule(s.learning_rate, 1e-9, 100),
       "Constant online; in batch mode it starts at 0.025 and falls. May be a schedule",
       trains_skipgram},
      {"skipgram.noise_exponent", kLearning, number(skipgram.noise_exponent, -2, 2),
       "Negatives are drawn from frequency to this power", trains_skipgram},
      {"skipgram.subsample", kLearning, number(skipgram.subsample, 0, 1),
       "Above 0, t: a token is trained with probability sqrt(t / its word's share of the tokens)",
       trains_skipgram},
      {"skipgram.epochs", kLearning, whole(s.epochs, 1, 1000), "Passes, in batch mode only",
       trains_skipgram},
      {"skipgram.match_pairs_to_window", kLearning,
       whole(skipgram.match_pairs_to_window, 0, kMostWindow),
       "Above 0, train only as many pairs, drawn at random, as this window would give",
       trains_skipgram},
      {"skipgram.add_contexts", kMeasuring, flag(s.skipgram_add_contexts),
       "Measure word plus context vectors"},

      {"svd.singular_weight", kMeasuring, number(s.svd.singular_weight, 0, 4),
       "Vectors are U·Σ^weight", has_svd},
      {"svd.context_smoothing", kMeasuring, number(s.svd.context_smoothing, 0.01, 2),
       "The power to which PMI raises context counts", has_svd},
      {"svd.shift", kMeasuring, number(s.svd.shift, 0.001, 1000), "PPMI is max(0, PMI − log shift)",
       has_svd},
      {"svd.add_contexts", kMeasuring, flag(s.svd.add_contexts), "Vectors are (U + V)·Σ^weight",
       has_svd},

      {"network.thresholds", kMeasuring, distinct_numbers(s.network.thresholds, -1, 1),
       "Cosines above which words are neighbours: the paper's θ"},
      {"network.within", kMeasuring, choice(s.within, {"vocabulary", "norms"}),
       "Count neighbours in the whole `vocabulary`, or among the `norms`' words only"},
      {"network.neighbours", kMeasuring, whole(s.network.neighbours, 0, 100),
       "The k of nearest similarity and stability; 0 leaves both out"},
      {"network.edge_share", kMeasuring, number(s.network.edge_share, 0, 1),
       "The share of pairs linked for share density; 0 leaves it out"},
      {"network.shape", kMeasuring, flag(s.network.shape),
       "Measure components, clustering and path length"},

      {"norms.path", kScoring, paths(s.norms.paths),
       "A file of norms, or several to combine by word"},
      {"norms.method", kScoring, choice(s.norms.method, {"glmrob", "glm", "empirical"}),
       "`glmrob`, `glm` or `empirical`", norms_file},
      {"norms.measure", kScoring, choice(s.norms.measure, {"produces", "understands"}),
       "`produces` or `understands`", norms_file},
      {"norms.proportion", kScoring, number(s.norms.proportion, 0.001, 0.999),
       "Of children who know a word at its age of acquisition", norms_file},
      {"norms.censored", kScoring, choice(s.norms.censored, {"drop", "clamp"}),
       "`drop` censored items, or `clamp` them to the youngest or oldest age", norms_file},
      {"norms.unit", kScoring, choice(s.norms.unit, {"auto", "months", "years"}),
       "Of a ready table's ages: `auto`, `months` or `years`", norms_file},
      {"norms.matches", kScoring, path(s.norms.matches), "An edited copy of `matches.csv`", norms},
      {"norms.encoding", kScoring, encoding(s.norms.encoding),
       "Of the norms, matches and covariates"},

      {"analysis.cohort", kScoring, flag(s.analysis.cohort), "Fill `cohort.csv`"},
      {"analysis.cohort_month",
       kScoring,
       whole(s.analysis.cohort_month, 0, kOldest),
       "The cohort is the words admitted by then; 0 is when half of the scored words are",
       {s.analysis.cohort && s.has_norms(), "norms and analysis.cohort=true"}},
      {"analysis.prediction", kScoring, flag(s.analysis.prediction), "Fill `prediction.csv`"},
      {"analysis.growth", kScoring, flag(s.analysis.growth), "Fill `growth.csv`"},
      {"analysis.covariates", kScoring, path(s.analysis.covariates),
       "A table of words with further predictors", norms},
      {"analysis.covariate_columns",
       kScoring,
       texts(s.analysis.covariate_columns),
       "Its columns to use; empty is all",
       {!s.analysis.covariates.empty(), "analysis.covariates"}},

      {"checkpoints.every",
       kLearning,
       whole(s.checkpoint_every, 1, kOldest),
       "Months",
       {s.mode == Settings::Mode::kOnline, "learner.mode=online"}},
      {"checkpoints.keep", kResources, choice(s.keep, {"auto", "all", "last"}),
       "Snapshots to keep: `all` or the `last`; `auto` is all, or the last where there are several "
       "variants or seeds"},
      {"run.memory_gb", kResources, number(s.memory_gb, 0, 1e6),
       "Limits how many runs go at once; 0 is half of what the machine, its control group and "
       "Slurm allow"},
  };
}

}  // namespace lexigrow
