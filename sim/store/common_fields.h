#pragma once

#include <algorithm>
#include <string>

#include "model/graph.h"
#include "model/sparse.h"
#include "sim/store/array_file.h"
#include "sim/store/snapshot.h"

/// What snapshots and records both store. A `File` is an ArrayWriter or an ArrayReader.
namespace lexigrow {

template <class File, class SomeCounts>
void count_fields(File& file, SomeCounts& counts) {
  file.array("counts/starts", counts.starts);
  file.array("counts/columns", counts.columns);
  file.array("counts/values", counts.values);
}

inline void check_counts(const ArrayReader& file, const Counts& counts, std::size_t rows) {
  file.require(counts.starts.size() == rows + 1 && counts.starts.front() == 0 &&
                   std::is_sorted(counts.starts.begin(), counts.starts.end()) &&
                   counts.starts.back() == counts.columns.size() &&
                   counts.values.size() == counts.columns.size() &&
                   std::all_of(counts.columns.begin(), counts.columns.end(),
                               [&](std::uint32_t column) { return column < rows; }) &&
                   std::all_of(counts.values.begin(), counts.values.end(),
                               [](double count) { return count >= 0 && count < 1e15; }),
               "counts");
}

template <class File, class Shape>
void shape_fields(File& file, const std::string& prefix, Shape& shape) {
  file.value(prefix + "components", shape.components);
  file.value(prefix + "largest_component", shape.largest_component);
  file.value(prefix + "clustering", shape.clustering);
  file.value(prefix + "path_length", shape.path_length);
  file.value(prefix + "sampled", shape.sampled);
}

template <class File, class Sources>
void source_fields(File& file, Sources& sources) {
  file.first_column("sources/corpus", sources, &Source::corpus);
  file.column("sources/child", sources, &Source::child);
  file.column("sources/tokens", sources, &Source::tokens);
}

/// Whether each entry is kMissing or below `size`.
inline bool all_below(const std::vector<std::int32_t>& indices, std::size_t size) {
  return std::all_of(indices.begin(), indices.end(), [&](std::int64_t index) {
    return index >= -1 && index < static_cast<std::int64_t>(size);
  });
}

}  // namespace lexigrow
