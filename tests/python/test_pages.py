"""The manual's lines for Python, on synthetic speech."""

import sys
from pathlib import Path

from support import blocks, execute, measures


def test_they_run(stream: Path, norms: Path, small: Path, tmp_path: Path) -> None:
    (tmp_path / "wordbank.csv").symlink_to(norms)
    word = measures(small, 24).frequency.idxmax()
    script = blocks("python.md", "python").replace("Brown.zip", str(stream)).replace("cookie", word)
    printed = execute([sys.executable, "-c", script], tmp_path)
    assert "cosine" in printed and "mine_" in printed
