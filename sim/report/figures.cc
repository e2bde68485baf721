#include "sim/report/figures.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <map>

#include "sim/analysis/input_mix.h"
#include "sim/report/headline.h"

namespace lexigrow {
namespace {

using Part = Figure::Part;

constexpr const char* kAgeLabel = "Age (months)";
constexpr std::size_t kMostSeries = 16;

class Illustrator {
 public:
  Illustrator(const Study& study, const Results& results)
      : study_(study),
        results_(results),
        first_(results, 0),
        r_label_("Pearson r with " + label_of(first_.outcome())) {}

  std::vector<Figure> draw() {
    const std::vector<std::string> main = first_.main_classes();
    const bool over_time = results_.records.checkpoints.size() > 1;
    for (const std::string& word_class : first_.classes()) {
      const bool is_main = is_listed(main, word_class);
      if (!over_time) break;
      for (const bool on_ranks : {false, true}) {
        by_age(word_class, is_main ? Part::kAge : Part::kOtherClasses, on_ranks);
        if (is_main) controls(word_class, on_ranks);
      }
      if (is_main || word_class == kAllClasses) prediction(word_class);
    }
    vocabulary();
    for (const PooledEstimate* estimate : main_pooled(results_)) forest(*estimate);
    if (over_time) input();
    for (const std::string& measure : first_.predictors()) {
      for (const std::string& word_class : main) {
        by_window(word_class, measure);
        if (over_time && study_.variants.size() > 1 &&
            study_.variants.size() <= kMostVariantsOverTime) {
          by_variant(word_class, measure);
        }
      }
    }
    return std::move(figures_);
  }

 private:
  /// Black is kept for frequency and green for diversity; a model's measures share its colour.
  [[nodiscard]] std::size_t colour_of(const std::string& measure) const {
    if (measure == kLogFrequency || measure == kLogDiversity)
      return measure == kLogFrequency ? 2 : 3;
    const std::vector<std::string> all = first_.predictors();
    const std::size_t place =
        std::find_if(all.begin(), all.end(),
                     [&](const std::string& name) {
                       return first_.short_name(name) == first_.short_name(measure);
                     }) -
        all.begin();
    return place < 2 ? place : place + 2;
  }

  void add(Part part, std::string name, Chart chart) {
    if (chart.is_empty()) return;
    chart.title[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(chart.title[0])));
    if (results_.synthetic) chart.title += " (synthetic)";
    // Class names are the user's text.
    std::replace_if(
        name.begin(), name.end(), [](unsigned char c) { return std::isalnum(c) == 0; }, '-');
    name = name.substr(0, 80);
    while (std::any_of(figures_.begin(), figures_.end(),
                       [&](const Figure& other) { return other.file == name + ".svg"; })) {
      name += "-2";
    }
    figures_.push_back({part, name + ".svg", std::move(chart)});
  }

  static std::vector<Point> points(const std::vector<const SummaryRow*>& rows,
                                   Interval Association::*coefficient, bool with_interval) {
    std::vector<Point> result;
    for (const SummaryRow* row : rows) {
      const Interval& value = row->*coefficient;
      result.push_back({static_cast<double>(row->topic.month), value.estimate});
      if (!with_interval) continue;
      result.back().low = value.low;
      result.back().high = value.high;
    }
    return result;
  }

  /// A month with too little speech for the measure is a gap.
  static std::vector<Point> supported_points(const std::vector<const SummaryRow*>& rows,
                                             Interval Association::*coefficient,
                                             bool with_interval) {
    std::vector<Point> result = points(rows, coefficient, with_interval);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (!rows[i]->too_little_speech.empty()) result[i] = {result[i].x, kNoValue};
    }
    return result;
  }

  void by_age(const std::string& word_class, Part part, bool on_ranks) {
    Chart chart{label_of(word_class) + ": correlation by age, with 95% intervals", kAgeLabel,
                on_ranks ? "Spearman rho with " + label_of(first_.outcome()) : r_label_};
    std::vector<std::string> measures = first_.predictors();
    measures.insert(measures.end(), {kLogFrequency, kLogDiversity});
    for (const std::string& measure : measures) {
      const auto rows = first_.series(word_class, measure);
      if (rows.empty()) continue;
      chart.series.push_back(
          {first_.label(measure) + (measure == kLogFrequency ? " (baseline)" : ""),
           colour_of(measure), measure == kLogDiversity,
           supported_points(rows, on_ranks ? &Association::rho : &Association::r, true)});
    }
    add(part, (on_ranks ? "ranks-age-" : "age-") + word_class, std::move(chart));
  }

