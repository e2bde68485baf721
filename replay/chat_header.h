#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexigrow {

struct Participant {
  std::string code;
  std::string name;
  std::string role;
  std::string corpus;
  std::string age;  ///< as written
};

/// What a CHAT transcript's `@` lines say of its speakers.
class ChatHeader {
 public:
  /// Takes note of one header line, given without its `@`.
  void read(std::string_view line);

  [[nodiscard]] const std::vector<Participant>& participants() const { return participants_; }
  /// Null if there is none, or several of which none is coded CHI.
  [[nodiscard]] const Participant* target_child() const;
  /// The codes of those with the role Target_Child.
  [[nodiscard]] std::vector<std::string> target_codes() const;
  /// In months: as written in `@ID`, or else from the dates.
  [[nodiscard]] std::optional<double> age_of(const Participant& child) const;

 private:
  Participant& declare(std::string_view code);

  std::vector<Participant> participants_;
  std::map<std::string, std::string, std::less<>> births_;
  std::string date_;
};

/// Months, from `Y;MM.DD` with or without its later parts.
std::optional<double> parse_chat_age(std::string_view text);

/// Months, from a file named `YYMMDD.cha`, perhaps with a prefix or a session letter.
std::optional<double> age_in_filename(std::string_view path);

}  // namespace lexigrow
