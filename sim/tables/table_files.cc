#include "sim/tables/table_files.h"

#include <optional>
#include <span>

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
  std::optional<std::size_t> after_seed;  // in the line, if it is to be repeated
  for (const TableColumn& column : found.table.columns) {
    if ((column.appears & kInFile) == 0) continue;
    if (column.get) {
      std::visit(write, column.get(row));
    } else if (column.type == TableColumn::Type::kString) {
      file.cell(variant);
    } else {
      if (seeds_.size() > 1) found.ends.push_back(found.cells.append(file.line()).size());
      file.cell(seeds_.front());
      if (seeds_.size() > 1) after_seed = file.line().size();
    }
  }
  if (after_seed) found.ends.push_back(found.cells.append(file.line().substr(*after_seed)).size());
  file.end_row();
}

void TableFiles::end_seeds() {
  for (auto& [table, file] : files_) {
    const std::string cells = std::exchange(file.cells, {});
    const std::vector<std::size_t> ends = std::exchange(file.ends, {});
    const auto piece = [&](std::size_t i) {
      const std::size_t start = i == 0 ? 0 : ends[i - 1];
      return CsvCells{cells.substr(start, ends[i] - start)};
    };
    for (const int seed : std::span(seeds_).subspan(1)) {
      for (std::size_t i = 0; i < ends.size(); i += 2)
        file.writer.row(piece(i), seed, piece(i + 1));
    }
  }
  seeds_.resize(1);
}

void TableFiles::commit() {
  for (auto& [table, file] : files_) file.writer.commit();
}

}  // namespace lexigrow
