#include "sim/store/array_file.h"

#include <fmt/format.h>
#include <google/protobuf/io/coded_stream.h>
#include <snapshot.pb.h>
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <fstream>
#include <span>
#include <utility>

#include "base/error.h"

namespace lexigrow {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "LEXIGROW";
constexpr std::size_t kHeaderBytes = kMagic.size() + sizeof(kFormatVersion);
constexpr std::size_t kFooterBytes = 2 * sizeof(std::uint64_t);
/// Small enough to stay in cache between serialising, hashing and writing.
constexpr std::size_t kChunkValues = 1 << 16;
constexpr std::size_t kChunkTexts = 1 << 10;

std::uint64_t checksum(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

template <class T>
std::string to_bytes(T number) {
  return {reinterpret_cast<const char*>(&number), sizeof(number)};
}

template <class T>
T from_bytes(std::string_view bytes) {
  T number;
  std::memcpy(&number, bytes.data(), sizeof(number));
  return number;
}

/// The bytes of a Chunk of these naturals, which are made in `buffer`. Counts are most of the
/// values in a snapshot, and a message would pass over them twice more.
template <class T>
std::string_view naturals_chunk(std::span<const T> values, std::string& buffer) {
  using Coded = google::protobuf::io::CodedOutputStream;
  constexpr std::size_t kMostBytes = 10;  // of a value, or of the field's tag and length
  buffer.resize(std::max(buffer.size(), (values.size() + 1) * kMostBytes));
  std::uint8_t* const start = reinterpret_cast<std::uint8_t*>(buffer.data()) + kMostBytes;
  std::uint8_t* end = start;
  for (const T value : values)
    end = Coded::WriteVarint64ToArray(static_cast<std::uint64_t>(value), end);
  constexpr std::uint32_t kPackedTag = proto::Chunk::kNaturalsFieldNumber << 3 | 2;
  const auto size = static_cast<std::uint32_t>(end - start);
  std::uint8_t* const head = start - Coded::VarintSize32(size) - Coded::VarintSize32(kPackedTag);
  Coded::WriteVarint32ToArray(size, Coded::WriteTagToArray(kPackedTag, head));
  return {reinterpret_cast<const char*>(head), static_cast<std::size_t>(end - head)};
}

bool are_natural(std::span<const double> values) {
  return std::all_of(values.begin(), values.end(), [](double value) {
    return value >= 0 && value < 1e15 &&
           value == static_cast<double>(static_cast<std::int64_t>(value));
  });
}

template <class T>
void take(const proto::Chunk& chunk, std::vector<T>& values) {
  const auto append = [&](const auto& field) {
    values.insert(values.end(), field.begin(), field.end());
  };
  if constexpr (std::is_same_v<T, std::string>) {
    append(chunk.texts());
  } else if constexpr (std::is_same_v<T, float>) {
    append(chunk.floats());
  } else if constexpr (std::is_same_v<T, std::int32_t>) {
    append(chunk.integers());
  } else {
    append(chunk.naturals());
    if constexpr (std::is_same_v<T, double>) append(chunk.doubles());
  }
}

}  // namespace

bool is_array_file(const std::filesystem::path& path) {
  std::string start(kMagic.size(), ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), kMagic.size());
  return start == kMagic;
}

struct ArrayWriter::State {
  explicit State(const std::filesystem::path& path) : file(path) {}

  proto::Array& begin_array(const std::string& name, std::size_t length) {
    proto::Array& array = *index.add_arrays();
    array.set_name(name);
    array.set_length(length);
    return array;
  }

  template <class T>
  void add_chunk(proto::Array& array, std::span<const T> values) {
    if constexpr (std::is_unsigned_v<T>) {
      return write_chunk(array, naturals_chunk(values, naturals));
    } else if constexpr (std::is_same_v<T, double>) {
      if (are_natural(values)) return write_chunk(array, naturals_chunk(values, naturals));
      chunk.mutable_doubles()->Add(values.begin(), values.end());
    } else if constexpr (std::is_same_v<T, float>) {
      chunk.mutable_floats()->Add(values.begin(), values.end());
    } else if constexpr (std::is_same_v<T, std::int32_t>) {
      chunk.mutable_integers()->Add(values.begin(), values.end());
    } else {
      for (const std::string& text : values) chunk.add_texts(text);
    }
    end_chunk(array);
  }

