#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "base/cloned_list.h"
#include "base/pool.h"
#include "sim/analysis/checkpoint.h"
#include "sim/settings/declaration.h"
#include "sim/tables/table.h"

namespace lexigrow {

/// What a reader of the results has chosen to look at.
struct Question {
  int month = 0;
  std::string word_class;
  std::vector<std::string> measures;  ///< headline ones: one on the page, and all in the terminal
  bool by_ranks = false;

  /// The coefficient that is chosen, and the one that a verdict needs as well.
  [[nodiscard]] std::string coefficient() const { return by_ranks ? "rho" : "r"; }
  [[nodiscard]] std::string other_coefficient() const { return by_ranks ? "r" : "rho"; }
};

/// A sentence that the results support, and where it is shown.
struct Finding {
  // The parts of the report, in reading order.
  static constexpr const char* kTerms = "terms";
  static constexpr const char* kLead = "vocabulary";
  static constexpr const char* kAcross = "across";
  static constexpr const char* kAnswer = "answer";
  static constexpr const char* kLearnt = "learnt";
  static constexpr const char* kCourse = "course";
  static constexpr const char* kNote = "notes";
  static constexpr const char* kMore = "further";

  std::string part;  ///< one of those, or the `id` of a section that an analysis's script adds
  std::string text;  ///< may be empty, and is then not shown
  bool is_detail = false;  ///< if so, the terminal and the paragraph of results leave it out
};

/// A statistic in which variants are contrasted. contrasts.csv has columns for each.
struct Statistic {
  std::string name;
  std::string meaning;
};

/// An estimate at a variant's last month, which is pooled with the like of other runs.
struct RunEstimate {
  std::string word_class;
  std::string measure;
  std::string statistic;
  double threshold = kNoValue;
  bool is_correlation = false;  ///< if so, it is pooled as Fisher's z
  int month = 0;
  double n = 0;
  Interval value;
  std::string too_little_speech;  ///< if there is such a reason, it is listed but not pooled
  bool is_clear = false;          ///< whether it may be stated, by the rule of its analysis
  std::string partner = {};       ///< a statistic that must agree before a pooled one is clear
};

struct Across;
struct Subject;

/// One question that is put to every variant. docs/architecture.md shows how to add one.
///
/// Settings hold an analysis that has only its settings. Each variant gets a copy, which sees every
/// checkpoint of each seed in turn, and then keeps its results over the seeds for the report.
class Analysis {
 public:
  virtual ~Analysis() = default;
  [[nodiscard]] virtual std::unique_ptr<Analysis> clone() const = 0;
  void attach_to(const Subject& variant) { subject_ = &variant; }

  /// Its settings, whose stage is kAnalysing.
  virtual std::vector<Declaration> declare(bool /*has_norms*/) { return {}; }
  /// The tables that are files in the run's folder.
  [[nodiscard]] virtual TableSpecs tables() const = 0;
  /// For a table that also has columns of the user's own, which come with a variant's norms.
  virtual void add_columns(const Norms& /*norms*/, FurtherColumns& /*columns*/) const {}

  /// Work that serves all of a variant's seeds and checkpoints.
  virtual void begin_variant(Pool& /*pool*/) {}

  /// Takes what it needs of a checkpoint, after the analyses that are listed before it. It is
  /// called for several checkpoints at once, in any order.
  virtual void see(Moment& moment) = 0;
  /// Writes the rows of the seed whose checkpoints it has just seen.
  virtual void end_seed(std::span<const Checkpoint> checkpoints, TableSink& files, Pool& pool) = 0;
  /// Combines the seeds' results. The functions below are called only after this.
  virtual void end_variant(TableSink& files) = 0;

  [[nodiscard]] virtual std::vector<Finding> findings(const Question& asked) const = 0;
  /// Gives the page the rows from which the analysis's script draws its charts.
  virtual void show(TableSink& page) const = 0;
  /// Must pass `hide` each word of the speech that it shows or names, since it may be a name.
  virtual void withhold(const std::function<void(std::string&)>& /*hide*/) {}
  /// Sentences for a paper's methods, each followed by a space.
  [[nodiscard]] virtual std::string methods() const { return {}; }

  /// The statistics that its WordScores name, for contrasts between variants.
  [[nodiscard]] virtual std::vector<Statistic> statistics() const { return {}; }
  /// Its estimates at the last month, for pooling over independent runs.
  [[nodiscard]] virtual std::vector<RunEstimate> estimates() const { return {}; }
  /// What those contrasts or pooled estimates show. Only the first variant's analysis is asked.
  [[nodiscard]] virtual std::vector<Finding> compare(const Across& /*across*/,
                                                     const Question& /*asked*/) const {
    return {};
  }

 protected:
  [[nodiscard]] const Subject& subject() const { return *subject_; }

 private:
  const Subject* subject_ = nullptr;
};

/// Every analysis of list.cc, with its default settings.
ClonedList<Analysis> listed_analyses();

/// `rows` are by rising month.
template <class Row>
void keep_last_month(std::vector<Row>& rows) {
  if (rows.empty()) return;
  std::erase_if(rows, [last = rows.back().month](const Row& row) { return row.month != last; });
  rows.shrink_to_fit();
}

/// A variant that is being analysed. Its analyses point to it, so it must not move.
struct Subject {
  std::shared_ptr<const WordList> list;
  std::shared_ptr<const Catalogue> catalogue;  ///< of all the variants, for labels
  double main_threshold = kNoValue;
  std::string resampled;  ///< `children` or `corpora`, if each seed heard another sample of them
  bool is_contrasted = false;
  // A study of very many variants shows only their last months, and only the first ones' details.
  bool shows_every_month = true;
  bool shows_words = true;
  ClonedList<Analysis> analyses;
  std::vector<int> seeds;
  /// The number of seeds that one analysed run stands for: 1, or all if the seed changes nothing.
  std::size_t repeats = 1;
  Memo* of_norms = nullptr;  ///< for what all variants with these norms have alike
  /// The first variant; null in that variant itself, and in runs that are pooled.
  const Subject* baseline = nullptr;
  // These two are known by end_variant().
  bool hears_other_speech = false;    ///< than the baseline, with the same norms and kind of token
  bool hears_other_children = false;  ///< so its amount of speech says only how much was recorded
  std::vector<int> months;            ///< that a reader of the report can choose
  std::vector<int> checkpoints;       ///< the months of its lowest seed at which it has results

  /// The latest checkpoint up to `month`, or else `month`.
  [[nodiscard]] int checkpoint_by(int month) const {
    const auto after = std::upper_bound(checkpoints.begin(), checkpoints.end(), month);
    return after == checkpoints.begin() ? month : *(after - 1);
  }

  [[nodiscard]] bool offers(int month) const {
    return std::binary_search(months.begin(), months.end(), month);
  }

  /// For an analysis that builds on another's results.
  template <class Kind>
  [[nodiscard]] const Kind& found() const {
    for (const auto& analysis : analyses) {
      if (const auto* kind = dynamic_cast<const Kind*>(analysis.get())) return *kind;
    }
    throw std::bad_cast();
  }

  /// Of rows by rising month, keeps those that the report may show.
  template <class Row>
  void keep_shown(std::vector<Row>& rows) const {
    if (!shows_every_month) keep_last_month(rows);
  }
};

}  // namespace lexigrow
