#include <fmt/format.h>

#include "base/text_table.h"
#include "io/output_file.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"
#include "sim/study/run_tables.h"

namespace lexigrow {

void settings_command(const Arguments& arguments) {
  const Values values = settings_with(arguments.overrides()).values();
  TextTable table{"", {"key", "value", "meaning"}};
  std::string markdown = "| Key | Default | Meaning |\n|---|---|---|\n";
  for (const SettingInfo& info : describe_settings()) {
    std::string help = info.help;
    std::erase_if(help, [](char c) { return c == '`' || c == '*'; });
    table.rows.push_back({info.key, values.at(info.key), help});
    markdown += fmt::format("| `{}` | `{}` | {} |\n", info.key, info.default_value, info.help);
  }
  write_file("-", arguments.markdown ? markdown : table.render());
}

void tables_command(const Arguments& arguments) {
  write_file("-", arguments.target.empty()
                      ? describe_tables(all_tables())
                      : stored_columns(arguments.target, arguments.table, console()));
}

}  // namespace lexigrow
