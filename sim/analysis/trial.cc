#include "sim/analysis/trial.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "model/simd/tile_kernel.h"

namespace lexigrow {
namespace {

/// Of an item's spellings that were learnt apart: the sum of their frequencies, and the mean of
/// anything else, weighted by those.
double combine(const Measure& measure, const Measure& frequency,
               const std::vector<std::int32_t>& places) {
  if (places.size() == 1) return measure.values[places.front()];
  double total = 0;
  double weight = 0;
  for (const std::int32_t place : places) {
    if (std::isnan(measure.values[place])) continue;
    total += measure.values[place] * frequency.values[place];
    weight += frequency.values[place];
  }
  return &measure == &frequency ? weight
         : weight > 0           ? static_cast<float>(total / weight)
                                : kNoValue;
}

Checkpoint line_up(Observation seen, const WordList& list) {
  Checkpoint checkpoint{std::move(seen)};
  const std::vector<std::string>& heard = checkpoint.seen.words;
  const Measure& frequency = checkpoint.seen.measures.front();
  for (const Measure& measure : checkpoint.seen.measures) {
    const double unheard = &measure == &frequency && list.has_norms() ? 0 : kNoValue;
    checkpoint.measures.push_back(
        {measure.name, measure.threshold, std::vector(list.words.size(), unheard)});
  }
  std::vector<std::int32_t> places;
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    places.clear();
    for (const std::string& spelling : list.words[word].words) {
      const auto at = std::lower_bound(heard.begin(), heard.end(), spelling);
      if (at != heard.end() && *at == spelling)
        places.push_back(static_cast<std::int32_t>(at - heard.begin()));
    }
    const auto commonest = std::max_element(places.begin(), places.end(), [&](auto a, auto b) {
      return frequency.values[a] < frequency.values[b];
    });
    checkpoint.places.push_back(places.empty() ? kMissing : *commonest);
    for (std::size_t i = 0; i < checkpoint.measures.size() && !places.empty(); ++i) {
      checkpoint.measures[i].values[word] = combine(checkpoint.seen.measures[i], frequency, places);
    }
  }
  checkpoint.seen.measures.clear();
  for (const Surroundings& around : checkpoint.seen.surroundings) {
    checkpoint.vocabulary_densities.push_back(checkpoint.find(around.model + "_density")->values);
  }
  return checkpoint;
}

/// Replaces each density with the number of neighbours among the listed words.
void count_within_list(Checkpoint& checkpoint) {
  std::vector<std::uint64_t> listed((checkpoint.seen.words.size() + 63) / 64);
  for (const std::int32_t place : checkpoint.places) {
    if (place != kMissing) listed[place / 64] |= std::uint64_t{1} << place % 64;
  }
  for (const Surroundings& around : checkpoint.seen.surroundings) {
    std::size_t level = 0;
    for (Measure& measure : checkpoint.measures) {
      if (measure.name != around.model + "_density") continue;
      const Links& links = around.links.at(level++);
      for (std::size_t word = 0; word < measure.values.size(); ++word) {
        if (std::isnan(measure.values[word])) continue;
        measure.values[word] = static_cast<double>(simd::count_common(
            links.row(checkpoint.places[word]).data(), listed.data(), listed.size()));
      }
    }
  }
}

/// The share of a word's nearest neighbours that it already had at the checkpoint before.
Measure stability(const Checkpoint& now, const Checkpoint* before, std::size_t model) {
  const Surroundings& around = now.seen.surroundings[model];
  Measure measure{around.model + "_stability", kNoValue, std::vector(now.places.size(), kNoValue)};
  const auto nearest = [&](const Checkpoint& checkpoint, std::size_t word) {
    const std::int32_t place = checkpoint.places[word];
    if (place == kMissing) return std::span<const std::int32_t>();
    const auto all = std::span(checkpoint.seen.surroundings[model].nearest)
                         .subspan(place * around.neighbours, around.neighbours);
    return all.first(std::find(all.begin(), all.end(), kMissing) - all.begin());
  };
  for (std::size_t word = 0; before != nullptr && word < now.places.size(); ++word) {
    const auto present = nearest(now, word);
    const auto past = nearest(*before, word);
    if (present.empty() || past.empty()) continue;
    const auto kept = std::count_if(present.begin(), present.end(), [&](std::int32_t row) {
      return std::find(past.begin(), past.end(), row) != past.end();
    });
    measure.values[word] = static_cast<float>(kept) / static_cast<float>(present.size());
  }
  return measure;
}

}  // namespace

WordList make_word_list(const Yardstick& yardstick, const Frequencies& frequencies) {
  WordList list;
  list.matches = match_items(yardstick.norms, yardstick.rules, frequencies);
  list.words = scored_words(list.matches);
  if (!list.has_norms()) {
    for (const auto& entry : std::map(frequencies.begin(), frequencies.end())) {
      list.words.push_back({entry.first, kUnknownClass, kNoValue, kNoValue, {entry.first}});
    }
  }
  const auto order = [](const std::string& name) {
    return std::pair(name == "nouns" ? 0 : name == "verbs" ? 1 : 2, name);
  };
  std::map<std::pair<int, std::string>, std::vector<std::size_t>> classes;
  for (const Item& item : yardstick.norms.items) classes[order(item.lexical_class)];
  WordList::Class all{kAllClasses};
  for (std::size_t word = 0; word < list.words.size(); ++word) {
    classes[order(list.words[word].lexical_class)].push_back(word);
    all.words.push_back(word);
  }
  for (auto& [key, words] : classes) {
    if (key.second == kUnknownClass || key.second == kAllClasses) continue;
    list.classes.push_back({key.second, std::move(words)});
  }
  list.classes.push_back(std::move(all));
  return list;
}

const Measure* Checkpoint::find(const std::string& name) const {
  const auto found = std::find_if(measures.begin(), measures.end(),
                                  [&](const Measure& measure) { return measure.name == name; });
  return found == measures.end() ? nullptr : &*found;
}

bool Checkpoint::is_admitted(std::size_t word) const {
  return !std::isnan(measures[1].values[word]);
}

Trial load_trial(const RunFiles& files, int seed, const Settings& settings,
                 const Observer& observer, const WordList& list, Pool& pool) {
  Trial trial{seed, read_summary(files.summary())};
  std::vector<std::optional<Checkpoint>> loaded(trial.summary.months.size());
  pool.for_each(loaded.size(), [&](std::size_t i) {
    auto seen = observer.recall(files, trial.summary.months[i]);
    if (!seen) return;
    loaded[i] = line_up(std::move(*seen), list);
    if (settings.within == Settings::Within::kNorms) count_within_list(*loaded[i]);
  });
  for (std::optional<Checkpoint>& checkpoint : loaded) {
    if (!checkpoint) {
      ++trial.lost;
      continue;
    }
    const Checkpoint* before = trial.checkpoints.empty() ? nullptr : &trial.checkpoints.back();
    for (std::size_t model = 0; model < checkpoint->seen.surroundings.size(); ++model) {
      if (checkpoint->seen.surroundings[model].neighbours == 0) continue;
      checkpoint->measures.push_back(stability(*checkpoint, before, model));
    }
    trial.checkpoints.push_back(std::move(*checkpoint));
  }
  return trial;
}

}  // namespace lexigrow
