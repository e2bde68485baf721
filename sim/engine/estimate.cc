#include "sim/engine/estimate.h"

#include <algorithm>
#include <cmath>

namespace lexigrow {
namespace {

// Measured on the English corpus, on the machine of docs/performance.md.
constexpr double kSecondsPerTargetDimension = 1.7e-10;
constexpr double kSecondsPerCountedPair = 3e-8;
constexpr double kSecondsPerCosineDimension = 3.5e-11;
constexpr double kSecondsPerSvdEntryDimension = 1.6e-9;

double pairs_within(const std::vector<double>& utterances_by_length, std::size_t window) {
  double pairs = 0;
  for (std::size_t length = 2; length < utterances_by_length.size(); ++length) {
    const std::size_t reach = std::min(window, length - 1);
    pairs += utterances_by_length[length] * static_cast<double>(reach * (2 * length - reach - 1));
  }
  return pairs;
}

/// Distinct pairs grow more slowly than pairs, as distinct words do.
double distinct_pairs(double pairs) { return std::min(pairs, 4 * std::pow(pairs, 0.76)); }

}  // namespace

const Estimator::Profile& Estimator::profile(const Speech& speech, const std::string& child) {
  const auto [entry, is_new] = profiles_.try_emplace({&speech, child});
  Profile& profile = entry->second;
  if (!is_new) return profile;
  const auto cell = [](auto& counts, std::size_t at) -> auto& {
    if (at >= counts.size()) counts.resize(at + 1);
    return counts[at];
  };
  for (const Selected* part : {&speech.own, &speech.added}) {
    for (const Transcript* transcript : part->transcripts) {
      if (!child.empty() && transcript->session.child_key() != child) continue;
      const auto tokens = static_cast<double>(transcript->tokens.size());
      profile.tokens += tokens;
      profile.tokens_by_month[static_cast<int>(transcript->session.age)] += tokens;
      for (const TokenId token : transcript->tokens) ++cell(profile.frequencies, token);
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
                             std::size_t tracked_words) {
  const Settings& settings = plan.settings(run);
  const LearnerConfig& learner = settings.learner;
  const Profile& input = profile(speech, settings.replay.child);
  if (input.tokens == 0) return {};
  const double share = settings.replay.share;
  const int window = learner.window.largest();
  double pairs = 0;
  for (int reach = learner.dynamic_window ? 1 : window; reach <= window; ++reach) {
    pairs += share * pairs_within(input.utterances_by_length, reach) /
             (learner.dynamic_window ? window : 1);
  }
  const auto admitted = static_cast<double>(
      std::count_if(input.frequencies.begin(), input.frequencies.end(),
                    [&](double frequency) { return frequency * share >= learner.min_count; }));
  const double dimensions = learner.dimensions;
  const auto variants = static_cast<double>(run.variants.size());

  Estimate total{input.tokens * share * settings.epochs};
  if (settings.has_model(kSkipgram)) total.pairs = pairs * settings.epochs;
  total.seconds = pairs * kSecondsPerCountedPair + total.pairs * (learner.skipgram.negatives + 1) *
                                                       dimensions * kSecondsPerTargetDimension;
  // The learner, its buffers, and a checkpoint with its Krylov basis.
  total.memory_bytes =
      60e6 + 2 * input.tokens + 70 * distinct_pairs(pairs) + 45 * admitted * dimensions;

  const int last = input.tokens_by_month.rbegin()->first + 1;
  double heard = 0;
  for (int month = input.tokens_by_month.begin()->first + 1; month <= last; ++month) {
    if (const auto found = input.tokens_by_month.find(month - 1);
        found != input.tokens_by_month.end()) {
      heard += found->second / input.tokens;
    }
    if (month < last &&
        (settings.mode == Settings::Mode::kBatch || month % settings.checkpoint_every != 0)) {
      continue;
    }
    const bool stored = month == last || plan.keeps_all_snapshots();
    const double words = admitted * std::sqrt(heard);
    const double entries = distinct_pairs(pairs * heard);
    const double tracked = tracked_words == 0 ? words : std::min<double>(words, tracked_words);
    total.seconds += variants * static_cast<double>(settings.models.size()) * words *
                     (stored ? words / 2 : tracked) * dimensions * kSecondsPerCosineDimension;
    if (settings.has_model(kSvd)) {
      total.seconds += (0.3 * entries + 30 * words) * dimensions * kSecondsPerSvdEntryDimension;
    }
    total.disk_bytes += variants * (900 * tracked + 100e3);  // records and tables
    if (stored) total.disk_bytes += 12 * words * dimensions + 3.5 * entries + 150 * words;
  }
  return total;
}

}  // namespace lexigrow
