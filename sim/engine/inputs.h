#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "replay/byte_source.h"
#include "replay/selection.h"
#include "sim/engine/playlist.h"
#include "sim/measure/yardstick.h"
#include "sim/scenario/scenario.h"

namespace lexigrow {

/// The speech that a variant draws on.
struct Speech {
  Selected own;
  Selected added;  ///< by an intervention
};

/// Reads each corpus once, however many variants use it. Not for sharing between threads.
class Inputs {
 public:
  /// If it `may_reread`, what pipes give is kept, since variants may read it in different ways.
  explicit Inputs(int threads, bool may_reread = false)
      : threads_(threads), may_reread_(may_reread) {}

  /// Logs what was left out. Throws DataError. The reference stays valid.
  const Speech& speech(const Settings& settings);

  /// Replaces each variant that has `replay.per_child` with itself and one for each child.
  void expand_children(Scenario& scenario);

  [[nodiscard]] Lexicon& lexicon() const { return *lexicon_; }
  /// For the manifest: each corpus's digest by its paths.
  [[nodiscard]] const std::map<std::string, std::string>& digests() const { return digests_; }
  [[nodiscard]] double seconds() const { return seconds_; }

 private:
  const Corpus& corpus(const Settings& settings);

  int threads_;
  bool may_reread_;
  PipeMemory pipes_;
  std::shared_ptr<Lexicon> lexicon_ = std::make_shared<Lexicon>();
  std::map<Values, Corpus> corpora_;
  std::map<std::string, Speech> speeches_;
  std::map<std::string, std::string> digests_;
  double seconds_ = 0;
};

Playlist make_playlist(const Speech& speech, const Settings& settings, const Norms& norms, int seed,
                       Lexicon& lexicon, Continuation continuation = {});

}  // namespace lexigrow