  void controls(const std::string& word_class, bool on_ranks) {
    Chart chart{label_of(word_class) + ": with log frequency controlled", kAgeLabel,
                on_ranks ? "Partial rho with AoA" : "Partial r with AoA"};
    for (const MeasureSpec& spec : results_.catalogue.specs()) {
      const auto rows = first_.series(word_class, spec.name);
      if (rows.empty()) continue;
      const std::size_t colour = colour_of(spec.name);
      const bool is_main = spec.shown == MeasureSpec::Shown::kHeadline;
      if (!is_main && colour > 1) continue;  // there are lighter shades of two colours only
      chart.series.push_back(
          {spec.label, is_main ? colour : 6 - colour,
           spec.transform == MeasureSpec::Transform::kNone && !is_main,
           supported_points(rows, on_ranks ? &Association::partial_rho : &Association::partial,
                            is_main)});
    }
    add(Part::kControls, (on_ranks ? "ranks-partial-" : "partial-") + word_class, std::move(chart));
  }

  void input() {
    Chart chart{"Speech added at each checkpoint",
                kAgeLabel,
                "Tokens (thousands)",
                Chart::Kind::kStackedBars,
                {{"that month's largest corpus", 5}, {"all other corpora", 6}}};
    for (const Checkpoint& checkpoint : results_.records.checkpoints) {
      const InputMix mix = describe_mix(checkpoint.seen.sources);
      const double largest = mix.tokens > 0 ? mix.tokens * mix.largest_share : 0;
      const double month = checkpoint.month();
      chart.series[0].points.push_back({month, largest / 1000});
      chart.series[1].points.push_back({month, (mix.tokens - largest) / 1000});
    }
    add(Part::kInput, "input", std::move(chart));
  }

  void prediction(const std::string& word_class) {
    // A few early months with a handful of words would otherwise flatten the rest.
    constexpr double kLowestShown = -0.25;
    Chart chart{label_of(word_class) + ": AoA predicted for held-out words", kAgeLabel,
                "Cross-validated R²"};
    const std::map<std::string, std::size_t> colours = {{"frequency", 2},
                                                        {"frequency+density", 0},
                                                        {"frequency+usage", 3},
                                                        {"full", 1},
                                                        {kVectorModel, 5}};
    for (const PredictionRow& row : results_.prediction.scores) {
      if (row.word_class != word_class || row.model.starts_with("full+interactions")) continue;
      auto series = std::find_if(chart.series.begin(), chart.series.end(),
                                 [&](const Series& known) { return known.label == row.model; });
      if (series == chart.series.end()) {
        series = chart.series.insert(
            series, {row.model, colours.contains(row.model) ? colours.at(row.model) : 4});
      }
      series->points.push_back(
          {static_cast<double>(row.month), row.r2 >= kLowestShown ? row.r2 : kNoValue});
    }
    add(Part::kPrediction, "prediction-" + word_class, std::move(chart));
  }

  void vocabulary() {
    const std::vector<PredictedRow>& words = results_.prediction.words;
    if (words.empty()) return;
    Chart chart{"Vocabulary among the scored words",
                kAgeLabel,
                "Words acquired",
                Chart::Kind::kLines,
                {{"children", 2}, {"simulated, held out", 0}}};
    const auto [first, last] = std::minmax_element(
        words.begin(), words.end(),
        [](const PredictedRow& a, const PredictedRow& b) { return a.aoa < b.aoa; });
    for (long whole = std::lround(first->aoa) - 1; whole <= std::lround(last->aoa) + 1; ++whole) {
      const auto month = static_cast<double>(whole);
      const auto known = [&](double PredictedRow::*age) {
        return static_cast<double>(std::count_if(
            words.begin(), words.end(),
            [&](const PredictedRow& word) { return std::round(word.*age) <= month; }));
      };
      chart.series[0].points.push_back({month, known(&PredictedRow::aoa)});
      chart.series[1].points.push_back({month, known(&PredictedRow::predicted)});
    }
    add(Part::kPrediction, "vocabulary", std::move(chart));
  }

