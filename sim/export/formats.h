#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/export/frame.h"

namespace lexigrow {

using Frames = std::span<const Frame>;

/// A file format. Edges are written as they are found, and never held.
struct Format {
  enum Takes : unsigned { kVectors = 1, kCountMatrix = 2, kManyMonths = 4, kDensity = 8 };

  std::string name;
  unsigned takes;
  /// "-" is standard output. There is one frame unless the format takes many months.
  void (*write)(Frames frames, const std::filesystem::path& path);
};

const std::vector<Format>& formats();

// In table_formats.cc:
void write_word2vec(Frames frames, const std::filesystem::path& path);
void write_word2vec_binary(Frames frames, const std::filesystem::path& path);
void write_edges(Frames frames, const std::filesystem::path& path);
void write_matrix_market(Frames frames, const std::filesystem::path& path);
void write_nodes(Frames frames, const std::filesystem::path& path);
// In graph_formats.cc:
void write_graphml(Frames frames, const std::filesystem::path& path);
void write_gexf(Frames frames, const std::filesystem::path& path);

}  // namespace lexigrow
