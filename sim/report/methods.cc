#include "sim/report/methods.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/analysis/prose.h"
#include "sim/report/details.h"
#include "sim/report/privacy.h"
#include "sim/report/procedure.h"

namespace lexigrow {
namespace {

/// How the text cites each work, and its entry.
constexpr std::array<std::pair<const char*, const char*>, 4> kReferences = {{
    {"Kidd (2023)",
     "Alhama, R. G., Rowland, C. F., & Kidd, E. (2023). How does linguistic context influence word "
     "learning? Journal of Child Language, 50(6)."},
    {"Frank et al., 2017",
     "Frank, M. C., Braginsky, M., Yurovsky, D., & Marchman, V. A. (2017). Wordbank: An open "
     "repository for developmental vocabulary data. Journal of Child Language, 44(3), 677–694."},
    {"MacWhinney, 2000",
     "MacWhinney, B. (2000). The CHILDES project: Tools for analyzing talk (3rd ed.). Lawrence "
     "Erlbaum."},
    {"Mikolov et al., 2013",
     "Mikolov, T., Sutskever, I., Chen, K., Corrado, G., & Dean, J. (2013). Distributed "
     "representations of words and phrases and their compositionality. Advances in Neural "
     "Information Processing Systems, 26."},
}};

std::string describe_ages(const VariantResults& shown) {
  const std::vector<std::uint64_t>& by_month =
      shown.run.offered.empty() ? shown.run.selected : shown.run.offered;
  const auto has_speech = [](std::uint64_t utterances) { return utterances > 0; };
  const auto first = std::find_if(by_month.begin(), by_month.end(), has_speech);
  if (first == by_month.end()) return fmt::format("under {} months", shown.months.back());
  const auto last = std::find_if(by_month.rbegin(), by_month.rend(), has_speech);
  const auto youngest = first - by_month.begin();
  const auto oldest = by_month.rend() - last - 1;
  return youngest == oldest ? fmt::format("{} months", oldest)
                            : fmt::format("{} to {} months", youngest, oldest);
}

std::string describe_corpora(const VariantResults& shown) {
  std::vector<std::string> childes;
  std::vector<std::string> others;
  for (const std::string& corpus : named_corpora(shown)) {
    const bool is_in_childes = is_listed(shown.run.childes, corpus);
    (is_in_childes ? childes : others).push_back(is_in_childes ? capitalised(corpus) : corpus);
  }
  std::sort(childes.begin(), childes.end());
  const auto named = [](const std::vector<std::string>& names) {
    return fmt::format("the {} {}", names.size() == 1 ? "corpus" : "corpora", listing(names));
  };
  std::vector<std::string> parts;
  if (!childes.empty()) parts.push_back(named(childes) + " in CHILDES (MacWhinney, 2000)");
  if (!others.empty()) parts.push_back(named(others));
  if (!parts.empty() && childes.size() + others.size() < shown.corpora.size())
    parts.emplace_back("transcripts that name no corpus");
  return parts.empty() ? ""
                       : fmt::format(" The speech came from {}.", fmt::join(parts, ", and from "));
}

std::string describe_speech(const VariantResults& shown) {
  return fmt::format("{} tokens ({} types) of {}speech to children of {}.",
                     with_commas(static_cast<double>(shown.input.back().tokens)),
                     with_commas(static_cast<double>(shown.input.back().types)),
                     shown.corpora.contains(std::string(kSyntheticCorpus)) ? "synthetic " : "",
                     describe_ages(shown));
}

/// The methods are in the past tense, and the page's other sentences in the present.
std::string in_the_past(std::string text) {
  for (const auto& [present, past] : {std::pair(" are ", " were "), std::pair(" is ", " was ")})
    text = replace_all(text, present, past);
  return text.empty() ? text : " " + text;
}

std::string describe_analysis(const VariantRuns& runs, const Results& results) {
  const VariantResults& shown = results.variants.front();
  const Settings& settings = runs.variant.settings;
  std::string text = !shown.list->has_norms()
                         ? ""
                         : runs.materials->norms.source +
                               in_the_past(describe_items(shown, settings.learner.min_count)) + " ";
  for (std::size_t i = 0; i < shown.analyses.size(); ++i) {
    std::string said;  // by the first variant to which the analysis applies
    for (const VariantResults& variant : results.variants) {
      if (said.empty()) said = variant.analyses[i]->methods();
    }
    text += said;
  }
  return text +
         (shown.seeds.size() == 1
              ? fmt::format("The random seed was {}.", shown.seeds.front())
              : fmt::format(
                    "Estimates and their bounds are means over the random seeds {}. A link had "
                    "to hold under {} of them.",
                    fmt::join(shown.seeds, ", "), shown.resampled.empty() ? "all" : "most"));
}

std::vector<std::string> sentences_beyond(const Settings& settings, const Settings& other) {
  std::vector<std::string> said = describe_procedure(settings);
  std::erase_if(said, [known = describe_procedure(other)](const std::string& one) {
    return is_listed(known, one);
  });
  return said;
}

/// How a variant differs from the first: in words, and by name for any setting that has no words.
std::string describe_change(const Study& study, const Settings& own) {
  const Settings& first = study.variants.front().variant.settings;
  std::vector<std::string> said = sentences_beyond(own, first);
  const Values before = first.values();
  const Values after = own.values();
  for (const std::string& key : study.varied) {
    // Another run's corpora and norms are named with its speech.
    if (after.at(key) == before.at(key) ||
        (study.is_comparison && (key == "corpus.paths" || key == "norms.path")))
      continue;
    Settings unchanged = own;
    unchanged.set(key, before.at(key));
    if (sentences_beyond(own, unchanged).empty())
      said.push_back(
          fmt::format("The setting {} was {}.", key, plain_value(shareable_value(own, key))));
  }
  if (said.empty()) return "the procedure was the same.";
  if (!said.front().starts_with("Skipgram") && !said.front().starts_with("SVD"))
    said.front()[0] += 'a' - 'A';
  return fmt::format("{}", fmt::join(said, " "));
}

/// Each setting that varies, by the values that it takes.
std::string describe_grid(const Study& study, std::size_t most) {
  std::string text;
  for (const std::string& key : study.varied) {
    std::vector<std::string> taken;
    for (const VariantRuns& runs : study.variants) {
      const std::string value = plain_value(shareable_value(runs.variant.settings, key));
      if (!is_listed(taken, value)) taken.push_back(value);
    }
    text += fmt::format(" The {} ({}) took the values {}.", label_of(key.substr(key.find('.') + 1)),
                        key, listing(taken, most));
  }
  return text;
}

std::string describe_variants(const Study& study, const Results& results) {
  constexpr std::size_t kMostNamed = 12;
  const VariantRuns& baseline = study.variants.front();
  std::string text =
      fmt::format("The above describes {}, the first of {} {}s.", in_quotes(baseline.variant.name),
                  study.variants.size(), study.noun());
  const bool is_grid = study.variants.size() > kMostNamed && !study.is_comparison;
  if (is_grid) text += describe_grid(study, kMostNamed);
  for (std::size_t i = 1; i < study.variants.size() && !is_grid; ++i) {
    const VariantRuns& runs = study.variants[i];
    const VariantResults& shown = results.variants[i];
    text += fmt::format(" In {}, {}", in_quotes(runs.variant.name),
                        describe_change(study, runs.variant.settings));
    if (shown.input.back().tokens != results.variants.front().input.back().tokens)
      text += " That learner heard " + describe_speech(shown);
    if (shown.corpora != results.variants.front().corpora) text += describe_corpora(shown);
    if (runs.materials->norms.source != baseline.materials->norms.source)
      text += " " + runs.materials->norms.source +
              in_the_past(describe_items(shown, runs.variant.settings.learner.min_count));
  }
  if (!study.pooled.empty()) {
    return text +
           " The runs' estimates at their last months were pooled by random effects "
           "(DerSimonian–Laird), "
           "with Hartung–Knapp intervals, and correlations as Fisher's z. Runs that shared speech "
           "or words "
           "were first averaged into one estimate. A run with too little speech for a measure was "
           "left out of "
           "that measure's pooled estimate.";
  }
  if (!results.variants.front().list->has_norms()) return text;
  return text + fmt::format(
                    " Each {0} was compared with the first on the words that both scored, with "
                    "jackknife intervals over "
                    "those words. We counted a difference as clear only after a Bonferroni "
                    "correction for the number of {0}s.",
                    study.noun());
}

}  // namespace

std::vector<std::string> methods_text(const Study& study, const Results& results) {
  const VariantRuns& runs = study.variants.front();
  const VariantResults& shown = results.variants.front();
  std::vector<std::string> text = {
      fmt::format("We used lexigrow {}{} to replay {}{}{}",
                  listing({study.versions.begin(), study.versions.end()}),
                  study.versions == std::set{lexigrow_version()}
                      ? ""
                      : fmt::format(" (and {} for the analysis)", lexigrow_version()),
                  describe_speech(shown), describe_corpora(shown),
                  in_the_past(share_left_out(shown.run))),
      fmt::format("The method extends that of Alhama, Rowland and Kidd (2023). {}",
                  fmt::join(describe_procedure(runs.variant.settings), " ")),
      describe_analysis(runs, results)};
  if (study.variants.size() > 1) text.push_back(describe_variants(study, results));
  const std::string whole = fmt::format("{}", fmt::join(text, " "));
  for (const auto& [cited, entry] : kReferences) {
    if (whole.find(cited) != std::string::npos) text.emplace_back(entry);
  }
  return text;
}

}  // namespace lexigrow
