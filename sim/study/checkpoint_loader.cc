#include "sim/study/checkpoint_loader.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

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

/// A measure that the record lacks is missing for every word.
Checkpoint line_up(const Record& seen, const Catalogue& catalogue, const WordList& list) {
  Checkpoint checkpoint{seen, seen.networks};
  const std::vector<std::string>& heard = seen.words;
  std::vector<const Measure*> recorded;
  for (const MeasureSpec& spec : catalogue.specs()) {
    recorded.push_back(seen.find(spec.name, spec.threshold));
    const double unheard = spec.name == kFrequency && list.has_norms() ? 0 : kNoValue;
    // An admitted word that lacks a network's measure has no neighbours, or none from before.
    checkpoint.measures.push_back({spec.name, spec.threshold,
                                   std::vector(list.words.size(), unheard), &spec,
                                   spec.is_of_vectors ? 0 : kNoValue});
  }
  const Measure& frequency = *seen.find(kFrequency);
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
      if (recorded[i] != nullptr)
        checkpoint.measures[i].values[word] = combine(*recorded[i], frequency, places);
    }
  }
  for (const double diversity : checkpoint.find(kDiversity)->values)
    checkpoint.admitted.push_back(!std::isnan(diversity));
  return checkpoint;
}

void reorder_links(Record& seen, const std::vector<std::size_t>& levels) {
  for (TrackedNetwork& around : seen.tracked_networks) {
    std::vector<Links> stored = std::exchange(around.links, {});
    for (std::size_t i = 0; i < stored.size(); ++i)
      around.links.push_back(std::move(stored.at(levels.at(i))));
  }
}

/// Replaces each density with the number of neighbours among the listed words.
void count_within_list(Checkpoint& checkpoint, const Record& seen, const WordList& list) {
  BitSet listed(seen.words.size());
  for (const std::int32_t place :
       std::span(checkpoint.places).first(list.words.size() - list.asked)) {
    if (place != kMissing) listed.add(place);
  }
  for (const TrackedNetwork& around : seen.tracked_networks) {
    std::size_t level = 0;
    for (Measure& measure : checkpoint.measures) {
      if (measure.name != density_of(around.model)) continue;
      const Links& links = around.links.at(level++);
      for (std::size_t word = 0; word < measure.values.size(); ++word) {
        if (std::isnan(measure.values[word])) continue;
        measure.values[word] =
            static_cast<double>(count_common(links.row(checkpoint.places[word]), listed.view()));
      }
    }
  }
}

/// The share of a word's nearest neighbours that it already had at the checkpoint before.
void fill_stability(Checkpoint& now, const TrackedNetwork& around, const Checkpoint& before,
                    std::span<const std::int32_t> nearest_before) {
  Measure& measure = now.measures[now.find(stability_of(around.model)) - now.measures.data()];
  const auto nearest = [&](std::span<const std::int32_t> lists, std::int32_t place) {
    if (place == kMissing) return std::span<const std::int32_t>();
    const auto all = lists.subspan(place * around.neighbours, around.neighbours);
    return all.first(std::find(all.begin(), all.end(), kMissing) - all.begin());
  };
  for (std::size_t word = 0; word < now.places.size(); ++word) {
    const auto present = nearest(around.nearest, now.places[word]);
    const auto past = nearest(nearest_before, before.places[word]);
    if (present.empty() || past.empty()) continue;
    const auto kept = std::count_if(present.begin(), present.end(), [&](std::int32_t row) {
      return std::find(past.begin(), past.end(), row) != past.end();
    });
    measure.values[word] = static_cast<float>(kept) / static_cast<float>(present.size());
  }
}

/// The covariates are the catalogue's last measures.
void fill_covariates(Checkpoint& checkpoint, const std::vector<Covariate>& covariates,
                     const WordList& list) {
  auto measure = checkpoint.measures.end() - std::ssize(covariates);
  for (const Covariate& covariate : covariates) {
    for (std::size_t word = 0; word < list.words.size(); ++word) {
      const auto value = covariate_of(covariate, list.words[word], checkpoint.month());
      if (value && checkpoint.is_admitted(word)) measure->values[word] = static_cast<float>(*value);
    }
    measure++->stand_in = covariate.mean(checkpoint.month());
  }
}

}  // namespace

