#include "replay/chat_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <stdexcept>
#include <utility>

#include "replay/chat_header.h"
#include "replay/chat_mor.h"
#include "replay/chat_words.h"
#include "replay/error.h"
#include "replay/input_limits.h"

namespace lexigrow {
namespace {

constexpr auto kNone = std::string_view::npos;

void use_line_feeds(std::string& text) {
  std::size_t kept = text.find('\r');
  if (kept == kNone) return;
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
  return first == kNone || std::string_view("@*%").find(rest[first]) == kNone;
}

/// Removes the first line, with its continuations, from `text`.
std::string_view take_tier(std::string_view& text) {
  std::size_t end = text.find('\n');
  while (end != kNone && continues(text.substr(end + 1))) end = text.find('\n', end + 1);
  const std::string_view tier = text.substr(0, end);
  text.remove_prefix(end == kNone ? text.size() : end + 1);
  return tier;
}

}  // namespace

/// One reading of one transcript.
class ChatReader::Pass {
 public:
  Pass(ChatReader& reader, const SourceName& name, std::string_view text)
      : reader_(reader), options_(reader.options_), name_(name), text_(text) {}

  Contribution run() {
    for (std::string_view rest = text_; !rest.empty();) {
      tier_ = take_tier(rest);
      if (tier_.size() > limits::kLineBytes) {
        fail(fmt::format("the line is longer than the limit of {} bytes", limits::kLineBytes));
      }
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
  };

  [[noreturn]] void fail(const std::string& cause) const {
    throw DataError(name_.location, 1 + std::count(text_.data(), tier_.data(), '\n'), cause);
  }

  void read_tier(std::string_view tier) {
    if (tier.front() == '@') return read_header(tier.substr(1));
    const std::size_t colon = tier.find(':');
    if ((tier.front() != '*' && tier.front() != '%') || colon == kNone) {
      fail("a CHAT line starts with @Header, *SPEAKER: or %tier:, or with a tab to continue one");
    }
    const std::string_view label = tier.substr(1, colon - 1);
    if (tier.front() == '*') {
      begin_utterance(trim(label), tier.substr(colon + 1));
    } else if (label == "mor") {
      has_mor_ = true;
      if (options_.tokens == ReadOptions::Tokens::kLemmas) read_mor(tier.substr(colon + 1));
    }
  }

  void read_header(std::string_view line) {
    if (begun_ && (line == "Begin" || line.starts_with("Participants:"))) {
      fail("a second transcript starts here; give each a file of its own");
    }
    header_.read(line);
  }

  void begin_speech() {
    begun_ = true;
    const Participant* child = header_.target_child();
    for (const Participant& participant : header_.participants()) {
      const bool heard = (child == nullptr || participant.code != child->code) &&
                         options_.hears(participant.code, participant.role);
      speakers_.push_back({participant.code, reader_.lexicon_.intern(participant.role), heard});
      result_.roles.insert(participant.role);
    }
  }

  void begin_utterance(std::string_view code, std::string_view main_tier) {
    end_utterance();
    if (!begun_) begin_speech();
    const auto speaker = std::find_if(speakers_.begin(), speakers_.end(),
                                      [&](const Speaker& known) { return known.code == code; });
    if (speaker == speakers_.end()) {
      ++undeclared_[std::string(code)];
    } else if (speaker->heard) {
      speaker_ = &*speaker;
      if (options_.tokens == ReadOptions::Tokens::kWords) read_words(main_tier);
    }
  }

  void read_words(std::string_view main_tier) {
    try {
      main_tier_items(main_tier, options_.keep_retraced, reader_.items_);
    } catch (const std::invalid_argument& cause) {
      fail(cause.what());
    }
    for (const std::string_view item : reader_.items_) {
      reader_.cache_.append(item, transcript_.tokens, spoken_words);
    }
    check_length();
  }

  void read_mor(std::string_view tier) {
    if (speaker_ == nullptr) return;
    if (transcript_.open_tokens() > 0) fail("the utterance has a second %mor tier; delete one");
    for_each_word(tier, [&](std::string_view item) {
      reader_.cache_.append(item, transcript_.tokens, [&](std::string_view unknown) {
        return mor_lemmas(unknown, options_.clitics);
      });
    });
    check_length();
  }

  void check_length() const {
    if (transcript_.open_tokens() > limits::kUtteranceTokens) {
      fail(fmt::format("the utterance is longer than the limit of {} tokens",
                       limits::kUtteranceTokens));
    }
  }

  void end_utterance() {
    if (speaker_ != nullptr && !transcript_.end_turn(speaker_->role)) ++tokenless_;
    speaker_ = nullptr;
  }

  /// Sets the transcript's age, or says why it has none that can be used.
  std::optional<Exclusion> date() {
    const Participant* child = header_.target_child();
    const auto in_name = age_in_filename(name_.path);
    auto age = child != nullptr ? header_.age_of(*child) : std::nullopt;
    if (!age && options_.age_from_filename &&
        (child != nullptr || !options_.exclude_speakers.empty())) {
      age = in_name;
    }
    if (age) {
      transcript_.session.age = *age;
      return std::nullopt;
    }
    if (child != nullptr) {
      return Exclusion{name_.path, reason::kNoAge,
                       in_name ? "corpus.age_from_filename would date it" : child->age};
    }
    const auto targets = header_.target_codes();
    std::string detail = targets.empty() ? "no participant is Target_Child or CHI"
                                         : fmt::format("{} are targets", fmt::join(targets, " "));
    if (in_name) detail += "; corpus.age_from_filename with corpus.exclude_speakers would date it";
    return Exclusion{name_.path, targets.empty() ? reason::kNoChild : reason::kAmbiguousChild,
                     detail};
  }

  void label() {
    Session& session = transcript_.session;
    session.transcript = name_.path;
    session.child = name_.location.parent_path().filename();
    if (const Participant* child = header_.target_child()) {
      session.corpus = child->corpus;
      if (!child->name.empty()) session.child = child->name;
    }
    for (const Participant& participant : header_.participants()) {
      if (session.corpus.empty()) session.corpus = participant.corpus;
    }
    const std::string location = name_.location.string() + "/";
    for (const auto& [part, child] : options_.child_labels) {
      if (location.find("/" + std::string(trim(part)) + "/") == kNone) continue;
      session.child = child == "{file}" ? name_.location.stem().string() : child;
    }
  }

  void finish() {
    if (auto exclusion = date()) {
      result_.excluded.push_back(std::move(*exclusion));
      return;
    }
    for (const auto& [code, utterances] : undeclared_) {
      result_.excluded.push_back({name_.path, reason::kUndeclaredSpeaker, code, utterances});
    }
    if (tokenless_ > 0) {
      result_.lacks_lemmas = !has_mor_ && options_.tokens == ReadOptions::Tokens::kLemmas;
      result_.excluded.push_back({name_.path, reason::kNoTokens,
                                  result_.lacks_lemmas ? "it has no %mor tier" : "", tokenless_});
    }
    label();
    transcript_.tokens.shrink_to_fit();
    transcript_.turns.shrink_to_fit();
    result_.transcripts.push_back(std::move(transcript_));
  }

  ChatReader& reader_;
  const ReadOptions& options_;
  const SourceName& name_;
  std::string_view text_;
  std::string_view tier_;  // the one being read
  ChatHeader header_;
  bool begun_ = false;
  bool has_mor_ = false;
  std::vector<Speaker> speakers_;
  const Speaker* speaker_ = nullptr;  // of the current utterance, if that is heard
  std::map<std::string, std::uint64_t> undeclared_;
  std::uint64_t tokenless_ = 0;
  Transcript transcript_;
  Contribution result_;
};

Contribution ChatReader::read(std::string bytes, const SourceName& name) {
  try {
    if (!options_.encoding.is_utf8()) bytes = options_.encoding.to_utf8(bytes, name.location);
    use_line_feeds(bytes);
    options_.encoding.require_utf8(bytes, name.location, 1);
    return Pass(*this, name, bytes).run();
  } catch (const DataError& error) {
    Contribution broken;
    broken.excluded.push_back({name.path, reason::kUnreadable, error.what()});
    return broken;
  }
}

}  // namespace lexigrow
