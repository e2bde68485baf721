#pragma once

#include <string>

#include "replay/chat_words.h"
#include "replay/contribution.h"
#include "replay/read_options.h"
#include "replay/utterance_builder.h"

namespace lexigrow {

/// Reads CHAT transcripts. Keep one per thread: it caches the items that it has analysed.
class ChatReader {
 public:
  ChatReader(const ReadOptions& options, Lexicon& lexicon)
      : options_(options), lexicon_(lexicon), utterance_(lexicon) {}

  /// A transcript that is broken or cannot be dated comes back as an exclusion.
  Contribution read(std::string bytes, const SourceName& name);

 private:
  class Pass;

  const ReadOptions& options_;
  Lexicon& lexicon_;
  UtteranceBuilder utterance_;
  MainTier main_tier_;
};

}  // namespace lexigrow
