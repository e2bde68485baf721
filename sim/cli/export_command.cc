#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "io/line_reader.h"
#include "sim/cli/commands.h"
#include "sim/export/formats.h"
#include "sim/query/typed_words.h"
#include "sim/report/headline.h"

namespace lexigrow {
namespace {

const Format& choose_format(const Arguments& arguments) {
  const unsigned needed = arguments.model == kCounts ? Format::kCountMatrix : Format::kVectors;
  std::vector<std::string> fitting;
  for (const Format& format : formats()) {
    if ((format.takes & needed) == 0) continue;
    fitting.push_back(format.name);
    if (format.name != arguments.format) continue;
    if (arguments.dynamic && (format.takes & Format::kManyMonths) == 0)
      throw UsageError("--dynamic needs --format gexf");
    return format;
  }
  throw UsageError(fmt::format("{} can be written as {}, not as {}",
                               arguments.model == kCounts ? kCounts : "vectors",
                               fmt::join(fitting, ", "), arguments.format));
}

std::set<std::string> choose_words(const std::string& given, const Encoding& encoding,
                                   const std::vector<ScoredWord>& scored) {
  std::set<std::string> words;
  if (given == "norms") {
    if (scored.empty()) throw UsageError("--words norms needs the folder of a run with norms");
    for (const ScoredWord& word : scored) words.insert(word.word);
    return words;
  }
  for (const TypedWord& typed : read_typed_words(given, encoding))
    words.insert(normalise(typed.word));
  return words;
}

void report_absent(std::set<std::string> asked, const Frame& frame) {
  for (const Node& node : frame.nodes) asked.erase(node.word);
  if (asked.empty()) return;
  const std::string text =
      fmt::format("{} of the words asked for are not admitted at month {}: {:.200}", asked.size(),
                  frame.month, fmt::format("{}", fmt::join(asked, ", ")));
  if (frame.nodes.empty()) throw DataError(text + " (if that names a file, it does not exist)");
  log::warn(text);
}

}  // namespace

void export_command(const Arguments& arguments) {
  const Format& format = choose_format(arguments);
  const std::string out = arguments.out.empty() ? "-" : arguments.out;
  if (out == "-" && format.name.ends_with("binary") && ::isatty(STDOUT_FILENO) != 0) {
    throw UsageError("a terminal cannot show this format; add -o FILE");
  }
  if (arguments.threshold && !(*arguments.threshold >= -1 && *arguments.threshold <= 1)) {
    throw UsageError("--threshold must be a cosine, from -1 to 1");
  }
  const std::unique_ptr<StoredRun> stored =
      open(arguments.target, arguments.choice, arguments.overrides());
  StoredRun& run = *stored;
  FrameRequest request{
      arguments.model == kCounts ? kCounts : run.vector_model(arguments.model)->name(),
      arguments.threshold.value_or(run.settings().main_threshold()),
      (format.takes & Format::kDensity) != 0};
  if (request.needs_density || arguments.words == "norms") {
    request.scored = run.scored_words(
        run.snapshot(run.snapshots().rbegin()->first, Detail::kWords).learner.vocabulary);
  }
  if (!arguments.words.empty())
    request.words = choose_words(arguments.words, run.settings().norms.encoding, request.scored);

  const int last = run.checkpoint(arguments.month);
  std::vector<Frame> frames;
  for (const int month : run.months()) {
    if (month == last || (arguments.dynamic && month < last))
      frames.push_back(load_frame(run, month, request));
  }
  if (request.words && arguments.words != "norms") report_absent(*request.words, frames.back());
  if (frames.back().synthetic) log::warn(kSyntheticNotice);
  std::vector<std::string> inputs = run.input_paths();
  inputs.push_back(arguments.words);
  Ownership(inputs).write_alone(
      out, [&](const std::filesystem::path& path) { format.write(frames, path); });
}

}  // namespace lexigrow
