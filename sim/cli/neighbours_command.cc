#include "io/csv_writer.h"
#include "sim/cli/commands.h"
#include "sim/query/look_up.h"

namespace lexigrow {

void neighbours_command(const Arguments& arguments) {
  const auto run = open(arguments.target, arguments.choice, arguments.overrides());
  const Neighbours found = neighbours_of(*run, arguments.word.value_or(""), arguments.month,
                                         arguments.model, arguments.count);
  CsvWriter table("-", {"word", "cosine", "frequency"}, found.synthetic);
  for (const auto& [word, cosine, frequency] : found.rows) table.row(word, cosine, frequency);
  table.commit();
}

}  // namespace lexigrow
