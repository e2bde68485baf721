#include "replay/selection.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "base/error.h"
#include "base/text.h"

namespace lexigrow {
namespace {

void require_known(const std::vector<std::string>& names, const std::set<std::string>& present,
                   const char* setting) {
  const std::vector<std::string> choices(present.begin(), present.end());
  for (const std::string& name : names) {
    if (is_listed(choices, name)) continue;
    throw DataError(fmt::format("{} names '{}', which is not in the input. It has: {:.600}",
                                setting, name, fmt::format("{}", fmt::join(choices, ", "))));
  }
}

}  // namespace

std::optional<Exclusion> Selection::rejects(const Session& session) const {
  const auto names_child = [&](const std::vector<std::string>& names) {
    return is_listed(names, session.child) || is_listed(names, session.child_key());
  };
  if ((!corpora.empty() && !is_listed(corpora, session.corpus)) ||
      is_listed(exclude_corpora, session.corpus)) {
    return Exclusion{session.transcript, reason::kFiltered, "corpus " + session.corpus};
  }
  if ((!children.empty() && !names_child(children)) || names_child(exclude_children)) {
    return Exclusion{session.transcript, reason::kFiltered, "child " + session.child_key()};
  }
  if (session.age < ages.front() || session.age >= ages.back()) {
    return Exclusion{session.transcript, reason::kAgeOutOfRange,
                     fmt::format("{:.2f} months", session.age)};
  }
  return std::nullopt;
}

Selected select(const Corpus& corpus, const Selection& selection) {
  Selected selected;
  std::set<std::string> corpora;
  std::set<std::string> children;
  std::set<std::string> rejected;
  for (const Transcript& transcript : corpus.transcripts) {
    const Session& session = transcript.session;
    corpora.insert(session.corpus);
    children.insert({session.child, session.child_key()});
    if (auto exclusion = selection.rejects(session)) {
      exclusion->whole_size = transcript.turns.size();
      rejected.insert(session.transcript);
      selected.excluded.push_back(std::move(*exclusion));
    } else {
      selected.coverage += transcript.coverage;
      if (!transcript.turns.empty()) selected.transcripts.push_back(&transcript);
    }
  }
  require_known(selection.corpora, corpora, "corpus.corpora");
  require_known(selection.exclude_corpora, corpora, "corpus.exclude_corpora");
  require_known(selection.children, children, "corpus.children");
  require_known(selection.exclude_children, children, "corpus.exclude_children");

  for (const Transcript* kept : selected.transcripts) rejected.erase(kept->session.transcript);
  for (const Exclusion& exclusion : corpus.excluded) {
    if (exclusion.utterances == 0 || !rejected.contains(exclusion.transcript)) {
      selected.excluded.push_back(exclusion);
    }
  }
  tidy_exclusions(selected.excluded);
  return selected;
}

void Selected::require_speech() const {
  if (!transcripts.empty()) return;
  std::string causes = describe_exclusions(excluded);
  if (causes.empty())
    causes =
        "no speaker who is heard says a word; check corpus.roles, corpus.exclude_roles, "
        "corpus.languages and corpus.tokens";
  throw DataError("there is no speech to replay: " + causes);
}

void tidy_exclusions(std::vector<Exclusion>& excluded) {
  std::sort(excluded.begin(), excluded.end());
  std::vector<Exclusion> tidy;
  const auto key = [](const Exclusion& entry) {
    return std::tie(entry.transcript, entry.reason, entry.detail);
  };
  for (Exclusion& entry : excluded) {
    if (tidy.empty() || key(tidy.back()) != key(entry)) {
      tidy.push_back(std::move(entry));
    } else {
      tidy.back().utterances += entry.utterances;
      tidy.back().whole_size += entry.whole_size;
    }
  }
  excluded = std::move(tidy);
}

std::string describe_share_left_out(const std::vector<Exclusion>& excluded, std::uint64_t kept) {
  std::map<std::string, double> by_cause;
  double left_out = 0;
  for (const Exclusion& entry : excluded) {
    if (entry.reason == reason::kAdultSpeech) continue;  // it was not said to the child
    const auto size = static_cast<double>(entry.utterances + entry.whole_size);
    const bool is_tokenless = entry.reason == reason::kNoTokens;
    if (size > 0)
      by_cause[!is_tokenless          ? entry.reason
               : entry.detail.empty() ? "no words"
                                      : entry.detail] += size;
    left_out += size;
  }
  if (left_out == 0) return "None of the speech to the child is left out.";
  const auto share = [&](double size) {
    const double percent = 100 * size / (left_out + static_cast<double>(kept));
    return percent < 0.1 ? std::string("under 0.1%") : fmt::format("{:.1f}%", percent);
  };
  std::multimap<double, std::string, std::greater<>> ranked;
  for (const auto& [cause, size] : by_cause) ranked.emplace(size, cause);
  std::vector<std::string> parts;
  constexpr std::size_t kMostCauses = 5;
  for (const auto& [size, cause] : ranked) {
    if (parts.size() < kMostCauses) parts.push_back(fmt::format("{} ({})", cause, share(size)));
  }
  return fmt::format("Of the utterances to the child, {} are left out, {}for these reasons: {}.",
                     share(left_out), ranked.size() > kMostCauses ? "chiefly " : "",
                     fmt::join(parts, ", "));
}

std::string describe_exclusions(const std::vector<Exclusion>& excluded) {
  std::map<std::string, std::size_t> by_reason;
  std::size_t total = 0;
  std::size_t datable = 0;
  std::string first_fault;
  for (const Exclusion& entry : excluded) {
    if (entry.utterances > 0) continue;
    ++total;
    ++by_reason[entry.reason];
    if (entry.detail.find("corpus.age_from_filename") != std::string::npos) ++datable;
    if (entry.reason == reason::kUnreadable && first_fault.empty()) first_fault = entry.detail;
  }
  if (total == 0) return {};
  std::vector<std::string> counts;
  counts.reserve(by_reason.size());
  for (const auto& [cause, count] : by_reason) counts.push_back(fmt::format("{} {}", count, cause));
  std::string text = fmt::format("{} {} left out ({})", total,
                                 total == 1 ? "transcript is" : "transcripts are",  //
                                 fmt::join(counts, ", "));
  if (datable > 0) text += fmt::format("; corpus.age_from_filename would date {}", datable);
  if (by_reason.size() == 1 && by_reason.contains(reason::kAgeOutOfRange)) {
    text += "; corpus.ages sets the range";
  }
  if (by_reason.size() == 1 && by_reason.contains(reason::kAdultSpeech))
    text += "; corpus.adult_speech=keep would hear it";
  if (!first_fault.empty()) text += "; the first unreadable one is " + first_fault;
  return text;
}

}  // namespace lexigrow
