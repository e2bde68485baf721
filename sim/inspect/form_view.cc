#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "base/error.h"
#include "sim/analysis/form_measures.h"
#include "sim/analysis/guesser.h"
#include "sim/inspect/view.h"
#include "sim/study/checkpoint_loader.h"

namespace lexigrow {
namespace {

struct FoundForm {
  const Forms* forms = nullptr;
  std::size_t form = 0;
  std::size_t namesakes = 0;  // the forms that have its id
};

/// Of several forms with this id, the one at the oldest age.
FoundForm find_form(const Norms& norms, const std::string& id) {
  if (norms.forms.empty()) {
    throw DataError(
        "this run's norms do not hold each child's responses; give them with lexigrow report "
        "FOLDER --norms FILE, where FILE is such as Wordbank's by-child download");
  }
  FoundForm found;
  for (const auto& forms : norms.forms) {
    for (std::size_t form = 0; form < forms->size(); ++form) {
      // pandas writes a whole number with ".0" if its column has a gap.
      if (forms->ids[form] != id && forms->ids[form] != id + ".0") continue;
      if (++found.namesakes == 1 || forms->ages[form] > found.forms->ages[found.form])
        found = {forms.get(), form, found.namesakes};
    }
  }
  if (found.forms != nullptr) return found;
  throw DataError(
      fmt::format("no form has the id {}; forms.csv lists them all. A form that has no age, or was "
                  "never filled "
                  "in, is left out",
                  id));
}

/// An item with several spellings takes the vector of the commonest.
std::vector<WordSpace> spaces_in(StoredRun& run, Snapshot& snapshot, const WordList& list) {
  const WordTallies& tallies = snapshot.learner.vocabulary;
  std::map<std::string_view, std::pair<std::uint64_t, Row>> admitted;
  for (Row row = 0; row < tallies.admitted.size(); ++row)
    admitted[tallies.words[tallies.admitted[row]]] = {tallies.frequency[tallies.admitted[row]],
                                                      row};
  std::vector<Row> rows;
  for (const ScoredWord& word : list.words) {
    std::pair<std::uint64_t, Row> commonest = {0, kNotAdmitted};
    for (const std::string& spelling : word.words) {
      const auto known = admitted.find(spelling);
      if (known != admitted.end() && known->second.first > commonest.first)
        commonest = known->second;
    }
    rows.push_back(commonest.second);
  }
  std::vector<WordSpace> spaces;
  for (const auto& model : run.settings().models()) {
    if (!model->has_vectors()) continue;
    if (const Vectors found = run.vectors(*model, snapshot); found && found->rows() > 0)
      spaces.emplace_back(model->name(), found->select(rows));
  }
  return spaces;
}

class FormViewer {
 public:
  FormViewer(StoredRun& run, const std::string& id, int month)
      : found_(find_form(run.materials().norms, id)), forms_(*found_.forms) {
    Snapshot snapshot = run.snapshot_for_vectors(run.snapshots().rbegin()->first);
    list_ = make_word_list(run.materials(), run.frequencies(snapshot.learner.vocabulary));
    if (month != snapshot.learner.month) snapshot = run.snapshot_for_vectors(month);
    spaces_ = spaces_in(run, snapshot, list_);
    view_.synthetic = snapshot.synthetic || run.materials().norms.synthetic;
    const FormSize size = size_of(forms_, found_.form);
    view_.facts = {{"form", forms_.ids[found_.form]},
                   {"age in months", count_cell(forms_.ages[found_.form])},
                   {"words known", count_cell(size.known)},
                   {"words asked", count_cell(size.asked)},
                   {"percentile", {percentiles(forms_)[found_.form], 0}},
                   {"learner month", count_cell(month)}};
    if (found_.namesakes > 1) {
      view_.facts.emplace_back(
          "note", fmt::format("{} forms have this id, and this is the latest", found_.namesakes));
    }
  }

  View view(std::size_t most_ranked, int threads) {
    add_known();
    std::vector<Chosen> folds = deal_into_folds(forms_);
    if (folds.empty()) {
      view_.facts.emplace_back(
          "not ranked", fmt::format("ranking the other words needs {} children who each know at "
                                    "least {} words and lack {}",
                                    kChildFolds, kFewestWords, kFewestWords));
      return view_;
    }
    add_cohesion(folds);
    const std::vector<std::size_t> children = number_children(forms_);
    for (Chosen& fold : folds)
      std::erase_if(fold,
                    [&](std::size_t form) { return children[form] == children[found_.form]; });
    Pool pool(threads);
    Memo fits;
    add_likeliest(Guesser(forms_, folds, fits, list_, spaces_, pool), most_ranked);
    return view_;
  }

