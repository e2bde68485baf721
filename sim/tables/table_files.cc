#include "sim/tables/table_files.h"

namespace lexigrow {

namespace {

std::vector<std::string> names_in_file(const TableSpec& table) {
  std::vector<std::string> names;
  for (const TableColumn& column : table.columns) {
    if ((column.appears & kInFile) != 0) names.push_back(column.name);
  }
  return names;
}

}  // namespace

TableFiles::File::File(const std::filesystem::path& folder, TableSpec whole, bool synthetic)
    : table(std::move(whole)), writer(folder / table.file(), names_in_file(table), synthetic) {}

TableFiles::TableFiles(const std::filesystem::path& folder, const TableSpecs& tables,
                       FurtherColumns further, bool synthetic) {
  for (const TableSpec* table : tables) {
    TableSpec whole = *table;
    whole.columns.insert(whole.columns.end(), further[table].begin(), further[table].end());
    written_.push_back(
        &files_.try_emplace(table, folder, std::move(whole), synthetic).first->second.table);
  }
}

void TableFiles::add_row(const TableSpec& table, const void* row) {
  File& found = files_.at(&table);
  CsvWriter& file = found.writer;
  const auto write = [&](const auto& value) {
    if constexpr (requires { value.estimate; }) {
      file.cell(value.estimate);
    } else {
      file.cell(value);
    }
  };
  for (const TableColumn& column : found.table.columns) {
    if ((column.appears & kInFile) == 0) continue;
    if (column.get) {
      std::visit(write, column.get(row));
    } else {
      column.type == TableColumn::Type::kString ? file.cell(variant) : file.cell(seed);
    }
  }
  file.end_row();
}

void TableFiles::commit() {
  for (auto& [table, file] : files_) file.writer.commit();
}

}  // namespace lexigrow
