#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "replay/corpus.h"
#include "replay/read_options.h"
#include "replay/token_cache.h"

namespace lexigrow {

/// A file's two names.
struct SourceName {
  std::string path;                ///< below the folder or archive given: labels and orders it
  std::filesystem::path location;  ///< in full: gives its folder, and lets a user find it
};

/// What one file adds to a corpus.
struct Contribution {
  std::vector<Transcript> transcripts;
  std::vector<Exclusion> excluded;
  std::set<std::string> roles;
  std::vector<std::string> notes;
  bool lacks_lemmas = false;  ///< it has speech, and no `%mor` tier or `stem` for any of it
};

/// Reads CHAT transcripts. Keep one per thread: it caches the items that it has analysed.
class ChatReader {
 public:
  ChatReader(const ReadOptions& options, Lexicon& lexicon)
      : options_(options), lexicon_(lexicon), cache_(lexicon) {}

  /// A transcript that is broken or cannot be dated comes back as an exclusion.
  Contribution read(std::string bytes, const SourceName& name);

 private:
  class Pass;

  const ReadOptions& options_;
  Lexicon& lexicon_;
  TokenCache cache_;
  std::vector<std::string_view> items_;
};

}  // namespace lexigrow
