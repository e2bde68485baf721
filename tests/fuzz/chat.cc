#include <cstdint>
#include <cstdlib>

#include "replay/chat_reader.h"

/// Any bytes give a transcript or an exclusion, and every token is a word that can be written out.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lexigrow;
  for (const auto tokens : {ReadOptions::Tokens::kLemmas, ReadOptions::Tokens::kWords}) {
    ReadOptions options;
    options.tokens = tokens;
    options.clitics = size % 2 == 0 ? ReadOptions::Clitics::kHost : ReadOptions::Clitics::kSplit;
    options.keep_retraced = size % 2 == 0;
    Lexicon lexicon;
    const Contribution read =
        ChatReader(options, lexicon).read({data, data + size}, {"a.cha", "a.cha"});
    if (read.transcripts.empty() && read.excluded.empty()) std::abort();
    for (const Transcript& transcript : read.transcripts) {
      for (const TokenId token : transcript.tokens) {
        const std::string& word = lexicon.text(token);
        options.encoding.require_utf8(word, "token", 1);
        if (word.empty() || word.find_first_of(" \t\r\n") != std::string::npos) std::abort();
      }
    }
  }
  return 0;
}