WordList make_word_list(const Materials& materials, const Frequencies& frequencies) {
  WordList list;
  list.matches = match_items(materials.norms, materials.rules, frequencies);
  list.forms = materials.norms.forms;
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
  for (const Item& item : materials.norms.items) classes[order(item.lexical_class)];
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

std::vector<int> thin_months(const std::vector<std::int32_t>& months, std::size_t most) {
  for (int step = 1;; step += step < 4 ? 1 : step == 4 ? 2 : step) {
    std::vector<int> kept = months;
    std::erase_if(kept, [&](int month) { return month % step != 0 && month != months.back(); });
    if (kept.size() <= std::max<std::size_t>(most, 1)) return kept;
  }
}

Checkpoint complete(Moment& moment, const VariantRuns& variant, const Recorder& recorder,
                    const WordList& list, Snapshot* snapshot) {
  const Settings& settings = variant.variant.settings;
  Record& seen = moment.record;
  if (snapshot != nullptr) {
    recorder.add_vectors(seen, *snapshot);
    moment.transcripts = Recorder::transcripts_of(seen, snapshot->learner);
  }
  reorder_links(seen, settings.threshold_order());
  Checkpoint checkpoint = line_up(seen, *variant.catalogue, list);
  for (const TrackedNetwork& around : seen.tracked_networks)
    moment.vocabulary_densities.push_back(checkpoint.find(density_of(around.model))->values);
  if (settings.within == Settings::Within::kNorms) count_within_list(checkpoint, seen, list);
  fill_covariates(checkpoint, variant.materials->covariates, list);
  return checkpoint;
}

CheckpointLoader::CheckpointLoader(const VariantRuns& variant, const RunFiles& files,
                                   const WordList& list)
    : variant_(variant),
      files_(files),
      list_(list),
      recorder_(variant.variant.settings, *variant.materials),
      summary_(read_summary(files.summary())),
      months_left_(summary_.months) {
  checkpoints_.reserve(months_left_.size());  // Moments point into it
  if (const auto last = recorder_.recall(files, summary_.months.back()))
    admitted_at_last_ = line_up(*last, *variant.catalogue, list).admitted;
}

std::optional<Checkpoint> CheckpointLoader::load(int month, Moment& moment) const {
  auto recalled = recorder_.recall(files_, month);
  if (!recalled) return std::nullopt;
  moment.record = std::move(*recalled);
  moment.is_last = month == summary_.months.back();
  moment.admitted_at_last = &admitted_at_last_;
  const bool has_snapshot = std::filesystem::exists(files_.snapshot(month));
  recorder_.add_external_models(moment.record, summary_, has_snapshot);
  if (!moment.is_last || !has_snapshot || !list_.has_norms())
    return complete(moment, variant_, recorder_, list_, nullptr);
  Snapshot snapshot = read_snapshot(files_.snapshot(month));
  return complete(moment, variant_, recorder_, list_, &snapshot);
}

std::vector<Moment> CheckpointLoader::next(Pool& pool) {
  // The last batch is a full one, to keep the other threads busy beside the costly last month.
  constexpr std::size_t kAtOnce = 20;
  if (months_left_.empty()) return {};
  for (; thinned_ < checkpoints_.size(); ++thinned_) {
    std::erase_if(checkpoints_[thinned_].measures,
                  [](const Measure& measure) { return measure.name != kFrequency; });
  }
  std::vector<Moment> moments((months_left_.size() - 1) % kAtOnce + 1);
  std::vector<std::optional<Checkpoint>> loaded(moments.size());
  pool.for_each(moments.size(),
                [&](std::size_t i) { loaded[i] = load(months_left_[i], moments[i]); });
  months_left_ = months_left_.subspan(moments.size());
  for (std::size_t i = 0; i < moments.size(); ++i) {
    std::optional<Checkpoint>& checkpoint = loaded[i];
    if (!checkpoint) continue;
    const std::vector<TrackedNetwork>& networks = moments[i].record.tracked_networks;
    latest_nearest_.resize(networks.size());
    for (std::size_t model = 0; model < networks.size(); ++model) {
      if (!checkpoints_.empty() && networks[model].neighbours > 0)
        fill_stability(*checkpoint, networks[model], checkpoints_.back(), latest_nearest_[model]);
      latest_nearest_[model] = networks[model].nearest;
    }
    checkpoints_.push_back(std::move(*checkpoint));
    moments[i].so_far = checkpoints_;
  }
  std::erase_if(moments, [](const Moment& moment) { return moment.so_far.empty(); });
  return moments.empty() ? next(pool) : std::move(moments);
}

}  // namespace lexigrow
