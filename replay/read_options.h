#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "io/table_reader.h"

namespace lexigrow {

/// How files become tokens. The fields are the `corpus.*` settings of the same names.
struct ReadOptions {
  /// kAuto reads lemmas, and does not mind if there are none.
  enum class Tokens { kAuto, kLemmas, kWords };
  enum class AdultSpeech { kDrop, kKeep };
  enum class Clitics { kHost, kSplit };
  enum class AgeUnit { kAuto, kDays, kMonths };

  std::vector<std::string> paths;
  Tokens tokens = Tokens::kAuto;
  std::vector<std::string> languages;
  Clitics clitics = Clitics::kHost;
  bool keep_retraced = true;
  bool age_from_filename = true;
  bool undeclared_infants = true;
  AdultSpeech adult_speech = AdultSpeech::kDrop;
  bool calendar_months = true;
  bool split_children = true;
  bool join_phrases = true;
  bool join_spellings = true;
  AgeUnit age_unit = AgeUnit::kAuto;
  Encoding encoding{"UTF-8", "corpus.encoding"};
  ColumnNames columns;
  std::vector<std::string> roles;
  std::vector<std::string> exclude_roles = {"Target_Child"};
  std::vector<std::string> exclude_speakers;
  std::map<std::string, std::string> child_labels;
  /// Not a setting. Speech for a dose needs no ages and is all given the age 0. It may be plain
  /// text.
  bool is_dose = false;

  /// `language` is a language_code(). Speech that names none is taken to be in those wanted.
  [[nodiscard]] bool wants_language(std::string_view language) const {
    return languages.empty() || language.empty() ||
           std::any_of(languages.begin(), languages.end(), [&](const std::string& wanted) {
             return language_code(wanted) == language;
           });
  }
  /// For speech that names none.
  [[nodiscard]] std::string default_language() const {
    return languages.size() == 1 ? language_code(languages.front()) : "";
  }

  /// Whether a speaker other than the target child is heard.
  [[nodiscard]] bool hears(std::string_view code, std::string_view role) const {
    return (roles.empty() || is_listed(roles, role)) && !is_listed(exclude_roles, role) &&
           !is_listed(exclude_speakers, code);
  }
};

}  // namespace lexigrow
