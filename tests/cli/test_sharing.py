"""The runs of a sweep share work, and each still gets what it would get alone."""

import re
from pathlib import Path

import pandas as pd
import pytest

from support import SMALL, assert_same_results, lexigrow, pick, run, table, vectors

SCHEDULE = "[[0, 1], [24, 3]]"
SCENARIO = f"""
seeds = [1, 2]
[[variant]]
name = "fixed"
[[variant]]
name = "fewer negatives"
skipgram.negatives = 3
[[variant]]
name = "growing"
learner.window = {SCHEDULE}
[[variant]]
name = "withheld"
intervention = {{ month = 33, withhold_nouns = 0.3 }}
"""
ALONE = {
    "fixed": [],
    "fewer negatives": ["--set=skipgram.negatives=3"],
    "growing": [f"--set=learner.window={SCHEDULE}"],
    "withheld": ["--set=intervention.month=33", "--set=intervention.withhold_nouns=0.3"],
}
BY_RUN = ["measures", "correlations", "cohort", "prediction", "learning", "growth", "input"]


def sweep(folder: Path, *more: object) -> Path:
    (folder / "sweep.toml").write_text(SCENARIO)
    return run(folder / "out", *SMALL, *more, scenario=folder / "sweep.toml")


def logged(folder: Path, pattern: str) -> list[str]:
    return sorted(re.findall(pattern, (folder / "lexigrow.log").read_text()))


def assert_same_rows(folder: Path, alone: Path, names: list[str], **wanted: object) -> None:
    for name in names:
        found, expected = (
            rows.drop(columns=["variant", "seed"]).reset_index(drop=True)
            for rows in (pick(table(folder, name), **wanted), table(alone, name))
        )
        assert len(expected) > 0
        pd.testing.assert_frame_equal(found, expected, check_exact=True, check_dtype=False)


@pytest.fixture(scope="module", params=["last", "all"])
def swept(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Path:
    keep = f"--set=checkpoints.keep={request.param}"
    return sweep(tmp_path_factory.mktemp("sweep"), keep, "--threads=1")


@pytest.mark.parametrize("variant", ALONE)
def test_each_run_is_what_it_would_be_alone(swept: Path, variant: str, tmp_path: Path) -> None:
    alone = run(tmp_path, *SMALL, "--set=seeds=2", *ALONE[variant])
    assert_same_rows(swept, alone, BY_RUN, variant=variant, seed=2)
    for model in ("--model=skipgram", "--model=svd"):
        assert vectors(swept, model, "--seed=2", "--variant", variant) == vectors(alone, model)


def test_each_month_of_each_stream_of_counts_is_derived_once(swept: Path) -> None:
    months = [12, 18, 24, 30, 36, 42, 48, 54, 60]
    # The growing window parts after month 24, and each seed's withheld nouns after month 33.
    expected = months + months[3:] + 2 * months[4:]
    assert sorted(map(int, logged(swept, r"has derived month (\d+)"))) == sorted(expected)
    assert len(list(swept.glob("records/shared-*.lxr"))) == len(expected)
    assert logged(swept, r"goes on from month (\d+) of run") == ["24", "24", "30", "30"]
    assert not list(swept.rglob("resume-*"))


def test_threads_change_nothing(swept: Path, tmp_path: Path) -> None:
    keep = "all" if len(list(swept.glob("snapshots/run-001/*"))) > 1 else "last"
    again = sweep(tmp_path, f"--set=checkpoints.keep={keep}", "--threads=6")
    assert_same_results(again, swept)
    for path in swept.glob("snapshots/*/*.lxs"):
        assert path.read_bytes() == (again / path.relative_to(swept)).read_bytes(), path


def test_a_lost_shared_part_is_made_again(tmp_path: Path) -> None:
    folder = sweep(tmp_path)
    before = (folder / "measures.csv").read_bytes()
    for path in sorted(folder.glob("records/shared-*.lxr"))[::3]:
        path.unlink()
    again = ["run", tmp_path / "sweep.toml", *SMALL, "--out", folder, "--resume"]
    assert "falling back" not in lexigrow(*again).stderr
    assert (folder / "measures.csv").read_bytes() == before


def test_seeds_that_change_nothing_are_worked_out_once(tmp_path: Path) -> None:
    svd = [*SMALL[:2], *SMALL[3:], "--set=learner.models=svd"]
    three = run(tmp_path / "three", *svd, "--set=seeds=[4,5,6]")
    assert logged(three, r"goes on from month (\d+) of run 1") == ["60", "60"]
    assert_same_rows(three, run(tmp_path / "one", *svd, "--set=seeds=6"), BY_RUN, seed=6)
    assert table(three, "measures").seed.is_monotonic_increasing
    assert set(table(three, "summary").dropna(subset="r").seeds) == {3}


@pytest.mark.parametrize("setting", ["replay.share=0.5", "learner.dynamic_window=true"])
def test_seeds_that_draw_something_stay_apart(tmp_path: Path, setting: str) -> None:
    svd = [*SMALL[:2], *SMALL[3:], "--set=learner.models=svd", "--set=learner.window=3"]
    both = run(tmp_path / "both", *svd, "--set", setting, "--set=seeds=[1,2]")
    alone = run(tmp_path / "one", *svd, "--set", setting, "--set=seeds=2")
    assert_same_rows(both, alone, BY_RUN, seed=2)
    assert vectors(both, "--seed=1") != vectors(both, "--seed=2")
