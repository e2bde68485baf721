#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "io/output_file.h"
#include "model/matrix.h"

/// A file of named, checksummed arrays: the container of snapshots and records.
///
/// The writer and the reader take the same calls, so one function template can list a type's
/// fields for both. An element is float, double, int32, uint32, uint64 or string.
namespace lexigrow {

/// Raised when an array's meaning or the layout changes. A reader passes over arrays that it does
/// not know, and asks has() of those that are newer than the format, so adding one needs no
/// version.
inline constexpr std::uint32_t kFormatVersion = 1;

/// A file from a later version of lexigrow.
class NewerFormat : public DataError {
 public:
  using DataError::DataError;
};

/// Whether a file starts as these do.
bool is_array_file(const std::filesystem::path& path);

/// The element type as which a single value is stored.
template <class T>
using Stored = std::conditional_t<std::is_same_v<T, bool>, std::uint32_t, T>;

class ArrayWriter {
 public:
  ArrayWriter(const std::filesystem::path& path, const std::string& kind);
  ~ArrayWriter();

  template <class T>
  void array(const std::string& name, const std::vector<T>& values);
  void matrix(const std::string& name, const Matrix& matrix);

  template <class T>
  void value(const std::string& name, const T& single) {
    array(name, std::vector<Stored<T>>{single});
  }
  /// One member of each element of a list.
  template <class Element, class T>
  void column(const std::string& name, const std::vector<Element>& list, T Element::*member) {
    std::vector<Stored<T>> values;
    values.reserve(list.size());
    for (const Element& element : list) values.push_back(element.*member);
    array(name, values);
  }
  /// Like column(), but the reader takes the list's size from it. It comes before the others.
  template <class Element, class T>
  void first_column(const std::string& name, const std::vector<Element>& list, T Element::*member) {
    column(name, list, member);
  }

  static bool has(const std::string& /*name*/) { return true; }

  /// The file appears now, or never.
  void commit(Cached cached = Cached::kYes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Reads only what is asked for, and checks all that it reads. Throws DataError.
class ArrayReader {
 public:
  ArrayReader(const std::filesystem::path& path, const std::string& kind);
  ~ArrayReader();

  template <class T>
  void array(const std::string& name, std::vector<T>& values);
  void matrix(const std::string& name, Matrix& matrix);

  template <class T>
  void value(const std::string& name, T& single) {
    std::vector<Stored<T>> values;
    array(name, values);
    require(values.size() == 1, name);
    single = static_cast<T>(values.front());
  }
  template <class Element, class T>
  void column(const std::string& name, std::vector<Element>& list, T Element::*member,
              bool sets_size = false) {
    std::vector<Stored<T>> values;
    array(name, values);
    if (sets_size) list.resize(values.size());
    require(values.size() == list.size(), name);
    for (std::size_t i = 0; i < list.size(); ++i) list[i].*member = static_cast<T>(values[i]);
  }
  template <class Element, class T>
  void first_column(const std::string& name, std::vector<Element>& list, T Element::*member) {
    column(name, list, member, true);
  }

  /// The format in which the file was written.
  [[nodiscard]] std::uint32_t version() const;
  /// For an array that earlier releases did not write.
  [[nodiscard]] bool has(const std::string& name) const;
  /// Checks every chunk's checksum.
  void verify();
  /// Reports the file as damaged unless `holds`.
  void require(bool holds, const std::string& part) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lexigrow
