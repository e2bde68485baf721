#include "sim/report/comparison.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "sim/analysis/prose.h"
#include "sim/report/published.h"

namespace lexigrow {

Comparison::Comparison(const Study& study, const Results& results)
    : study_(study), results_(results), across_{{}, {}, results.pooled} {
  for (std::size_t variant = 0; variant < count(); ++variant) {
    across_.variants.push_back(&results.variants[variant]);
    across_.names.push_back(in_quotes(study.variants[variant].variant.name));
  }
}

const SummaryRow& Comparison::row(std::size_t variant, const Question& asked) const {
  return view(variant).at(results_.variants[variant].checkpoint_by(asked.month), asked.word_class,
                          asked.measures.front());
}

const ContrastRow* Comparison::contrast(std::size_t variant, const Question& asked) const {
  return results_.variants[variant].contrast_by(asked.month, asked.word_class,
                                                asked.measures.front());
}

bool Comparison::has_same_words(std::size_t variant, const Question& asked) const {
  return are_same_words(row(variant, asked), row(0, asked), contrast(variant, asked));
}

std::string Comparison::levels(const Question& asked) const {
  const std::string statistic = asked.coefficient();
  const std::string link =
      fmt::format("For {}, the link of {} with {}", label_of(asked.word_class),
                  view(0).label(asked.measures.front()), label_of(view(0).outcome()));
  bool are_comparable = true;
  std::vector<std::size_t> tested;
  std::vector<std::size_t> clear;
  for (std::size_t variant = 0; variant < count(); ++variant) {
    const SummaryRow& result = row(variant, asked);
    are_comparable = are_comparable && has_same_words(variant, asked);
    if (result.too_little_speech.empty() && !std::isnan(result.r.low)) tested.push_back(variant);
    if (result.direction != 0 && sign_among(result.r, count()) != 0) clear.push_back(variant);
  }
  const auto under = [&](std::size_t variant) {
    return fmt::format("{} ({} {})", name(variant), statistic,
                       with_interval(chosen(row(variant, asked), asked)));
  };
  if (tested.empty()) return fmt::format("{} cannot be tested under any {}.", link, study_.noun());
  if (const ContrastRow* const both = contrast(1, asked);
      count() == 2 && tested.size() == 2 && !are_comparable && both != nullptr &&
      !std::isnan(both->of(statistic).difference.estimate)) {
    return fmt::format(
        "{} has {} {} under {} and {} under {}, on the {} words that both score at month {}.", link,
        statistic, coefficient(both->of(statistic).baseline), name(0),
        coefficient(both->of(statistic).variant), name(1), both->n, both->month);
  }
  const auto size = [&](std::size_t variant) {
    return std::abs(chosen(row(variant, asked), asked).estimate);
  };
  const auto is_stronger = [&](std::size_t a, std::size_t b) { return size(a) > size(b); };
  if (are_comparable) std::stable_sort(clear.begin(), clear.end(), is_stronger);
  std::vector<std::string> parts;
  for (const std::size_t variant : clear) {
    parts.push_back(under(variant));
    std::erase(tested, variant);
  }
  std::string text =
      clear.empty()
          ? fmt::format("{} is clear under none of the {} {}s.", link, count(), study_.noun())
          : fmt::format("{} is clear under {} of the {} {}s: {}.", link,
                        clear.size() == count() ? "each" : std::to_string(clear.size()), count(),
                        study_.noun(), listing(parts, kMostNames + 1));
  if (!are_comparable && clear.size() > 1)
    text += " They score different words, so they are not ranked.";
  if (tested.empty()) return text;
  // The rest are represented by the one that looks most like a finding.
  const std::size_t next = *std::min_element(tested.begin(), tested.end(), is_stronger);
  const SummaryRow& shown = row(next, asked);
  const std::string reason =
      shown.direction == 0
          ? std::string(doubt(shown, asked))
          : fmt::format("it could arise by chance among {} {}s", count(), study_.noun());
  return fmt::format("{} It is not clear {}under {}{}.", text, tested.size() > 1 ? "even " : "",
                     under(next), reason.empty() ? "" : ", because " + reason);
}

std::vector<std::string> Comparison::differences(const Question& asked) const {
  std::vector<std::string> said;
  if (!row(0, asked).too_little_speech.empty()) return said;
  for (const std::string prefix : {"", "partial_"}) {
    std::vector<std::string> more = across_.differences(
        {.month = asked.month,
         .word_class = asked.word_class,
         .measure = asked.measures.front(),
         .statistic = prefix + asked.coefficient(),
         .partner = prefix + asked.other_coefficient(),
         .subject =
             asked.coefficient() + (prefix.empty() ? " on the same words" : " at equal frequency"),
         .is_left_out = [&](std::size_t variant) {
           return !row(variant, asked).too_little_speech.empty();
         }});
    move_to_end(more, said);
  }
  return said;
}

/// Sets the variant that has heard least beside the baseline when that had heard as much.
std::string Comparison::equal_speech(const Question& asked) const {
  const VariantResults* least = nullptr;
  std::size_t place = 0;
  for (std::size_t variant = 0; variant < count(); ++variant) {
    const VariantResults& found = results_.variants[variant];
    if (found.at_equal_speech.empty() || found.input.back().month > asked.month ||
        !row(variant, asked).too_little_speech.empty() ||
        (least != nullptr && found.input.back().tokens >= least->input.back().tokens))
      continue;
    least = &found;
    place = variant;
  }
  if (least == nullptr) return {};
  const auto both = std::find_if(
      least->at_equal_speech.begin(), least->at_equal_speech.end(), [&](const ContrastRow& one) {
        return one.measure == asked.measures.front() && one.word_class == asked.word_class;
      });
  const int month = least->equal_speech_month;
  if (both == least->at_equal_speech.end() ||
      !row(0, {month, asked.word_class, asked.measures}).too_little_speech.empty())
    return {};
  const Difference found = both->of(asked.coefficient());
  if (std::isnan(found.difference.low)) return {};
  return fmt::format(
      "{} hears {} tokens in all, about as many as {} has heard by month {}. At that equal amount, "
      "{} "
      "is {} under {} and {} under {} (difference {}).",
      name(place), with_commas(static_cast<double>(least->input.back().tokens)), name(0), month,
      asked.coefficient(), coefficient(found.variant), name(place), coefficient(found.baseline),
      name(0), as_change(found.difference));
}

std::string Comparison::shortfalls(const Question& asked) const {
  std::map<std::string, std::vector<std::string>> names;
  for (std::size_t variant = 0; variant < count(); ++variant)
    names[row(variant, asked).too_little_speech].push_back(name(variant));
  std::vector<std::string> parts;
  for (const auto& [reason, variants] : names) {
    if (reason.empty()) continue;
    parts.push_back(fmt::format("under {} {}", listing(variants, kMostNames),
                                reason == kSaturated
                                    ? "the network links almost every pair of words"
                                    : "the model groups words little better than chance"));
  }
  if (parts.empty()) return {};
  return capitalised(
      fmt::format("{}, so the link cannot be tested there.", fmt::join(parts, ", and ")));
}

std::string Comparison::authors(const Question& asked) const {
  std::size_t best = 0;
  double theirs = 0;
  for (std::size_t variant = 0; variant < count(); ++variant) {
    const double r = published_r(study_.variants[variant].variant.settings, asked.word_class,
                                 asked.measures.front());
    if (!(std::abs(r) > std::abs(theirs))) continue;
    best = variant;
    theirs = r;
  }
  if (theirs == 0 || view(0).outcome() != kAoa) return {};
  return fmt::format(
      "On English, Alhama, Rowland and Kidd found their strongest r, {}, under {}. Here that "
      "variant has r {}.",
      coefficient(theirs), name(best), with_interval(row(best, asked).r));
}

std::vector<std::string> Comparison::pooled(const Question& asked) const {
  const std::string words = plural(asked.word_class);
  // `clear` and `unclear` begin the sentence, and the first is followed by "earlier" or "later".
  const auto link = [&](const std::string& measure, const std::string& prefix,
                        const std::string& clear, const std::string& unclear) {
    const Pooled rows =
        across_.find_pooled(asked.word_class, measure, prefix + asked.coefficient());
    const PooledRow& all = rows.back();
    if (all.studies < 2) {
      return !prefix.empty() ? ""
                             : fmt::format(
                                   "{} cannot be pooled: that needs two independent runs with "
                                   "enough speech{}, and there {}.",
                                   capitalised(view(0).label(measure)),
                                   std::isnan(all.threshold)
                                       ? ""
                                       : fmt::format(" and the threshold {}", all.threshold),
                                   all.studies == 0 ? "are none" : "is one");
    }
    const auto runs = std::count_if(rows.begin(), rows.end() - 1, [](const PooledRow& run) {
      return run.too_little_speech.empty();
    });
    return fmt::format(
        "{} ({} {}, over {} runs{}){}. {}",
        capitalised(all.is_clear ? clear + when_learnt(all.value.sign()) : unclear),
        label_of(all.statistic), with_interval(all.value), runs,
        static_cast<double>(runs) == all.studies
            ? ""
            : fmt::format(", which count as {} because some share speech or words", all.studies),
        all.is_clear || all.value.sign() == 0
            ? ""
            : fmt::format(", because {} does not show it", label_of(all.partner)),
        Across::where_clear(rows, "link"));
  };
  const std::string& measure = asked.measures.front();
  const std::string label = view(0).label(measure);
  return {link(kLogFrequency, "", words + " that are heard more often are learnt ",
               fmt::format("how often {} are heard has no clear link with their age of acquisition",
                           words)),
          link(measure, "", fmt::format("{} with higher {} are learnt ", words, label),
               fmt::format("for {}, {} has no clear link with age of acquisition", words, label)),
          link(measure, "partial_",
               fmt::format("among {} of equal frequency, those with higher {} are learnt ", words,
                           label),
               fmt::format("among {} of equal frequency, {} has no clear link", words, label))};
}

std::vector<Finding> Comparison::findings(const Question& asked) const {
  std::vector<Finding> said;
  if (count() < 2 || asked.measures.empty()) return said;
  const auto add = [&](std::vector<std::string> sentences) {
    for (std::string& text : sentences) said.push_back({Finding::kAcross, std::move(text)});
  };
  if (study_.pooled.empty()) {
    add({levels(asked), shortfalls(asked), authors(asked)});
    add(differences(asked));
    add({equal_speech(asked)});
  } else {
    add(pooled(asked));
  }
  for (const auto& analysis : results_.variants.front().analyses) {
    std::vector<Finding> more = analysis->compare(across_, asked);
    move_to_end(more, said);
  }
  return said;
}

}  // namespace lexigrow
