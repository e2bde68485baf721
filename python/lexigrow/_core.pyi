import numpy as np
import numpy.typing as npt

from ._learner import Model
from ._monitor import Monitor

_Overrides = list[tuple[str, str]]

VERSION: str
DEMO_SETTINGS: list[tuple[str, int]]
REPORT_FILE: str

def available_cores() -> int: ...
def without_guard(cell: str, /) -> str: ...
def check_folder(folder: str, /) -> None: ...
def columns(folder: str, table: str, monitor: Monitor, /) -> str: ...
def summary(folder: str, /) -> str: ...
def run(
    scenario: str,
    overrides: _Overrides,
    out: str,
    threads: int,
    resume: bool,
    overwrite: bool,
    models: dict[str, Model],
    base: str,
    monitor: Monitor,
    /,
) -> str: ...
def report(
    folders: list[str],
    overrides: _Overrides,
    out: str,
    threads: int,
    overwrite: bool,
    base: str,
    monitor: Monitor,
    /,
) -> str: ...
def norms(
    overrides: _Overrides, threads: int, monitor: Monitor, /
) -> tuple[list[str], list[tuple[object, ...]], bool]: ...

class StoredRun:
    def __init__(self, path: str, variant: str, seed: int | None, /) -> None: ...
    def months(self) -> list[int]: ...
    def vectors(
        self, month: int | None, model: str, /
    ) -> tuple[list[str], npt.NDArray[np.float32]]: ...
    def predict(
        self, words: list[tuple[str, str]], month: int | None, monitor: Monitor, /
    ) -> tuple[list[str], list[tuple[object, ...]], bool]: ...
    def neighbours(
        self, word: str, month: int | None, model: str, count: int, /
    ) -> tuple[str, list[tuple[str, float, int]]]: ...

class Episodes:
    def __init__(self, overrides: _Overrides, threads: int, monitor: Monitor, /) -> None: ...
    def __len__(self) -> int: ...
    def __getitem__(
        self, place: int, /
    ) -> tuple[float, str, str, str, list[str], list[list[str]]]: ...
