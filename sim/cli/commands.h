#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/api/readers.h"

/// One function per command. Each throws UsageError for exit code 2, and anything else for 1.
namespace lexigrow {

/// Everything that a command line can say. Each command uses its own part.
struct Arguments {
  std::vector<std::string> words_typed;  ///< the whole command line
  std::string target;                    ///< the scenario, folder or snapshot
  std::vector<std::string> folders;
  std::vector<std::string> corpus;
  std::vector<std::string> norms;
  std::vector<std::string> sets;
  std::string out;
  std::string shard;
  int threads = 1;
  bool demo = false;
  bool resume = false;
  bool overwrite = false;
  bool dry_run = false;
  bool summary = false;
  bool json = false;
  bool markdown = false;

  RunChoice choice;
  std::optional<int> month;
  std::optional<int> to;
  std::optional<std::string> word;
  std::optional<std::string> form;
  std::string model;
  std::size_t count = 10;
  std::string table;
  std::string format;
  std::optional<double> threshold;
  std::string words;
  bool dynamic = false;

  /// --demo, --corpus, --norms and --set, as settings.
  [[nodiscard]] std::vector<Assignment> overrides() const;
};

void run_command(const Arguments& arguments);
void replay_command(const Arguments& arguments);
void inspect_command(const Arguments& arguments);
void export_command(const Arguments& arguments);
void neighbours_command(const Arguments& arguments);
void predict_command(const Arguments& arguments);
void norms_command(const Arguments& arguments);
void report_command(const Arguments& arguments);
void settings_command(const Arguments& arguments);
void tables_command(const Arguments& arguments);

}  // namespace lexigrow
