#include "sim/engine/input_log.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "base/error.h"
#include "model/random.h"

namespace lexigrow {
namespace {

[[noreturn]] void refuse(const std::string& difference) {
  throw DataError("cannot resume, because the input has changed: " + difference +
                  ". Give the same input, or start a new run in another folder");
}

}  // namespace

InputLog::InputLog(const Lexicon& lexicon, int resumed_at, InputHistory so_far,
                   InputHistory expected, int input_from)
    : lexicon_(lexicon),
      resumed_at_(resumed_at),
      heard_(std::move(so_far)),
      expected_(std::move(expected)),
      month_(input_from) {
  for (const Source& source : heard_.sources)
    sources_[{source.corpus, source.child}] = source.tokens;
  heard_.endings = expected_.endings;
}

void InputLog::advance(int month) {
  for (; month_ < month; ++month_, digest_ = tokens_ = 0) {
    const auto at = static_cast<std::size_t>(month_);
    if (!std::exchange(goes_on_, false) && at < expected_.digests.size() &&
        expected_.digests[at] != digest_) {
      refuse(tokens_ == expected_.tokens[at]
                 ? fmt::format("the speech at {} months has other words or another order", month_)
                 : fmt::format("the speech at {} months has {} tokens, and had {}", month_, tokens_,
                               expected_.tokens[at]));
    }
    if (month_ < resumed_at_) continue;
    heard_.digests.push_back(digest_);
    heard_.tokens.push_back(tokens_);
  }
}

void InputLog::note(const Utterance& utterance) {
  for (const TokenId token : utterance.tokens) {
    if (token >= word_hashes_.size()) word_hashes_.resize(lexicon_.size());
    if (word_hashes_[token] == 0) word_hashes_[token] = random_key(0, lexicon_.text(token));
    digest_ = std::rotl(digest_, 7) ^ word_hashes_[token];
  }
  digest_ = random_at(digest_, utterance.starts_episode ? 1 : 0);
  tokens_ += utterance.tokens.size();
  if (utterance.month < resumed_at_) return;
  if (month_ + 1 == std::ssize(expected_.digests) && has_ended(expected_) &&
      digest_ == expected_.digests.back()) {
    goes_on_ = true;
  }
  if (utterance.starts_episode || source_ == nullptr) {
    source_ = &sources_[{utterance.session.corpus, utterance.session.child}];
  }
  *source_ += utterance.tokens.size();
}

void InputLog::finish(int month) {
  advance(std::max(month, static_cast<int>(expected_.digests.size())));
  if (month < resumed_at_) refuse(fmt::format("it ends at {} months, and went on before", month));
  if (std::find(heard_.endings.begin(), heard_.endings.end(), month) == heard_.endings.end()) {
    heard_.endings.push_back(month);
  }
}

InputHistory InputLog::heard(int month) const {
  InputHistory heard = heard_;
  heard.digests.resize(month);
  heard.tokens.resize(month);
  heard.sources.clear();
  for (const auto& [key, tokens] : sources_)
    heard.sources.push_back({key.first, key.second, tokens});
  return heard;
}

}  // namespace lexigrow
