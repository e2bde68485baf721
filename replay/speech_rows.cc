#include "replay/speech_rows.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "io/input_limits.h"
#include "replay/listeners.h"
#include "replay/running_text.h"

namespace lexigrow {
namespace {

/// From `tag|stem`, or `tag~stem` for a clitic.
std::vector<Lemma> stem_lemmas(std::string_view item) {
  const std::size_t joint = item.find_first_of("|~");
  const std::string_view tag = item.substr(0, joint);
  std::vector<Lemma> lemmas;
  for (std::string& word : plain_words(item.substr(joint + 1))) {
    lemmas.push_back({std::move(word), parts_of_speech(tag, TagSet::kClassic), item[joint] == '~'});
  }
  return lemmas;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for_each_word(text, [&](std::string_view word) { words.push_back(word); });
  return words;
}

}  // namespace

bool names_target_child(std::string_view speaker) {
  return is_listed({"target_child", "key_child", "chi", "chn", "kchi"},
                   column_name(replace_all(replace_all(std::string(speaker), "*", ""), ":", "")));
}

SpeechRows::SpeechRows(TableReader table, const ReadOptions& options, Lexicon& lexicon)
    : table_(std::move(table)), options_(options), lexicon_(lexicon), utterance_(lexicon) {
  is_speech_ = table_.find_header([&] {
    age_ = table_.column({"age_months", "target_child_age"});
    return (age_ || options_.is_dose) && table_.column({"utterance", "gloss", "stem"});
  });
  if (!is_speech_) return;
  corpus_ = table_.column({"corpus", "corpus_name", "corpus_id"});
  child_ = table_.column({"child", "target_child_name", "target_child_id"});
  transcript_ = table_.column({"transcript", "transcript_id"});
  role_ = table_.column({"role", "speaker_role", "speaker_type", "participant_role"});
  is_export_ = age_unit_varies() && table_.column({"speaker_role"});
  code_ = table_.column({"speaker_code", "speaker", "participant", "tier", "talker", "who"});
  if (!code_ && !is_export_) code_ = table_.column({"speaker_id"});
  child_sex_ = table_.column({"target_child_sex"});
  speaker_name_ = table_.column({"speaker_name"});
  speaker_id_ = table_.column({"speaker_id"});
  child_id_ = table_.column({"target_child_id"});
  language_column_ = table_.column({"language"});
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
  as_lemmas_ = options_.tokens != ReadOptions::Tokens::kWords;
  text_ = table_.column({"gloss"});
  stem_ = table_.column({"stem"});
  tag_ = table_.column({"part_of_speech"});
  if (!text_ && !as_lemmas_)
    table_.fail("there is no gloss column; set corpus.tokens=lemmas to read stem");
  if (!as_lemmas_ || !stem_) return;
  if (token_order_) prefix_ = table_.column({"prefix"});
  if (options_.clitics == ReadOptions::Clitics::kSplit) {
    clitic_ = table_.column({"clitic"});
    if (!clitic_) {
      table_.fail("corpus.clitics=split needs the clitic column, which only token exports have");
    }
  }
}

void SpeechRows::refuse() const {
  const std::vector<std::string>& columns = table_.columns();
  if (std::count_if(columns.begin(), columns.end(), [](const std::string& name) {
        return !name.empty() && is_digit(name[0]);
      }) > 1) {
    throw DataError(
        table_.name(), table_.line(),
        "this table has no header row, like one that ELAN exports as tab-delimited text. Add a row "
        "that names its speaker and utterance columns, and a column age_months with the child's "
        "age");
  }
  std::vector<std::string> missing;
  if (!options_.is_dose && !is_listed(columns, "age_months") &&
      !is_listed(columns, "target_child_age"))
    missing.emplace_back("age_months");
  if (!is_listed(columns, "utterance") && !is_listed(columns, "gloss") &&
      !is_listed(columns, "stem"))
    missing.emplace_back("utterance");
  throw DataError(table_.name(), table_.line(),
                  fmt::format("this is not a table of speech: it lacks {}. If it has other "
                              "headings for that, give --set "
                              "'corpus.columns={{{}=\"HEADING\"}}'; a CHAT transcript's name ends "
                              "in .cha. Its columns are: {}",
                              fmt::join(missing, " and "), fmt::join(missing, "=\"HEADING\", "),
                              table_.list_headings()));
}

std::optional<double> SpeechRows::age() const {
  if (options_.is_dose) return 0;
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

/// In CHILDES, and so in a stream of it, `Child` is the role of another child.
bool SpeechRows::is_target(std::string_view speaker) const {
  return names_target_child(speaker) ||
         (!is_export_ && !is_tokenised_ && is_listed({"child", "infant", "baby"}, speaker));
}

std::string SpeechRows::doubt_about_child() const {
  if (has_target_ || is_export_ || is_tokenised_ || unknown_speakers_.empty()) return {};
  if (!role_ && !code_) {
    return table_.name() +
           " has no column of speakers, so any speech of the child's own in it is heard too; if it "
           "has "
           "one, name it with --set 'corpus.columns={speaker=\"HEADING\"}'";
  }
  return fmt::format(
      "{} marks no speaker as the child (CHI), so all are heard; if the child is one of {:.200}, "
      "name it in corpus.{}",
      table_.name(), fmt::format("{}", fmt::join(unknown_speakers_, ", ")),
      code_ ? "exclude_speakers" : "exclude_roles");
}

void SpeechRows::note_names() {
  for (const Column column : {child_, code_, speaker_name_}) {
    if (table_.is_unchanged(column) || names_.contains(table_.text(column))) continue;
    utterance_.note_participant(*names_.emplace(table_.text(column)).first);
  }
}

std::optional<TokenId> SpeechRows::heard_role() {
  note_names();
  if (!speakers_.empty() && are_unchanged({role_, code_, speaker_id_, child_id_, child_}))
    return role_heard_;
  const std::string_view role = table_.text(role_);
  const std::string_view code = table_.text(code_);
  const std::string_view speaker = table_.text(speaker_id_);
  const std::string_view child = table_.text(child_id_);
  const bool has_ids = !speaker.empty() && !child.empty();
  if (has_ids ? speaker == child : !code.empty() && code == table_.text(child_)) {
    has_target_ = true;
    return role_heard_ = std::nullopt;
  }
  scratch_.assign(code).append(has_ids ? "\n" : "\t").append(role);
  const auto [known, is_new] = speakers_.try_emplace(scratch_);
  if (is_new) {
    roles_.emplace(role);
    const bool is_child = !has_ids && (is_target(code) || is_target(role));
    has_target_ = has_target_ || is_child || is_listed(options_.exclude_speakers, code);
    if (!is_child && options_.hears(code, role)) known->second = lexicon_.intern(role);
    if (known->second && may_be_target(role) && may_be_target(code))
      unknown_speakers_.emplace(code.empty() ? role : code);
  }
  return role_heard_ = known->second;
}

double SpeechRows::position(Column column) const {
  const auto position = table_.count(column);
  if (column && !position) table_.fail(column, "leaves the row with no position; fill it in");
  return position.value_or(0);
}

ChildClues SpeechRows::clues() const {
  ChildClues clues;
  clues.id = table_.text(child_id_);
  clues.is_settled = clues.id.empty();
  clues.is_named = child_ != child_id_ && !table_.text(child_).empty();
  if (const std::string sex = normalise(table_.text(child_sex_)); !sex.empty())
    clues.is_female = sex == "female";
  return clues;
}

bool SpeechRows::is_wanted(LeftOut& left_out) {
  const std::string_view written = table_.text(language_column_);
  if (language_.rows == nullptr || written != language_.written) {
    const std::string code =
        written.empty() ? "" : language_code(written.substr(0, written.find_first_of(", ")));
    language_ = {std::string(written), code, code.empty() ? options_.default_language() : code,
                 options_.wants_language(code), &languages_[code]};
  }
  ++*language_.rows;
  if (language_.is_wanted) return true;
  left_out.add(reason::kOtherLanguage, language_.code);
  return false;
}

void SpeechRows::add_stems() {
  const auto add = [&](std::string_view tag, char joint, std::string_view prefix,
                       std::string_view stem) {
    scratch_.assign(tag.substr(0, tag.find_first_of("|~")))
        .append(1, joint)
        .append(prefix)
        .append(stem);
    utterance_.add_lemmas(scratch_, stem_lemmas);
  };
  const auto stems = words_of(table_.text(stem_));
  const auto tags = words_of(table_.text(tag_));
  for (std::size_t i = 0; i < stems.size(); ++i) {
    add(tags.size() == stems.size() ? tags[i] : "", '|', i == 0 ? table_.text(prefix_) : "",
        stems[i]);
  }
  // Each clitic is its part of speech, its lemma, then any inflection: "aux would Fin aux have".
  const auto parts = words_of(table_.text(clitic_));
  for (std::size_t i = 0; i + 1 < parts.size(); ++i) {
    if (i > 0 && parts_of_speech(parts[i], TagSet::kClassic) == 0) continue;
    add(parts[i], '~', "", parts[i + 1]);
    ++i;
  }
}

void SpeechRows::add_text() {
  const std::string_view text = table_.text(text_);
  const auto add = [&](std::string_view item, bool is_heard, bool is_analysed) {
    utterance_.add_spoken(item, is_heard, is_analysed && stem_,
                          is_tokenised_ ? split_at_spaces : table_words);
  };
  if (is_tokenised_ || text.find_first_of("[<>\x15") == std::string_view::npos)
    return for_each_word(text, [&](std::string_view item) { add(item, true, true); });
  try {
    main_tier_.read(text, options_.keep_retraced);
  } catch (const std::invalid_argument& cause) {
    table_.fail(text_, fmt::format("cannot be read, because {}; correct it", cause.what()));
  }
  for (const MainTier::Item& item : main_tier_.items) {
    // A recogniser writes <unk>, where CHAT's <word> would have a code after it.
    const std::size_t start = item.text.data() - text.data();
    const std::string_view after = text.substr(start + item.text.size());
    if (start == 0 || text[start - 1] != '<' || !after.starts_with('>') ||
        trim(after.substr(1)).starts_with('['))
      add(item.text, item.is_heard, item.is_analysed);
  }
}

Coverage SpeechRows::append_tokens(std::vector<TokenId>& tokens) {
  utterance_.begin(language_.assumed);
  add_text();
  if (stem_) add_stems();
  const std::size_t before = tokens.size();
  utterance_.append_to(tokens, as_lemmas_);
  if (tokens.size() - before > limits::kUtteranceTokens) table_.fail(limits::long_utterance());
  if (!text_) return {utterance_.lemmas(), utterance_.lemmas()};
  return stem_ || as_lemmas_ ? utterance_.coverage() : Coverage();
}

std::optional<double> childesr_days(double months) {
  constexpr double kChildesrMonth = 30.436875;
  const double days = std::round(months * kChildesrMonth * 16) / 16;
  return std::abs(days - months * kChildesrMonth) < 1e-4 ? std::optional(days) : std::nullopt;
}

Age age_in_months(double age, ReadOptions::AgeUnit unit) {
  const auto days = unit == ReadOptions::AgeUnit::kDays ? age : childesr_days(age);
  if (!days || *days > 1e6) return {std::min(days ? *days / kDaysPerMonth : age, 1e6)};
  // childes-db counts the 31st day of a month as a little of the next.
  const double before_day_31 = (*days - 31) / kDaysPerMonth;
  const bool is_day_31 = before_day_31 >= 0 && before_day_31 == std::floor(before_day_31);
  return is_day_31 ? Age{*days / kDaysPerMonth, static_cast<int>(before_day_31)}
                   : Age{*days / kDaysPerMonth};
}

}  // namespace lexigrow
