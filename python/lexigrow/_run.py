"""A run's folder, opened for reading."""

from __future__ import annotations

import html
import json
from pathlib import Path
from typing import TYPE_CHECKING

from . import _core
from ._errors import UsageError
from ._frames import frame_of
from ._monitor import Monitor

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    import pandas as pd


class Run:
    """Results in a folder. Where a method takes `month`, `model`, `variant` or `seed`, the defaults
    are the last month and the first of each of the others."""

    __module__ = "lexigrow"

    def __init__(self, folder: str | Path) -> None:
        self.folder = Path(folder).expanduser().absolute()
        _core.check_folder(str(self.folder))

    def table(self, name: str) -> pd.DataFrame:
        """One of the folder's tables, such as "correlations"."""
        import pandas as pd

        name = name.removesuffix(".csv")
        fields = json.loads(_core.columns(str(self.folder), name, Monitor(progress=False)))
        # A word may look like a number, and a column may be empty, so text is not guessed.
        texts = [field["name"] for field in fields if field["type"] == "string"]
        rows = pd.read_csv(
            self.folder / f"{name}.csv",
            dtype=dict.fromkeys(texts, str),
            keep_default_na=False,
            na_values=[""],
            float_precision="round_trip",
        )
        for column in rows.columns:
            if rows.empty and column not in texts:
                rows[column] = rows[column].astype(float)
            elif not pd.api.types.is_numeric_dtype(rows[column]):
                guarded = [cell for cell in rows[column].unique() if str(cell).startswith("'")]
                if guarded:
                    plain = {cell: _core.without_guard(cell) for cell in guarded}
                    rows[column] = rows[column].replace(plain)
        return rows

    def months(self, *, variant: str = "", seed: int | None = None) -> list[int]:
        """The checkpoints."""
        return self._stored(variant, seed).months()

    def vectors(
        self,
        month: int | None = None,
        model: str = "",
        *,
        variant: str = "",
        seed: int | None = None,
    ) -> pd.DataFrame:
        """A row of 32-bit floats for each admitted word; zeros where the model has no vector."""
        import pandas as pd

        words, values = self._stored(variant, seed).vectors(whole(month), model)
        return pd.DataFrame(values, index=pd.Index(words, name="word"), copy=False)

    def neighbours(
        self,
        word: str,
        month: int | None = None,
        model: str = "",
        *,
        count: int = 10,
        variant: str = "",
        seed: int | None = None,
    ) -> pd.DataFrame:
        """The nearest words, with their cosines and frequencies. A spoken form finds its lemma,
        which is then in the result's `attrs["word"]`."""
        import pandas as pd

        if count < 1:
            raise UsageError("count must be 1 or more")
        found, rows = self._stored(variant, seed).neighbours(word, whole(month), model, int(count))
        nearest = pd.DataFrame(rows, columns=["word", "cosine", "frequency"])
        nearest.attrs["word"] = found
        return nearest

    def predict(
        self,
        words: str | Iterable[str] | Mapping[str, str] | pd.DataFrame,
        month: int | None = None,
        *,
        variant: str = "",
        seed: int | None = None,
    ) -> pd.DataFrame:
        """The age of acquisition of any words, with 95% intervals. To give their classes, pass a
        dict, or a frame with the columns `word` and `word_class`."""
        import pandas as pd

        if isinstance(words, pd.DataFrame):
            if "word" not in words:
                raise UsageError("the frame of words needs a column named word")
            cells = words.reindex(columns=["word", "word_class"]).astype(object).fillna("")
            typed = [(str(word), str(word_class)) for word, word_class in cells.values]
        elif isinstance(words, dict):
            typed = list(words.items())
        else:
            typed = [(word, "") for word in ([words] if isinstance(words, str) else words)]
        with Monitor(progress=False) as monitor:
            return frame_of(*self._stored(variant, seed).predict(typed, whole(month), monitor))

    @property
    def summary(self) -> str:
        """The main results, as the command prints them."""
        return _core.summary(str(self.folder)).strip("\n")

    def __repr__(self) -> str:
        return f"{self.summary}\n\nResults are in {self.folder}".lstrip("\n")

    def _repr_html_(self) -> str:
        table, _, rest = self.summary.partition("\n\n")
        paragraphs = [*rest.split("\n\n"), f"Open {self.folder / _core.REPORT_FILE} for the rest."]
        return f"<pre>{html.escape(table)}</pre>" + "".join(
            f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs
        )

    def _stored(self, variant: str, seed: int | None) -> _core.StoredRun:
        return _core.StoredRun(str(self.folder), variant, whole(seed))


def whole(number: float | None) -> int | None:
    """R and pandas give whole numbers as floats."""
    if number is not None and number != int(number):
        raise UsageError(f"{number} is not a whole number")
    return None if number is None else int(number)