  void forest(const PooledEstimate& estimate) {
    Chart chart{label_of(estimate.word_class) + ": " + pooled_label(estimate, results_.catalogue),
                "Estimate, with 95% interval", "", Chart::Kind::kForest};
    const auto row = [&](const std::string& label, std::size_t colour, const Interval& value) {
      chart.series.push_back({label, colour, false, {{0, value.estimate, value.low, value.high}}});
    };
    for (const RunEstimate& run : estimate.runs) {
      const bool counts = run.too_little_speech.empty();
      row(counts ? run.run : run.run + " (too little speech)", 0, counts ? run.value : Interval());
    }
    row("pooled", 2, estimate.pooled.mean);
    add(Part::kPooled, fmt::format("forest-{}-{}", estimate.measure, estimate.statistic),
        std::move(chart));
  }

  /// The paper's figures: a line for each combination of the other swept settings.
  void by_window(const std::string& word_class, const std::string& measure) {
    if (!is_listed(study_.varied, "learner.window")) return;
    Chart chart{fmt::format("{}: {} by window", label_of(word_class), first_.label(measure)),
                "Window (words on each side)", r_label_, Chart::Kind::kMarkers};
    std::map<std::string, std::size_t> colours;
    for (std::size_t variant = 0; variant < study_.variants.size(); ++variant) {
      const LearnerConfig& learner = study_.variants[variant].variant.settings.learner;
      if (learner.window.steps.size() > 1) return;
      std::string label = other_settings(study_.variants[variant].variant.settings);
      const std::size_t colour = colours.try_emplace(label, colours.size()).first->second;
      if (learner.dynamic_window) label += label.empty() ? "dynamic" : ", dynamic";
      if (label.empty()) label = "fixed window";
      auto series = std::find_if(chart.series.begin(), chart.series.end(),
                                 [&](const Series& known) { return known.label == label; });
      if (series == chart.series.end())
        series = chart.series.insert(series, {label, colour, learner.dynamic_window});
      if (chart.series.size() > kMostSeries) return;
      const SummaryView view(results_, variant);
      const Point point{static_cast<double>(learner.window.largest()),
                        view.at(view.last_month(), word_class, measure).r.estimate};
      series->points.insert(
          std::partition_point(series->points.begin(), series->points.end(),
                               [&](const Point& other) { return other.x < point.x; }),
          point);
    }
    add(Part::kWindows, fmt::format("window-{}-{}", measure, word_class), std::move(chart));
  }

  [[nodiscard]] std::string other_settings(const Settings& settings) const {
    const Values values = settings.values();
    std::string label;
    for (const std::string& key : study_.varied) {
      if (key == "learner.window" || key == "learner.dynamic_window") continue;
      label += fmt::format("{}{} {}", label.empty() ? "" : ", ",
                           label_of(key.substr(key.find('.') + 1)), plain_value(values.at(key)));
    }
    return label;
  }

  void by_variant(const std::string& word_class, const std::string& measure) {
    const std::string subject = fmt::format("{}: {}", label_of(word_class), first_.label(measure));
    Chart levels{subject + " by variant", kAgeLabel, r_label_};
    Chart differences{subject + " against the baseline", kAgeLabel,
                      "Difference in r, with 95% interval"};
    for (std::size_t variant = 0; variant < study_.variants.size(); ++variant) {
      const SummaryView view(results_, variant);
      const std::string& name = study_.variants[variant].variant.name;
      const std::size_t colour = variant == 0   ? 2
                                 : variant <= 2 ? variant - 1
                                                : variant;  // black for the baseline
      levels.series.push_back({variant == 0 ? name + " (baseline)" : name, colour, false,
                               points(view.series(word_class, measure), &Association::r, false)});
      if (variant == 0) continue;
      std::vector<Point>& gaps = differences.series.emplace_back(Series{name, colour}).points;
      for (const ContrastRow& row : results_.contrasts) {
        const double month = row.topic.month;
        if (row.variant == variant && row.topic.word_class == word_class &&
            row.topic.measure == measure && (gaps.empty() || gaps.back().x != month)) {
          const Interval& gap = row.r.difference;
          gaps.push_back({month, gap.estimate, std::clamp(gap.low, -1.0, 1.0),
                          std::clamp(gap.high, -1.0, 1.0)});
        }
      }
    }
    add(Part::kVariants, fmt::format("variants-{}-{}", measure, word_class), std::move(levels));
    add(Part::kVariants, fmt::format("contrasts-{}-{}", measure, word_class),
        std::move(differences));
  }

  const Study& study_;
  const Results& results_;
  SummaryView first_;
  std::string r_label_;
  std::vector<Figure> figures_;
};

}  // namespace

std::vector<Figure> make_figures(const Study& study, const Results& results) {
  return Illustrator(study, results).draw();
}

}  // namespace lexigrow
