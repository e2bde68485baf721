#include <cstdint>

#include "base/error.h"
#include "replay/speech_table.h"
#include "sim/norms/matching.h"
#include "tests/fuzz/temporary_file.h"

/// Any bytes are read as speech or as norms, or are refused with a DataError.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lexigrow;
  const std::string bytes(data, data + size);
  try {
    const ReadOptions options;
    Lexicon lexicon;
    SpeechRows rows(TableReader(LineReader(open_text(bytes), "a.csv", {})), options, lexicon);
    if (rows.is_speech()) read_speech_table(rows, {"a.csv", "a.csv"}, options);
  } catch (const DataError&) {
  }
  try {
    NormsOptions options;
    options.paths = {temporary_file(bytes)};
    scored_words(match_items(read_norms(options), {}, {{"dog", 1}}));
  } catch (const DataError&) {
  }
  return 0;
}
