#include "io/csv_writer.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"

namespace lexigrow {

void predict_command(const Arguments& arguments) {
  const auto run = open(arguments.target, arguments.choice, arguments.overrides());
  const PredictedAges found =
      predict(*run, read_typed_words(arguments.words, run->settings().norms.encoding),
              arguments.month, console());
  CsvWriter table("-", PredictedAges::kColumns, found.synthetic);
  for (const auto& row : found.rows)
    std::apply([&](const auto&... cells) { table.row(cells...); }, row);
  table.commit();
}

}  // namespace lexigrow
