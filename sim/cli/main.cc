#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <map>
#include <sstream>

#include "base/error.h"
#include "base/system.h"
#include "io/output_file.h"
#include "model/simd/targets.h"
#include "sim/cli/commands.h"
#include "sim/cli/console.h"
#include "sim/export/formats.h"

namespace lexigrow {
namespace {

constexpr int kBadData = 1;
constexpr int kBadUsage = 2;
constexpr const char* kOutOfMemory =
    "out of memory; use fewer --threads, a higher learner.min_count or fewer dimensions";

/// Memory can also run out where nothing may be thrown, as in a destructor or between a helper
/// thread's tasks. Files appear whole or not at all, so it is safe to end there.
void explain_terminations() {
  static const std::terminate_handler usual = std::set_terminate([] {
    try {
      if (const auto thrown = std::current_exception()) std::rethrow_exception(thrown);
    } catch (const std::bad_alloc&) {
      for (const char* text : {"error: ", kOutOfMemory, "\n"}) std::fputs(text, stderr);
      std::_Exit(kBadData);
    } catch (...) {
      usual();
    }
    usual();
  });
}

/// The main thread's stack grows on demand, and under `ulimit -v` a failure to grow is a crash.
[[gnu::noinline]] void claim_stack() {
  std::array<volatile char, 512 << 10> room;
  room.front() = 0;
}

class CommandLine {
 public:
  CommandLine() {
    arguments_.threads = system::available_cores();
    app_.set_version_flag("--version", "lexigrow " + lexigrow_version());
    app_.require_subcommand(0, 1);
    app_.footer(
        "Examples:\n"
        "  lexigrow run demo\n"
        "  lexigrow run online --corpus Eng-NA.zip --norms wordbank.csv --out out\n"
        "  lexigrow inspect out --word dog\n\n"
        "Exit codes: 0 done, 1 bad data or I/O, 2 bad usage or scenario.");
    add_run();
    add_replay();
    add_inspect();
    add_export();
    add_neighbours();
    add_predict();
    add_norms();
    add_report();
    command("settings", "List every setting with its default and meaning", settings_command,
            "lexigrow settings")
        .add_flag("--markdown", arguments_.markdown, "As the manual's table");
    CLI::App& tables =
        command("tables", "List a run's tables, with the meaning of each column", tables_command,
                "lexigrow tables\n  lexigrow tables out --table words");
    CLI::Option* const folder =
        tables.add_option("DIR", arguments_.target, "A run's folder")->type_name("");
    folder->needs(tables
                      .add_option("--table", arguments_.table,
                                  "Check this table of the folder, and write its columns as JSON")
                      ->needs(folder));
  }

  int execute(int argc, char** argv) {
    arguments_.words_typed.assign(argv, argv + argc);
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      std::ostringstream text;
      app_.exit(request, text, text);
      write_file("-", text.str());
      return 0;
    } catch (const CLI::ParseError& error) {
      throw UsageError(std::string(error.what()) + "; see --help");
    }
    if (app_.get_subcommands().empty()) {
      write_file("-", app_.help());
      return kBadUsage;
    }
    console().show_from(quiet_     ? Severity::kWarning
                        : verbose_ ? Severity::kDebug
                                   : Severity::kInfo);
    if (progress_) console().always_show_progress();
    if (!simd_.empty()) simd::use_target(simd_);
    handlers_.at(app_.get_subcommands().front())(arguments_);
    return 0;
  }

 private:
  using Handler = void (*)(const Arguments&);

  CLI::App& command(const char* name, const char* purpose, Handler handler,
                    const std::string& examples) {
    CLI::App& app = *app_.add_subcommand(name, purpose);
    handlers_[&app] = handler;
    app.footer("Examples:\n  " + examples);
    app.add_option("--set", arguments_.sets,
                   "Override a setting; repeatable. See lexigrow settings")
        ->type_name("KEY=VALUE")
        ->allow_extra_args(false);
    app.add_option("--threads", arguments_.threads,
                   "Cores to use; results do not depend on it (default: all)")
        ->check(CLI::Range(1, 4096).description(""));
    app.add_option("--simd", simd_, "Use this instruction set instead of the best")
        ->check(CLI::IsMember(simd::available_targets()))
        ->type_name("");
    app.add_flag("--progress", progress_, "Show the progress bar even if this is not a terminal");
    app.add_flag("-q,--quiet", quiet_, "Show only warnings and errors");
    app.add_flag("-v,--verbose", verbose_, "Also show each checkpoint, and the time of each stage")
        ->excludes("--quiet");
    return app;
  }

