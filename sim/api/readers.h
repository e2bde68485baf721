#pragma once

#include "sim/api/lexigrow.h"
#include "sim/playlist/inputs.h"
#include "sim/playlist/playlist.h"
#include "sim/query/stored_run.h"
#include "sim/query/typed_words.h"

/// Further entry points for the commands and for Python. They hand out lexigrow's inner types, so
/// this header is not installed.
namespace lexigrow {

/// Opens a run's folder or a snapshot for reading. `overrides` may not need retraining.
std::unique_ptr<StoredRun> open(const std::filesystem::path& path, const RunChoice& choice = {},
                                const std::vector<Assignment>& overrides = {});

/// Items with their ages and, if the settings name a corpus, their words.
struct NormsTable {
  static inline const std::vector<std::string> kColumns = {
      "item", "word", "lexical_class", "aoa", "status", "category", "decision"};

  std::vector<Match> rows;
  bool synthetic = false;
};

NormsTable norms(const std::vector<Assignment>& overrides, int threads, Observer& observer);

/// Predicted ages, with a row for each word that was asked about. A number that would mislead is
/// NaN.
struct PredictedAges {
  static inline const std::vector<std::string> kColumns = {"word", "word_class", "predicted_aoa",
                                                           "low",  "high",       "note"};

  std::vector<std::tuple<std::string, std::string, double, double, double, std::string>> rows;
  bool synthetic = false;
};

/// From the checkpoint at `month`, or else the last.
PredictedAges predict(StoredRun& run, const std::vector<TypedWord>& words, std::optional<int> month,
                      Observer& observer);

/// The speech that a learner would hear under some settings.
class Replay {
 public:
  Replay(const std::vector<Assignment>& overrides, int threads, Observer& observer);

  void play(const Listener& listener) const { playlist_->play(listener); }
  [[nodiscard]] const Lexicon& lexicon() const { return inputs_.lexicon(); }
  [[nodiscard]] const Speech& speech() const { return *speech_; }
  /// In months, as it is heard, which under `replay.order` is not when it was spoken.
  [[nodiscard]] double age_of(const Utterance& utterance) const {
    return playlist_->keeps_ages() ? utterance.session.age : utterance.month;
  }

 private:
  Scenario scenario_;
  MaterialsCache cache_;
  Inputs inputs_;
  const Speech* speech_;
  std::optional<Playlist> playlist_;
};

}  // namespace lexigrow
