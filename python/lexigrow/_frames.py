"""Data frames. The library reads files, so one that is given is saved as a table."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def frame_of(
    columns: list[str], rows: list[tuple[object, ...]], is_synthetic: bool
) -> pd.DataFrame:
    """Of a table that the C++ library gives."""
    import pandas as pd

    frame = pd.DataFrame(rows, columns=columns)
    frame = frame.mask(frame == "")
    return frame.assign(data="synthetic") if is_synthetic else frame


def is_frame(given: object) -> bool:
    return hasattr(given, "to_csv") and hasattr(given, "columns")


def as_saved(column: pd.Series) -> pd.Series | None:
    """As R would save it. None for nested tables, such as wordbankr's language exposures."""
    from pandas.api import types

    if types.infer_dtype(column, skipna=True) == "boolean":
        return column.map({True: "TRUE", False: "FALSE"})
    if types.is_float_dtype(column):
        # pandas turns whole numbers into floats if one is missing, and an id must not become 1.0.
        known = column.dropna()
        if ((known % 1 == 0) & (known.abs() <= 2**53)).all():
            return column.astype("Int64")
    if column.dtype == object and any(map(types.is_list_like, column.dropna().head(1))):
        return None
    return column


def save_frame(frame: Any, kind: str, folder: str) -> str:
    """Named by its contents, so a repeated call finds it. Only its owner can read the file."""
    import pandas as pd

    columns = [saved for _, column in frame.items() if (saved := as_saved(column)) is not None]
    text = (
        (pd.concat(columns, axis=1) if columns else frame)
        .to_csv(index=any(name is not None for name in frame.index.names), na_rep="NA")
        .encode()
    )
    path = Path(folder, f"{kind}-{hashlib.sha256(text).hexdigest()[:16]}.csv")
    if not path.exists() or path.read_bytes() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(path, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(text)
    return str(path)
