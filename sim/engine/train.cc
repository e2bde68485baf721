#include "sim/engine/train.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <mutex>
#include <numeric>
#include <optional>

#include "base/log.h"
#include "base/stopwatch.h"
#include "sim/engine/shared_past.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;

/// A run that keeps only its last snapshot can lose this much work to an interruption.
constexpr std::chrono::seconds kResumeInterval{5};

class Trainer {
 public:
  Trainer(const Workplace& place, const PreparedRun& prepared, Pool& pool)
      : place_(place),
        prepared_(prepared),
        settings_(place.plan.settings(prepared.run)),
        keeps_all_(place.plan.keeps_all_snapshots()),
        lexicon_(place.lexicon),
        files_(place.folder, place.plan, prepared.run),
        pool_(pool),
        checkpoints_(pool) {}

  Seconds run(bool has_past, const std::function<void(std::uint64_t, int)>& progress) {
    files_.create();
    auto [start, playlist, add_earlier] = prepared_.resume ? prepared_.resume() : Beginning();
    if (!playlist && prepared_.speech != nullptr)
      playlist = make_playlist(*prepared_.speech, settings_, *prepared_.norms, prepared_.run.seed,
                               lexicon_);
    if (has_past && playlist)
      start = take_over_past(place_.plan, prepared_, *playlist, place_.folder);
    expected_ = start.expected;
    const auto checkpoint = [this](Snapshot snapshot, bool is_last) {
      submit(std::move(snapshot), is_last);
    };
    Simulation simulation(settings_, prepared_.run.seed, *prepared_.norms, lexicon_,
                          std::move(start), {checkpoint, progress});
    if (!playlist) {
      simulation.run([this](const Listener& listener) { stream(listener); });
    } else {
      simulation.run(std::bind_front(&Playlist::play, &*playlist));
      summary_.offered = playlist->offered();
      std::set<std::string> childes;
      for (const Transcript* transcript : prepared_.speech->main.transcripts) {
        count_selected(transcript->session, transcript->turns.size());
        if (transcript->clues.is_in_childes()) childes.insert(transcript->session.corpus);
      }
      summary_.childes.assign(childes.begin(), childes.end());
      summary_.excluded = prepared_.speech->main.excluded;
      const auto& more = prepared_.speech->added.excluded;
      summary_.excluded.insert(summary_.excluded.end(), more.begin(), more.end());
    }
    checkpoints_.wait();
    const std::set<std::string> names = lexicon_.names();
    summary_.names.assign(names.begin(), names.end());
    add_earlier(summary_);
    finish(simulation);
    return seconds_;
  }

 private:
  void count_selected(const Session& session, std::size_t utterances) {
    const auto month = static_cast<std::size_t>(session.age);
    if (month >= summary_.selected.size()) summary_.selected.resize(month + 1);
    summary_.selected[month] += utterances;
  }

  void stream(const Listener& listener) {
    prepared_.stream->play([&](const Utterance& utterance) {
      count_selected(utterance.session, 1);
      listener(utterance);
    });
    if (const std::string doubt = prepared_.stream->rows.doubt_about_child(); !doubt.empty())
      log::warn(doubt);
    summary_.excluded = prepared_.stream->rows.excluded();
    for (const Exclusion& entry : summary_.excluded) {
      log::warn(fmt::format("{} utterances are left out: {}", entry.utterances, entry.reason));
    }
  }

  void submit(Snapshot snapshot, bool is_last) {
    if (is_last) summary_.months = checkpoint_months(snapshot.heard, settings_);
    const WordTallies& heard = snapshot.learner.vocabulary;
    log::debug(fmt::format("run {} has reached month {}: {} tokens, {} words admitted",
                           prepared_.run.number, snapshot.learner.month, heard.tokens,
                           heard.admitted.size()));
    const bool keep = keeps_all_ || is_last;
    const bool resumable = (!keep && Clock::now() - last_resumable_ > kResumeInterval) ||
                           (!is_last && prepared_.lent.contains(snapshot.learner.month));
    if (resumable) last_resumable_ = Clock::now();
    auto task = [this, keep, resumable,
                 held = std::make_shared<Snapshot>(std::move(snapshot))](Pool& pool) {
      Seconds spent;
      store(*held, keep, resumable, spent, pool);
      const std::lock_guard lock(mutex_);
      add_seconds(seconds_, spent);
    };
    // No later checkpoint will keep the other threads busy, so they share this one.
    if (is_last) return task(pool_);
    checkpoints_.submit([task = std::move(task)] { task(Pool::serial()); });
  }

  /// Runs beside the learner, and beside other checkpoints.
  void store(Snapshot& snapshot, bool keep, bool resumable, Seconds& spent, Pool& pool) const {
    const int month = snapshot.learner.month;
    if (month == std::ssize(expected_.digests) && snapshot.heard.digests != expected_.digests) {
      files_.remove_records(month);
    }
    place_.store.store(prepared_, files_, snapshot, keep, spent, pool);
    if (!resumable) return;
    const Stopwatch watch(spent["write"]);
    snapshot.measurement = {};
    write_snapshot(files_.resume_point(month), snapshot);
    // The one before stays too: this one is no use until the records before it are written.
    remove_resume_points(2);
  }

  /// All but the latest `spared`, and those from which other runs will go on.
  void remove_resume_points(std::size_t spared) const {
    auto points = files_.resume_points();
    for (const int month : prepared_.lent) points.erase(month);
    for (; points.size() > spared; points.erase(points.begin())) fs::remove(points.begin()->second);
  }

  void finish(const Simulation& simulation) {
    const Learner& learner = simulation.learner();
    for (const WordId word : learner.tallies().admitted) {
      summary_.admitted.push_back(learner.tallies().words[word]);
    }
    tidy_exclusions(summary_.excluded);
    write_summary(files_.summary(), summary_);

    // A run that has taken later speech no longer needs the snapshot at which it first ended.
    const std::vector<std::int32_t>& months = summary_.months;
    for (const int ending : simulation.input().heard(0).endings) {
      const bool is_checkpoint = std::binary_search(months.begin(), months.end(), ending);
      if (ending < months.back() && !(keeps_all_ && is_checkpoint))
        fs::remove(files_.snapshot(ending));
    }
    remove_resume_points(0);
    add_seconds(seconds_, learner.seconds());
  }

  const Workplace& place_;
  const PreparedRun& prepared_;
  const Settings& settings_;
  bool keeps_all_;
  Lexicon& lexicon_;
  RunFiles files_;
  InputHistory expected_;
  RunSummary summary_;
  Clock::time_point last_resumable_ = Clock::now();
  std::mutex mutex_;
  Seconds seconds_;
  Pool& pool_;
  Pool::Group checkpoints_;  // last, so that its tasks end before the rest is destroyed
};

}  // namespace

Seconds train(const Workplace& place, const PreparedRun& prepared, bool has_past, Pool& pool,
              const std::function<void(std::uint64_t tokens, int month)>& progress) {
  return Trainer(place, prepared, pool).run(has_past, progress);
}

}  // namespace lexigrow
