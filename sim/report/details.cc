#include "sim/report/details.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "sim/analysis/prose.h"
#include "sim/report/privacy.h"

namespace lexigrow {
namespace {

constexpr std::size_t kMostItemRows = 1000;

}  // namespace

TextTable exclusions_table(const std::vector<Exclusion>& excluded) {
  struct LeftOut {
    std::size_t whole = 0;
    std::uint64_t utterances = 0;
  };
  std::map<std::string, LeftOut> by_reason;
  for (const Exclusion& entry : excluded) {
    by_reason[entry.reason].whole += entry.utterances == 0 ? 1 : 0;
    by_reason[entry.reason].utterances += entry.utterances;
  }
  TextTable table{"Left out", {"reason", "whole transcripts", "single utterances"}};
  for (const auto& [cause, totals] : by_reason) {
    table.rows.push_back({cause, count_cell(totals.whole), count_cell(totals.utterances)});
  }
  return table;
}

std::string share_left_out(const RunSummary& summary) {
  if (summary.selected.empty()) return {};
  return describe_share_left_out(
      summary.excluded,
      std::accumulate(summary.selected.begin(), summary.selected.end(), std::uint64_t{0}));
}

TextTable networks_table(const std::vector<NetworkSummary>& networks, int month) {
  TextTable table{fmt::format("Networks at month {}", month),
                  {"model", "threshold", "nodes", "edges", "mean degree", "components",
                   "clustering", "path length", "estimate"}};
  for (const NetworkSummary& network : networks) {
    if (network.rule != kThresholdRule) continue;
    const GraphShape& shape = network.shape;
    table.rows.push_back({network.model,
                          {network.threshold, 2},
                          {network.nodes, 0},
                          {network.edges, 0},
                          {2 * network.edges / network.nodes, 1},
                          {shape.components, 0},
                          {shape.clustering, 2},
                          {shape.path_length, 2},
                          shape.estimate()});
  }
  return table;
}

std::string describe_items(const VariantResults& result, int min_count,
                           const std::string& word_class) {
  if (!result.items.contains(word_class)) return {};
  const ItemAccount& account = result.items.at(word_class);
  std::vector<std::string> rest;
  const auto add = [&](std::size_t count, const std::string& reason) {
    if (count > 0) rest.push_back(fmt::format("{} {}", count, reason));
  };
  add(account.unmatched, "never heard");
  add(account.rare, fmt::format("heard fewer than {} times", min_count));
  add(account.other_senses, "heard mostly as another sense or form");
  add(account.censored, "learnt before or after the ages that the norms cover");
  add(account.ageless, "without an age of acquisition");
  return fmt::format("Of the norms' {} {}, {} {} scored{}.{}", account.items,
                     word_class == kAllClasses ? "items" : word_class, account.scored,
                     account.scored == 1 ? "is" : "are",
                     account.doubtful == 0
                         ? ""
                         : fmt::format(", {} of them on a doubtful match", account.doubtful),
                     rest.empty() ? "" : " Left out are " + listing(rest) + ".");
}

std::vector<std::string> named_corpora(const VariantResults& result) {
  std::vector<std::string> names(result.corpora.begin(), result.corpora.end());
  std::erase_if(names, [](const std::string& name) {
    return name == kSyntheticCorpus ||
           is_listed({"", "sample", "labname", "change_corpus_later"}, normalise(name));
  });
  return names;
}

std::string name_corpora(const VariantResults& result) {
  const std::vector<std::string> names = named_corpora(result);
  if (names.size() <= kMostNames) return listing(names);
  return fmt::format("{}, {} and {} other corpora", names[0], names[1], names.size() - 2);
}

TextTable items_table(const VariantResults& result, int min_count) {
  TextTable table{
      describe_items(result, min_count) + " " + describe_items(result, min_count, "nouns"),
      {"item", "class", "status", "word", "decision", "note"}};
  for (const Match& match : result.list->matches) {
    const Item& item = match.item;
    if ((match.decision != decision::kMatched || item.status != item_status::kOk) &&
        table.rows.size() < kMostItemRows) {
      table.rows.push_back(
          {item.name, item.lexical_class, item.status, match.word, match.decision, match.note});
    }
  }
  return table;
}

TextTable settings_table(const Settings& settings, const std::vector<std::string>& varied) {
  TextTable table{"Settings that vary or are not the default", {"setting", "value"}};
  const Values values = settings.values();
  for (const SettingInfo& info : describe_settings()) {
    const std::string& value = values.at(info.key);
    if (info.stage == kResources && info.key != "seeds") continue;
    if (value != info.default_value || is_listed(varied, info.key))
      table.rows.push_back({info.key, shareable_value(settings, info.key)});
  }
  return table;
}

}  // namespace lexigrow
