#include "sim/export/formats.h"

namespace lexigrow {

const std::vector<Format>& formats() {
  static const std::vector<Format> all = {
      {"word2vec", Format::kVectors, write_word2vec},
      {"word2vec-binary", Format::kVectors, write_word2vec_binary},
      {"graphml", Format::kVectors | Format::kDensity, write_graphml},
      {"gexf", Format::kVectors | Format::kDensity | Format::kManyMonths, write_gexf},
      {"edges", Format::kVectors | Format::kCountMatrix, write_edges},
      {"nodes", Format::kVectors | Format::kCountMatrix | Format::kDensity, write_nodes},
      {"mtx", Format::kCountMatrix, write_matrix_market},
  };
  return all;
}

}  // namespace lexigrow
