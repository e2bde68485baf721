"""Folders that each release wrote from synthetic speech, without their report.html."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import lexigrow, run, table, unpack, vectors

SETTINGS = ["learner.dimensions=4", "learner.min_count=3", "checkpoints.every=18"]
FOLDERS = {"run": SETTINGS, "sweep": [*SETTINGS, "seeds=[1,2]"]}


@pytest.fixture
def old(tmp_path: Path) -> Path:
    return unpack("0.1.0", tmp_path)


@pytest.fixture
def second(tmp_path: Path) -> Path:
    """Its speech has a transcript that is dated only by its name, and an interview."""
    return unpack("0.2.0", tmp_path)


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


SECOND = ["learner.dimensions=4", "learner.min_count=3", "checkpoints.every=17"]
SECOND_FOLDERS = {"run": SECOND, "sweep": [*SECOND, "seeds=[2,1]", "sweep.learner.window=[1,2]"]}


def assert_like_vectors(folder: Path, expected: Path) -> None:
    """Another instruction set rounds differently."""
    now, then = (
        pd.read_csv(io.StringIO(text), sep=" ", skiprows=1, header=None, index_col=0)
        for text in (vectors(folder, "--model=skipgram"), expected.read_text())
    )
    assert now.index.equals(then.index)
    np.testing.assert_allclose(now, then, atol=1e-3)


@pytest.mark.parametrize("name", SECOND_FOLDERS)
def test_those_of_the_second_release_open_whole(second: Path, name: str) -> None:
    assert vectors(second / name, "--seed=1") == (second / "skipgram.txt").read_text()
    lexigrow("report", second / name, "--out", second / "rebuilt")
    for path in (second / name).glob("*.csv"):
        if path.stem in ("matches-edited", "pooled"):
            continue
        before, after = (table(second / folder, path.stem) for folder in (name, "rebuilt"))
        if path.stem == "prediction":  # the model `class` is newer, and `frequency` extends it
            after = after[after.model != "class"]
            before = before.drop(columns="extends")
        keys = [key for key in ("variant", "seed") if key in before]
        before, after = (
            rows.sort_values(keys, kind="stable", ignore_index=True) for rows in (before, after)
        )
        pd.testing.assert_frame_equal(after[before.columns], before, atol=1e-6, obj=path.name)
    assert "We used lexigrow 0.2.0 (and " in (second / "rebuilt/report.html").read_text()


@pytest.mark.parametrize("name", SECOND_FOLDERS)
def test_those_of_the_second_release_resume_under_their_own_settings(
    second: Path, name: str
) -> None:
    inputs = ["--corpus", second / "speech", "--norms", second / "norms.csv"]
    run(second / name, *inputs, *(f"--set={one}" for one in SECOND_FOLDERS[name]), "--resume")
    assert table(second / name, "input").month.max() == 58
    assert table(second / name, "summary").threshold.dropna().iloc[0] == 0.9
    assert "We used lexigrow 0.2.0 and " in (second / name / "report.html").read_text()
    if name == "run":
        assert_like_vectors(second / name, second / "skipgram-resumed.txt")


def test_the_scenario_of_an_earlier_release_repeats_its_run(second: Path) -> None:
    inputs = ["--corpus", second / "speech/early", "--norms", second / "norms.csv"]
    again = run(second / "again", *inputs, scenario=second / "run/scenario.toml")
    assert_like_vectors(again, second / "skipgram.txt")
    assert table(again, "summary").threshold.dropna().iloc[0] == 0.9
