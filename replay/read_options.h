#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "replay/text.h"

namespace lexigrow {

/// How files become tokens. The fields are the `corpus.*` settings of the same names.
struct ReadOptions {
  enum class Tokens { kLemmas, kWords };
  enum class Clitics { kHost, kSplit };
  enum class AgeUnit { kAuto, kDays, kMonths };

  std::vector<std::string> paths;
  Tokens tokens = Tokens::kLemmas;
  Clitics clitics = Clitics::kHost;
  bool keep_retraced = true;
  bool age_from_filename = false;
  AgeUnit age_unit = AgeUnit::kAuto;
  Encoding encoding{"UTF-8", "corpus.encoding"};
  std::vector<std::string> roles;
  std::vector<std::string> exclude_roles = {"Target_Child"};
  std::vector<std::string> exclude_speakers;
  std::map<std::string, std::string> child_labels;

  /// Whether a speaker other than the target child is heard.
  [[nodiscard]] bool hears(std::string_view code, std::string_view role) const {
    return (roles.empty() || is_listed(roles, role)) && !is_listed(exclude_roles, role) &&
           !is_listed(exclude_speakers, code);
  }
};

}  // namespace lexigrow
