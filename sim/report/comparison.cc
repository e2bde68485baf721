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
                          asked.measure);
}

const ContrastRow* Comparison::contrast(std::size_t variant, const Question& asked) const {
  return results_.variants[variant].contrast_by(asked.month, asked.word_class, asked.measure);
}

bool Comparison::has_same_words(std::size_t variant, const Question& asked) const {
  return are_same_words(row(variant, asked), row(0, asked), contrast(variant, asked));
}

std::string Comparison::levels(const Question& asked) const {
  const SummaryView& first = view(0);
  const std::string subject = fmt::format(
      "For {}, the correlation r of {} with {}", label_of(asked.word_class),
      first.label(asked.measure), first.outcome() == kAoa ? "age of acquisition" : "log frequency");
  const auto under = [&](std::size_t variant) {
    const Interval& r = row(variant, asked).r;
    return fmt::format("{} under {}", std::isnan(r.estimate) ? "missing" : with_bounds(r),
                       name(variant));
  };
  bool are_comparable = true;
  for (std::size_t variant = 1; variant < count(); ++variant)
    are_comparable = are_comparable && has_same_words(variant, asked);
  if (count() == 2 && are_comparable)
    return fmt::format("{} is {} and {}.", subject, under(0), under(1));
  if (const ContrastRow* const both = contrast(1, asked);
      count() == 2 && both != nullptr && !std::isnan(both->of("r").difference.estimate)) {
    return fmt::format(
        "{} is {} under {} and {} under {}, on the {} words that both score at month {}.", subject,
        coefficient(both->of("r").baseline), name(0), coefficient(both->of("r").variant), name(1),
        both->n, both->month);
  }
  std::vector<std::size_t> clear;
  for (std::size_t variant = 0; variant < count(); ++variant) {
    const SummaryRow& result = row(variant, asked);
    if (result.direction != 0 && sign_among(result.r, count()) != 0) clear.push_back(variant);
  }
  if (clear.empty())
    return fmt::format("{} is clear under none of the {} variants.", subject, count());
  if (!are_comparable) {
    return fmt::format(
        "{} is clear under {} of the {} variants. They score different words, so they are not "
        "ranked.",
        subject, clear.size(), count());
  }
  const std::size_t best = *std::max_element(clear.begin(), clear.end(), [&](auto a, auto b) {
    return std::abs(row(a, asked).r.estimate) < std::abs(row(b, asked).r.estimate);
  });
  return fmt::format(
      "{} is clear under {} of the {} variants, and its largest estimate among those is {}.",
      subject, clear.size(), count(), under(best));
}

std::string Comparison::differences(const Question& asked) const {
  BySign plain;
  BySign partial;
  std::size_t compared = 0;
  const auto agreed = [&](const Difference& r, const Difference& rho) {
    const int sign = sign_among(r.difference, count() - 1);
    return sign == sign_among(rho.difference, count() - 1) ? sign : 0;
  };
  for (std::size_t variant = 1; variant < count(); ++variant) {
    const ContrastRow* const found = contrast(variant, asked);
    if (found == nullptr || std::isnan(found->of("r").difference.low) ||
        !row(0, asked).too_little_speech.empty() || !row(variant, asked).too_little_speech.empty())
      continue;
    ++compared;
    plain[agreed(found->of("r"), found->of("rho"))].push_back(name(variant));
    partial[agreed(found->of("partial_r"), found->of("partial_rho"))].push_back(name(variant));
  }
  if (compared == 0) return {};
  return fmt::format(
      "Against the first variant, on the same words and going by r and rho together, it is {}; at "
      "equal frequency it is "
      "{}.",
      describe_signs(plain, "higher", "lower"), describe_signs(partial, "higher", "lower"));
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
        return one.measure == asked.measure && one.word_class == asked.word_class;
      });
  const int month = least->equal_speech_month;
  if (both == least->at_equal_speech.end() || std::isnan(both->of("r").difference.low) ||
      !row(0, {month, asked.word_class, asked.measure}).too_little_speech.empty())
    return {};
  return fmt::format(
      "After {} tokens, r is {} under {}; {} had heard about as much by month {}, when its r on "
      "the "
      "same {} words was {}, a difference of {}.",
      with_commas(static_cast<double>(least->input.back().tokens)),
      coefficient(both->of("r").variant), name(place), name(0), month, both->n,
      coefficient(both->of("r").baseline), with_bounds(both->of("r").difference));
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
                                    : "the learner groups words little better than chance"));
  }
  if (parts.empty()) return {};
  return capitalised(
      fmt::format("{}, so r there says nothing of what words mean.", fmt::join(parts, ", and ")));
}

