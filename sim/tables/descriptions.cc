#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/tables/table.h"

namespace lexigrow {
namespace {

/// The columns that mean the same in every table, unless a table says otherwise.
constexpr std::array<std::pair<std::string_view, const char*>, 7> kCommonColumns = {{
    {"variant", "The variant's name, as in `variants.csv`"},
    {"seed", "The run's seed"},
    {"month", "The checkpoint: the learner's age in months"},
    {"word_class", "The class of words, or `all`"},
    {"measure", "A measure of words, such as `skipgram_density`"},
    {"threshold", "For a density, the cosine above which two words are neighbours"},
    {"too_little_speech", "Why the measure says nothing here: `saturated`, `near_chance` or empty"},
}};

std::string meaning_of(const TableColumn& column) {
  const std::string& name = column.name;
  if (!column.meaning.empty()) return column.meaning;
  for (const auto& [common, meaning] : kCommonColumns) {
    if (name == common) return meaning;
  }
  if (!name.ends_with("_low") && !name.ends_with("_high")) return {};
  return fmt::format("The {} end of the 95% interval of `{}`",
                     name.ends_with("_low") ? "lower" : "upper", name.substr(0, name.rfind('_')));
}

}  // namespace

std::string further_name(const TableSpec& table, const std::string& name) {
  const bool is_taken = name == "data" || std::any_of(table.columns.begin(), table.columns.end(),
                                                      [&](auto& one) { return one.name == name; });
  return is_taken ? name + "_in_file" : name;
}

std::string describe_package(const TableSpecs& tables, bool synthetic) {
  using Json = nlohmann::ordered_json;
  Json package = {{"profile", "tabular-data-package"}, {"name", "lexigrow-results"}};
  for (const TableSpec* table : tables) {
    Json fields;
    const auto add = [&](const TableColumn& column) {
      constexpr std::array kTypes = {"string", "integer", "number"};
      fields.push_back({{"name", column.name},
                        {"type", kTypes.at(static_cast<std::size_t>(column.type))},
                        {"description", meaning_of(column)}});
    };
    for (const TableColumn& column : table->columns) {
      if ((column.appears & kInFile) != 0) add(column);
    }
    if (synthetic) add({"data", "Always `synthetic`: these results say nothing about children"});
    package["resources"].push_back({{"name", table->name},
                                    {"path", table->file()},
                                    {"profile", "tabular-data-resource"},
                                    {"encoding", "utf-8"},
                                    {"description", table->about},
                                    {"schema", {{"fields", std::move(fields)}}}});
  }
  return package.dump(1) + "\n";
}

std::string describe_tables(const TableSpecs& tables) {
  std::string text = "| Column of many tables | Meaning |\n|---|---|\n";
  for (const auto& [name, meaning] : kCommonColumns)
    text += fmt::format("| `{}` | {} |\n", name, meaning);
  text += "| `X_low`, `X_high` | The ends of the 95% interval of `X` |\n";
  for (const TableSpec* table : tables) {
    std::vector<std::string> names;
    std::string meanings;
    for (const TableColumn& column : table->columns) {
      if ((column.appears & kInFile) == 0) continue;
      names.push_back(column.name);
      if (!column.meaning.empty())
        meanings += fmt::format("- `{}`: {}\n", column.name, column.meaning);
    }
    text += fmt::format("\n### {}\n\n{}\n\n`{}`\n{}{}", table->file(), table->about,
                        fmt::join(names, ", "), meanings.empty() ? "" : "\n", meanings);
  }
  return text;
}

}  // namespace lexigrow
