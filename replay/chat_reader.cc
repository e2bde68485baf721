#include "replay/chat_reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/error.h"
#include "io/foreign_format.h"
#include "io/input_limits.h"
#include "replay/chat_header.h"
#include "replay/chat_mor.h"
#include "replay/chat_words.h"
#include "replay/listeners.h"

namespace lexigrow {
namespace {

void use_line_feeds(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == std::string_view::npos) return;
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] != '\r') {
      text[kept++] = text[at];
    } else if (text[at + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

/// A tab marks a continuation. So do the spaces that editors put in its place, unless they only
/// indent the start of a tier.
bool continues(std::string_view rest) {
  if (!rest.starts_with(' ')) return rest.starts_with('\t');
  const std::size_t first = rest.find_first_not_of(' ');
  return first == std::string_view::npos ||
         std::string_view("@*%").find(rest[first]) == std::string_view::npos;
}

/// Removes the first line, with its continuations, from `text`.
std::string_view take_tier(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != std::string_view::npos && continues(text.substr(end + 1)))
    end = text.find('\n', end + 1);
  const std::string_view tier = text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
  return tier;
}

}  // namespace

/// One reading of one transcript.
class ChatReader::Pass {
 public:
  Pass(ChatReader& reader, const SourceName& name, std::string_view text)
      : reader_(reader),
        options_(reader.options_),
        name_(name),
        text_(text),
        as_lemmas_(options_.tokens != ReadOptions::Tokens::kWords),
        drops_adults_(options_.adult_speech == ReadOptions::AdultSpeech::kDrop),
        tags_(tag_set_of(text)) {}

  Contribution run() {
    for (std::string_view rest = text_; !rest.empty();) {
      tier_ = take_tier(rest);
      if (tier_.size() > limits::kLineBytes) fail(limits::long_line());
      if (const std::string_view tier = trim(tier_); !tier.empty()) read_tier(tier);
    }
    end_utterance();
    if (!begun_) begin_speech();
    finish();
    return std::move(result_);
  }

 private:
  struct Speaker {
    std::string code;
    TokenId role;
    bool heard;
    bool is_target;
    bool is_doubtful;  // may be the child, who is not declared
  };

  [[noreturn]] void fail(const std::string& cause) const {
    throw DataError(name_.location, 1 + std::count(text_.data(), tier_.data(), '\n'), cause);
  }

  void read_tier(std::string_view tier) {
    if (tier.front() == '@') return read_header(tier.substr(1));
    const std::size_t colon = tier.find(':');
    if ((tier.front() != '*' && tier.front() != '%') || colon == std::string_view::npos) {
      fail("a CHAT line starts with @Header, *SPEAKER: or %tier:, or with a tab to continue one");
    }
    const std::string_view label = tier.substr(1, colon - 1);
    if (tier.front() == '*') {
      begin_utterance(trim(label), tier.substr(colon + 1));
    } else if (label == "mor") {
      read_mor(tier.substr(colon + 1));
    } else if (label == "add" && drops_adults_ && speaker_ != nullptr &&
               is_addressed_aside(tier.substr(colon + 1), speaker_->code, header_)) {
      --utterances_;
      speaker_ = nullptr;
      left_out_.add(reason::kAdultSpeech, "%add");
    }
  }

  void read_header(std::string_view line) {
    if (begun_ && (line == "Begin" || line.starts_with("Participants:"))) {
      fail("a second transcript starts here; give each a file of its own");
    }
    header_.read(line);
  }

  /// Where no child is declared: whether the user has said which speaker it is.
  [[nodiscard]] bool is_child_excluded() const {
    const std::vector<Participant>& all = header_.participants();
    return std::any_of(all.begin(), all.end(),
                       [&](const Participant& one) {
                         return is_listed(options_.exclude_speakers, one.code) &&
                                may_be_target(one.role);
                       }) ||
           (!options_.undeclared_infants && !options_.exclude_speakers.empty());
  }

