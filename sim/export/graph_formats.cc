#include <fmt/compile.h>
#include <fmt/format.h>

#include <array>
#include <cmath>

#include "base/escape.h"
#include "io/output_file.h"
#include "model/cosines.h"
#include "sim/export/formats.h"

namespace lexigrow {
namespace {

constexpr const char* kProlog = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

struct Attribute {
  const char* name;
  const char* graphml_type;
  const char* gexf_type;
  bool changes;                       // from month to month
  std::string (*value)(const Node&);  // empty if it is missing
};

constexpr std::array<Attribute, 4> kAttributes = {{
    {"frequency", "long", "long", true,
     [](const Node& node) { return std::to_string(node.frequency); }},
    {"density", "int", "integer", true,
     [](const Node& node) { return node.density == kMissing ? "" : std::to_string(node.density); }},
    {"class", "string", "string", false,
     [](const Node& node) { return for_markup(node.lexical_class); }},
    {"aoa", "double", "double", false,
     [](const Node& node) { return std::isnan(node.aoa) ? "" : fmt::format("{}", node.aoa); }},
}};

std::string description(Frames frames) {
  return fmt::format("Words with a cosine above {} {} month {}{}", frames[0].threshold,
                     frames.size() > 1 ? "up to" : "at", frames.back().month,
                     frames[0].synthetic ? ", from synthetic data" : "");
}

/// A node's id is its word, which is what networkx and igraph name it by.
std::vector<std::string> node_ids(const Frame& frame) {
  std::vector<std::string> ids;
  ids.reserve(frame.nodes.size());
  for (const Node& node : frame.nodes) ids.push_back(for_markup(node.word));
  return ids;
}

class Gexf {
 public:
  Gexf(Frames frames, const std::filesystem::path& path)
      : frames_(frames), dynamic_(frames.size() > 1), ids_(node_ids(frames.back())), file_(path) {}

  void write() {
    file_.write(
        fmt::format("{}<gexf xmlns=\"http://www.gexf.net/1.2draft\" version=\"1.2\">\n"
                    "<meta><creator>lexigrow</creator><description>{}</description></meta>\n"
                    "<graph defaultedgetype=\"undirected\" {}>\n",
                    kProlog, description(frames_),
                    dynamic_ ? R"(mode="dynamic" timeformat="double")" : R"(mode="static")"));
    for (const bool changes : {false, true}) {
      file_.write(fmt::format("<attributes class=\"node\" mode=\"{}\">\n",
                              changes && dynamic_ ? "dynamic" : "static"));
      for (const Attribute& attribute : kAttributes) {
        if (attribute.changes != changes) continue;
        file_.write(fmt::format("<attribute id=\"{0}\" title=\"{0}\" type=\"{1}\"/>\n",
                                attribute.name, attribute.gexf_type));
      }
      file_.write("</attributes>\n");
    }
    file_.write("<nodes>\n");
    for (std::size_t node = 0; node < ids_.size(); ++node) write_node(node);
    file_.write("</nodes>\n<edges>\n");
    dynamic_ ? write_spells() : write_weights();
    file_.write("</edges>\n</graph>\n</gexf>\n");
    file_.commit();
  }

 private:
  /// GEXF's ends are inclusive, so a state lasts until just before the next checkpoint.
  [[nodiscard]] std::string period(std::size_t first, std::size_t last) const {
    const int next = last + 1 < frames_.size() ? frames_[last + 1].month : frames_[last].month + 1;
    return fmt::format(FMT_COMPILE(R"( start="{}" end="{}.99")"), frames_[first].month, next - 1);
  }

  void write_node(std::size_t node) {
    std::size_t first = 0;
    while (frames_[first].nodes.size() <= node) ++first;
    file_.write(fmt::format(R"(<node id="{0}" label="{0}"{1}><attvalues>)", ids_[node],
                            dynamic_ ? period(first, frames_.size() - 1) : ""));
    for (const Attribute& attribute : kAttributes) {
      const bool timed = dynamic_ && attribute.changes;
      for (std::size_t at = timed ? first : frames_.size() - 1; at < frames_.size(); ++at) {
        const std::string value = attribute.value(frames_[at].nodes[node]);
        if (value.empty()) continue;
        file_.write(fmt::format(R"(<attvalue for="{}" value="{}"{}/>)", attribute.name, value,
                                timed ? period(at, at) : ""));
      }
    }
    file_.write("</attvalues></node>\n");
  }

