#include "replay/plain_text.h"

#include <unicode/brkiter.h>

#include "replay/running_text.h"

namespace lexigrow {

Contribution read_plain_text(LineReader lines, const SourceName& name, const ReadOptions& options,
                             Lexicon& lexicon) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> sentences(
      icu::BreakIterator::createSentenceInstance(icu::Locale::getRoot(), status));
  if (U_FAILURE(status) != 0) throw std::runtime_error(u_errorName(status));
  Transcript transcript{{0, "", std::string(kUnknownChild), name.path}};
  const TokenId role = lexicon.intern("Narrator");
  const std::string language = options.default_language();
  while (const auto line = lines.next()) {
    const auto text = icu::UnicodeString::fromUTF8(*line);
    sentences->setText(text);
    for (int start = sentences->first(), end = 0;
         (end = sentences->next()) != icu::BreakIterator::DONE; start = end) {
      std::string sentence;
      text.tempSubStringBetween(start, end).toUTF8String(sentence);
      for (const std::string& item : split_at_spaces(replace_all(sentence, "--", " "))) {
        for (const std::string& word : plain_words(item))
          transcript.tokens.push_back(lexicon.intern(normalise(word, language)));
      }
      transcript.end_turn(role);
    }
  }
  transcript.coverage.spoken = transcript.tokens.size();
  return {{std::move(transcript)}};
}

}  // namespace lexigrow
