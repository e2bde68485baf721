#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sim/analysis/prediction.h"
#include "sim/report/details.h"
#include "sim/report/headline.h"
#include "sim/report/page_data.h"
#include "sim/report/privacy.h"
#include "sim/report/published.h"
#include "sim/study/checkpoint_loader.h"
#include "sim/study/run_tables.h"

namespace lexigrow {
namespace {

using nlohmann::json;

/// Curves have about this many points, over all the variants.
constexpr std::size_t kMostPoints = 220;

/// From 1: the first variant that has the same value, which tells values apart without showing
/// them.
std::size_t place_among_values(const Study& study, const Settings& settings,
                               const std::string& key) {
  const std::string value = settings.values().at(key);
  std::size_t place = 0;
  while (study.variants[place].variant.settings.values().at(key) != value) ++place;
  return place + 1;
}

/// For the paper's figure, in which a line joins the variants that differ only in their window.
json describe_window(const Study& study, const Settings& settings) {
  const LearnerConfig& learner = settings.learner;
  if (!is_listed(study.varied, "learner.window") || learner.window.steps.size() > 1) return nullptr;
  std::string others;
  for (const std::string& key : study.varied) {
    if (key == "learner.window" || key == "learner.dynamic_window") continue;
    others += fmt::format(
        "{}{} {}", others.empty() ? "" : ", ", label_of(key.substr(key.find('.') + 1)),
        plain_value(is_private(key) ? fmt::format("{}", place_among_values(study, settings, key))
                                    : shareable_value(settings, key)));
  }
  return {
      {"size", learner.window.largest()}, {"dynamic", learner.dynamic_window}, {"others", others}};
}

json page_cell(const TableCell& cell) {
  return std::visit(
      [](const auto& value) -> json {
        if constexpr (requires { value.low; }) {
          if (std::isnan(value.estimate)) return json::array();
          return {page_number(value.estimate), page_number(value.low), page_number(value.high)};
        } else if constexpr (requires { value.size(); }) {
          return value;
        } else {
          return page_number(value);
        }
      },
      cell);
}

/// Puts rows under their table's name and their keys, as arrays. expandTables() in figures.js reads
/// them.
class PageTables : public TableSink {
 public:
  /// `columns` gets the names that go with each table's arrays.
  explicit PageTables(json& columns) : columns_(columns) {}

  json tables = json::object();
  std::set<int> months;  // if there are any, a row of another month is passed over

 private:
  void add_row(const TableSpec& table, const void* row) override {
    std::vector<std::string> keys;
    json cells;
    json* const names =
        columns_.contains(table.name) ? nullptr : &(columns_[table.name] = json::array());
    bool is_wanted = true;
    for (const TableColumn& column : table.columns) {
      if ((column.appears & kOnPage) == 0) continue;
      json cell = page_cell(column.get(row));
      if (column.name == "month" && !months.empty()) is_wanted = months.contains(cell);
      if (column.appears == kAsKey) {
        keys.push_back(cell.is_string() ? cell.get<std::string>() : cell.dump());
      } else {
        cells.push_back(std::move(cell));
        if (names != nullptr) names->push_back(column.name);
      }
    }
    if (!is_wanted) return;
    json* rows = &tables[table.name];
    for (const std::string& key : keys) rows = &(*rows)[key];
    rows->push_back(std::move(cells));
  }

  json& columns_;
};

json describe_variant(const Study& study, const VariantRuns& runs, const VariantResults& found,
                      json& columns) {
  const SummaryView& view = summary_of(found);
  const std::vector<std::string> measures = view.predictors();
  json data = {{"name", runs.variant.name},
               {"corpora", name_corpora(found)},
               {"seeds", runs.runs.size()},
               {"shownSeed", runs.runs.front().first},
               {"hasNorms", view.outcome() == kAoa},
               {"months", found.months},
               {"classes", view.classes()},
               {"mainClasses", view.main_classes()},
               {"measures", measures},
               {"window", describe_window(study, runs.variant.settings)}};
  for (const std::string& word_class : view.classes()) {
    for (const std::string& measure : view.main_measures()) {
      const double theirs = published_r(runs.variant.settings, word_class, measure);
      if (!std::isnan(theirs) && found.list->has_norms())
        data["published"][word_class][measure] = theirs;
    }
  }
  PageTables page(columns);
  page.add_all(kInputTable, found.input);
  std::vector<std::int32_t> all;
  for (const InputRow& row : found.input) all.push_back(row.month);
  page.months.insert(found.months.begin(), found.months.end());
  for (const int month : thin_months(all, kMostPoints / study.variants.size()))
    page.months.insert(month);
  for (const auto& analysis : found.analyses) analysis->show(page);
  if (!found.contrasts.empty()) page.months.insert(found.contrasts.back().month);
  for (const ContrastRow& row : found.contrasts) {
    const bool is_prediction =
        is_listed({kVectorModel, "full"}, row.measure) && found.offers(row.month);
    if (is_prediction || (is_listed(measures, row.measure) && row.is_at(found.main_threshold) &&
                          !std::isnan(row.of("r").variant)))
      page.add(contrast_table(), {row});
  }
  data["tables"] = std::move(page.tables);
  return data;
}

}  // namespace

json page_results(const Study& study, const Results& results) {
  json data = {{"name", study.name},
               {"synthetic", results.synthetic},
               {"noun", study.noun()},
               {"isComparison", study.is_comparison}};
  const SummaryView& first = summary_of(results.variants.front());
  for (const MeasureSpec& spec : results.catalogue->specs()) {
    const std::string name = spec.correlated_name();
    if (spec.shown == MeasureSpec::Shown::kHeadline || name == kLogFrequency ||
        name == kLogDiversity) {
      const std::string key = first.short_name(name);
      data["measures"][name] = {{"label", first.label(name)},
                                {"key", key},
                                {"model", first.label(key)},
                                {"hasVectors", spec.is_of_vectors}};
    }
  }
  json columns = json::object();
  for (std::size_t i = 0; i < study.variants.size(); ++i)
    data["variants"].push_back(
        describe_variant(study, study.variants[i], results.variants[i], columns));
  PageTables page(columns);
  for (const Pooled& runs : results.pooled) page.add_all(kPooledTable, runs);
  data["tables"] = std::move(page.tables);
  data["columns"] = std::move(columns);
  return data;
}

}  // namespace lexigrow