  void write_edge(std::size_t a, std::size_t b, std::string_view rest) {
    line_.clear();
    fmt::format_to(fmt::appender(line_), FMT_COMPILE(R"(<edge id="{}" source="{}" target="{}"{})"),
                   edges_++, ids_[a], ids_[b], rest);
    file_.write({line_.data(), line_.size()});
  }

  void write_weights() {
    Cosines(frames_[0].vectors)
        .for_each_edge(static_cast<float>(frames_[0].threshold),
                       [&](std::size_t a, std::size_t b, float cosine) {
                         write_edge(a, b, fmt::format(FMT_COMPILE(" weight=\"{}\"/>\n"), cosine));
                       });
  }

  /// Each edge once, with the periods in which it exists. One tile is followed through all months.
  void write_spells() {
    std::vector<Cosines> months;
    for (const Frame& frame : frames_) months.emplace_back(frame.vectors);
    std::vector<simd::TileBits> linked(months.size());
    simd::ScreenedTile tile;
    for (std::size_t row = 0; row < ids_.size(); row += kTile) {
      for (std::size_t column = row; column < ids_.size(); column += kTile) {
        simd::TileBits ever = {};
        for (std::size_t at = 0; at < months.size(); ++at) {
          linked[at] = {};
          if (column >= months[at].size()) continue;
          months[at].compute(row, column, tile);
          simd::mark_above(tile, static_cast<float>(frames_[0].threshold), linked[at]);
          for (std::size_t i = 0; i < kTile; ++i) ever[i] |= linked[at][i];
        }
        Cosines::for_each_mark(ever, [&](std::size_t i, std::size_t j) {
          if (row + i < column + j) write_edge(row + i, column + j, spells(linked, i, j));
        });
      }
    }
  }

  [[nodiscard]] std::string spells(const std::vector<simd::TileBits>& linked, std::size_t i,
                                   std::size_t j) const {
    std::string text = "><spells>";
    for (std::size_t first = 0, end = 0; first < linked.size(); first = ++end) {
      while (end < linked.size() && bits_of(linked[end][j]).has(i)) ++end;
      if (end > first) text.append("<spell").append(period(first, end - 1)).append("/>");
    }
    return text.append("</spells></edge>\n");
  }

  Frames frames_;
  bool dynamic_;
  std::vector<std::string> ids_;
  OutputFile file_;
  fmt::memory_buffer line_;
  std::size_t edges_ = 0;
};

}  // namespace

void write_graphml(Frames frames, const std::filesystem::path& path) {
  const Frame& frame = frames[0];
  const std::vector<std::string> ids = node_ids(frame);
  OutputFile file(path);
  file.write(
      fmt::format("{}<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n<desc>{}</desc>\n",
                  kProlog, description(frames)));
  for (const Attribute& attribute : kAttributes) {
    file.write(fmt::format("<key id=\"{0}\" for=\"node\" attr.name=\"{0}\" attr.type=\"{1}\"/>\n",
                           attribute.name, attribute.graphml_type));
  }
  file.write(
      "<key id=\"w\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n<graph "
      "edgedefault=\"undirected\">\n");
  for (std::size_t node = 0; node < ids.size(); ++node) {
    file.write(fmt::format("<node id=\"{}\">", ids[node]));
    for (const Attribute& attribute : kAttributes) {
      const std::string value = attribute.value(frame.nodes[node]);
      if (!value.empty())
        file.write(fmt::format("<data key=\"{}\">{}</data>", attribute.name, value));
    }
    file.write("</node>\n");
  }
  fmt::memory_buffer line;
  Cosines(frame.vectors)
      .for_each_edge(
          static_cast<float>(frame.threshold), [&](std::size_t a, std::size_t b, float cosine) {
            line.clear();
            fmt::format_to(
                fmt::appender(line),
                FMT_COMPILE("<edge source=\"{}\" target=\"{}\"><data key=\"w\">{}</data></edge>\n"),
                ids[a], ids[b], cosine);
            file.write({line.data(), line.size()});
          });
  file.write("</graph>\n</graphml>\n");
  file.commit();
}

void write_gexf(Frames frames, const std::filesystem::path& path) { Gexf(frames, path).write(); }

}  // namespace lexigrow
