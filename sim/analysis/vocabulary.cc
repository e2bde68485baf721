#include "sim/analysis/vocabulary.h"

#include <algorithm>
#include <cmath>

#include "sim/analysis/simulated_child.h"

namespace lexigrow {
namespace {

const Table<VocabularyRow> kVocabularyTable{
    "vocabulary",
    "The simulated child's vocabulary. A row for each checkpoint and class, for the first variant "
    "and "
    "for each that hears other speech. Beyond the norms' ages, the counts are extrapolated.",
    {"variant",
     {"seed", &VocabularyRow::seed},
     {"month", &VocabularyRow::month, {}, kInBoth},
     {"word_class", &VocabularyRow::word_class, {}, kAsKey},
     {"words", &VocabularyRow::words, "How many of the words of `acquisition.csv` the child knows",
      kInBoth},
     {"difference", &VocabularyRow::difference, "From the first variant's child, in words",
      kInBoth},
     {"difference_low", low(&VocabularyRow::difference)},
     {"difference_high", high(&VocabularyRow::difference)}}};

const Table<AcquisitionRow> kAcquisitionTable{
    "acquisition",
    "When the simulated child learns each word that is scored or censored, for the same variants.",
    {"variant",
     {"seed", &AcquisitionRow::seed},
     {"word", &AcquisitionRow::word, "As the first variant has it in `matches.csv`", kInBoth},
     {"word_class", &AcquisitionRow::word_class, "Such as `nouns`"},
     {"aoa", &AcquisitionRow::aoa,
      "Its age of acquisition in the norms, in months; empty if it is censored", kInBoth},
     {"simulated_aoa", [](const AcquisitionRow& row) { return row.aoa + row.shift.estimate; },
      "Its age of acquisition under this variant"},
     {"shift", &AcquisitionRow::shift, "How many months later that is", kInBoth},
     {"shift_low", low(&AcquisitionRow::shift)},
     {"shift_high", high(&AcquisitionRow::shift)}}};

/// One number under each seed of a variant.
class OverSeeds {
 public:
  void add(Simulated number) {
    values_.push_back(number.value);
    errors_.push_back(number.error);
  }

  /// One seed's value is off by the whole spread of the seeds.
  [[nodiscard]] Interval of_seed(std::size_t seed, double freedom) const {
    const Interval all = interval(true, freedom);
    const double margin = all.high - all.estimate;
    return {values_[seed], values_[seed] - margin, values_[seed] + margin, all.freedom};
  }
  [[nodiscard]] Interval of_first_alone(double freedom) const {
    return students_interval(values_.front(), errors_.front(), freedom);
  }
  [[nodiscard]] Interval interval(bool are_resamples, double freedom) const {
    return replicated_interval(values_, are_resamples, mean(errors_), freedom);
  }

 private:
  std::vector<double> values_;
  std::vector<double> errors_;
};

class VocabularyAnalysis : public Cloneable<VocabularyAnalysis, Analysis> {
  enum class Amounts { kAuto, kAsHeard, kEqual };

  struct Seed {
    Heard heard;
    std::optional<DoseResponse> fit;
  };

  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {
        {"analysis.vocabulary", kAnalysing, field::flag(is_wanted_),
         "Fill `vocabulary.csv` and `acquisition.csv`"},
        {"analysis.amounts", kAnalysing, field::choice(amounts_, {"auto", "as_heard", "equal"}),
         "Whether a variant's amount of speech counts in its vocabulary: `as_heard`, or `equal` to "
         "compare only the mix of words. `auto` is equal between different children's recordings"}};
  }
  [[nodiscard]] TableSpecs tables() const override {
    return {&kVocabularyTable, &kAcquisitionTable};
  }

  void see(Moment& /*moment*/) override {}

  [[nodiscard]] const VocabularyAnalysis& first() const {
    return subject().baseline == nullptr ? *this : subject().baseline->found<VocabularyAnalysis>();
  }
  [[nodiscard]] bool is_simulated() const {
    return is_wanted_ && subject().list->has_norms() &&
           (subject().baseline == nullptr || subject().hears_other_speech);
  }

  void end_seed(std::span<const Checkpoint> checkpoints, TableSink& /*files*/,
                Pool& /*pool*/) override {
    if (!is_wanted_ || !subject().list->has_norms()) return;
    seeds_.push_back({Heard(checkpoints)});
    if (&first() == this) seeds_.back().fit = DoseResponse::fit(*subject().list, checkpoints);
    seeds_.insert(seeds_.end(), subject().repeats - 1, Seed(seeds_.back()));
  }

  /// Null unless every seed has a fit.
  [[nodiscard]] const DoseResponse* fit(std::size_t seed = 0) const {
    const std::vector<Seed>& all = first().seeds_;
    if (all.empty() ||
        std::any_of(all.begin(), all.end(), [](const Seed& one) { return !one.fit; }))
      return nullptr;
    const std::optional<DoseResponse>& found = all[seed % all.size()].fit;
    return found ? &*found : nullptr;
  }

