#include "sim/report/report.h"

#include <algorithm>
#include <map>

#include "base/escape.h"
#include "base/log.h"
#include "base/threads.h"
#include "io/output_file.h"
#include "sim/embedded.h"
#include "sim/report/details.h"
#include "sim/report/figures.h"
#include "sim/report/headline.h"
#include "sim/report/page_data.h"
#include "sim/store/file_names.h"

namespace lexigrow {
namespace {

using nlohmann::json;
using Slots = std::map<std::string, std::string, std::less<>>;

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

/// Spells out what XML and a reader could not hold, in keys too, so that they still match.
void make_printable(json& value) {
  if (value.is_string()) {
    value = for_terminal(value.get_ref<const std::string&>());
  } else if (value.is_array()) {
    for (json& element : value) make_printable(element);
  } else if (value.is_object()) {
    json::object_t members;
    for (auto& [key, member] : value.get_ref<json::object_t&>()) {
      make_printable(member);
      members.emplace_hint(members.end(), for_terminal(key), std::move(member));
    }
    value = std::move(members);
  }
}

/// Safe inside a script element.
std::string for_script(json data) {
  make_printable(data);
  return replace_all(data.dump(), "<", "\\u003c");
}

}  // namespace

void write_report(const Study& study, const Results& results, const std::filesystem::path& folder,
                  int threads) {
  // Freeing a JSON value allocates, so running out of memory among them would end the process.
  if (!has_room(48 << 20)) throw std::bad_alloc();
  Slots slots = {
      {"name", for_markup(study.name)},
      {"question", for_markup(study.question)},
      {"noun", study.noun()},
      {"corpora", study.is_comparison ? "" : for_markup(name_corpora(results.variants.front()))},
      {"synthetic", results.synthetic ? kSyntheticNotice : ""}};
  for (const auto& [name, content] : embedded_page()) slots[name] = content;
  for (const auto& script : embedded_charts()) slots["analyses"] += script.second;
  std::string& numbers = slots["results"];
  std::string& prose = slots["prose"];
  std::string& words = slots["words"];
  make_folder(folder / "figures");
  Pool pool(threads);
  Pool::Group tasks(pool);
  tasks.submit([&] {
    prose = for_script(page_prose(study, results));
    words = for_script(page_words(study, results));
  });
  numbers = for_script(page_results(study, results));
  const int parts = std::min(threads, 4);  // each reads all the numbers
  std::vector<std::string> failures(parts);
  pool.for_each(parts, [&](std::size_t part) {
    std::map<std::string, std::string> figures;
    try {
      figures = draw_figures(numbers, static_cast<int>(part), parts);
    } catch (const std::exception& error) {
      failures[part] = error.what();
    }
    for (const auto& [name, svg] : figures) write_file(folder / "figures" / name, svg + "\n");
  });
  if (const std::string& cause = *std::max_element(failures.begin(), failures.end());
      !cause.empty()) {
    log::warn("some or all of figures/ could not be drawn (" + cause +
              "); the tables are whole, and report.html can save any chart");
  }
  tasks.wait();
  write_file(folder / kReportFile, fill(embedded_page().at("report.html"), slots));
}

}  // namespace lexigrow