  void end_chunk(proto::Array& array) {
    chunk.SerializeToString(&bytes);
    chunk.Clear();
    write_chunk(array, bytes);
  }

  void write_chunk(proto::Array& array, std::string_view serialised) {
    proto::Extent& extent = *array.add_chunks();
    extent.set_offset(offset);
    extent.set_size(serialised.size());
    extent.set_checksum(checksum(serialised));
    file.write(serialised);
    offset += serialised.size();
  }

  OutputFile file;
  proto::Index index;
  proto::Chunk chunk;
  std::string bytes;
  std::string naturals;
  std::uint64_t offset = kHeaderBytes;
};

ArrayWriter::ArrayWriter(const std::filesystem::path& path, const std::string& kind)
    : state_(std::make_unique<State>(path)) {
  state_->index.set_kind(kind);
  state_->file.write(std::string(kMagic) + to_bytes(kFormatVersion));
}

ArrayWriter::~ArrayWriter() = default;

template <class T>
void ArrayWriter::array(const std::string& name, const std::vector<T>& values) {
  constexpr std::size_t kStep = std::is_same_v<T, std::string> ? kChunkTexts : kChunkValues;
  proto::Array& stored = state_->begin_array(name, values.size());
  for (std::size_t at = 0; at < values.size(); at += kStep) {
    state_->add_chunk(stored, std::span(values).subspan(at, std::min(kStep, values.size() - at)));
  }
}

void ArrayWriter::matrix(const std::string& name, const Matrix& matrix) {
  proto::Array& stored = state_->begin_array(name, matrix.rows() * matrix.columns());
  stored.set_columns(matrix.columns());
  for (std::size_t row = 0; row < matrix.rows(); ++row) {
    // Asked for anew each time: from version 33, Clear() makes a message forget that it has them.
    auto& floats = *state_->chunk.mutable_floats();
    const auto columns = static_cast<int>(matrix.columns());
    floats.Reserve(floats.size() + columns);
    std::copy_n(matrix.row(row).begin(), columns, floats.AddNAlreadyReserved(columns));
    if (std::cmp_greater_equal(floats.size(), kChunkValues) || row + 1 == matrix.rows()) {
      state_->end_chunk(stored);
    }
  }
}

void ArrayWriter::commit(Cached cached) {
  const std::string index = state_->index.SerializeAsString();
  state_->file.write(index + to_bytes<std::uint64_t>(index.size()) + to_bytes(checksum(index)));
  state_->file.commit(cached);
}

struct ArrayReader::State {
  [[noreturn]] void fail(const std::string& part) const {
    throw DataError(fmt::format("{} is damaged or cut short (in its {})", name, part));
  }

  std::string_view read(std::uint64_t offset, std::uint64_t length, const std::string& part) {
    if (offset > size || length > size - offset) fail(part);
    bytes.resize(length);
    file.seekg(static_cast<std::streamoff>(offset));
    if (!file.read(bytes.data(), static_cast<std::streamsize>(length))) fail(part);
    return bytes;
  }

  void read_checked(const proto::Extent& extent, const std::string& part) {
    if (checksum(read(extent.offset(), extent.size(), part)) != extent.checksum()) fail(part);
  }

  const proto::Array& find(const std::string& wanted) const {
    for (const proto::Array& array : index.arrays()) {
      // Every value takes a byte or more, which bounds what a false length can make us allocate.
      if (array.name() != wanted) continue;
      if (array.length() > size) fail(wanted);
      return array;
    }
    throw DataError(
        fmt::format("{} is sound, but has no array {}; it is of format {}, and may be from another "
                    "release of lexigrow",
                    name, wanted, version));
  }

  template <class Visit>
  void for_each_chunk(const proto::Array& array, const Visit& visit) {
    std::uint64_t end = 0;
    for (const proto::Extent& extent : array.chunks()) {
      read_checked(extent, array.name());
      if (extent.offset() < end || !chunk.ParseFromString(bytes)) fail(array.name());
      end = extent.offset() + extent.size();
      visit();
    }
  }

  std::string name;
  std::ifstream file;
  std::uint64_t size = 0;
  std::uint32_t version = 0;
  proto::Index index;
  proto::Chunk chunk;
  std::string bytes;
};

