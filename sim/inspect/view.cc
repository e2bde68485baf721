#include "sim/inspect/view.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.h"
#include "sim/report/headline.h"

namespace lexigrow {
namespace {

using Json = nlohmann::ordered_json;

Json to_value(const Cell& cell) {
  if (!cell.number) return cell.text;
  const double number = *cell.number;
  if (!std::isfinite(number)) return nullptr;
  return number == std::trunc(number) ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

/// Dots stay, for keys such as svd_density_0.7.
std::string key_of(std::string label) {
  std::replace(label.begin(), label.end(), ' ', '_');
  return normalise(label);
}

}  // namespace

std::string View::text() const {
  TextTable head{synthetic ? kSyntheticNotice : ""};
  for (const auto& [label, cell] : facts) head.rows.push_back({label, cell.text});
  std::string all = head.render();
  for (const auto& entry : tables) {
    if (!entry.second.rows.empty()) all += "\n" + entry.second.render();
  }
  return all;
}

std::string View::json() const {
  Json all = {{"synthetic", synthetic}};
  for (const auto& [label, cell] : facts) all[key_of(label)] = to_value(cell);
  for (const auto& [key, table] : tables) {
    Json& list = all[key] = Json::array();
    for (const auto& row : table.rows) {
      Json& object = list.emplace_back(Json::object());
      for (std::size_t i = 0; i < row.size(); ++i)
        object[key_of(table.header[i])] = to_value(row[i]);
    }
  }
  return all.dump(2, ' ', true, Json::error_handler_t::replace) + "\n";
}

}  // namespace lexigrow
