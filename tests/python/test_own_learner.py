"""Learners written in Python. The speech is synthetic."""

import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import lexigrow
import support
from support import ROOT, SMALL_SETTINGS, pick, python_environment, refusal


class Counting:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed
        self.heard: list[list[str]] = []
        self.counts: Counter[str] = Counter()
        self.sizes: list[int] = []

    def hear(self, utterances: list[list[str]]) -> None:
        self.heard += utterances
        self.counts.update(word for utterance in utterances for word in utterance)

    def measures(self) -> dict[str, dict[str, float]]:
        self.sizes.append(len(self.heard))
        late = {"seed": dict.fromkeys(self.counts, self.seed)} if len(self.sizes) > 2 else {}
        return {"count": self.counts} | late


class Copying:
    """Gives the SVD vectors of another run of the same speech."""

    def __init__(self, run: lexigrow.Run) -> None:
        self.months = iter(run.months())
        self.run = run

    def hear(self, utterances: list[list[str]]) -> None:
        pass

    def vectors(self) -> pd.DataFrame:
        return self.run.vectors(next(self.months), "svd")


def test_it_hears_the_same_stream_up_to_each_checkpoint(tmp_path: Path) -> None:
    mine = Counting()
    settings = SMALL_SETTINGS | {"replay.order": "shuffled", "replay.share": 0.5}
    run = lexigrow.run(out=tmp_path, settings=settings, models={"mine": mine})
    assert mine.heard == [utterance.words for utterance in lexigrow.replay(settings=settings)]
    assert mine.sizes == run.table("input").utterances.tolist()
    for month in run.months():
        words = support.measures(tmp_path, month).dropna(subset="diversity")
        assert words.mine_count.tolist() == words.frequency.tolist()
    assert (
        pick(run.table("measures"), measure="mine_seed").dropna(subset="value").month.min()
        == run.months()[2]
    )
    assert "mine_count" in set(run.table("coefficients").predictor)
    assert "higher mine count" in run.summary


@pytest.mark.figures
def test_it_gets_all_that_a_built_in_model_gets(small: Path, tmp_path: Path) -> None:
    out = tmp_path / "out"
    run = lexigrow.run(
        out=out, settings=SMALL_SETTINGS, models={"mine": Copying(lexigrow.open(small))}
    )
    for name, column in {
        "measures": "measure",
        "correlations": "measure",
        "cohort": "measure",
        "networks": "model",
        "learning": "model",
        "growth": "network",
    }.items():
        rows = run.table(name)
        own, built_in = (
            rows[rows[column].fillna("").str.startswith(model)]
            .drop(columns=column)
            .reset_index(drop=True)
            for model in ("mine", "svd")
        )
        assert len(own) > 5
        pd.testing.assert_frame_equal(own, built_in)
    assert "mine density" in (out / "figures/age-nouns.svg").read_text()
    # The command needs no Python to use the folder.
    assert support.vectors(out, "--model=mine", "--month=24") == support.vectors(
        small, "--model=svd", "--month=24"
    )
    support.lexigrow("report", out, "--set=network.thresholds=0.5")
    words = support.measures(out, 24)
    assert words.mine_density.equals(words.svd_density) and words.mine_density.max() > 0
    assert "written in Python" in refusal(
        "run", out / "scenario.toml", "--out", tmp_path / "again", code=2
    )


@pytest.mark.parametrize("mode", ["online", "batch"])
def test_a_sweep_makes_one_for_each_run(tmp_path: Path, mode: str) -> None:
    settings = SMALL_SETTINGS | {
        "seeds": [3, 4],
        "sweep.replay.share": [1, 0.5],
        "learner.mode": mode,
    }
    with pytest.raises(lexigrow.UsageError, match="trains 4 learners, and mine is a single one"):
        lexigrow.run(out=tmp_path, settings=settings, models={"mine": Counting()})
    run = lexigrow.run(out=tmp_path, settings=settings, models={"mine": Counting})
    rows = pick(run.table("measures"), month=60).pivot(
        index=["variant", "seed", "word"], columns="measure", values="value"
    )
    rows = rows.dropna(subset="diversity").reset_index()
    assert rows.mine_count.equals(rows.frequency) and rows.variant.nunique() == 2
    assert mode == "batch" or (rows.mine_seed == rows.seed).all()
    assert "mine_count" in set(run.table("contrasts").measure)
    with pytest.raises(lexigrow.UsageError, match="cannot be resumed"):
        lexigrow.run(out=tmp_path, settings=settings, models={"mine": Counting}, resume=True)


