
#include "sim/resume/resumption.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "base/error.h"
#include "base/log.h"
#include "sim/store/array_file.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

/// Adds what the summary of the earlier speech says to that of the speech which is now given.
void add_earlier(const RunSummary& earlier, const PreparedRun& prepared, RunSummary& summary) {
  for (const auto texts : {&RunSummary::childes, &RunSummary::names}) {
    std::set<std::string> both((summary.*texts).begin(), (summary.*texts).end());
    both.insert((earlier.*texts).begin(), (earlier.*texts).end());
    (summary.*texts).assign(both.begin(), both.end());
  }
  std::vector<Exclusion>& excluded = summary.excluded;
  const std::set<Exclusion> listed(excluded.begin(), excluded.end());
  std::set<std::string> given;
  for (const Exclusion& entry : excluded) given.insert(entry.transcript);
  for (std::size_t i = 0;
       prepared.speech != nullptr && i < prepared.speech->main.transcripts.size(); ++i)
    given.insert(prepared.speech->main.transcripts[i]->session.transcript);
  std::copy_if(earlier.excluded.begin(), earlier.excluded.end(), std::back_inserter(excluded),
               [&](const Exclusion& entry) {
                 return !listed.contains(entry) && !(entry.reason == reason::kAgeOutOfRange &&
                                                     given.contains(entry.transcript));
               });
  for (const auto counts : {&RunSummary::offered, &RunSummary::selected}) {
    const std::size_t months =
        std::min<std::size_t>({(earlier.*counts).size(), (summary.*counts).size(),
                               static_cast<std::size_t>(prepared.first_month())});
    std::copy_n((earlier.*counts).begin(), months, (summary.*counts).begin());
  }
}

}  // namespace

Resumption::Resumption(const Plan& plan, const PreparedRun& prepared, Lexicon& lexicon,
                       const fs::path& folder)
    : prepared_(prepared),
      settings_(plan.settings(prepared.run)),
      keeps_all_snapshots_(plan.keeps_all_snapshots()),
      lexicon_(lexicon),
      files_(folder, plan, prepared.run),
      candidates_(files_.snapshots()) {
  candidates_.merge(files_.resume_points());
  take_latest(INT32_MAX, Detail::kWords);
  const InputHistory& heard = start_.expected = start_.snapshot.heard;
  const int last = start_.snapshot.learner.month;
  for (const int ending : heard.endings) {
    if (ending <= prepared.first_month() && ending <= last)
      start_.input_from = std::max(start_.input_from, ending);
  }
  if (input_from() > 0 && fs::exists(files_.summary())) earlier_ = read_summary(files_.summary());
  if (prepared.speech != nullptr)
    playlist_.emplace(make_playlist(*prepared.speech, settings_, *prepared.norms, prepared.run.seed,
                                    lexicon, continuation()));
  // A finished run goes back before its last month if there is more speech in that month. A stream
  // cannot be searched for such speech beforehand.
  if (!heard.tokens.empty() && has_ended(heard) &&
      (!playlist_ || playlist_->tokens_in(heard.tokens.size() - 1) > heard.tokens.back()) &&
      (input_from() == 0 || candidates_.lower_bound(input_from())->first < last))
    take_latest(last - 1, Detail::kWords);
}

bool Resumption::is_sound(const fs::path& path, const std::function<void()>& read) {
  if (!fs::exists(path)) return false;
  try {
    read();
    return true;
  } catch (const NewerFormat&) {
    throw;  // it may be sound, so it must not be written over
  } catch (const DataError& error) {
    damage_.emplace_back(error.what());
    return false;
  }
}

void Resumption::take_latest(int until, Detail detail) {
  const std::vector<std::uint64_t>& expected = start_.expected.digests;
  const std::vector<std::uint64_t>& found = start_.snapshot.heard.digests;
  for (; !candidates_.empty(); candidates_.erase(std::prev(candidates_.end()))) {
    const fs::path& path = candidates_.rbegin()->second;
    if (candidates_.rbegin()->first > until) continue;
    if (!is_sound(path, [&] { start_.snapshot = read_snapshot(path, detail); })) continue;
    // One at which the run ended is out of date if its last month has since gone on.
    const auto differing =
        std::mismatch(found.begin(), found.end(), expected.begin(), expected.end());
    if (expected.empty() || differing.first == found.end()) return;
  }
  start_.snapshot = {};
}

Continuation Resumption::continuation() const {
  if (input_from() == 0) return {};
  const Settings::Replay& replay = settings_.replay;
  if (!replay.keeps_ages() || (replay.share < 1 && earlier_.offered.empty())) {
    throw DataError(
        "under these replay.* settings what is heard later depends on the earlier speech; to "
        "resume, give all the speech");
  }
  const auto end = earlier_.offered.begin() +
                   std::min<std::size_t>(earlier_.offered.size(), prepared_.first_month());
  return {input_from(), std::accumulate(earlier_.offered.begin(), end, std::uint64_t{0})};
}

void Resumption::check_speech(int began_at) const {
  const int months = static_cast<int>(start_.expected.tokens.size());
  if (months == 0 && began_at >= 0 && began_at != prepared_.first_month()) {
    throw DataError(fmt::format(
        "cannot resume, because the input has changed: it starts at {} months, and started at {}",
        prepared_.first_month(), began_at));
  }
  if (months == 0) return;
  InputLog log(lexicon_, start_.snapshot.learner.month, start_.snapshot.heard, start_.expected,
               input_from());
  if (!playlist_) return log.advance(prepared_.first_month());
  playlist_->play([&](const Utterance& utterance) {
    if (utterance.month > months) return;
    log.advance(utterance.month);
    log.note(utterance);
  });
  log.advance(months);
}

Beginning Resumption::begin() && {
  const std::vector<Recorder>& recorders = prepared_.recorders;
  take_latest(start_.snapshot.learner.month, Detail::kAll);
  const int latest = start_.snapshot.learner.month;
  for (const int month : checkpoint_months(start_.expected, settings_)) {
    if (month >= latest) break;
    const auto is_recorded = [&](const Recorder& recorder) {
      const fs::path record = files_.record(month, recorder.key(month));
      bool is_whole = false;  // another run may have been stopped while it made the shared part
      const auto read = [&] {
        is_whole = has_record(record);
        if (is_whole) read_record(record);
      };
      return is_sound(record, read) && is_whole;
    };
    const bool kept =
        keeps_all_snapshots_
            ? is_sound(files_.snapshot(month), [&] { verify_snapshot(files_.snapshot(month)); })
            : std::all_of(recorders.begin(), recorders.end(), is_recorded);
    if (kept) continue;
    take_latest(month - 1, Detail::kAll);
    break;
  }
  for (const std::string& fault : damage_)
    log::warn(fault + "; falling back to the checkpoint before it");
  if (start_.snapshot.learner.month < input_from()) {
    throw DataError(
        fmt::format("cannot go on from month {} with only the later speech, because earlier "
                    "checkpoints must be made again; give all the speech",
                    input_from()));
  }
  if (const int month = start_.snapshot.learner.month; month > 0)
    log::info(fmt::format("run {} goes on from month {}", prepared_.run.number, month));
  return {std::move(start_), std::move(playlist_),
          [earlier = std::move(earlier_), &prepared = prepared_](RunSummary& summary) {
            add_earlier(earlier, prepared, summary);
          }};
}

}  // namespace lexigrow
