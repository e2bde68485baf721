#include "replay/speech_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "replay/chat_words.h"
#include "replay/error.h"
#include "replay/input_limits.h"

namespace lexigrow {
namespace {

std::vector<std::string> verbatim(std::string_view token) { return {std::string(token)}; }

/// A word of running text, spelled as the CHAT reader would give it.
std::vector<std::string> plain_words(std::string_view item) {
  static constexpr std::array<std::string_view, 20> kPunctuation = {
      ".", ",", ";", ":", "!", "?", "…",  "“",  "”",  "„",
      "«", "»", "¿", "¡", "(", ")", "。", "，", "？", "！"};
  for (std::size_t before = 0; before != item.size();) {
    before = item.size();
    item = trim(item);
    for (const std::string_view mark : kPunctuation) {
      if (item.starts_with(mark)) item.remove_prefix(mark.size());
      if (item.ends_with(mark)) item.remove_suffix(mark.size());
    }
  }
  std::string word;
  for (std::size_t at = 0; at < item.size(); ++at) {
    const bool joins_compound =
        (item[at] == '+' || item[at] == '_') && at > 0 && !is_digit(item[at - 1]);
    if (item.substr(at).starts_with("’")) {
      word += '\'';
      at += 2;
    } else if (!joins_compound) {
      word += item[at];
    }
  }
  if (is_unintelligible(word) || word == "-" || word == "–" || word == "—") return {};
  return {word};
}

}  // namespace

bool names_target_child(std::string_view speaker) {
  return is_listed({"target_child", "chi"}, column_name(speaker));
}

SpeechRows::SpeechRows(TableReader table, const ReadOptions& options, Lexicon& lexicon)
    : table_(std::move(table)), options_(options), lexicon_(lexicon), cache_(lexicon) {
  is_speech_ = table_.find_header([&] {
    age_ = table_.column({"age_months", "target_child_age"});
    return age_ && table_.column({"utterance", "gloss", "stem"});
  });
  if (!is_speech_) return;
  corpus_ = table_.column({"corpus", "corpus_name", "corpus_id"});
  child_ = table_.column({"child", "target_child_name", "target_child_id"});
  transcript_ = table_.column({"transcript", "transcript_id"});
  role_ = table_.column({"role", "speaker_role"});
  code_ = table_.column({"speaker_code", "speaker"});
  speaker_id_ = table_.column({"speaker_id"});
  child_id_ = table_.column({"target_child_id"});
  token_order_ = table_.column({"token_order"});
  utterance_order_ = table_.column({"utterance_order", "utterance_id"});
  // childes-db numbers utterances in the order spoken.
  if (!utterance_order_ && !token_order_ && age_unit_varies()) {
    utterance_order_ = table_.column({"id"});
  }
  if (token_order_ && !utterance_order_) {
    table_.fail("a table of tokens needs the column utterance_id; export it with the rest");
  }
  choose_text();
}

void SpeechRows::choose_text() {
  text_ = table_.column({"utterance"});
  // What `lexigrow replay` wrote holds finished tokens.
  is_tokenised_ = text_ && table_.column({"corpus"}) && table_.column({"child"}) &&
                  table_.column({"transcript"}) && table_.column({"role"});
  if (text_) return;
  const bool lemmas = options_.tokens == ReadOptions::Tokens::kLemmas;
  text_ = table_.column({lemmas ? "stem" : "gloss"});
  if (!text_) {
    table_.fail(lemmas ? "there is no stem column; set corpus.tokens=words to read gloss"
                       : "there is no gloss column; set corpus.tokens=lemmas to read stem");
  }
  if (!lemmas) return;
  if (token_order_) prefix_ = table_.column({"prefix"});
  if (options_.clitics == ReadOptions::Clitics::kSplit) {
    clitic_ = table_.column({"clitic"});
    if (!clitic_) {
      table_.fail("corpus.clitics=split needs the clitic column, which only token exports have");
    }
  }
}

void SpeechRows::refuse() const {
  throw DataError(table_.name(), 1,
                  fmt::format("this is not a table of speech, which has the columns age_months and "
                              "utterance, or target_child_age and stem or gloss (found: {:.200}); "
                              "a CHAT transcript's name ends in .cha",
                              fmt::format("{}", fmt::join(table_.columns(), ", "))));
}

std::optional<double> SpeechRows::age() const {
  const auto age = table_.number(age_);
  if (age && *age < 0) table_.fail(age_, "is negative; leave the cell empty if the age is unknown");
  return age;
}

void SpeechRows::label(Session& session) const {
  session.corpus = table_.text(corpus_);
  session.child = table_.text(child_);
  if (session.child.empty()) session.child = table_.text(child_id_);
  session.transcript = table_.text(transcript_);
}

std::optional<TokenId> SpeechRows::heard_role() {
  const std::string_view role = table_.text(role_);
  const std::string_view code = table_.text(code_);
  const std::string_view speaker = table_.text(speaker_id_);
  const std::string_view child = table_.text(child_id_);
  const bool has_ids = !speaker.empty() && !child.empty();
  if (has_ids && speaker == child) return std::nullopt;
  scratch_.assign(code).append(has_ids ? "\n" : "\t").append(role);
  const auto [known, is_new] = speakers_.try_emplace(scratch_);
  if (is_new) {
    roles_.emplace(role);
    const bool is_target = !has_ids && (names_target_child(code) || names_target_child(role));
    if (!is_target && options_.hears(code, role)) known->second = lexicon_.intern(role);
  }
  return known->second;
}

double SpeechRows::position(Column column) const {
  const auto position = table_.count(column);
  if (column && !position) table_.fail(column, "leaves the row with no position; fill it in");
  return position.value_or(0);
}

void SpeechRows::append_tokens(std::vector<TokenId>& tokens) {
  const std::size_t before = tokens.size();
  scratch_.assign(table_.text(text_));
  if (!scratch_.empty()) scratch_.insert(0, table_.text(prefix_));
  // A clitic is given as its part of speech, its lemma, then any inflection: "cop be 3S".
  if (clitic_) {
    const auto parts = split(table_.text(clitic_), ' ');
    if (parts.size() > 1) scratch_.append(" ").append(parts[1]);
  }
  if (!is_tokenised_ && std::count(scratch_.begin(), scratch_.end(), '"') % 2 == 0) {
    std::replace(scratch_.begin(), scratch_.end(), '"', ' ');
  }
  scratch_ = replace_all(std::move(scratch_), "\u00A0", " ");
  for_each_word(scratch_, [&](std::string_view item) {
    cache_.append(item, tokens, is_tokenised_ ? verbatim : plain_words);
  });
  if (tokens.size() - before > limits::kUtteranceTokens) {
    table_.fail(fmt::format("the utterance is longer than the limit of {} tokens",
                            limits::kUtteranceTokens));
  }
}

double age_in_months(double age, ReadOptions::AgeUnit unit) {
  if (unit == ReadOptions::AgeUnit::kDays) return age / kDaysPerMonth;
  // childesr divides childes-db's days, all multiples of 1/16, by a slightly shorter month.
  // Where that is what happened, go back to the days.
  constexpr double kChildesrMonth = 30.436875;
  const double days = std::round(age * kChildesrMonth * 16) / 16;
  return std::abs(days - age * kChildesrMonth) < 1e-4 ? days / kDaysPerMonth : age;
}

}  // namespace lexigrow
