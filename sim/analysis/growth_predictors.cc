#include "sim/analysis/growth_predictors.h"

#include <cmath>

#include "model/cooccurrence.h"
#include "model/simd/tile_kernel.h"

namespace lexigrow {
namespace {

/// A set of a checkpoint's tracked words.
struct WordSet {
  explicit WordSet(std::size_t words) : bits((words + 63) / 64) {}

  void add(std::size_t place) {
    if (!has(place)) places.push_back(place);
    bits[place / 64] |= std::uint64_t{1} << place % 64;
  }
  [[nodiscard]] bool has(std::size_t place) const {
    return (bits[place / 64] >> place % 64 & 1) != 0;
  }
  [[nodiscard]] double links_from(const Links& links, std::size_t place) const {
    return static_cast<double>(
        simd::count_common(links.row(place).data(), bits.data(), bits.size()));
  }

  std::vector<std::uint64_t> bits;
  std::vector<std::size_t> places;
};

class Gatherer {
 public:
  Gatherer(const Checkpoint& checkpoint, const WordList& list)
      : checkpoint_(checkpoint), listed_(checkpoint.seen.words.size()), known_(listed_) {
    for (std::size_t word = 0; word < list.words.size(); ++word) {
      if (!checkpoint.is_admitted(word)) continue;
      listed_.add(checkpoint.places[word]);
      if (list.words[word].acquired <= checkpoint.month()) known_.add(checkpoint.places[word]);
    }
  }

  std::vector<GrowthPredictor> gather() {
    const Observation& seen = checkpoint_.seen;
    add("frequency", "",
        [&](auto word, auto) { return std::log(checkpoint_.measures[0].values[word]); });
    for (std::size_t model = 0; model < seen.surroundings.size(); ++model) {
      const Surroundings& around = seen.surroundings[model];
      const std::vector<double>& density = checkpoint_.vocabulary_densities[model];
      add("density", around.model,
          [&](auto word, auto) { return std::log1p(std::fmax(density[word], 0)); });
      if (!around.links.empty()) add_growth_models(around.model, around.links.front());
    }
    if (seen.counts.rows() == seen.words.size()) add_cooccurrence(seen.counts);
    return std::move(predictors_);
  }

 private:
  template <class Value>
  void add(const char* name, const std::string& network, const Value& value) {
    GrowthPredictor predictor{name, network, std::vector<double>(checkpoint_.places.size())};
    for (std::size_t word = 0; word < predictor.values.size(); ++word) {
      if (checkpoint_.is_admitted(word))
        predictor.values[word] = value(word, checkpoint_.places[word]);
    }
    predictors_.push_back(std::move(predictor));
  }

  /// The three of Hills et al. (2009).
  void add_growth_models(const std::string& network, const Links& links) {
    std::vector<double> known_degree(links.nodes);
    for (const std::size_t place : known_.places)
      known_degree[place] = known_.links_from(links, place);
    add("preferential_attachment", network, [&](auto, std::size_t place) {
      double total = 0;
      for (const std::size_t other : known_.places)
        total += links.has(place, other) ? known_degree[other] : 0;
      return std::log1p(total / std::fmax(1, known_.links_from(links, place)));
    });
    add("preferential_acquisition", network,
        [&](auto, std::size_t place) { return std::log1p(listed_.links_from(links, place)); });
    add("lure_of_associates", network,
        [&](auto, std::size_t place) { return std::log1p(known_.links_from(links, place)); });
  }

  void add_cooccurrence(const Counts& counts) {
    Links links(counts.rows());
    for (std::size_t place = 0; place < counts.rows(); ++place) {
      counts.for_each(place, [&](std::size_t other, double count) {
        if (other != place && count >= kRemembered) links.link(place, other);
      });
    }
    add_growth_models("cooccurrence", links);
    add("known_cooccurrence", "cooccurrence", [&](auto, std::size_t place) {
      double all = 0;
      double with_known = 0;
      counts.for_each(place, [&](std::size_t other, double count) {
        all += listed_.has(other) ? count : 0;
        with_known += known_.has(other) ? count : 0;
      });
      return all > 0 ? with_known / all : 0;
    });
  }

  const Checkpoint& checkpoint_;
  WordSet listed_;
  WordSet known_;
  std::vector<GrowthPredictor> predictors_;
};

}  // namespace

std::vector<GrowthPredictor> growth_predictors(const Checkpoint& checkpoint, const WordList& list) {
  return Gatherer(checkpoint, list).gather();
}

}  // namespace lexigrow