 private:
  [[nodiscard]] const Item& item(std::size_t place) const {
    return list_.matches[forms_.items[place]].item;
  }
  [[nodiscard]] bool knows(std::size_t place) const {
    return forms_.response(found_.form, place) == Forms::kYes;
  }

  void add_known() {
    std::map<std::string, std::vector<std::string>> by_category;
    for (std::size_t place = 0; place < forms_.items.size(); ++place) {
      if (knows(place)) by_category[item(place).category].push_back(item(place).name);
    }
    TextTable table{"The words that are ticked", {"category", "count", "words"}};
    for (const auto& [category, names] : by_category)
      table.rows.push_back(
          {category, count_cell(names.size()), fmt::format("{}", fmt::join(names, ", "))});
    view_.tables.emplace_back("known", std::move(table));
  }

  void add_cohesion(const std::vector<Chosen>& folds) {
    if (!size_of(forms_, found_.form).is_telling()) return;
    const Residuals residuals = ItemCurves(forms_, folds).residuals({found_.form});
    for (const WordSpace& space : spaces_) {
      view_.facts.emplace_back(
          space.model + " cohesion",
          Cell(cohesions(residuals, space.cosines(words_of_items(forms_, list_))).front(), 2));
    }
  }

  /// Those of its nearest that the child knows. `cosines` are the item's with all the items.
  [[nodiscard]] std::string known_neighbours(const Eigen::VectorXf& cosines) const {
    constexpr std::size_t kNamed = 4;
    std::vector<std::string> names;
    const std::vector<std::size_t> order = by_falling(cosines);
    for (std::size_t rank = 0; rank < std::min<std::size_t>(Guesser::kNeighbours, order.size());
         ++rank) {
      if (knows(order[rank]) && cosines(static_cast<Eigen::Index>(order[rank])) > 0 &&
          names.size() < kNamed)
        names.push_back(item(order[rank]).name);
    }
    return fmt::format("{}", fmt::join(names, ", "));
  }

  static std::vector<std::size_t> by_falling(const auto& values) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](Eigen::Index a, Eigen::Index b) { return values[a] > values[b]; });
    return order;
  }

  void add_likeliest(const Guesser& guesser, std::size_t most) {
    std::vector<Guesser::Way> ways = guesser.ways();
    std::stable_sort(ways.begin(), ways.end(),
                     [](const auto& a, const auto& b) { return mean(a.losses) < mean(b.losses); });
    view_.facts.emplace_back("ranked by", ways.front().predictors);
    // The neighbours are those of the model that guesses best, whether or not the ranking uses it.
    const auto learner =
        std::find_if(ways.begin(), ways.end(), [](const auto& way) { return !way.model.empty(); });
    Eigen::MatrixXf cosines =
        Eigen::MatrixXf::Zero(std::ssize(forms_.items), std::ssize(forms_.items));
    for (const WordSpace& space : spaces_) {
      if (space.model != learner->model) continue;
      view_.facts.emplace_back("learner", space.model);
      cosines = space.cosines(words_of_items(forms_, list_));
    }
    const Eigen::ArrayXd chances = guesser.chances(found_.form, ways.front());
    TextTable table{
        "The words that are not ticked, by the chance that a child with these other responses "
        "knows "
        "them now",
        {"word", "category", "chance", "known neighbours"}};
    for (const std::size_t place : by_falling(chances)) {
      if (knows(place) || table.rows.size() == most) continue;
      const auto at = static_cast<Eigen::Index>(place);
      table.rows.push_back({item(place).name,
                            item(place).category,
                            {chances[at], 2},
                            known_neighbours(cosines.col(at))});
    }
    view_.tables.emplace_back("likeliest", std::move(table));
  }

  FoundForm found_;
  const Forms& forms_;
  WordList list_;
  std::vector<WordSpace> spaces_;
  View view_;
};

}  // namespace

View form_view(StoredRun& run, const std::string& id, int month, std::size_t most_ranked,
               int threads) {
  return FormViewer(run, id, month).view(most_ranked, threads);
}

}  // namespace lexigrow
