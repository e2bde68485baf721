#include "python/conversions.h"

namespace lexigrow::python {
namespace {

/// A replay, played once into a compact form, so that Python can take it at its own pace.
class Episodes {
 public:
  Episodes(const std::vector<Assignment>& overrides, int threads, Observer& observer)
      : replay_(overrides, threads, observer) {
    replay_.play([&](const Utterance& utterance) {
      if (utterance.starts_episode) {
        episodes_.push_back({utterance.session});
        episodes_.back().session.age = replay_.age_of(utterance);
      }
      Transcript& episode = episodes_.back();
      episode.tokens.insert(episode.tokens.end(), utterance.tokens.begin(), utterance.tokens.end());
      episode.end_turn(utterance.role);
    });
  }

  [[nodiscard]] std::size_t size() const { return episodes_.size(); }

  py::tuple at(std::size_t place) {
    const Transcript& episode = episodes_.at(place);
    const auto spell = [&](TokenId id) -> std::string_view { return replay_.lexicon().text(id); };
    std::vector<TokenId> roles;
    py::list utterances;
    for (std::size_t turn = 0; turn < episode.turns.size(); ++turn) {
      roles.push_back(episode.turns[turn].role);
      utterances.append(strings_.list(episode.utterance(turn), spell));
    }
    const Session& session = episode.session;
    return py::make_tuple(session.age, text(session.corpus), text(session.child),
                          text(session.transcript), strings_.list(roles, spell), utterances);
  }

 private:
  Replay replay_;
  std::vector<Transcript> episodes_;
  WordStrings strings_;
};

}  // namespace

void bind_replay(py::module_& module) {
  py::class_<Episodes>(module, "Episodes")
      .def(py::init([](const std::vector<Assignment>& overrides, int threads, py::object monitor) {
        const auto observer = observer_for(std::move(monitor));
        const py::gil_scoped_release released;
        return std::make_unique<Episodes>(overrides, threads, *observer);
      }))
      .def("__len__", &Episodes::size)
      .def("__getitem__", &Episodes::at);
}

}  // namespace lexigrow::python
