#include "base/error.h"
#include "base/escape.h"
#include "base/system.h"
#include "base/threads.h"
#include "python/conversions.h"
#include "sim/store/file_names.h"

namespace lexigrow::python {
namespace {

/// Calls one of the library's entry points without the GIL.
template <class Work>
auto observed(py::object monitor, const Work& work) {
  const auto observer = observer_for(std::move(monitor));
  claim_thread_storage();
  const py::gil_scoped_release released;
  return work(*observer);
}

std::string run_scenario(const std::string& scenario, const std::vector<Assignment>& overrides,
                         const std::string& out, int threads, bool resumes, bool overwrite,
                         const py::dict& models, const std::string& base, py::object monitor) {
  RunOptions options{scenario, overrides, out, {1, 1}, threads, overwrite, resumes, {}, base};
  for (const auto& [name, model] : models)
    options.own_models[name.cast<std::string>()] = own_model_for(model);
  return observed(std::move(monitor),
                  [&](Observer& observer) { return run(options, observer).folder; });
}

std::string report_on(const std::vector<std::string>& folders,
                      const std::vector<Assignment>& overrides, const std::string& out, int threads,
                      bool overwrite, const std::string& base, py::object monitor) {
  return observed(std::move(monitor), [&](Observer& observer) {
    return report({folders, overrides, out, threads, overwrite, base}, observer).folder;
  });
}

py::tuple read_items(const std::vector<Assignment>& overrides, int threads, py::object monitor) {
  const NormsTable table = observed(
      std::move(monitor), [&](Observer& observer) { return norms(overrides, threads, observer); });
  py::list rows;
  for (const Match& match : table.rows) {
    const Item& item = match.item;
    rows.append(py::make_tuple(item.name, match.word, item.lexical_class, item.aoa, item.status,
                               item.category, match.decision));
  }
  return py::make_tuple(NormsTable::kColumns, rows, table.synthetic);
}

/// As the command would print it.
void raise(const char* kind, const std::exception& error) {
  PyErr_SetObject(py::module_::import("lexigrow._errors").attr(kind).ptr(),
                  text(for_terminal(error.what())).ptr());
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const UsageError& error) {
    raise("UsageError", error);
  } catch (const std::runtime_error& error) {
    raise("DataError", error);
  }
}

}  // namespace

PYBIND11_MODULE(_core, module) {  // NOLINT: it is pybind11's macro
  py::register_local_exception_translator(translate);
  module.attr("VERSION") = lexigrow_version();
  module.attr("DEMO_SETTINGS") = kDemoSettings;
  module.attr("REPORT_FILE") = kReportFile;
  module.def("available_cores", [] { return system::available_cores(); });
  module.def("without_guard",
             [](const std::string& cell) { return std::string(without_guard(cell)); });
  module.def("check_folder", [](const std::string& folder) {
    if (!has_manifest(folder)) read_manifest(folder);  // which says why
  });
  module.def("columns",
             [](const std::string& folder, const std::string& table, py::object monitor) {
               return observed(std::move(monitor), [&](Observer& observer) {
                 return stored_columns(folder, table, observer);
               });
             });
  module.def("summary", [](const std::string& folder) { return text(stored_summary(folder)); });
  module.def("run", run_scenario);
  module.def("report", report_on);
  module.def("norms", read_items);
  bind_stored_run(module);
  bind_replay(module);
}

}  // namespace lexigrow::python
