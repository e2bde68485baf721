#pragma once

#include <map>
#include <set>
#include <string>

#include "sim/playlist/inputs.h"
#include "sim/scenario/plan.h"

namespace lexigrow {

/// What a run will take. It schedules runs and informs `--dry-run`; no result depends on it.
struct Estimate {
  double tokens = 0;  ///< played, in all passes that train
  double pairs = 0;
  double seconds = 0;        ///< of one core of a recent server
  double memory_bytes = 0;   ///< while it is trained
  double shared_bytes = 0;   ///< of memory for the program and the speech, which runs share
  double results_bytes = 0;  ///< of memory while its tables are made
  double disk_bytes = 0;
};

/// Counts each body of speech once, however many runs hear it.
class Estimator {
 public:
  explicit Estimator(const Lexicon& lexicon) : lexicon_(lexicon) {}

  /// What a run shares with those that were estimated before it costs it nothing. It takes over its
  /// checkpoints up to the month `from`.
  Estimate estimate(const Plan& plan, const Run& run, const Speech& speech,
                    const Materials& materials, int from);

 private:
  struct Profile {
    double tokens = 0;
    double transcript_counts = 0;  // the different words of each transcript, summed
    std::vector<double> utterances_by_length;
    std::vector<std::uint32_t> frequencies;
    std::map<int, double> tokens_by_month;
  };

  const Profile& profile(const Speech& speech, const std::string& child);

  const Lexicon& lexicon_;
  std::map<std::pair<const Speech*, std::string>, Profile> profiles_;
  std::set<std::string> counted_;  // by Settings::counts_key()
};

}  // namespace lexigrow
