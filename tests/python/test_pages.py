"""The manual's lines for Python and R, on synthetic speech."""

import sys
from pathlib import Path

import pytest

from support import blocks, execute, measures


@pytest.mark.parametrize(
    ("page", "language", "command"),
    [("python.md", "python", [sys.executable, "-c"]), ("r.md", "r", ["Rscript", "-e"])],
)
def test_they_run(
    stream: Path,
    norms: Path,
    small: Path,
    tmp_path: Path,
    page: str,
    language: str,
    command: list[str],
) -> None:
    (tmp_path / "wordbank.csv").symlink_to(norms)
    word = measures(small, 24).frequency.idxmax()
    script = blocks(page, language).replace("Brown.zip", str(stream)).replace("cookie", word)
    printed = execute([*command, script], tmp_path)
    assert "cosine" in printed and "mine_" in printed
