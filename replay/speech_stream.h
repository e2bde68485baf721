#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "replay/selection.h"
#include "replay/speech_rows.h"

namespace lexigrow {

/// A table of speech on standard input. Each utterance is passed on as soon as its line arrives,
/// and none is kept.
/// Everything throws DataError, with the line: at a step back in age, or if the stream is cut off.
class SpeechStream {
 public:
  /// `is_new` says that the session differs from the last utterance's.
  using Listener = std::function<void(const Session&, bool is_new, std::span<const TokenId>)>;

  /// Waits for the first utterance.
  SpeechStream(ReadOptions options, Selection selection, Lexicon& lexicon);
  SpeechStream(const SpeechStream&) = delete;
  SpeechStream& operator=(const SpeechStream&) = delete;

  [[nodiscard]] int first_month() const { return first_month_; }
  [[nodiscard]] bool gives_lemmas() const { return rows_.gives_lemmas(); }
  /// Can be called once.
  void play(const Listener& hear);
  /// Of the bytes so far, as in Corpus::listings.
  [[nodiscard]] std::string listing() const { return std::to_string(digester_.digest()) + " \n"; }
  /// What has been left out so far, counted by reason.
  [[nodiscard]] std::vector<Exclusion> excluded() const;

 private:
  bool next();
  /// Takes the row's session, and whether that is wanted. False if it has no age.
  bool judge();

  ReadOptions options_;
  Selection selection_;
  Digester digester_;
  SpeechRows rows_;
  int first_month_ = 0;
  Session session_;
  std::optional<Session> judged_;
  std::optional<Exclusion> rejection_;
  bool is_judged_ = false;  // the present row has that session
  bool is_new_ = true;
  std::vector<TokenId> tokens_;
  LeftOut left_out_;
};

}  // namespace lexigrow
