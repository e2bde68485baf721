"""Where the library's messages and progress go."""

import logging
import sys
from typing import Any

LOG = logging.getLogger("lexigrow")


class Monitor:
    """Logs to the logger `lexigrow`, and draws a bar: by default, in a terminal or a notebook."""

    def __init__(self, progress: bool | None) -> None:
        is_watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._bar: Any = None
        if is_watched if progress is None else progress:
            from tqdm import tqdm

            layout = "{percentage:3.0f}% |{bar:24}| {elapsed} {desc}"
            self._bar = tqdm(total=1.0, leave=False, bar_format=layout)

    def __enter__(self) -> "Monitor":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def info(self, message: str) -> None:
        self._log(logging.INFO, message)

    def warn(self, message: str) -> None:
        self._log(logging.WARNING, message)

    def progress(self, fraction: float, label: str) -> None:
        if self._bar is not None:
            self._bar.n = min(1.0, max(0.0, fraction))
            self._bar.set_description_str(label)

    def _log(self, level: int, message: str) -> None:
        if self._bar is not None and LOG.isEnabledFor(level):
            self._bar.clear()
        LOG.log(level, "%s", message)