std::string Comparison::authors(const Question& asked) const {
  std::size_t best = 0;
  double theirs = 0;
  for (std::size_t variant = 0; variant < count(); ++variant) {
    const double r =
        published_r(study_.variants[variant].variant.settings, asked.word_class, asked.measure);
    if (!(std::abs(r) > std::abs(theirs))) continue;
    best = variant;
    theirs = r;
  }
  if (theirs == 0 || view(0).outcome() != kAoa) return {};
  return fmt::format(
      "On English, Alhama, Rowland and Kidd found their strongest, {}, under {}, where this run "
      "has "
      "{}.",
      coefficient(theirs), best == 0 ? "the first variant" : name(best),
      coefficient(row(best, asked).r.estimate));
}

std::vector<std::string> Comparison::pooled(const Question& asked) const {
  const auto find = [&](const std::string& measure, const std::string& statistic) {
    return across_.find_pooled(asked.word_class, measure, statistic);
  };
  const auto link = [&](const std::string& measure, const std::string& prefix) {
    const Pooled rows = find(measure, prefix + "r");
    const PooledRow& r = rows.back();
    if (r.studies < 2) {
      return fmt::format(
          "cannot be pooled: that needs two independent runs with enough speech{}, and there {}",
          std::isnan(r.threshold) ? "" : fmt::format(" and the threshold {}", r.threshold),
          r.studies == 0 ? "are none" : "is one");
    }
    const auto runs = std::count_if(rows.begin(), rows.end() - 1, [](const PooledRow& run) {
      return run.too_little_speech.empty();
    });
    const int sign = r.value.sign();
    const bool is_clear = sign != 0 && sign == find(measure, prefix + "rho").back().value.sign();
    return fmt::format(
        "{} (r {} over {} runs{})",
        is_clear ? fmt::format("goes with {} learning", when_learnt(sign))
                 : "shows no clear link with age",
        with_bounds(r.value), runs,
        static_cast<double>(runs) == r.studies
            ? ""
            : fmt::format(", which count as {} because some share speech or words", r.studies));
  };
  std::vector<std::string> said = {
      fmt::format("For {}, at each run's last month, higher frequency {}.",
                  label_of(asked.word_class), link(kLogFrequency, "")),
      fmt::format("{} {}.", capitalised(view(0).label(asked.measure)), link(asked.measure, ""))};
  if (find(asked.measure, "partial_r").back().studies >= 2)
    said.push_back(fmt::format("At equal frequency, it {}.", link(asked.measure, "partial_")));
  return said;
}

SentencesByPart Comparison::sentences(int month, const std::string& word_class,
                                      const std::string& measure) const {
  const Question asked{month, word_class, measure};
  SentencesByPart said;
  if (count() < 2) return said;
  for (std::string& text : study_.pooled.empty()
                               ? std::vector{levels(asked), authors(asked), differences(asked),
                                             shortfalls(asked), equal_speech(asked)}
                               : pooled(asked))
    add_findings({{Finding::kAcross, std::move(text)}}, said);
  for (const auto& analysis : results_.variants.front().analyses)
    add_findings(analysis->compare(across_, {month, word_class, {measure}}), said);
  return said;
}

}  // namespace lexigrow