  void end_variant(TableSink& files) override {
    if (!is_simulated() || fit() == nullptr) return seeds_.clear();
    child_.has_equal_amounts =
        amounts_ == Amounts::kAuto ? subject().hears_other_children : amounts_ == Amounts::kEqual;
    const WordList& list = *first().subject().list;
    std::map<std::pair<int, std::size_t>, std::pair<std::vector<double>, OverSeeds>> sizes;
    std::vector<OverSeeds> shifts(fit()->words.size());
    OverSeeds mean_shift;
    for (std::size_t seed = 0; seed < seeds_.size(); ++seed) {
      const Doses doses(seeds_[seed].heard, *subject().list,
                        first().seeds_[seed % first().seeds_.size()].heard, list,
                        child_.has_equal_amounts);
      const SimulatedChild child(*fit(seed), list, doses);
      for (std::size_t at = 0; at < doses.months.size(); ++at) {
        child_.amounts[doses.months[at]] += doses.amounts[at] / static_cast<double>(seeds_.size());
        for (std::size_t i = 0; i < list.classes.size(); ++i) {
          auto& [words, difference] = sizes[{doses.months[at], i}];
          words.push_back(child.words[at][i]);
          difference.add(child.differences[at][i]);
        }
      }
      for (std::size_t i = 0; i < shifts.size(); ++i) shifts[i].add(child.shifts[i]);
      mean_shift.add(child.mean_shift);
    }
    // Resampled seeds may begin or end in different months.
    std::erase_if(sizes,
                  [&](const auto& entry) { return entry.second.first.size() < seeds_.size(); });
    const auto rows = [&](int seed, const auto& of_sizes, const auto& interval) {
      std::pair<std::vector<VocabularyRow>, std::vector<AcquisitionRow>> found;
      for (const auto& [key, size] : sizes) {
        found.first.push_back({seed, key.first, list.classes[key.second].name, of_sizes(size.first),
                               interval(size.second)});
      }
      for (std::size_t i = 0; i < shifts.size(); ++i) {
        const ScoredWord& word = list.words[fit()->words[i].place];
        found.second.push_back(
            {seed, word.word, word.lexical_class, word.aoa, interval(shifts[i])});
      }
      return found;
    };
    double freedom = HUGE_VAL;
    for (const DoseResponse::Group& group : fit()->groups)
      freedom = std::min(freedom, group.freedom);
    for (std::size_t seed = 0; seed < seeds_.size(); ++seed) {
      const auto [curve, words] = rows(
          subject().seeds[seed], [&](const std::vector<double>& all) { return all[seed]; },
          [&](const OverSeeds& number) { return number.of_seed(seed, freedom); });
      files.add_all(kVocabularyTable, curve);
      files.add_all(kAcquisitionTable, words);
    }
    const auto averaged = [&](const OverSeeds& number) {
      return number.interval(!subject().resampled.empty(), freedom);
    };
    child_.curve = rows(0, mean, averaged).first;
    child_.moved = rows(subject().seeds.front(), mean, [&](const OverSeeds& number) {
                     return number.of_first_alone(freedom);
                   }).second;
    child_.has_seeds = seeds_.size() > 1;
    child_.mean_shift = averaged(mean_shift);
    keep_for_report();
  }

  void keep_for_report() {
    constexpr std::size_t kMostMoved = 12;
    std::erase_if(child_.curve, [&](const VocabularyRow& row) {
      return row.month < fit()->youngest || row.month > fit()->oldest;
    });
    std::vector<AcquisitionRow>& moved = child_.moved;
    std::erase_if(moved, [](const AcquisitionRow& row) {
      return row.shift.sign() == 0 || std::isnan(row.aoa);
    });
    std::stable_sort(moved.begin(), moved.end(), [](const auto& a, const auto& b) {
      return std::abs(a.shift.estimate) > std::abs(b.shift.estimate);
    });
    moved = {moved.begin(), moved.begin() + std::min(moved.size(), kMostMoved)};
    if (&first() != this) seeds_ = {};
  }

  [[nodiscard]] std::vector<Finding> findings(const Question& /*asked*/) const override {
    return {};
  }

  [[nodiscard]] std::vector<Finding> compare(const Across& across,
                                             const Question& /*asked*/) const override {
    std::vector<const SimulatedVocabulary*> children;
    bool is_asked = false;
    for (const Subject* variant : across.variants) {
      const auto& found = variant->found<VocabularyAnalysis>();
      children.push_back(found.is_simulated() && found.fit() != nullptr ? &found.child_ : nullptr);
      is_asked = is_asked || (variant->baseline != nullptr && found.is_simulated());
    }
    if (!is_asked || !is_wanted_) return {};
    if (fit() == nullptr) {
      return {
          {Finding::kAcross,
           "No vocabulary is simulated. That needs 30 words with ages of acquisition, and at least "
           "two checkpoints within those ages."}};
    }
    if (std::count(children.begin(), children.end(), nullptr) + 1 >= std::ssize(children))
      return {};
    return vocabulary_findings(across, children, *fit());
  }

  [[nodiscard]] std::string methods() const override {
    if (subject().baseline == nullptr || !is_simulated() || fit() == nullptr) return {};
    return "To simulate a vocabulary, we fitted whether each word had been acquired at each month "
           "on its "
           "log frequency so far and its usage, by logistic regression within word classes, in the "
           "first variant alone. Each other variant's words were then moved from their ages in the "
           "norms by that fit's response to their change in log frequency. ";
  }

  void show(TableSink& page) const override {
    if (!subject().is_contrasted || !subject().shows_words) return;
    page.add_all(kVocabularyTable, child_.curve);
    page.add_all(kAcquisitionTable, child_.moved);
  }

  void withhold(const std::function<void(std::string&)>& hide) override {
    for (AcquisitionRow& row : child_.moved) hide(row.word);
  }

  bool is_wanted_ = true;
  Amounts amounts_ = Amounts::kAuto;
  std::vector<Seed> seeds_;
  SimulatedVocabulary child_;
};

}  // namespace

std::unique_ptr<Analysis> vocabulary_analysis() { return std::make_unique<VocabularyAnalysis>(); }

}  // namespace lexigrow
