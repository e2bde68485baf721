#include "base/error.h"
#include "python/conversions.h"
#include "sim/query/look_up.h"

namespace lexigrow::python {
namespace {

py::tuple vectors_at(StoredRun& run, std::optional<int> month, const std::string& model) {
  Snapshot snapshot;
  Vectors found;
  {
    const py::gil_scoped_release released;
    snapshot = run.snapshot_for_vectors(run.checkpoint(month), model);
    found = run.require_vectors(model, snapshot);
  }
  const WordTallies& tallies = snapshot.learner.vocabulary;
  py::array_t<float> values({found->rows(), found->columns()});
  py::list words;
  for (Row row = 0; row < found->rows(); ++row) {
    words.append(text(tallies.words[tallies.admitted[row]]));
    std::copy_n(found->row(row).begin(), found->columns(), values.mutable_data(row));
  }
  return py::make_tuple(words, values);
}

auto neighbours_at(StoredRun& run, const std::string& word, std::optional<int> month,
                   const std::string& model, std::size_t count) {
  const Neighbours found = neighbours_of(run, word, month, model, count);
  return std::pair(found.word, found.rows);
}

py::tuple predict_ages(StoredRun& run,
                       const std::vector<std::pair<std::string, std::string>>& words,
                       std::optional<int> month, py::object monitor) {
  std::vector<TypedWord> typed;
  typed.reserve(words.size());
  for (const auto& [word, word_class] : words) typed.push_back({word, word_class});
  const std::unique_ptr<Observer> observer = observer_for(std::move(monitor));
  PredictedAges found;
  {
    const py::gil_scoped_release released;
    found = predict(run, typed, month, *observer);
  }
  return py::make_tuple(PredictedAges::kColumns, found.rows, found.synthetic);
}

}  // namespace

void bind_stored_run(py::module_& module) {
  py::class_<StoredRun>(module, "StoredRun")
      .def(py::init(
          [](const std::string& path, const std::string& variant, std::optional<int> seed) {
            return open(path, {variant, seed});
          }))
      .def("months", &StoredRun::months)
      .def("vectors", vectors_at)
      .def("predict", predict_ages)
      .def("neighbours", neighbours_at, py::call_guard<py::gil_scoped_release>());
}

}  // namespace lexigrow::python
