"""Folders that release 0.1.0 wrote from synthetic speech, without their report.html."""

import json
import tarfile
from pathlib import Path

import pandas as pd
import pytest

from support import ROOT, lexigrow, run, table, vectors

SETTINGS = ["learner.dimensions=4", "learner.min_count=3", "checkpoints.every=18"]
FOLDERS = {"run": SETTINGS, "sweep": [*SETTINGS, "seeds=[1,2]"]}


@pytest.fixture
def old(tmp_path: Path) -> Path:
    with tarfile.open(ROOT / "tests/data/synthetic-folders-0.1.0.tar.xz") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def assert_keeps(now: Path, then: Path, names: tuple[str, ...]) -> None:
    for name in names:
        before = table(then, name)
        after = table(now, name)
        after = after[after.month <= before.month.max()]
        if "word" in before:  # later speech brings more words
            after = after[after.word.isin(before.word)]
        pd.testing.assert_frame_equal(after[before.columns].reset_index(drop=True), before)


@pytest.mark.parametrize("name", FOLDERS)
def test_they_open_whole(old: Path, name: str) -> None:
    word = table(old / name, "matches").sort_values("frequency").word.iloc[-1]
    assert json.loads(lexigrow("inspect", old / name, "--word", word, "--json").stdout)["norms"]
    assert vectors(old / name, "--model=skipgram") == (old / "skipgram.txt").read_text()
    lexigrow("report", old / name, "--out", old / "rebuilt")
    assert_keeps(old / "rebuilt", old / name, ("measures", "correlations", "input", "networks"))


@pytest.mark.parametrize("name", FOLDERS)
def test_they_resume(old: Path, name: str) -> None:
    lexigrow("report", old / name, "--out", old / "before")
    inputs = ["--corpus", old / "all.tsv", "--norms", old / "norms.csv"]
    run(old / name, *inputs, *(f"--set={setting}" for setting in FOLDERS[name]), "--resume")
    assert table(old / name, "input").month.max() == 60
    assert_keeps(old / name, old / "before", ("measures", "input"))
