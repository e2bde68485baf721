#include "sim/report/procedure.h"

#include <fmt/ranges.h>

#include "sim/analysis/prose.h"

namespace lexigrow {
namespace {

using Sentences = std::vector<std::string>;

void describe_replay(const Settings::Replay& replay, Sentences& said) {
  using Replay = Settings::Replay;
  constexpr std::array kOrders = {"in order of the child's age", "in random order",
                                  "in reverse order of age"};
  said.push_back(fmt::format("The learner heard the utterances {}.",
                             kOrders.at(static_cast<std::size_t>(replay.order))));
  if (replay.share < 1)
    said.push_back(
        fmt::format("The learner heard a random {:g}% of the utterances.", 100 * replay.share));
  if (replay.equal_months) {
    said.push_back(replay.monthly_tokens == 0
                       ? "The learner heard the same number of tokens in each month."
                       : fmt::format("The learner heard {} tokens in each month.",
                                     with_commas(replay.monthly_tokens)));
  }
  if (replay.shuffle_tokens) said.emplace_back("The tokens were shuffled within each month.");
  if (!replay.child.empty()) said.emplace_back("The learner heard only the speech to one child.");
  if (replay.resample != Replay::Resample::kNone) {
    said.push_back(
        fmt::format("Each seed heard another bootstrap sample of the {}.",
                    replay.resample == Replay::Resample::kChildren ? "children" : "corpora"));
  }
}

void describe_intervention(const Settings::Intervention& change, Sentences& said) {
  if (change.month == 0) return;
  const std::string from = fmt::format("From month {}", change.month);
  if (!change.add.empty()) {
    said.push_back(
        change.has_dose()
            ? fmt::format("{}, further speech was added, as much as {:g}% of each month's tokens.",
                          from, 100 * change.add_share)
            : from + ", a second corpus was added, at its own ages.");
  }
  if (!change.withhold.empty())
    said.push_back(
        fmt::format("{}, utterances with {} were withheld.", from, listing(change.withhold, 12)));
  if (change.withhold_nouns > 0) {
    said.push_back(
        fmt::format("{}, utterances with any of a random {:g}% of the norms' nouns were withheld.",
                    from, 100 * change.withhold_nouns));
  }
}

void describe_contexts(const LearnerConfig& learner, Sentences& said) {
  said.push_back(fmt::format("A word entered the vocabulary once it had been heard {} times.",
                             learner.min_count));
  const auto& steps = learner.window.steps;
  std::vector<std::string> later;
  for (const auto& [month, size] : std::span(steps).subspan(1))
    later.push_back(fmt::format("{} from month {}", size, month));
  said.push_back(fmt::format("A word's context was {} word{} on each side within the utterance{}.",
                             steps.front().second, steps.front().second == 1 ? "" : "s",
                             later.empty() ? "" : ", then " + listing(later)));
  if (learner.verb_window > 0)
    said.push_back(fmt::format("A verb's context was {} words on each side.", learner.verb_window));
  if (learner.dynamic_window)
    said.emplace_back(
        "For each token, the width of the context was drawn at random from 1 up to its full size.");
  if (learner.half_life > 0)
    said.push_back(
        fmt::format("Co-occurrence counts halved every {:g} months.", learner.half_life));
}

}  // namespace

std::vector<std::string> describe_procedure(const Settings& settings) {
  Sentences said;
  said.emplace_back(settings.corpus.tokens == ReadOptions::Tokens::kLemmas
                        ? "The tokens were lemmas, where the corpus gave them."
                        : "The tokens were the words as the input gave them.");
  describe_replay(settings.replay, said);
  describe_intervention(settings.intervention, said);
  describe_contexts(settings.learner, said);
  for (const auto& model : settings.models()) {
    for (std::string& sentence : model->methods(settings.learner))
      said.push_back(std::move(sentence));
  }
  said.push_back(fmt::format(
      "A word's neighbourhood density was the number of other words {} whose vectors had a cosine "
      "above {} with its own.",
      settings.within == Settings::Within::kNorms ? "of the norms" : "in the vocabulary",
      settings.main_threshold()));
  return said;
}

}  // namespace lexigrow
