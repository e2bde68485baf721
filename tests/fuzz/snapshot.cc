#include "sim/store/snapshot.h"

#include <snapshot.pb.h>
#include <xxhash.h>

#include <cstdint>
#include <cstring>

#include "base/error.h"
#include "model/skipgram.h"
#include "tests/fuzz/temporary_file.h"

namespace {

/// Makes the checksums right, so that a mutation reaches the code behind them.
std::string with_checksums(std::string bytes) {
  std::uint64_t footer[2];
  if (bytes.size() < sizeof(footer)) return bytes;
  const std::size_t end = bytes.size() - sizeof(footer);
  std::memcpy(footer, &bytes[end], sizeof(footer));
  lexigrow::proto::Index index;
  if (footer[0] > end || !index.ParseFromString(bytes.substr(end - footer[0], footer[0])))
    return bytes;
  bytes.resize(end - footer[0]);
  for (auto& array : *index.mutable_arrays()) {
    for (auto& extent : *array.mutable_chunks()) {
      if (extent.offset() > bytes.size() || extent.size() > bytes.size() - extent.offset())
        continue;
      extent.set_checksum(XXH3_64bits(&bytes[extent.offset()], extent.size()));
    }
  }
  const std::string sealed = index.SerializeAsString();
  footer[0] = sealed.size();
  footer[1] = XXH3_64bits(sealed.data(), sealed.size());
  return bytes.append(sealed).append(reinterpret_cast<const char*>(footer), sizeof(footer));
}

}  // namespace

/// Any bytes are refused with a DataError, or give a snapshot whose indices are safe to follow.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lexigrow;
  try {
    const Snapshot snapshot = read_snapshot(temporary_file(with_checksums({data, data + size})));
    contextual_diversity(*snapshot.learner.counts, snapshot.learner.vocabulary);
    measure_neighbourhoods(SkipgramState(snapshot.learner.model("skipgram")).words, {});
  } catch (const DataError&) {
  }
  return 0;
}