@pytest.mark.parametrize("method", ["hear", "measures"])
@pytest.mark.parametrize("kind", [ZeroDivisionError, KeyboardInterrupt])
def test_its_exception_stops_the_run_and_loses_nothing(
    tmp_path: Path, method: str, kind: type[BaseException]
) -> None:
    class Failing(Counting):
        def __getattribute__(self, name: str) -> Any:
            found = super().__getattribute__(name)
            return self.fail if name == method else found

        def fail(self, *arguments: object) -> Any:
            if len(self.heard) > 3000:
                raise kind("mine")
            return getattr(Counting, method)(self, *arguments)

    lexigrow.run(out=tmp_path, settings=SMALL_SETTINGS)
    before = support.contents(tmp_path)
    with pytest.raises(kind, match="mine"):
        lexigrow.run(
            out=tmp_path, settings=SMALL_SETTINGS, models={"mine": Failing()}, overwrite=True
        )
    assert support.contents(tmp_path) == before
    assert lexigrow.run(out=tmp_path, settings=SMALL_SETTINGS, overwrite=True).months()


@pytest.mark.parametrize(
    ("name", "method", "give", "message"),
    [
        ("mine", "vectors", lambda words: {w: [1.0] * len(w) for w in words}, "as many numbers"),
        ("mine", "vectors", lambda words: {w: [np.nan] for w in words}, "not finite"),
        ("mine", "vectors", lambda words: {i: [1.0] for i in range(200)}, "none of the words"),
        ("mine", "measures", lambda words: {"My measure": {}}, "cannot name one"),
        ("mine", "measures", lambda words: dict.fromkeys(words, 1.0), "to a dict of words"),
        ("skipgram", "measures", lambda words: {}, "cannot be named"),
        ("svd_share", "measures", lambda words: {"density": {}}, "of its own"),
    ],
)
def test_what_it_gives_is_checked(
    tmp_path: Path, name: str, method: str, give: Any, message: str
) -> None:
    learner = Counting()
    setattr(learner, method, lambda: give(learner.counts))
    with pytest.raises((lexigrow.UsageError, lexigrow.DataError), match=message):
        lexigrow.run(out=tmp_path, settings=SMALL_SETTINGS, models={name: learner})


def test_the_fasttext_example_runs(stream: Path, norms: Path, tmp_path: Path) -> None:
    pytest.importorskip("gensim")
    example = ROOT / "examples/fasttext.py"
    command = [sys.executable, example, stream, norms, tmp_path]
    assert b"fasttext_density" in subprocess.check_output(command, env=python_environment())
    assert lexigrow.open(tmp_path).vectors(model="fasttext").to_numpy().any(axis=1).all()


def test_its_vectors_meet_the_children_and_predict_ages(tmp_path: Path) -> None:
    class Letters:
        def __init__(self) -> None:
            self.words: set[str] = set()

        def hear(self, utterances: list[list[str]]) -> None:
            self.words.update(word for utterance in utterances for word in utterance)

        def vectors(self) -> dict[str, list[int]]:
            return {word: [word.count(letter) for letter in "aeioubdk"] for word in self.words}

    settings = SMALL_SETTINGS | {"synthetic.forms": 100}
    run = lexigrow.run(out=tmp_path, settings=settings, models={"mine": Letters()})
    last = run.table("together").iloc[-1]
    assert (last.model, last.low < 0 < last.high) == ("mine", True)
    held_out = run.table("predicted").iloc[0]
    assert run.predict(held_out.word).predicted_aoa[0] == pytest.approx(held_out.predicted_aoa)