  void begin_speech() {
    begun_ = true;
    const Participant* child = header_.target_child();
    const bool doubts = child == nullptr && !is_child_excluded();
    for (const Participant& participant : header_.participants()) {
      const bool is_target = child != nullptr && participant.code == child->code;
      speakers_.push_back({participant.code, reader_.lexicon_.intern(participant.role),
                           !is_target && options_.hears(participant.code, participant.role),
                           is_target,
                           doubts && (may_be_target(participant.role) || header_.is_recognised())});
      result_.roles.insert(participant.role);
      reader_.utterance_.note_participant(participant.full_name);
    }
  }

  void begin_utterance(std::string_view code, std::string_view main_tier) {
    end_utterance();
    if (!begun_) begin_speech();
    const auto speaker = std::find_if(speakers_.begin(), speakers_.end(),
                                      [&](const Speaker& known) { return known.code == code; });
    if (speaker == speakers_.end()) {
      return left_out_.add(reason::kUndeclaredSpeaker, code);
    }
    ++all_utterances_;
    childs_utterances_ += speaker->is_target ? 1 : 0;
    if (!speaker->heard) return;
    if (const auto mark = drops_adults_ ? aside_postcode(main_tier) : ""; !mark.empty())
      return left_out_.add(reason::kAdultSpeech, mark);
    ++utterances_;
    if (speaker->is_doubtful) return left_out_.add(reason::kUnlabelledSpeaker, code);
    const std::string_view precode = precode_language(main_tier);
    const std::string language = !precode.empty() ? language_code(precode) : header_.language();
    ++result_.languages[language];
    if (!options_.wants_language(language)) return left_out_.add(reason::kOtherLanguage, language);
    speaker_ = &*speaker;
    reader_.utterance_.begin(language.empty() ? options_.default_language() : language, tags_);
    read_words(main_tier);
  }

  // A fault in the tier that is not heard costs only what it would have said of the tokens.

  void read_words(std::string_view main_tier) {
    try {
      reader_.main_tier_.read(main_tier, options_.keep_retraced);
    } catch (const std::invalid_argument& cause) {
      if (!as_lemmas_) fail(cause.what());
      for (MainTier::Item& item : reader_.main_tier_.items) item.is_analysed = false;
    }
    for (const MainTier::Item& item : reader_.main_tier_.items) {
      reader_.utterance_.add_spoken(item.text, item.is_heard, item.is_analysed, spoken_words);
    }
    if (!as_lemmas_ && reader_.utterance_.spoken_words() > limits::kUtteranceTokens)
      fail(limits::long_utterance());
  }

  void read_mor(std::string_view tier) {
    if (speaker_ == nullptr) return;
    UtteranceBuilder& utterance = reader_.utterance_;
    if (as_lemmas_ && utterance.lemmas() > 0)
      fail("the utterance has a second %mor tier; delete one");
    for_each_word(tier, [&](std::string_view item) {
      utterance.add_lemmas(item, [&](std::string_view unknown) {
        return mor_lemmas(unknown, options_.clitics, tags_);
      });
    });
    if (as_lemmas_ && utterance.lemmas() > limits::kUtteranceTokens) fail(limits::long_utterance());
  }

  void end_utterance() {
    if (speaker_ == nullptr) return;
    UtteranceBuilder& utterance = reader_.utterance_;
    utterance.append_to(transcript_.tokens, as_lemmas_);
    transcript_.coverage += utterance.coverage();
    if (!transcript_.end_turn(speaker_->role)) left_out_.add_tokenless(utterance.spoken_words());
    speaker_ = nullptr;
  }

  /// Whether, with no child declared, some speaker can be heard without hearing the child.
  [[nodiscard]] bool can_spare_child(const Age& age) const {
    constexpr int kInfancy = 24;  // later, a child who is there would have been transcribed
    return is_child_excluded() ||
           (options_.undeclared_infants && age.whole_months < kInfancy &&
            header_.target_codes().empty() &&
            std::any_of(speakers_.begin(), speakers_.end(),
                        [](const Speaker& one) { return !one.is_doubtful; }));
  }

