#include "sim/report/methods.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>

#include "sim/analysis/prose.h"
#include "sim/report/details.h"
#include "sim/report/privacy.h"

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
  return fmt::format("{} to {} months", first - by_month.begin(), by_month.rend() - last - 1);
}

std::string describe_corpora(const VariantResults& shown) {
  std::vector<std::string> childes;
  std::vector<std::string> others;
  for (const std::string& corpus : shown.corpora) {
    if (corpus.empty() || corpus == kSyntheticCorpus) continue;
    (is_listed(shown.run.childes, corpus) ? childes : others).push_back(corpus);
  }
  const auto named = [](const std::vector<std::string>& names) {
    return fmt::format("the {} {}", names.size() == 1 ? "corpus" : "corpora", listing(names));
  };
  std::vector<std::string> parts;
  if (!childes.empty()) parts.push_back(named(childes) + " in CHILDES (MacWhinney, 2000)");
  if (!others.empty()) parts.push_back(named(others));
  return parts.empty() ? "" : fmt::format(" It came from {}.", fmt::join(parts, ", and from "));
}

std::string describe_speech(const Settings& settings, const VariantResults& shown) {
  return fmt::format("{} tokens ({} types, {}) of {}speech to children of {}, in {} order.",
                     with_commas(static_cast<double>(shown.input.back().tokens)),
                     with_commas(static_cast<double>(shown.input.back().types)),
                     settings.corpus.tokens == ReadOptions::Tokens::kLemmas
                         ? "as lemmas where the corpus gives them"
                         : "as the input gives them",
                     shown.corpora.contains(std::string(kSyntheticCorpus)) ? "synthetic " : "",
                     describe_ages(shown), plain_value(settings.values().at("replay.order")));
}

std::string describe_learners(const Settings& settings) {
  const Values values = settings.values();
  const LearnerConfig& learner = settings.learner;
  std::string text = fmt::format(
      "Following Alhama, Rowland and Kidd (2023), a word entered the vocabulary once heard {} "
      "times, and its contexts "
      "were the words within a {}window of {} in the same utterance. ",
      learner.min_count, learner.dynamic_window ? "dynamic " : "", values.at("learner.window"));
  for (const auto& model : settings.models()) text += model->methods(learner) + " ";
  return text +
         fmt::format(
             "A word's neighbourhood density was the number of other words {} with a cosine above "
             "{}. ",
             settings.within == Settings::Within::kNorms ? "of the norms" : "in the vocabulary",
             settings.main_threshold());
}

std::string describe_analysis(const VariantRuns& runs, const Results& results) {
  const VariantResults& shown = results.variants.front();
  const Settings& settings = runs.variant.settings;
  std::string text = shown.list->has_norms() ? runs.materials->norms.source + " " : "";
  for (std::size_t i = 0; i < shown.analyses.size(); ++i) {
    std::string said;  // by the first variant to which the analysis applies
    for (const VariantResults& variant : results.variants) {
      if (said.empty()) said = variant.analyses[i]->methods();
    }
    text += said;
  }
  if (!shown.resampled.empty())
    text += fmt::format("Each seed heard another bootstrap sample of the {}. ", shown.resampled);
  return text +
         fmt::format("Seeds: {}.",
                     fmt::join(std::set(settings.seeds.begin(), settings.seeds.end()), ", "));
}

/// Each variant by what it changes or, if there are many, each setting by the values that it takes.
std::string describe_variants(const Study& study, const Results& results) {
  constexpr std::size_t kMostNamed = 12;
  const VariantRuns& baseline = study.variants.front();
  const Values base = baseline.variant.settings.values();
  std::string text =
      fmt::format("That describes {}, the first of {} {}.", in_quotes(baseline.variant.name),
                  study.variants.size(), study.is_comparison ? "runs" : "variants");
  std::map<std::string, std::vector<std::string>> taken;
  for (std::size_t i = 0; i < study.variants.size(); ++i) {
    const VariantRuns& runs = study.variants[i];
    const VariantResults& shown = results.variants[i];
    const Values values = runs.variant.settings.values();
    std::vector<std::string> changes;
    for (const std::string& key : study.varied) {
      const std::string value = plain_value(shareable_value(runs.variant.settings, key));
      if (!is_listed(taken[key], value)) taken[key].push_back(value);
      // Another run's corpora and norms are named below.
      const bool is_named = study.is_comparison && (key == "corpus.paths" || key == "norms.path");
      if (values.at(key) != base.at(key) && !is_named)
        changes.push_back(fmt::format("{} = {}", key, value));
    }
    if (i == 0 || (study.variants.size() > kMostNamed && !study.is_comparison)) continue;
    text += fmt::format(" {} had {}.", in_quotes(runs.variant.name),
                        changes.empty() ? "the same settings" : listing(changes));
    if (shown.input.back().tokens != results.variants.front().input.back().tokens)
      text += " It heard " + describe_speech(runs.variant.settings, shown);
    if (shown.corpora != results.variants.front().corpora) text += describe_corpora(shown);
    if (runs.materials->norms.source != baseline.materials->norms.source)
      text += " " + runs.materials->norms.source;
  }
  for (const auto& [key, values] : taken) {
    if (study.variants.size() > kMostNamed)
      text += fmt::format(" {} took the values {}.", key, listing(values, kMostNamed));
  }
  if (!study.pooled.empty())
    return text +
           " Their estimates were pooled by random effects, with Hartung–Knapp intervals. Runs "
           "that "
           "shared speech or words were first averaged into one estimate.";
  if (!results.variants.front().list->has_norms()) return text;
  return text +
         " Differences from the first have jackknife intervals over the words that both scored.";
}

}  // namespace

std::vector<std::string> methods_text(const Study& study, const Results& results) {
  const VariantRuns& runs = study.variants.front();
  const VariantResults& shown = results.variants.front();
  std::vector<std::string> text = {
      fmt::format("We used lexigrow {}{} to replay {}{}",
                  listing({study.versions.begin(), study.versions.end()}),
                  study.versions == std::set{lexigrow_version()}
                      ? ""
                      : fmt::format(" (and {} for the analysis)", lexigrow_version()),
                  describe_speech(runs.variant.settings, shown), describe_corpora(shown)),
      describe_learners(runs.variant.settings) + describe_analysis(runs, results)};
  if (study.variants.size() > 1) text.push_back(describe_variants(study, results));
  const std::string whole = fmt::format("{}", fmt::join(text, " "));
  for (const auto& [cited, entry] : kReferences) {
    if (whole.find(cited) != std::string::npos) text.emplace_back(entry);
  }
  return text;
}

}  // namespace lexigrow
