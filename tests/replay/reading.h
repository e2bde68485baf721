#pragma once

#include "replay/chat_header.h"
#include "replay/read_corpus.h"
#include "tests/support.h"

namespace lexigrow {

inline Texts utterances(const Corpus& corpus) {
  Texts lines;
  for (const Transcript& one : corpus.transcripts) {
    for (std::size_t turn = 0; turn < one.turns.size(); ++turn) {
      std::string& line = lines.emplace_back();
      for (const TokenId token : one.utterance(turn))
        line.append(line.empty() ? "" : " ").append(corpus.lexicon->text(token));
    }
  }
  return lines;
}

inline Corpus read_one(const std::string& bytes, ReadOptions options = {},
                       const std::string& name = "a.cha") {
  Scratch scratch;
  options.paths = {scratch.write(name, bytes)};
  return read_corpus(options, 1);
}

inline ReadOptions as_words() {
  ReadOptions options;
  options.tokens = ReadOptions::Tokens::kWords;
  return options;
}

inline double months(const std::string& written) {
  return parse_chat_age(written).value().value(true);
}

}  // namespace lexigrow