  /// Sets the transcript's age, or says why it has none that can be used.
  std::optional<Exclusion> date() {
    if (options_.is_dose) return std::nullopt;
    const Participant* child = header_.target_child();
    const auto in_name = header_.age_in_name(name_.path);
    auto age = child != nullptr ? header_.age_of(*child) : std::nullopt;
    if (!age && in_name && options_.age_from_filename &&
        (child != nullptr || can_spare_child(*in_name))) {
      age = in_name;
      ++result_.dated_by_name;
    }
    if (age) {
      transcript_.session.age = age->value(options_.calendar_months);
      return std::nullopt;
    }
    if (child != nullptr) {
      return Exclusion{name_.path, reason::kNoAge,
                       in_name ? "corpus.age_from_filename would date it" : child->age};
    }
    const auto targets = header_.target_codes();
    std::string detail = targets.empty()
                             ? "no participant is Target_Child, CHI, or the one child with an age"
                             : fmt::format("{} are targets", fmt::join(targets, " "));
    if (in_name) {
      detail += options_.age_from_filename
                    ? "; its name would date it if the child's code were in corpus.exclude_speakers"
                    : "; corpus.age_from_filename with corpus.exclude_speakers would date it";
    }
    return Exclusion{name_.path, targets.empty() ? reason::kNoChild : reason::kAmbiguousChild,
                     detail};
  }

  void label() {
    Session& session = transcript_.session;
    session.transcript = name_.path;
    transcript_.clues.is_settled = false;
    session.child = name_.location.parent_path().filename();
    if (const Participant* child = header_.target_child()) {
      session.corpus = child->corpus;
      transcript_.clues = header_.clues_to(*child);
      if (!child->name.empty()) session.child = child->name;
    }
    for (const Participant& participant : header_.participants()) {
      if (session.corpus.empty()) session.corpus = participant.corpus;
    }
    const std::string location = name_.location.string() + "/";
    for (const auto& [part, child] : options_.child_labels) {
      if (location.find("/" + std::string(trim(part)) + "/") == std::string_view::npos) continue;
      session.child = child == "{file}" ? name_.location.stem().string() : child;
      transcript_.clues.is_settled = true;
    }
  }

  void finish() {
    const double child_share = static_cast<double>(childs_utterances_) /
                               std::max(1.0, static_cast<double>(all_utterances_));
    if (auto exclusion = drops_adults_ && is_between_adults(name_, header_, child_share)
                             ? Exclusion{name_.path, reason::kAdultSpeech,
                                         "corpus.adult_speech=keep would hear it"}
                             : date()) {
      exclusion->whole_size = utterances_;
      result_.excluded.push_back(std::move(*exclusion));
      result_.languages.clear();
      return;
    }
    left_out_.list(name_.path, result_.excluded);
    label();
    transcript_.tokens.shrink_to_fit();
    transcript_.turns.shrink_to_fit();
    result_.transcripts.push_back(std::move(transcript_));
  }

  ChatReader& reader_;
  const ReadOptions& options_;
  const SourceName& name_;
  std::string_view text_;
  bool as_lemmas_;
  bool drops_adults_;
  TagSet tags_;
  std::string_view tier_;  // the one being read
  ChatHeader header_;
  bool begun_ = false;
  std::vector<Speaker> speakers_;
  const Speaker* speaker_ = nullptr;  // of the current utterance, if that is heard
  std::uint64_t utterances_ = 0;      // of speakers who are heard
  std::uint64_t all_utterances_ = 0;
  std::uint64_t childs_utterances_ = 0;
  LeftOut left_out_;
  Transcript transcript_;
  Contribution result_;
};

Contribution ChatReader::read(std::string bytes, const SourceName& name) {
  try {
    refuse_foreign_format(bytes, name.location);
    if (!options_.encoding.is_utf8()) bytes = options_.encoding.to_utf8(bytes, name.location);
    use_line_feeds(bytes);
    options_.encoding.require_utf8(bytes, name.location, 1);
    return Pass(*this, name, bytes).run();
  } catch (const DataError& error) {
    Contribution broken;
    std::uint64_t utterances = 0;  // but for the child's, as far as can be told
    for (auto at = bytes.find("\n*"); at != std::string_view::npos;
         at = bytes.find("\n*", at + 1)) {
      utterances += bytes.compare(at + 2, 3, "CHI") == 0 ? 0 : 1;
    }
    broken.excluded.push_back({name.path, reason::kUnreadable, error.what(), 0, utterances});
    return broken;
  }
}

}  // namespace lexigrow
