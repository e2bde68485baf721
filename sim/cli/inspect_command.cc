#include "base/error.h"
#include "io/output_file.h"
#include "sim/cli/commands.h"
#include "sim/inspect/view.h"

namespace lexigrow {
namespace {

View choose_view(StoredRun& run, const Arguments& arguments) {
  const int month = run.checkpoint(arguments.month);
  if (arguments.to && run.checkpoint(arguments.to) <= month)
    throw UsageError("--to must be later than --month");
  constexpr std::size_t kRankedInText = 25;
  if (arguments.form)
    return form_view(run, *arguments.form, month, arguments.json ? SIZE_MAX : kRankedInText,
                     arguments.threads);
  if (arguments.word) return word_view(run, *arguments.word, month, arguments.to);
  if (arguments.to) return change_view(run, arguments.target, month, *arguments.to);
  if (arguments.month || !run.manifest()) return month_view(run, arguments.target, month);
  return run_view(run, arguments.target);
}

}  // namespace

void inspect_command(const Arguments& arguments) {
  if (!arguments.sets.empty() && !arguments.word) {
    throw UsageError(
        "--set changes only a word's neighbours here; to change the tables, use lexigrow report");
  }
  if (arguments.summary) return write_file("-", stored_summary(arguments.target));
  const View view =
      choose_view(*open(arguments.target, arguments.choice, arguments.overrides()), arguments);
  write_file("-", arguments.json ? view.json() : view.text());
}

}  // namespace lexigrow
