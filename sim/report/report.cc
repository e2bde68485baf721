#include "sim/report/report.h"

#include <fmt/core.h>

#include <map>

#include "base/escape.h"
#include "io/output_file.h"
#include "sim/embedded.h"
#include "sim/report/details.h"
#include "sim/report/explorer_data.h"
#include "sim/report/figures.h"
#include "sim/report/findings.h"
#include "sim/report/headline.h"
#include "sim/report/prediction_tables.h"
#include "sim/store/table_names.h"

namespace lexigrow {
namespace {

using Slots = std::map<std::string, std::string, std::less<>>;

std::string element(const char* tag, std::string_view text, const char* css_class = nullptr) {
  const std::string attribute = css_class == nullptr ? "" : fmt::format(" class=\"{}\"", css_class);
  return fmt::format("<{0}{1}>{2}</{0}>", tag, attribute, for_markup(text));
}

/// Nothing for a table with no rows. A `folded` one opens on a click.
std::string table_html(const TextTable& table, bool folded = false) {
  if (table.rows.empty()) return {};
  std::string html = "<div class=\"scroll\"><table><thead><tr>";
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    html += element("th", table.header[column], table.is_numeric(column) ? "number" : nullptr);
  }
  html += "</tr></thead><tbody>";
  for (const auto& row : table.rows) {
    html += "<tr>";
    for (const Cell& cell : row) html += element("td", cell.text, cell.number ? "number" : nullptr);
    html += "</tr>\n";
  }
  html += "</tbody></table></div>";
  return folded ? "<details>" + element("summary", table.title) + html + "</details>"
                : element("h3", table.title) + html;
}

/// Replaces each {{name}} with its slot, and drops {{#name}}...{{/name}} where the slot is empty.
/// What it inserts is not searched again, so users' text cannot name a slot.
std::string fill(std::string_view page, const Slots& slots) {
  std::string filled;
  for (auto open = page.find("{{"); open != std::string_view::npos; open = page.find("{{")) {
    filled += page.substr(0, open);
    const std::size_t close = page.find("}}", open);
    const std::string tag(page.substr(open + 2, close - open - 2));
    page.remove_prefix(close + 2);
    if (tag[0] == '#' && slots.at(tag.substr(1)).empty()) {
      page.remove_prefix(page.find("{{/" + tag.substr(1) + "}}"));
    } else if (tag[0] != '#' && tag[0] != '/') {
      filled += slots.at(tag);
    }
  }
  return filled.append(page);
}

Slots text_slots(const Study& study, const Results& results) {
  const SummaryView view(results, 0);
  const Record& last = results.records.checkpoints.back().seen;
  const bool several = study.variants.size() > 1;
  const std::size_t seeds = study.variants.front().runs.size();
  Slots slots = {{"name", for_markup(study.name)},
                 {"question", for_markup(study.question)},
                 {"synthetic", results.synthetic ? kSyntheticNotice : ""},
                 {"baseline", several ? for_markup(study.variants.front().variant.name) : ""},
                 {"seeds", seeds > 1 ? std::to_string(seeds) : ""},
                 {"findings", ""},
                 {"warnings", ""},
                 {"headline", table_html(view.table(view.last_month(), view.main_classes()))},
                 {"variants", several ? table_html(variants_table(study, results),
                                                   study.variants.size() > kMostVariantsOverTime)
                                      : ""},
                 {"contrasts", table_html(contrasts_table(study, results), true)},
                 {"networks", table_html(networks_table(last.networks, last.month))},
                 {"prediction", table_html(prediction_table(results))},
                 {"learning", table_html(learning_table(results))},
                 {"coefficients", table_html(coefficients_table(results), true)},
                 {"misses", table_html(misses_table(results))},
                 {"growth", table_html(growth_table(results))},
                 {"input", table_html(input_table(results.records), true)},
                 {"excluded", element("p", share_left_out(results.records.summary)) +
                                  table_html(exclusions_table(results.records.summary.excluded))},
                 {"items", table_html(items_table(*results.list), true)},
                 {"settings", table_html(settings_table(study), true)},
                 {"methods", for_markup(methods_paragraph(study, results))},
                 {"data", explorer_data(results)}};
  for (const std::string& sentence : findings(results)) slots["findings"] += element("p", sentence);
  for (const std::string& warning : results.warnings)
    slots["warnings"] += element("p", "Caution: " + warning + ".", "caution");
  return slots;
}

}  // namespace

void write_report(const Study& study, const Results& results, const std::filesystem::path& folder) {
  using enum Figure::Part;
  const std::map<Figure::Part, std::string> parts = {{kAge, "age_figures"},
                                                     {kInput, "input_figures"},
                                                     {kControls, "control_figures"},
                                                     {kOtherClasses, "other_figures"},
                                                     {kWindows, "window_figures"},
                                                     {kVariants, "variant_figures"},
                                                     {kPrediction, "prediction_figures"},
                                                     {kPooled, "pooled_figures"}};
  Slots slots = text_slots(study, results);
  for (const auto& part : parts) slots[part.second];
  for (const auto& [name, content] : embedded_page()) slots[name] = content;

  make_folder(folder / "figures");
  for (const Figure& figure : make_figures(study, results)) {
    const std::string svg = figure.chart.svg();
    write_file(folder / "figures" / figure.file, svg + "\n");
    slots[parts.at(figure.part)] +=
        "<figure>" + svg + element("figcaption", "figures/" + figure.file) + "</figure>\n";
  }
  write_file(folder / kReportFile, fill(embedded_page().at("report.html"), slots));
}

}  // namespace lexigrow
