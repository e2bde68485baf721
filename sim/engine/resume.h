#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <vector>

#include "sim/engine/simulation.h"
#include "sim/measure/recorder.h"
#include "sim/store/run_folder.h"

namespace lexigrow {

/// Finds where a run can go on. Says so when it passes over a damaged file. Throws DataError.
class Resumption {
 public:
  /// `first_month` is that of the speech now given.
  /// To `only_look` is quick and silent, and gives no learner.
  Resumption(const RunFiles& files, int first_month, bool only_look);

  /// Above 0 if only later speech is given: the month at which the run once finished.
  [[nodiscard]] int input_from() const { return start_.input_from; }
  /// What the run had heard by its latest sound snapshot.
  [[nodiscard]] const InputHistory& expected() const { return start_.expected; }

  /// Goes back before the last month of a finished run, so that more of that month can be heard.
  void reopen_last_month();

  [[nodiscard]] const Start& peek_start() const { return start_; }
  /// The latest checkpoint whose snapshot is sound, as is all that the run keeps of earlier ones.
  Start take_start(const Settings& settings, const std::vector<Recorder>& recorders,
                   bool keeps_all_snapshots);

 private:
  /// Takes the latest sound snapshot up to a month, and drops the candidates after it.
  void take_latest(int until);

  const RunFiles& files_;
  bool only_looks_;
  std::map<int, std::filesystem::path> candidates_;
  Start start_;
};

}  // namespace lexigrow