  void add_corpus(CLI::App& app) {
    app.add_option("--corpus", arguments_.corpus,
                   "A folder, archive, transcript or table; repeatable. - is standard input")
        ->type_name("PATH");
  }
  void add_norms_option(CLI::App& app) {
    app.add_option("--norms", arguments_.norms,
                   "A Wordbank download, or a table of ages of acquisition")
        ->type_name("FILE");
  }
  void add_stored_run(CLI::App& app) {
    app.add_option("DIR", arguments_.target, "A run's folder, or a snapshot file")
        ->required()
        ->type_name("");
    app.add_option("--month", arguments_.month, "The checkpoint (default: the last)");
    app.add_option("--variant", arguments_.choice.variant,
                   "As named in variants.csv (default: the first)");
    app.add_option("--seed", arguments_.choice.seed, "One of the run's seeds (default: the first)");
  }

  void add_run() {
    CLI::App& app =
        command("run", "Run a scenario", run_command,
                "lexigrow run demo\n"
                "  lexigrow run online --corpus Eng-NA.zip --norms wordbank.csv --out out\n"
                "  lexigrow run order --demo --set seeds=[1,2] --out order\n"
                "  lexigrow run paper --corpus Eng-NA.zip --norms wordbank.csv --dry-run");
    app.add_option("SCENARIO", arguments_.target,
                   fmt::format("A TOML file, or one of: {}", fmt::join(builtin_scenarios(), ", ")))
        ->required()
        ->type_name("");
    add_corpus(app);
    add_norms_option(app);
    app.add_flag("--demo", arguments_.demo, "Use synthetic speech and norms");
    app.add_option("--out", arguments_.out, "The run's folder (default: out)")->type_name("DIR");
    CLI::Option* resume = app.add_flag("--resume", arguments_.resume,
                                       "Go on from the last good checkpoint, or add later speech");
    app.add_flag("--overwrite", arguments_.overwrite, "Replace the run that the folder holds")
        ->excludes(resume);
    app.add_flag("--dry-run", arguments_.dry_run,
                 "List the runs, with estimates of time, memory and disk");
    app.add_option("--shard", arguments_.shard,
                   "Run share I of N, from 1; lexigrow report merges them")
        ->type_name("I/N");
  }

  void add_replay() {
    CLI::App& app = command("replay", "Write the speech in age order, as a table", replay_command,
                            "lexigrow replay Eng-NA.zip > stream.tsv\n"
                            "  lexigrow replay Eng-NA.zip --summary\n"
                            "  lexigrow replay Eng-NA.zip --set corpus.tokens=words | head");
    app.add_option("PATH", arguments_.corpus, "Folders, archives, transcripts or tables")
        ->type_name("");
    add_norms_option(app);
    app.add_flag("--demo", arguments_.demo, "Write synthetic speech");
    app.add_flag("--summary", arguments_.summary,
                 "Describe each month's input, and what is left out");
  }

  void add_inspect() {
    CLI::App& app = command(
        "inspect", "Show a run, a checkpoint, a word, a child's form, or a change over months",
        inspect_command,
        "lexigrow inspect out\n"
        "  lexigrow inspect out --month 24 --word dog\n"
        "  lexigrow inspect out --form 396587\n"
        "  lexigrow inspect out --month 18 --to 24 --json");
    add_stored_run(app);
    app.add_option("--word", arguments_.word, "Its trajectory, and its neighbours at the month");
    app.add_option("--to", arguments_.to, "Show what changes from --month to this month")
        ->needs("--month");
    app.add_option("--form", arguments_.form,
                   "One child's words, and the others that the child is likeliest to know")
        ->type_name("DATA_ID")
        ->excludes("--word", "--to");
    app.add_flag("--json", arguments_.json, "Write JSON");
    app.add_flag("--summary", arguments_.summary, "The main results, as the run printed them")
        ->excludes("--json", "--word", "--form", "--month");
  }

