"""Whether the learner's neighbours are the words that individual children learn together."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

from forms import make_forms, run_on, together_by_numpy
from support import SMALL, assert_same_results, lexigrow, pick, run, table, vectors


def said(folder: Path) -> str:
    return (folder / "findings.txt").read_text()


def share_of_ceiling(folder: Path) -> float:
    """For SVD, whose vectors are all that is planted."""
    last = table(folder, "together").iloc[-1]
    return last.r / last.reliability**0.5


@pytest.mark.parametrize("model", ["skipgram", "svd"])
def test_r_is_what_numpy_finds(by_child: Path, responses: pd.DataFrame, model: str) -> None:
    rows = pick(table(by_child, "together"), model=model)
    assert list(rows.month) == list(table(by_child, "input").month)
    r, pairs = together_by_numpy(responses, by_child, model)
    assert (rows.iloc[-1].r, rows.iloc[-1].pairs) == (pytest.approx(r, abs=0.005), pairs)
    assert 0 < rows.iloc[-1].low < r < rows.iloc[-1].high < 1


def test_the_summary_states_only_what_is_planted(
    by_child: Path, small: Path, tmp_path: Path
) -> None:
    assert "SVD places close together at month 60 are learnt together by" in said(by_child)
    assert "shows no cause" in said(by_child)
    independent = run_on(make_forms(small, 800, 0), tmp_path)
    assert "SVD places close together at month 60 are not clearly" in said(independent)
    assert table(independent, "together").iloc[-1].reliability < 0.2
    assert share_of_ceiling(by_child) == pytest.approx(1, abs=0.06)
    assert table(small, "together").empty
    assert said(small).count("by-child download") == 1


@pytest.mark.figures
def test_the_demo_shows_its_planted_effect(demo: Path) -> None:
    assert (pick(table(demo, "together"), month=60).low > 0.2).all()
    assert (demo / "figures/together.svg").exists()


def test_the_order_of_rows_does_not_matter(
    by_child: Path, responses: pd.DataFrame, tmp_path: Path
) -> None:
    shuffled = run_on(responses.sample(frac=1, random_state=1), tmp_path)
    assert table(shuffled, "together").equals(table(by_child, "together"))


def test_an_item_that_was_not_asked_is_no_answer(responses: pd.DataFrame, tmp_path: Path) -> None:
    is_asked = (responses.data_id % 2 == 0) | ~responses.item_id.str.endswith(("1", "2", "3"))
    some = run_on(responses.assign(produces=responses.produces.where(is_asked)), tmp_path)
    assert share_of_ceiling(some) == pytest.approx(1, abs=0.06)


def test_a_child_with_several_forms_counts_once_in_the_reliability(
    small: Path, tmp_path: Path
) -> None:
    once = make_forms(small, 201, 0).assign(child_id=lambda forms: forms.data_id)
    twice = pd.concat([once, once.assign(data_id=once.data_id + 1000)])
    assert table(run_on(twice, tmp_path), "together").iloc[-1].reliability < 0.2


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda forms: forms[forms.data_id < 70015], "that needs 20 children"),
        (lambda forms: forms.drop(columns="category"), "the items have no categories"),
    ],
)
def test_the_summary_says_why_there_is_no_test(
    responses: pd.DataFrame, tmp_path: Path, change: object, reason: str
) -> None:
    out = run_on(responses.pipe(change), tmp_path)
    assert reason in said(out)
    assert table(out, "together").r.isna().all()


def test_the_folder_serves_without_the_file(by_child: Path, tmp_path: Path) -> None:
    copy = shutil.copytree(by_child, tmp_path / "copy")
    lexigrow("report", copy, "--threads=1")
    assert_same_results(copy, by_child)
    lexigrow("run", "online", *SMALL, "--resume", "--out", copy)
    assert_same_results(copy, by_child)


def test_a_users_vectors_are_tested_too(by_child: Path, tmp_path: Path) -> None:
    (tmp_path / "mine.txt").write_text(vectors(by_child, "--model=svd"))
    mine = f'--set=analysis.vectors={{mine="{tmp_path}/mine.txt"}}'
    lexigrow("report", by_child, mine, "--out", tmp_path / "out")
    last = pick(table(tmp_path / "out", "together"), month=60).set_index("model").r
    assert last["mine"] == pytest.approx(last["svd"], abs=1e-4)


def test_a_sweep_says_which_variant_matches_children(
    responses: pd.DataFrame, tmp_path: Path
) -> None:
    (tmp_path / "sweep.toml").write_text(
        'seeds = [1, 2]\n[[variant]]\nname = "shuffled"\nreplay.shuffle_tokens = true\n'
        '[[variant]]\nname = "whole"\n[[variant]]\nname = "fewer words"\nlearner.min_count = 150\n'
    )
    out = run_on(responses, tmp_path, scenario=tmp_path / "sweep.toml")
    levels = (
        pick(table(out, "together"), month=60, model="svd")
        .groupby("variant")
        .mean(numeric_only=True)
    )
    rows = pick(table(out, "contrasts"), month=60, measure="svd").set_index("variant")
    assert rows.together_r_difference["whole"] == pytest.approx(
        levels.r["whole"] - levels.r["shuffled"]
    )
    assert rows.together_r_difference_low["whole"] > 0.3
    assert rows.n["fewer words"] == levels.words["fewer words"] < rows.n["whole"]
    assert rows.together_r["fewer words"] == pytest.approx(levels.r["fewer words"])
    assert "matched best by SVD under “whole”" in said(out)
    assert "SVD's match with the words that children learn together is better under “" in said(out)


@pytest.mark.figures
def test_independent_runs_are_pooled(tmp_path: Path) -> None:
    settings = [*SMALL, "--set=synthetic.forms=300"]
    runs = [run(tmp_path / f"{i}", *settings, f"--set=synthetic.seed={i}") for i in (1, 2, 3)]
    summary = lexigrow("report", *runs, "--out", tmp_path / "all").stdout
    rows = pick(table(tmp_path / "all", "pooled"), measure="svd", statistic="together_r")
    each = [table(folder, "together").iloc[-1].r for folder in runs]
    assert list(rows.estimate[:3]) == pytest.approx(each)
    assert min(each) < rows.estimate.iloc[3] < max(each)
    assert "Over 3 independent studies, words that SVD places close together" in summary
    assert (tmp_path / "all/figures/together-svd.svg").exists()
