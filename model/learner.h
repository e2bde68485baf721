#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "model/cooccurrence.h"
#include "model/learner_config.h"
#include "model/transcript_counts.h"
#include "model/word_model.h"

namespace lexigrow {

/// Everything a learner knows: one built from it goes on exactly as the original would.
struct LearnerState {
  std::int32_t month = 0;  ///< age, in whole months
  WordTallies vocabulary;
  std::shared_ptr<const Counts> counts = std::make_shared<Counts>();
  std::map<std::string, NamedArrays> models;  ///< by name
  PackedTranscripts transcripts;              ///< lacks what was heard before release 0.3.0

  /// Empty if it has none of that name.
  [[nodiscard]] const NamedArrays& model(const std::string& name) const;
};

/// A listener who keeps a vocabulary and co-occurrence counts, and passes what is heard to models.
class Learner {
 public:
  explicit Learner(LearnerConfig config, LearnerState state = {});
  Learner(const Learner&) = delete;
  Learner& operator=(const Learner&) = delete;

  /// It must have heard what the learner has.
  void add_model(const std::string& name, std::unique_ptr<WordModel> model);

  /// The id of a word that is about to be heard.
  WordId intern(std::string_view word);

  /// Sets the age in whole months, which schedules follow. Counts decay when it passes its
  /// highest value so far.
  void set_month(int month);
  /// Marks the start of another transcript.
  void begin_episode() {
    vocabulary_.begin_episode();
    transcripts_.end_transcript();
  }

  /// Online learning. Throws what a model throws.
  void hear(std::span<const WordId> utterance);

  /// Batch learning is the two halves of hear() apart: count() all the speech, then train() on it
  /// in each of passes(), from 0.
  void count(std::span<const WordId> utterance);
  void train(std::span<const WordId> utterance, int pass);
  [[nodiscard]] int passes() const;

  [[nodiscard]] const WordTallies& tallies() const { return vocabulary_.tallies(); }
  /// A copy that later learning leaves alone.
  LearnerState state();

  /// By model, and for "counts".
  [[nodiscard]] std::map<std::string, double> seconds() const;

 private:
  LearnerConfig config_;
  Vocabulary vocabulary_;
  Cooccurrence cooccurrence_;
  TranscriptCounter transcripts_;
  Windows windows_{config_};
  std::map<std::string, std::unique_ptr<WordModel>> models_;
  int month_;
  int decayed_until_;
  std::uint64_t trained_tokens_;
};

}  // namespace lexigrow
