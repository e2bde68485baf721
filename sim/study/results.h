#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "sim/norms/misfit.h"
#include "sim/study/contrasts.h"
#include "sim/study/input_mix.h"
#include "sim/study/item_account.h"
#include "sim/study/pooled.h"
#include "sim/study/study.h"

namespace lexigrow {

/// The report shows single words at about this many checkpoints, over all its variants.
inline constexpr std::size_t kMostExplored = 84;

/// What has been heard by a checkpoint, and where the speech since the last one came from.
struct InputRow : Totals {
  InputMix added;
};

/// A month at which the report shows single words.
struct ExploredMonth : Checkpoint {
  struct Nearest {
    std::string model;
    std::size_t count = 0;
    std::vector<std::int32_t> rows;  ///< `count` Rows of the vocabulary for each of `places`
  };

  std::vector<Nearest> nearest;
  std::vector<Grouping> groupings;
};

/// What the report and the closing summary show of one variant.
struct VariantResults : Contrasted {
  std::vector<Misfit> misfits;
  /// If it has heard clearly less than the baseline: the month by which the baseline had heard as
  /// much, and the contrasts of the variant's last month with that one.
  int equal_speech_month = 0;
  std::vector<ContrastRow> at_equal_speech;

  // Of its lowest seed:
  RunSummary run;
  std::map<std::string, ItemAccount> items;  ///< by word class
  std::vector<InputRow> input;
  std::set<std::string> corpora;
  std::set<std::string> children;
  std::vector<ExploredMonth> explored;  ///< its `months`, if it `shows_words`
};

struct Results {
  bool synthetic = false;
  std::shared_ptr<const Catalogue> catalogue;  ///< the Study's
  std::deque<VariantResults> variants;
  std::vector<Pooled> pooled;
  std::vector<std::string> warnings;  ///< that concern every result
};

}  // namespace lexigrow
