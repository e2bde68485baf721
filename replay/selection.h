#pragma once

#include <optional>
#include <string>
#include <vector>

#include "replay/corpus.h"

namespace lexigrow {

/// Which transcripts are replayed. The fields are the `corpus.*` settings of the same names.
struct Selection {
  std::vector<double> ages = {0, 60};
  std::vector<std::string> corpora;
  std::vector<std::string> exclude_corpora;
  std::vector<std::string> children;
  std::vector<std::string> exclude_children;

  /// Why a session is left out, if it is.
  [[nodiscard]] std::optional<Exclusion> rejects(const Session& session) const;
};

/// Part of a corpus, which must outlive it.
struct Selected {
  std::vector<const Transcript*> transcripts;  ///< those with any speech, in replay order
  std::vector<Exclusion> excluded;             ///< by the reader or the selection; sorted
  Coverage coverage;

  /// Throws DataError, with the causes, if nothing is left.
  void require_speech() const;
};

/// Throws DataError if a filter names a corpus or child that is not there.
Selected select(const Corpus& corpus, const Selection& selection);

/// Sorts, and adds up the entries that differ only in their count.
void tidy_exclusions(std::vector<Exclusion>& excluded);

/// One sentence on the share of the utterances that is left out, and why, if `kept` are not.
std::string describe_share_left_out(const std::vector<Exclusion>& excluded, std::uint64_t kept);

/// One sentence that counts the transcripts left out by reason and says what would help; empty if
/// there are none.
std::string describe_exclusions(const std::vector<Exclusion>& excluded);

}  // namespace lexigrow
