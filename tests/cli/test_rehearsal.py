"""What Skipgram rehearses under each kind of experiment. The speech is synthetic."""

import io
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import (
    SMALL_SPEECH,
    lexigrow,
    page_data,
    pick,
    refusal,
    run,
    table,
    vectors,
    write_stream,
)

COMMON = [*SMALL_SPEECH, "--set=learner.dimensions=16", "--set=learner.models=skipgram"]


def amounts(out: Path, *arguments: str) -> pd.DataFrame:
    return table(run(out, *COMMON, *arguments), "input").set_index(["variant", "month"])


def matrix(out: Path, month: int) -> pd.DataFrame:
    text = vectors(out, "--month", month)
    return pd.read_csv(io.StringIO(text), sep=" ", skiprows=1, header=None, index_col=0)


def test_it_lets_a_small_corpus_be_learnt(tmp_path: Path) -> None:
    rows = amounts(tmp_path, "--set=sweep.skipgram.rehearsal=[0,9]")
    none, nine = rows.loc["rehearsal=0"], rows.loc["rehearsal=9"]
    assert nine.pairs.equals(none.pairs) and not none.rehearsed_pairs.any()
    assert nine.rehearsed_pairs.equals(9 * nine.pairs)
    marks = pick(table(tmp_path, "summary"), month=60, measure="skipgram_density", against="aoa")
    assert marks.groupby("variant").too_little_speech.count().tolist() == [len(marks) / 2, 0]


def test_unused_months_count_towards_the_limit(tmp_path: Path) -> None:
    rehearsed = amounts(tmp_path, "--set=skipgram.rehearsal_limit=1000").rehearsed_pairs["default"]
    assert (rehearsed <= 1000 * rehearsed.index).all()
    assert rehearsed.iloc[0] > 1000 and rehearsed[60] == 60_000


@pytest.mark.parametrize("limit", [1000, 300_000])
def test_half_the_speech_gets_half_the_rehearsal(limit: int, tmp_path: Path) -> None:
    rows = amounts(
        tmp_path, "--set=sweep.replay.share=[1,0.5]", f"--set=skipgram.rehearsal_limit={limit}"
    )
    half, whole = (rows.rehearsed_pairs[name, 60] for name in ("share=0.5", "share=1"))
    assert 0.45 < half / whole <= 0.5  # fewer words are admitted


def test_matched_windows_rehearse_alike(tmp_path: Path) -> None:
    narrow = amounts(tmp_path / "narrow")
    wide = amounts(
        tmp_path / "wide", "--set=learner.window=5", "--set=skipgram.match_pairs_to_window=1"
    )
    pd.testing.assert_frame_equal(wide, narrow)


def two_periods(tmp_path: Path, early: str, *settings: str) -> float:
    """How far the vector of `old` moves in a later month, when only the early speech had it."""
    rng = random.Random(1)
    later = [(30, " ".join(rng.choices("abcdef", k=3))) for _ in range(300)]
    corpus = write_stream(
        tmp_path / "speech.csv", [(10, early)] * 12 + [(10, "a b c d e f")] * 12 + later
    )
    out = run(tmp_path / "out", "--corpus", corpus, *COMMON[2:], "--overwrite", *settings)
    return float(np.abs(matrix(out, 31).loc["old"] - matrix(out, 30).loc["old"]).max())


def test_what_is_forgotten_is_not_rehearsed(tmp_path: Path) -> None:
    assert two_periods(tmp_path, "old a") > 0
    assert two_periods(tmp_path, "old a", "--set=learner.half_life=2") == 0


def test_pairs_are_remembered_as_the_window_of_their_time_gave_them(tmp_path: Path) -> None:
    # Every `x…` is too rare to be admitted, so `old` has a context only through a window of 2.
    rows = [(10, f"old x{i} a") for i in range(12)] + [(30, "a b a b")] * 50
    corpus = write_stream(tmp_path / "speech.csv", [(10, "a b")] * 12 + rows)
    for schedule, moves in (("[[0,2],[20,1]]", True), ("[[0,1],[20,2]]", False)):
        settings = [*COMMON[2:], f"--set=learner.window={schedule}", "--overwrite"]
        out = run(tmp_path / "out", "--corpus", corpus, *settings)
        assert (matrix(out, 31).loc["old"] != matrix(out, 30).loc["old"]).any() == moves


def test_a_withheld_word_is_remembered_but_heard_no_more(tmp_path: Path) -> None:
    rows = [(month, said) for month in (10, 30) for said in ["old a", "a b", "b c"] * 15]
    settings = ["--set=intervention.month=20", "--set=intervention.withhold=old", *COMMON[2:]]
    out = run(tmp_path / "out", "--corpus", write_stream(tmp_path / "s.csv", rows), *settings)
    assert set(pick(table(out, "measures"), word="old", measure="frequency").value) == {15}
    assert (matrix(out, 31).loc["old"] != matrix(out, 30).loc["old"]).any()


def test_pairs_from_before_a_word_was_admitted_are_rehearsed(tmp_path: Path) -> None:
    rows = [(10, "old a")] * 9 + [(10, "a b")] * 30 + [(10, "old")]
    corpus = write_stream(tmp_path / "speech.csv", rows)
    once, rehearsed = (
        matrix(
            run(tmp_path / k, "--corpus", corpus, *COMMON[2:], f"--set=skipgram.rehearsal={k}"), 11
        )
        for k in ("0", "9")
    )
    assert once.loc["old"].abs().max() <= 0.5 / 16 < rehearsed.loc["old"].abs().max()


def test_batch_mode_does_not_rehearse(tmp_path: Path) -> None:
    assert not amounts(tmp_path / "batch", "--set=learner.mode=batch").rehearsed_pairs.any()
    asked = ["--set=learner.mode=batch", "--set=skipgram.rehearsal=3", "--dry-run"]
    assert "no effect without learner.mode=online" in refusal(
        "run", "demo", *asked, cwd=tmp_path, code=0
    )


def test_the_summary_accounts_for_every_item(tmp_path: Path) -> None:
    corpus = write_stream(tmp_path / "s.csv", [(10, "a b c")] * 10 + [(10, "d e")] * 9)
    rows = [
        "a,nouns,16,",
        "b,verbs,,always_above",
        "c,verbs,,",
        "d,nouns,20,",
        "e,verbs,21,",
        "f,nouns,22,",
    ]
    (tmp_path / "n.csv").write_text("\n".join(["word,lexical_class,aoa,status", *rows, ""]))
    said = lexigrow(
        "run", "online", "--corpus", corpus, "--norms", tmp_path / "n.csv", cwd=tmp_path
    ).stdout
    assert (
        "Of the norms' 6 items, 1 is scored. Left out are 1 never heard, 2 heard fewer than 10 "
        "times, 1 learnt before or after the ages that the norms cover and 1 without an age of "
        "acquisition."
    ) in said
    assert "3 nouns, 1 is scored. Left out are 1 never heard and 1 heard fewer" in str(
        page_data(tmp_path / "out", "prose")
    )
