#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/corpus.h"
#include "replay/read_options.h"
#include "replay/table_reader.h"
#include "replay/token_cache.h"

namespace lexigrow {

/// Interprets the rows of a table of speech: a childes-db export of utterances or tokens, or any
/// table with `age_months` and `utterance`.
class SpeechRows {
 public:
  SpeechRows(TableReader table, const ReadOptions& options, Lexicon& lexicon);

  /// False if the table has no header for speech; nothing but refuse() may then be called.
  [[nodiscard]] bool is_speech() const { return is_speech_; }
  [[noreturn]] void refuse() const;

  /// Whether the age is `target_child_age`, whose unit differs between exports.
  [[nodiscard]] bool age_unit_varies() const { return !table_.column({"age_months"}); }
  /// Whether it has all the columns of `lexigrow replay`, whose tokens are final.
  [[nodiscard]] bool is_tokenised() const { return is_tokenised_; }
  [[nodiscard]] bool has_row_per_token() const { return token_order_.has_value(); }
  [[nodiscard]] bool has_positions() const { return utterance_order_.has_value(); }
  [[nodiscard]] const TableReader& table() const { return table_; }

  bool next() { return table_.next(); }

  // The rest describe the current row.

  /// As written, in the table's unit.
  [[nodiscard]] std::optional<double> age() const;
  /// Sets every field but the age. Reusing one session spares an allocation per row.
  void label(Session& session) const;
  /// The speaker's role, unless the speaker is the target child or excluded.
  std::optional<TokenId> heard_role();
  [[nodiscard]] double utterance_position() const { return position(utterance_order_); }
  [[nodiscard]] double token_position() const { return position(token_order_); }
  void append_tokens(std::vector<TokenId>& tokens);

  /// Of all speakers so far.
  [[nodiscard]] const std::set<std::string>& roles() const { return roles_; }

 private:
  void choose_text();
  [[nodiscard]] double position(Column column) const;

  TableReader table_;
  const ReadOptions& options_;
  Lexicon& lexicon_;
  TokenCache cache_;
  bool is_speech_ = false;
  bool is_tokenised_ = false;
  Column age_, text_, prefix_, clitic_, corpus_, child_, transcript_, role_, code_, speaker_id_,
      child_id_, utterance_order_, token_order_;
  absl::flat_hash_map<std::string, std::optional<TokenId>> speakers_;
  std::set<std::string> roles_;
  std::string scratch_;
};

/// An age written in `unit`, which is not kAuto, as months of 30.4375 days.
double age_in_months(double age, ReadOptions::AgeUnit unit);

/// Whether a role or code in a table marks the listener's own speech.
bool names_target_child(std::string_view speaker);

}  // namespace lexigrow
