#include "sim/report/figures.h"

#ifdef LEXIGROW_HAS_MUJS
#include <mujs.h>
#endif

#include <memory>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "sim/embedded.h"

namespace lexigrow {

#ifdef LEXIGROW_HAS_MUJS

std::map<std::string, std::string> draw_figures(const std::string& results, int part, int parts) {
  const std::unique_ptr<js_State, decltype(&js_freestate)> engine(
      js_newstate(nullptr, nullptr, JS_STRICT), js_freestate);
  js_State* const js = engine.get();
  if (js == nullptr) throw std::bad_alloc();
  const auto require = [&](int status) {
    if (status != 0) throw std::runtime_error(js_trystring(js, -1, "?"));
  };
  const auto run = [&](const std::string& file, std::string_view script) {
    require(js_ploadstring(js, file.c_str(), std::string(script).c_str()));
    js_pushundefined(js);
    require(js_pcall(js, 0));
    js_pop(js, 1);
  };
  for (const char* file : {"svg.js", "chart.js", "figures.js", "variants.js", "files.js"})
    run(file, embedded_page().at(file));
  for (const auto& [file, script] : embedded_charts()) run(file, script);
  js_getglobal(js, "drawFiles");
  js_pushundefined(js);
  js_pushstring(js, results.c_str());
  js_pushnumber(js, part);
  js_pushnumber(js, parts);
  js_newcfunction(
      js, [](js_State* state) { js_gc(state, 0); }, "freeMemory", 0);
  require(js_pcall(js, 4));
  return nlohmann::json::parse(js_tostring(js, -1));
}

#else

std::map<std::string, std::string> draw_figures(const std::string& /*results*/, int /*part*/,
                                                int /*parts*/) {
  throw std::runtime_error("this lexigrow was built without MuJS");
}

#endif

}  // namespace lexigrow
