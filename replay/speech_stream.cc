#include "replay/speech_stream.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "replay/error.h"
#include "replay/speech_rows.h"

namespace lexigrow {
namespace {

constexpr const char* kName = "standard input";

void require_streamable(const SpeechRows& rows, const ReadOptions& options) {
  if (!rows.is_speech()) rows.refuse();
  if (rows.has_row_per_token()) {
    rows.table().fail("a stream needs a row per utterance; give a table of tokens as a file");
  }
  if (rows.age_unit_varies() && options.age_unit == ReadOptions::AgeUnit::kAuto) {
    rows.table().fail(
        "a stream cannot be searched for the unit of target_child_age; set corpus.age_unit to days "
        "or months");
  }
}

}  // namespace

std::vector<Exclusion> stream_speech(ByteSource source, const ReadOptions& options,
                                     const Selection& selection, Lexicon& lexicon,
                                     const StreamListener& hear) {
  SpeechRows rows(TableReader(LineReader(std::move(source), kName, options.encoding)), options,
                  lexicon);
  require_streamable(rows, options);

  std::map<std::string, std::uint64_t> left_out;
  Session session;
  std::optional<Session> judged;
  std::optional<Exclusion> rejection;
  bool is_new = true;
  std::vector<TokenId> tokens;
  while (rows.next()) {
    if (!rows.heard_role()) continue;
    const auto written = rows.age();
    if (!written) {
      ++left_out[reason::kNoAge];
      continue;
    }
    const double age =
        rows.age_unit_varies() ? age_in_months(*written, options.age_unit) : *written;
    if (age < session.age) {
      rows.table().fail(
          fmt::format("the age steps back from {:.6g} to {:.6g} months; sort the stream by age, or "
                      "give it as a "
                      "file",
                      session.age, age));
    }
    session.age = age;
    rows.label(session);
    if (judged != session) {
      rejection = selection.rejects(judged.emplace(session));
      is_new = true;
    }
    tokens.clear();
    if (!rejection) rows.append_tokens(tokens);
    if (tokens.empty()) {
      ++left_out[rejection ? rejection->reason : reason::kNoTokens];
    } else {
      hear(session, std::exchange(is_new, false), tokens);
    }
  }
  std::vector<Exclusion> excluded;
  excluded.reserve(left_out.size());
  for (const auto& [cause, utterances] : left_out)
    excluded.push_back({kName, cause, "", utterances});
  return excluded;
}

}  // namespace lexigrow