  void add_export() {
    CLI::App& app = command(
        "export", "Write vectors, networks or counts in standard formats", export_command,
        "lexigrow export out --month 24 --model skipgram --format word2vec -o vectors.txt\n"
        "  lexigrow export out --model svd --format gexf --dynamic --words norms -o growth.gexf\n"
        "  lexigrow export out --model counts --format mtx -o counts.mtx");
    add_stored_run(app);
    std::vector<std::string> names;
    for (const Format& format : formats()) names.push_back(format.name);
    app.add_option("--model", arguments_.model,
                   "One with vectors, or counts (default: the run's first)")
        ->type_name("NAME");
    app.add_option("--format", arguments_.format)
        ->required()
        ->check(CLI::IsMember(names))
        ->type_name("");
    app.add_option("-o,--out", arguments_.out, "Default: standard output")->type_name("FILE");
    app.add_option("--threshold", arguments_.threshold,
                   "The cosine above which words are linked (default: the run's first)");
    app.add_option("--words", arguments_.words,
                   "Only these: norms, a file with a word per line, or a,b,c");
    app.add_flag("--dynamic", arguments_.dynamic,
                 "For gexf: every month up to --month, in one file");
  }

  void add_neighbours() {
    CLI::App& app = command("neighbours", "Write a word's nearest words as CSV", neighbours_command,
                            "lexigrow neighbours out --word dog --month 24 --model svd");
    add_stored_run(app);
    app.add_option("--word", arguments_.word, "A spoken form finds its lemma")->required();
    app.add_option("--model", arguments_.model, "One with vectors (default: the run's first)")
        ->type_name("NAME");
    app.add_option("--count", arguments_.count, "How many (default: 10)")
        ->check(CLI::Range(1, 100'000'000).description(""));
  }

  void add_predict() {
    CLI::App& app =
        command("predict", "Predict the age of acquisition of any words, as CSV", predict_command,
                "lexigrow predict out --words dinosaur,rainbow\n"
                "  lexigrow predict out --words candidates.csv > ages.csv");
    add_stored_run(app);
    app.add_option("--words", arguments_.words,
                   "As in a,b,c, or a file with a word per line or the columns word and word_class")
        ->required();
  }

  void add_norms() {
    CLI::App& app =
        command("norms", "Write each item's age of acquisition as CSV", norms_command,
                "lexigrow norms wordbank.csv > aoa.csv\n"
                "  lexigrow norms wordbank.csv --set norms.method=glm --corpus Eng-NA.zip");
    app.add_option("FILE", arguments_.norms,
                   "A Wordbank download, or a table of ages of acquisition")
        ->type_name("");
    add_corpus(app);
    app.add_flag("--demo", arguments_.demo, "Write the synthetic norms");
  }

  void add_report() {
    CLI::App& app =
        command("report", "Rebuild a run's tables and report, merge shards, or compare runs",
                report_command,
                "lexigrow report out --norms other.csv --set network.thresholds=[0.8]\n"
                "  lexigrow report shards/* --out merged\n"
                "  lexigrow report lemmas words --out comparison");
    app.add_option("DIR", arguments_.folders, "Runs or shards")->required()->type_name("");
    add_norms_option(app);
    app.add_option("--out", arguments_.out,
                   "Default: the run's own folder, or merged, or comparison")
        ->type_name("DIR");
    app.add_flag("--overwrite", arguments_.overwrite, "Replace the results that --out holds");
  }

  CLI::App app_{"Simulates how children's word knowledge grows from child-directed speech.",
                "lexigrow"};
  Arguments arguments_;
  std::map<const CLI::App*, Handler> handlers_;
  std::string simd_;
  bool progress_ = false;
  bool quiet_ = false;
  bool verbose_ = false;
};

}  // namespace
}  // namespace lexigrow

int main(int argc, char** argv) {
  using namespace lexigrow;
  claim_stack();
  explain_terminations();
  std::signal(SIGPIPE, SIG_DFL);  // a closed pipe ends the program quietly
  std::signal(SIGXFSZ, SIG_IGN);  // a file size limit is a failed write like any other
  const log::Scope scope(console());
  try {
    return CommandLine().execute(argc, argv);
  } catch (const UsageError& error) {
    console().say(Severity::kError, error.what());
    return kBadUsage;
  } catch (const std::bad_alloc&) {
    console().say(Severity::kError, kOutOfMemory);
  } catch (const std::exception& error) {
    console().say(Severity::kError, error.what());
  }
  return kBadData;
}
