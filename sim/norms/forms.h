#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace lexigrow {

/// The filled-in forms of one checklist: each child's response to each item. They are sorted by id
/// and age, and the items as on the form, so the order of a file's rows does not matter.
struct Forms {
  // The responses, as runs' folders store them.
  static constexpr char kNo = '0';
  static constexpr char kYes = '1';
  static constexpr char kNotAsked = '.';

  /// A column of the file that is about the child, such as sex.
  struct About {
    std::string name;                      ///< as column_name() gives it
    std::vector<std::string> values = {};  ///< by form
  };

  std::vector<std::uint32_t> items;  ///< places in Norms::items
  std::vector<std::string> ids;
  std::vector<std::int32_t> ages;  ///< in whole months
  std::vector<About> about;
  std::string responses;  ///< form after form

  [[nodiscard]] std::size_t size() const { return ids.size(); }
  [[nodiscard]] char response(std::size_t form, std::size_t item) const {
    return responses[form * items.size() + item];
  }
  /// Null if the file has no such column.
  [[nodiscard]] const About* find(std::string_view name) const {
    for (const About& column : about) {
      if (column.name == name) return &column;
    }
    return nullptr;
  }
};

}  // namespace lexigrow
