#include "io/csv_writer.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"

namespace lexigrow {

void predict_command(const Arguments& arguments) {
  const PredictedAges found =
      predict(*open(arguments.target, arguments.choice, arguments.overrides()),
              read_typed_words(arguments.words), arguments.month, console());
  CsvWriter table("-", PredictedAges::kColumns, found.synthetic);
  for (const auto& row : found.rows)
    std::apply([&](const auto&... cells) { table.row(cells...); }, row);
  table.commit();
}

}  // namespace lexigrow
