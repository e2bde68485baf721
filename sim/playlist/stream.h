#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "replay/joins.h"
#include "replay/speech_stream.h"
#include "sim/playlist/feed.h"
#include "sim/scenario/settings.h"

namespace lexigrow {

/// Standard input, with its joins.
class Stream {
 public:
  /// With `reads_ahead`, a thread reads one batch while the one before is heard.
  Stream(const Settings& settings, Lexicon& lexicon, bool reads_ahead)
      : rows(settings.corpus, settings.selection, lexicon), reads_ahead_(reads_ahead) {}

  /// Can be called once. A month's first utterance is heard without waiting for more, so that the
  /// checkpoint before it appears, and all that comes before a bad line is heard before the error.
  void play(const Listener& listener);

  SpeechStream rows;
  std::optional<Joiner> joiner;

 private:
  struct Batch {
    std::vector<Transcript> episodes;
    bool goes_on = false;  // its first episode began in the batch before
    bool is_last = false;
    std::exception_ptr failure;  // that ended it
  };

  Batch read(bool is_first);

  bool reads_ahead_;
};

}  // namespace lexigrow
