#pragma once

#include <functional>
#include <span>

#include "replay/corpus.h"

namespace lexigrow {

/// Valid during the call that it is passed to.
struct Utterance {
  int month;  ///< the listener's age in whole months; it never falls
  const Session& session;
  bool starts_episode;  ///< it is from another transcript than the one before
  std::span<const TokenId> tokens;
  TokenId role = 0;  ///< of the speaker; a stream does not give it
};

using Listener = std::function<void(const Utterance&)>;

/// Plays all the speech to a listener.
using Feed = std::function<void(const Listener&)>;

}  // namespace lexigrow
