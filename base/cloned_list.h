#pragma once

#include <memory>
#include <vector>

namespace lexigrow {

/// Derive `Kind` from this in place of `Base`, and it has the clone() that a ClonedList needs.
template <class Kind, class Base>
class Cloneable : public Base {
 public:
  [[nodiscard]] std::unique_ptr<Base> clone() const final {
    return std::make_unique<Kind>(static_cast<const Kind&>(*this));
  }
};

/// Objects of several kinds. A copy of the list has copies of the objects.
template <class Base>
class ClonedList : public std::vector<std::shared_ptr<Base>> {
 public:
  ClonedList() = default;
  ClonedList(const ClonedList& other) : std::vector<std::shared_ptr<Base>>(other) {
    for (auto& element : *this) element = element->clone();
  }
  ClonedList& operator=(const ClonedList& other) {
    ClonedList(other).swap(*this);
    return *this;
  }
  ClonedList(ClonedList&&) noexcept = default;
  ClonedList& operator=(ClonedList&&) noexcept = default;
  ~ClonedList() = default;
};

/// Adds to `list` what `make` returns: a function of another file, which so needs no header.
#define LEXIGROW_ADD(list, make)                                           \
  extern std::unique_ptr<decltype(list)::value_type::element_type> make(); \
  (list).push_back(make())

}  // namespace lexigrow
