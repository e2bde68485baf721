#include "sim/engine/shared_past.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/log.h"
#include "io/output_file.h"

namespace lexigrow {
namespace {

/// Equal for runs that have the same checkpoints and records up to `month`, given the same speech.
std::string past_key(const Plan& plan, const PreparedRun& prepared, int month) {
  std::string key =
      fmt::format("{} {} {} {}", month, prepared.run.seed, prepared.verbs(plan),
                  to_json(plan.settings(prepared.run).effective_before(month, kTrainingStages)));
  for (const Recorder& recorder : prepared.recorders) key += recorder.key(0) + recorder.key(month);
  return key;
}

}  // namespace

void find_shared_pasts(const Plan& plan, std::vector<PreparedRun>& runs) {
  if (!plan.scenario.common().own_outputs.empty()) return;  // their state is not stored
  std::set<int> turns;
  for (const Variant& variant : plan.scenario.variants)
    turns.merge(variant.settings.turning_months());
  std::map<std::vector<std::size_t>, PreparedRun*> first_seeds;
  std::map<std::string, PreparedRun*> firsts;
  for (PreparedRun& prepared : runs) {
    const Settings& settings = plan.settings(prepared.run);
    if (prepared.speech == nullptr) continue;
    const PreparedRun* twin =
        first_seeds.try_emplace(prepared.run.variants, &prepared).first->second;
    if (twin != &prepared && !settings.uses_seed()) {
      prepared.past = {twin, Past::kWhole};
      continue;
    }
    PreparedRun* lender = nullptr;
    for (const int turn : settings.learner.is_batch() ? std::set<int>() : turns) {
      const int month = turn - turn % settings.checkpoint_every;
      if (month <= prepared.first_month()) continue;
      PreparedRun* const first =
          firsts.try_emplace(past_key(plan, prepared, month), &prepared).first->second;
      if (first == &prepared ||
          first->speech->main.transcripts != prepared.speech->main.transcripts)
        continue;
      prepared.past = {lender = first, month};
    }
    if (lender != nullptr) lender->lent.insert(prepared.past.month);
  }
}

Start take_over_past(const Plan& plan, const PreparedRun& prepared, const Playlist& playlist,
                     const std::filesystem::path& folder) {
  const RunFiles lender(folder, plan, prepared.past.run->run);
  const RunFiles own(folder, plan, prepared.run);
  std::vector<std::int32_t> months = read_summary(lender.summary()).months;
  const bool is_whole = prepared.past.month == Past::kWhole;
  const int from = is_whole ? months.back() : prepared.past.month;
  const std::filesystem::path start = is_whole ? lender.snapshot(from) : lender.resume_point(from);
  if (!std::filesystem::exists(start) || (!is_whole && !playlist.has_speech_from(from))) return {};
  std::erase_if(months, [&](int month) { return month >= from; });
  for (const int month : months) {
    for (const Recorder& recorder : prepared.recorders) {
      const std::string key = recorder.key(month);
      copy_whole_file(lender.record(month, key), own.record(month, key));
    }
    if (!plan.keeps_all_snapshots()) continue;
    Snapshot snapshot = read_snapshot(lender.snapshot(month));
    snapshot.seed = prepared.run.seed;
    snapshot.settings = to_json(plan.settings(prepared.run).values());
    write_snapshot(own.snapshot(month), snapshot);
  }
  log::debug(fmt::format("run {} goes on from month {} of run {}", prepared.run.number, from,
                         prepared.past.run->run.number));
  Start taken{read_snapshot(start)};
  taken.expected = taken.snapshot.heard;
  return taken;
}

}  // namespace lexigrow
