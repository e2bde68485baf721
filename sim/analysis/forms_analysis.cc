#include <algorithm>
#include <map>

#include "sim/analysis/analysis.h"
#include "sim/analysis/form_measures.h"
#include "sim/analysis/prose.h"
#include "sim/statistics/held_out.h"

namespace lexigrow {
namespace {

struct FormRow {
  std::string_view model;
  const Forms* forms;
  std::size_t form;
  double percentile;
  float cohesion;
};

const Table<FormRow> kFormTable{
    "forms",
    "A row for each child's form and each model with vectors, at the last month. The file's other "
    "columns about the child follow; one whose name is taken gets `_in_file`.",
    {"variant",
     "seed",
     {"model", &FormRow::model, "The model in whose space cohesion is measured"},
     {"form", [](const FormRow& row) { return std::string_view(row.forms->ids[row.form]); },
      "The form's `data_id`"},
     {"age", [](const FormRow& row) { return row.forms->ages[row.form]; },
      "The child's age, in whole months"},
     {"words", [](const FormRow& row) { return size_of(*row.forms, row.form).known; },
      "How many of the items the child knows"},
     {"percentile", &FormRow::percentile,
      "The percentile of `words`, from 0 to 100, among the forms of the same age in these norms"},
     {"cohesion", &FormRow::cohesion,
      "How far the child's unexpected words lie near one another; 0 on average if they are "
      "independent. Empty with fewer than 10 words known or not known"}}};

/// A code such as 007 stays text.
bool holds_numbers(const Forms::About& column) {
  return std::all_of(column.values.begin(), column.values.end(), [](const std::string& value) {
    const bool is_code = value.size() > 15 && value.find('.') == std::string::npos;
    return value.empty() || (parse_number(value) && !is_code &&
                             !(value.size() > 1 && value[0] == '0' && is_digit(value[1])));
  });
}

class FormsAnalysis : public Cloneable<FormsAnalysis, Analysis> {
  std::vector<Declaration> declare(bool /*has_norms*/) override {
    return {{"analysis.forms", kAnalysing, field::flag(is_wanted_), "Fill `forms.csv`"}};
  }
  [[nodiscard]] TableSpecs tables() const override { return {&kFormTable}; }

  void add_columns(const Norms& norms, FurtherColumns& further) const override {
    std::vector<TableColumn>& columns = further[&kFormTable];
    for (const auto& forms : norms.forms) {
      for (const Forms::About& about : forms->about) {
        const std::string name = further_name(kFormTable, about.name);
        auto column = std::find_if(columns.begin(), columns.end(),
                                   [&](auto& one) { return one.name == name; });
        if (column == columns.end())
          column = columns.insert(column,
                                  {name, "As in the norms", kInFile, TableColumn::Type::kNumber});
        if (!holds_numbers(about)) column->type = TableColumn::Type::kString;
        column->get = [name = about.name, type = column->type](const void* any) {
          const auto& row = *static_cast<const FormRow*>(any);
          const Forms::About* const found = row.forms->find(name);
          const std::string_view text =
              found == nullptr ? std::string_view() : found->values[row.form];
          return type == TableColumn::Type::kString ? TableCell(text)
                                                    : parse_number(text).value_or(kNoValue);
        };
      }
    }
  }

  void see(Moment& moment) override {
    if (is_wanted_ && moment.is_last && !subject().list->forms.empty()) spaces_ = spaces_of(moment);
  }

  /// For each model, each form's cohesion.
  [[nodiscard]] Columns cohesions_of(const Forms& forms, Pool& pool) const {
    Columns found(spaces_.size(), std::vector(forms.size(), kNoValue));
    const FittedForms& fitted = fit_once(forms, *subject().of_norms);
    if (!fitted.curves || spaces_.empty()) return found;
    const std::vector<Chosen> batches = in_batches(fitted.folds, forms.items.size());
    const std::vector<std::int32_t> words = words_of_items(forms, *subject().list);
    std::vector<Eigen::MatrixXf> cosines(spaces_.size());
    pool.for_each(spaces_.size(),
                  [&](std::size_t model) { cosines[model] = spaces_[model].cosines(words); });
    pool.for_each(batches.size() * spaces_.size(), [&](std::size_t task) {
      const Chosen& batch = batches[task / spaces_.size()];
      const std::size_t model = task % spaces_.size();
      const std::vector<double> values = cohesions(fitted.curves->residuals(batch), cosines[model]);
      for (std::size_t i = 0; i < values.size(); ++i) found[model][batch[i]] = values[i];
    });
    return found;
  }

  void end_seed(std::span<const Checkpoint> /*checkpoints*/, TableSink& files,
                Pool& pool) override {
    if (!is_wanted_) return;
    count_ = 0;
    for (const auto& forms : subject().list->forms) {
      count_ += forms->size();
      const std::vector<double> ranked = percentiles(*forms);
      const auto write = [&](std::string_view model, const std::vector<double>& cohesion) {
        for (std::size_t form = 0; form < forms->size(); ++form)
          files.add(kFormTable,
                    {model, forms.get(), form, ranked[form], static_cast<float>(cohesion[form])});
      };
      const Columns by_model = cohesions_of(*forms, pool);
      for (std::size_t i = 0; i < spaces_.size(); ++i) write(spaces_[i].model, by_model[i]);
      if (spaces_.empty()) write("", std::vector(forms->size(), kNoValue));
    }
    spaces_ = {};
  }
  void end_variant(TableSink& /*files*/) override {}

  [[nodiscard]] std::vector<Finding> findings(const Question& /*asked*/) const override {
    if (count_ == 0) return {};
    return {{kChildrenSection,
             fmt::format("forms.csv gives each of the {} forms its size, its percentile at its age "
                         "and the cohesion of its words.",
                         with_commas(static_cast<double>(count_))),
             true}};
  }
  /// The page is made for sharing, so it has no child's row.
  void show(TableSink& /*page*/) const override {}

  bool is_wanted_ = true;
  std::vector<WordSpace> spaces_;
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<Analysis> forms_analysis() { return std::make_unique<FormsAnalysis>(); }

}  // namespace lexigrow
