#include "sim/engine/estimate.h"

#include <algorithm>
#include <cmath>

#include "sim/measure/recorder.h"

namespace lexigrow {
namespace {

// Measured on the English corpus, on the machine of docs/performance.md.
constexpr double kSecondsPerCountedPair = 3e-8;
constexpr double kSecondsPerCosineDimension = 1.5e-11;
constexpr double kSecondsPerAnalysis = 0.025;  // of a checkpoint
// Of the analyses of children's forms:
constexpr double kSecondsPerResponse = 3e-7;
constexpr double kSecondsPerProduct = 3e-11;
constexpr double kSecondsPerWordPair = 1.5e-7;  // at each checkpoint

double pairs_within(const std::vector<double>& utterances_by_length, std::size_t window) {
  double pairs = 0;
  for (std::size_t length = 2; length < utterances_by_length.size(); ++length) {
    const std::size_t reach = std::min(window, length - 1);
    pairs += utterances_by_length[length] * static_cast<double>(reach * (2 * length - reach - 1));
  }
  return pairs;
}

/// Distinct pairs grow more slowly than pairs, as distinct words do, and a small language has few.
double distinct_pairs(double pairs, double types) {
  return std::min({pairs, 4 * std::pow(pairs, 0.76), types * types / 4});
}

}  // namespace

const Estimator::Profile& Estimator::profile(const Speech& speech, const std::string& child) {
  const auto [entry, is_new] = profiles_.try_emplace({&speech, child});
  Profile& profile = entry->second;
  if (!is_new) return profile;
  const auto cell = [](auto& counts, std::size_t at) -> auto& {
    if (at >= counts.size()) counts.resize(at + 1);
    return counts[at];
  };
  std::vector<const Transcript*> last_in;  // by token
  for (const Selected* part : {&speech.main, &speech.added}) {
    for (const Transcript* transcript : part->transcripts) {
      if (!child.empty() && transcript->session.child_key() != child) continue;
      const auto tokens = static_cast<double>(transcript->tokens.size());
      profile.tokens += tokens;
      profile.tokens_by_month[static_cast<int>(transcript->session.age)] += tokens;
      for (const TokenId token : transcript->tokens) {
        ++cell(profile.frequencies, token);
        if (std::exchange(cell(last_in, token), transcript) != transcript)
          ++profile.transcript_counts;
      }
      for (std::size_t turn = 0; turn < transcript->turns.size(); ++turn) {
        ++cell(profile.utterances_by_length, transcript->utterance(turn).size());
      }
    }
  }
  for (TokenId id = 0; id < profile.frequencies.size(); ++id) {
    const TokenId word = lexicon_.token(id).word;
    if (word != id) profile.frequencies[word] += std::exchange(profile.frequencies[id], 0);
  }
  return profile;
}

Estimate Estimator::estimate(const Plan& plan, const Run& run, const Speech& speech,
                             const Materials& materials, int from) {
  const std::size_t tracked_words = materials.spellings.size();
  const Settings& settings = plan.settings(run);
  const LearnerConfig& learner = settings.learner;
  const Profile& input = profile(speech, settings.replay.child);
  if (input.tokens == 0) return {};
  const double share =
      settings.replay.share *
      (1 + (settings.intervention.has_dose() ? settings.intervention.add_share : 0));
  const int window = learner.window.largest();
  double pairs = 0;
  for (int reach = learner.dynamic_window ? 1 : window; reach <= window; ++reach) {
    pairs += share * pairs_within(input.utterances_by_length, reach) /
             (learner.dynamic_window ? window : 1);
  }
  const auto admitted = static_cast<double>(
      std::count_if(input.frequencies.begin(), input.frequencies.end(),
                    [&](double frequency) { return frequency * share >= learner.min_count; }));
  const auto types =
      static_cast<double>(std::count_if(input.frequencies.begin(), input.frequencies.end(),
                                        [](auto frequency) { return frequency > 0; }));
  const double dimensions = learner.dimensions;
  const auto variants = static_cast<double>(run.variants.size());

  const auto models = settings.models();
  const auto kinds = static_cast<double>(std::count_if(
      models.begin(), models.end(), [](const auto& one) { return one->has_vectors(); }));
  const bool derives =
      counted_.insert(settings.counts_key(run.seed, kTrainingStages | kMeasuring)).second;
  const auto is_made = [&](const auto& model) { return derives || model->learns(); };
  const auto made_kinds =
      static_cast<double>(std::count_if(models.begin(), models.end(), [&](const auto& one) {
        return one->has_vectors() && is_made(one);
      }));
  const int last = input.tokens_by_month.rbegin()->first + 1;
  const auto workload = [&](double heard) {
    return Workload{
        input.tokens * share * heard, pairs * heard, distinct_pairs(pairs * heard, types),
        admitted * std::sqrt(heard),  dimensions,    learner.is_batch() ? 0 : share * last};
  };
  Estimate total{
      input.tokens * share, 0, pairs * kSecondsPerCountedPair,
      20e6 + 90 * distinct_pairs(pairs, types),
      20e6 + 6 * profile(speech, "").tokens + 700 * static_cast<double>(lexicon_.size())};
  if (!settings.hears_speech_as_given()) total.memory_bytes += 4 * input.tokens;
  for (const auto& model : models) {
    const Cost cost = model->cost(workload(1));
    total.tokens = std::max(total.tokens, input.tokens * share * cost.passes);
    total.pairs += cost.pairs;
    total.seconds += cost.training_seconds;
    total.memory_bytes += cost.memory_bytes;
    if (const double links =
            admitted * admitted / 8 * static_cast<double>(settings.network.thresholds.size());
        model->has_vectors() && settings.network.shape && links <= kShapeBytes)
      total.memory_bytes += links;
  }

  double word_pairs = 0;  // within the categories of the children's forms
  double forms_seconds = 0;
  for (const auto& forms : materials.norms.forms) {
    const auto items = static_cast<double>(forms->items.size());
    const auto responses = static_cast<double>(forms->responses.size());
    forms_seconds += responses * kSecondsPerResponse +
                     (2 * kinds * responses + items * items) * items * kSecondsPerProduct;
    std::map<std::string, double> sizes;
    for (const std::uint32_t item : forms->items)
      word_pairs += sizes[materials.norms.items[item].category]++;
    total.results_bytes += 14 * responses;
    total.disk_bytes += responses + 200 * static_cast<double>(forms->size());
  }
  total.results_bytes += 1000 * word_pairs;

  const double learning_seconds = total.seconds;
  double heard = 0;
  for (int month = input.tokens_by_month.begin()->first + 1; month <= last; ++month) {
    if (const auto found = input.tokens_by_month.find(month - 1);
        found != input.tokens_by_month.end()) {
      heard += found->second / input.tokens;
    }
    if (month < last && (settings.learner.mode == LearnerConfig::Mode::kBatch ||
                         month % settings.checkpoint_every != 0)) {
      continue;
    }
    const bool stored = month == last || plan.keeps_all_snapshots();
    const Workload work = workload(heard);
    const double words = work.admitted;
    const double tracked = tracked_words == 0 ? words : std::min<double>(words, tracked_words);
    const bool is_linked = tracked_words > 0 && tracked <= kMostLinkedWords;
    const bool is_measured =
        tracked <= kMostLinkedWords || settings.analysis.all_measures || month % 6 == 0;
    total.disk_bytes +=
        variants *
        (60e3 + tracked * (made_kinds * (60 + (is_linked ? 4 * dimensions : 0)) +
                           (derives ? 150 : 20) + (is_measured ? 450 + 230 * kinds : 0)));
    total.results_bytes +=
        90e3 + (tracked_words == 0 ? admitted : static_cast<double>(tracked_words)) * 150;
    if (month == last && tracked_words > 0)
      total.results_bytes += 30e6 + 40 * tracked * std::min(tracked, 1000.0);
    total.seconds += variants * (kSecondsPerAnalysis + kinds * word_pairs * kSecondsPerWordPair);
    if (stored)
      total.disk_bytes +=
          3.5 * work.distinct_pairs + 150 * words + 1.7 * input.transcript_counts * heard;
    total.results_bytes += plan.scenario.variants.size() > 1 ? 8 * kinds * word_pairs : 0;
    for (const auto& model : models) {
      const Cost cost = model->cost(work);
      if (stored) total.disk_bytes += cost.state_bytes;
      if (month <= from || !is_made(model)) continue;
      total.seconds += cost.checkpoint_seconds;
      if (model->has_vectors())
        total.seconds += variants * words * (stored ? words / 2 : tracked) * dimensions *
                         kSecondsPerCosineDimension;
    }
    if (month <= from) total.seconds = learning_seconds * (1 - heard);
  }
  total.seconds += variants * forms_seconds;
  return total;
}

}  // namespace lexigrow