ArrayReader::ArrayReader(const std::filesystem::path& path, const std::string& kind)
    : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.name = path;
  std::error_code error;
  state.size = std::filesystem::file_size(path, error);
  state.file.open(path, std::ios::binary);
  if (!state.file && !error) error.assign(errno, std::generic_category());
  if (error) throw DataError(fmt::format("cannot read {}: {}", state.name, error.message()));

  const std::string_view header = state.read(0, kHeaderBytes, "header");
  const std::string wrong_kind = fmt::format("{} is not a lexigrow {}", state.name, kind);
  if (!header.starts_with(kMagic)) throw DataError(wrong_kind + ", or its header is damaged");
  const auto version = state.version = from_bytes<std::uint32_t>(header.substr(kMagic.size()));
  if (version > kFormatVersion) {
    throw NewerFormat(
        fmt::format("{} has format version {}, and this lexigrow reads up to {}; upgrade lexigrow "
                    "to open it, or delete it if it is damaged",
                    state.name, version, kFormatVersion));
  }
  require(version > 0, "header");

  const std::string_view footer = state.read(state.size - kFooterBytes, kFooterBytes, "index");
  proto::Extent extent;
  extent.set_size(from_bytes<std::uint64_t>(footer));
  extent.set_checksum(from_bytes<std::uint64_t>(footer.substr(sizeof(std::uint64_t))));
  extent.set_offset(state.size - kFooterBytes - extent.size());
  state.read_checked(extent, "index");
  require(state.index.ParseFromString(state.bytes), "index");
  if (state.index.kind() != kind) throw DataError(wrong_kind);
}

ArrayReader::~ArrayReader() = default;

template <class T>
void ArrayReader::array(const std::string& name, std::vector<T>& values) {
  const proto::Array& stored = state_->find(name);
  values.clear();
  values.reserve(stored.length());
  state_->for_each_chunk(stored, [&] { take(state_->chunk, values); });
  require(values.size() == stored.length(), name);
}

void ArrayReader::matrix(const std::string& name, Matrix& matrix) {
  const proto::Array& stored = state_->find(name);
  const std::uint64_t columns = stored.columns();
  require(columns <= (1 << 16) && (columns > 0 || stored.length() == 0), name);
  matrix = Matrix(columns == 0 ? 0 : stored.length() / columns, columns);
  std::size_t row = 0;
  state_->for_each_chunk(stored, [&] {
    const auto& floats = state_->chunk.floats();
    for (auto at = floats.begin(); at != floats.end(); at += static_cast<int>(columns)) {
      require(row < matrix.rows() && std::cmp_greater_equal(floats.end() - at, columns), name);
      std::copy_n(at, columns, matrix.row(row++).begin());
    }
  });
  require(row * columns == stored.length(), name);
}

std::uint32_t ArrayReader::version() const { return state_->version; }

bool ArrayReader::has(const std::string& name) const {
  const auto& arrays = state_->index.arrays();
  return std::any_of(arrays.begin(), arrays.end(),
                     [&](const proto::Array& array) { return array.name() == name; });
}

void ArrayReader::verify() {
  for (const proto::Array& array : state_->index.arrays()) {
    for (const proto::Extent& extent : array.chunks()) state_->read_checked(extent, array.name());
  }
}

void ArrayReader::require(bool holds, const std::string& part) const {
  if (!holds) state_->fail(part);
}

template void ArrayWriter::array(const std::string&, const std::vector<float>&);
template void ArrayWriter::array(const std::string&, const std::vector<double>&);
template void ArrayWriter::array(const std::string&, const std::vector<std::int32_t>&);
template void ArrayWriter::array(const std::string&, const std::vector<std::uint32_t>&);
template void ArrayWriter::array(const std::string&, const std::vector<std::uint64_t>&);
template void ArrayWriter::array(const std::string&, const std::vector<std::string>&);
template void ArrayReader::array(const std::string&, std::vector<float>&);
template void ArrayReader::array(const std::string&, std::vector<double>&);
template void ArrayReader::array(const std::string&, std::vector<std::int32_t>&);
template void ArrayReader::array(const std::string&, std::vector<std::uint32_t>&);
template void ArrayReader::array(const std::string&, std::vector<std::uint64_t>&);
template void ArrayReader::array(const std::string&, std::vector<std::string>&);

}  // namespace lexigrow
