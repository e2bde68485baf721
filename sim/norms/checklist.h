#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/norms/aoa_fit.h"
#include "sim/norms/layout.h"
#include "sim/norms/response_cells.h"

namespace lexigrow {

/// Gathers a file's responses, whatever its layout, and fits each form over its own ages.
class Checklist {
 public:
  explicit Checklist(const NormsOptions& options) : options_(options) {}

  /// Returns the item's entry. `id` is its number on the form, such as `item_12`, if it has one.
  std::size_t add_item(Item item, const std::string& form, std::string_view id = {});
  /// A number that the entries of one form share.
  [[nodiscard]] std::size_t form_of(std::size_t entry) const { return entries_[entry].form; }
  /// Returns the child's number, counted from 0. The child has filled in the form of `entry`.
  std::size_t add_child(std::string_view id, int age, std::size_t entry);

  void add(std::size_t entry, int age, Tally tally);
  /// For a response that belongs to no known child.
  void add_anonymous(std::size_t entry, int age, Answer answer);
  void add(std::size_t entry, std::size_t child, Answer answer);

  /// Adds the items and the children's forms to `norms`. `about` has a value for each child. A
  /// blank is a question that was not asked if its form also has explicit noes, and otherwise a no.
  /// Throws DataError if no form has data for `norms.measure`, or if the ages cannot be right.
  void fit(NormsFile& norms, const std::vector<Forms::About>& about);

 private:
  struct Entry {
    Item item;
    std::size_t form;
    std::size_t place;  // among its form's entries
    double number;      // on the form; NaN if it has none
    Responses responses = {};
    std::map<int, double> blanks = {};  // by age
  };

  struct Child {
    std::size_t number;
    std::string id;
    int age;
    std::vector<std::optional<Answer>> answers = {};  // by place
  };

  struct Form {
    std::string name;
    std::vector<std::size_t> entries = {};
    std::vector<Child> children = {};
    bool has_explicit_no = false;
    bool has_measure = false;
  };

  [[nodiscard]] bool is_yes(Answer answer) const;
  void tally(Entry& entry, int age, Answer answer, double times);
  /// Returns how many it left out.
  static std::size_t drop_unfilled(Form& form);
  void tally_children(Form& form);
  void refuse_falling(const std::string& file) const;
  /// `items` has each entry's place in the norms.
  [[nodiscard]] Forms forms_of(Form form, const std::vector<std::uint32_t>& items,
                               const std::vector<Forms::About>& about) const;

  const NormsOptions& options_;
  std::vector<Entry> entries_;
  std::vector<Form> forms_;
  std::vector<std::size_t> children_;  // each one's place in its form
  bool has_answers_ = false;
};

}  // namespace lexigrow
