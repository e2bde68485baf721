#include "io/csv_writer.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"

namespace lexigrow {

void norms_command(const Arguments& arguments) {
  const NormsTable found = norms(arguments.overrides(), arguments.threads, console());
  CsvWriter table("-", NormsTable::kColumns, found.synthetic);
  for (const Match& match : found.rows) {
    const Item& item = match.item;
    table.row(item.name, match.word, item.lexical_class, item.aoa, item.status, item.category,
              match.decision);
  }
  table.commit();
}

}  // namespace lexigrow
