"""The package's functions. Each is a command of the program."""

from __future__ import annotations

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Union

from . import _core
from ._errors import UsageError
from ._frames import frame_of, is_frame, save_frame
from ._learner import Learner, Model
from ._monitor import Monitor
from ._run import Run

if TYPE_CHECKING:
    import pandas as pd

PathLike = str | os.PathLike[str]
Paths = PathLike | Iterable[PathLike]
Inputs = Union[Paths, "pd.DataFrame"]
Settings = Mapping[str, object]


class Utterance(NamedTuple):
    """A row of `lexigrow replay`."""

    age_months: float
    corpus: str
    child: str
    transcript: str
    role: str
    words: list[str]


def run(
    scenario: PathLike = "online",
    corpus: Inputs = (),
    norms: Inputs = (),
    out: PathLike = "out",
    settings: Settings | None = None,
    *,
    models: Mapping[str, Learner | Callable[..., Learner]] | None = None,
    demo: bool = False,
    resume: bool = False,
    overwrite: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Run:
    """Runs a built-in scenario or a TOML file, into the folder `out`.

    `settings` are as for `--set`, such as `{"learner.window": 5}`. `models` are your own learners,
    by name. After Ctrl-C, the same call with `resume=True` goes on from the last checkpoint.
    """
    if resume and overwrite:
        raise UsageError("resume and overwrite exclude each other")
    base = _path(os.getcwd())  # before a learner or another thread can change it
    own = {name: Model(name, given) for name, given in (models or {}).items()}
    overrides = _overrides(corpus, norms, settings, os.path.join(base, _path(out)), demo)
    with Monitor(progress) as monitor:
        folder = _core.run(
            _path(scenario),
            overrides,
            _path(out),
            _threads(threads),
            resume,
            overwrite,
            own,
            base,
            monitor,
        )
    return Run(folder)


def open(folder: PathLike) -> Run:
    """Opens a folder of results, whether Python or the command made it."""
    return Run(_path(folder))


def report(
    folders: Paths,
    norms: Inputs = (),
    out: PathLike = "",
    settings: Settings | None = None,
    *,
    overwrite: bool = False,
    threads: int | None = None,
    progress: bool | None = None,
) -> Run:
    """Rebuilds a run's tables and report without retraining, merges shards, or compares runs."""
    base = _path(os.getcwd())
    if not (paths := _paths(folders)):
        raise UsageError("give the folder of a run")
    with Monitor(progress) as monitor:
        overrides = _overrides((), norms, settings, os.path.join(base, _path(out) or paths[0]))
        return Run(
            _core.report(paths, overrides, _path(out), _threads(threads), overwrite, base, monitor)
        )


def norms(
    paths: Inputs = (), corpus: Inputs = (), settings: Settings | None = None, *, demo: bool = False
) -> pd.DataFrame:
    """Each item's age of acquisition and, given a corpus, the word that stands for it there."""
    with Monitor(None) as monitor, tempfile.TemporaryDirectory() as scratch:
        overrides = _overrides(corpus, paths, settings, scratch, demo)
        return frame_of(*_core.norms(overrides, _threads(None), monitor))


def replay(
    corpus: Inputs = (), norms: Inputs = (), settings: Settings | None = None, *, demo: bool = False
) -> Iterator[Utterance]:
    """The speech that a learner would hear, in age order. `norms` join their phrases."""
    with Monitor(None) as monitor, tempfile.TemporaryDirectory() as scratch:
        episodes = _core.Episodes(
            _overrides(corpus, norms, settings, scratch, demo), _threads(None), monitor
        )
    return (
        Utterance(age, name, child, transcript, role, words)
        for age, name, child, transcript, roles, said in (episodes[i] for i in range(len(episodes)))
        for role, words in zip(roles, said, strict=True)
    )


def _utf8(text: str) -> str:
    try:
        return text.encode().decode()
    except UnicodeEncodeError:
        raise UsageError(f"{text!r} is not UTF-8; rename the file or retype the value") from None


def _path(path: PathLike) -> str:
    return _utf8(os.path.expanduser(os.fspath(path)))


def _paths(paths: Paths) -> list[str]:
    return [_path(one) for one in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def _threads(threads: int | None) -> int:
    if threads is not None and not 1 <= threads <= 4096:
        raise UsageError("threads must be from 1 to 4096")
    return _core.available_cores() if threads is None else int(threads)


def _plain(value: Any) -> object:
    """As JSON can hold it. R has no whole numbers unless asked, so 5.0 is 5."""
    if isinstance(value, os.PathLike):
        return _path(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, str):
        return [_plain(inner) for inner in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _overrides(
    corpus: Inputs, norms: Inputs, settings: Settings | None, folder: str, demo: bool = False
) -> list[tuple[str, str]]:
    """Data frames are saved in `folder`."""

    def files(inputs: Any, kind: str) -> list[str]:
        listed = [inputs] if is_frame(inputs) or isinstance(inputs, str | os.PathLike) else inputs
        return [save_frame(one, kind, folder) if is_frame(one) else _path(one) for one in listed]

    given = {
        **dict(_core.DEMO_SETTINGS if demo else []),
        "corpus.paths": files(corpus, "corpus"),
        "norms.path": files(norms, "norms"),
    }
    overrides = []
    for key, value in [*(entry for entry in given.items() if entry[1]), *(settings or {}).items()]:
        try:
            text = json.dumps(_plain(value), allow_nan=False, ensure_ascii=False)
        except (TypeError, ValueError):
            raise UsageError(f"{key} cannot be {value!r}") from None
        overrides.append((key, _utf8(text)))
    return overrides
