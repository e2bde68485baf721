#include <fmt/compile.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/escape.h"
#include "io/csv_writer.h"
#include "model/cosines.h"
#include "sim/export/formats.h"

namespace lexigrow {
namespace {

namespace fs = std::filesystem;

void write_vectors(const Frame& frame, const fs::path& path, bool binary) {
  OutputFile file(path);
  file.write(fmt::format("{} {}\n", frame.nodes.size(), frame.vectors.columns()));
  std::string line;
  for (std::size_t i = 0; i < frame.nodes.size(); ++i) {
    const std::span<const float> vector = frame.vectors.row(i);
    line = frame.nodes[i].word;
    if (binary) {
      line.append(" ").append(reinterpret_cast<const char*>(vector.data()), vector.size_bytes());
    } else {
      for (const float value : vector)
        fmt::format_to(std::back_inserter(line), FMT_COMPILE(" {}"), value);
    }
    file.write(line += '\n');
  }
  file.commit();
}

}  // namespace

void write_word2vec(Frames frames, const fs::path& path) { write_vectors(frames[0], path, false); }

void write_word2vec_binary(Frames frames, const fs::path& path) {
  write_vectors(frames[0], path, true);
}

void write_edges(Frames frames, const fs::path& path) {
  const Frame& frame = frames[0];
  CsvWriter table(path, {"source", "target", "weight"}, frame.synthetic);
  std::vector<CsvCells> words;
  words.reserve(frame.nodes.size());
  for (const Node& node : frame.nodes) words.push_back(table.format(node.word));
  for (std::size_t row = 0; row < frame.counts.rows(); ++row) {
    frame.counts.for_each(row, [&](std::size_t column, double count) {
      table.row(words[row], words[column], count);
    });
  }
  Cosines(frame.vectors)
      .for_each_edge(static_cast<float>(frame.threshold),
                     [&](std::size_t a, std::size_t b, float cosine) {
                       table.row(words[a], words[b], cosine);
                     });
  table.commit();
}

void write_nodes(Frames frames, const fs::path& path) {
  CsvWriter table(path, {"word", "frequency", "density", "class", "aoa"}, frames[0].synthetic);
  for (const Node& node : frames[0].nodes) {
    table.row(node.word, node.frequency, node.density == kMissing ? kNoValue : node.density,
              node.lexical_class, node.aoa);
  }
  table.commit();
}

void write_matrix_market(Frames frames, const fs::path& path) {
  const Frame& frame = frames[0];
  const Counts& counts = frame.counts;
  const bool whole = std::all_of(counts.values.begin(), counts.values.end(),
                                 [](double count) { return count == std::floor(count); });
  OutputFile file(path);
  file.write(fmt::format(
      "%%MatrixMarket matrix coordinate {} general\n"
      "% {}o-occurrence counts at month {}. Rows are words and columns are contexts:\n",
      whole ? "integer" : "real", frame.synthetic ? "From synthetic data: c" : "C", frame.month));
  for (std::size_t i = 0; i < frame.nodes.size(); ++i) {
    file.write(fmt::format("% {} {}\n", i + 1, for_terminal(frame.nodes[i].word)));
  }
  file.write(fmt::format("{0} {0} {1}\n", counts.rows(), counts.values.size()));
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    counts.for_each(row, [&](std::size_t column, double count) {
      file.write(fmt::format(FMT_COMPILE("{} {} {}\n"), row + 1, column + 1, count));
    });
  }
  file.commit();
}

}  // namespace lexigrow
