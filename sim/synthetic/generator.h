#pragma once

#include <array>
#include <memory>
#include <utility>

#include "replay/corpus.h"
#include "sim/norms/norms.h"

/// Synthetic speech and norms, for demonstrations, tests and benchmarks. They say nothing about
/// children.
///
/// Made-up words fall into classes and topics and have Zipfian frequencies. Rarer words enter the
/// speech at later ages. A word's age of acquisition is planted: it falls with its log frequency
/// and with its tendency to be said alone, and has noise added. Each synthetic child favours some
/// topics, so the words of a topic are learnt together.
namespace lexigrow {

/// The settings that `--demo` asks for: those of scenarios/demo.toml.
inline constexpr std::array<std::pair<const char*, int>, 2> kDemoSettings = {
    {{"synthetic.tokens", 400'000}, {"synthetic.forms", 600}}};

/// The fields are the `synthetic.*` settings of the same names.
struct SyntheticOptions {
  int tokens = 0;  ///< 0 where real speech is used
  int words = 900;
  int seed = 1;
  int forms = 0;
};

Corpus synthetic_corpus(const SyntheticOptions& options, std::shared_ptr<Lexicon> lexicon);

Norms synthetic_norms(const SyntheticOptions& options);

}  // namespace lexigrow
