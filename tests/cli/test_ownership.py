"""lexigrow replaces only what it wrote, never an input, and only with something whole."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from support import (
    PROGRAM,
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    contents,
    lexigrow,
    measures,
    refusal,
    run,
    table,
)


@pytest.fixture
def out(small: Path, tmp_path: Path) -> Path:
    return Path(shutil.copytree(small, tmp_path / "out"))


@pytest.mark.figures
def test_a_run_is_replaced_only_if_asked_and_other_files_stay(out: Path) -> None:
    again = ["run", "online", *SMALL, "--out", out]
    assert "already holds a run" in refusal(*again)
    mine = [out / name for name in ("notes.csv", "snapshots/keep.lxs", "figures/mine.svg")]
    for path in mine:
        path.write_text("mine")
    lexigrow(*again, "--overwrite", "--set=checkpoints.every=60")
    assert all(path.read_text() == "mine" for path in mine)
    assert not (out / "snapshots" / "month-012.lxs").exists()
    assert not (out / "figures" / "age-nouns.svg").exists()


@pytest.mark.parametrize(
    ("cause", "arguments"),
    [
        ("dgo", ["--demo", "--set=intervention.month=18", '--set=intervention.withhold=["dgo"]']),
        ("replay.child", ["--demo", "--set=replay.child=nobody"]),
        ("no verbs", ["--demo", "--norms=nouns.csv", "--set=learner.verb_window=3"]),
        ("standard input:5", ["--corpus=-"]),
        ("does not exist", ["--corpus=nowhere"]),
        ("hear nothing", ["--corpus=speech.csv", "--set=replay.equal_months=true"]),
    ],
)
def test_a_refused_replacement_leaves_the_old_run_whole(
    cause: str, arguments: list[str], out: Path, tmp_path: Path
) -> None:
    (tmp_path / "nouns.csv").write_text("word,lexical_class,aoa\ndog,nouns,16\n")
    speech = "age_months,utterance\n1,a b\n2,a b\n3,a b\n"
    (tmp_path / "speech.csv").write_text(speech)
    before = contents(out)
    for mode in ([], ["--dry-run"]):
        command = ["run", "online", *arguments, "--out", out, "--overwrite", *mode]
        assert cause in refusal(*command, cwd=tmp_path, input=speech + "old,a\n")
        assert contents(out) == before


def test_a_replacement_that_diverges_leaves_the_old_run_whole(out: Path) -> None:
    before = contents(out)
    wild = "--set=skipgram.learning_rate=[[0,0.1],[40,50]]"
    assert "diverged" in refusal("run", "online", *SMALL, wild, "--out", out, "--overwrite")
    assert contents(out) == before


@pytest.mark.parametrize(
    "name", ["input.csv", "summary.csv", "report.html", "manifest.json", "snapshots/month-012.lxs"]
)
def test_a_users_file_is_never_replaced(name: str, small: Path, tmp_path: Path) -> None:
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    for command in (
        ["run", "online", *SMALL],
        ["run", "online", *SMALL, "--resume"],
        ["run", "online", *SMALL, "--overwrite"],
        ["report", small, "--overwrite"],
    ):
        assert f"{name} is in the way" in refusal(*command, "--out", tmp_path)
        assert contents(tmp_path) == {tmp_path / name: b"mine"}


@pytest.mark.figures
def test_a_users_figure_stops_the_results_and_costs_no_work(small: Path, tmp_path: Path) -> None:
    figure = tmp_path / "figures" / "input.svg"
    figure.parent.mkdir()
    figure.write_text("mine")
    assert "input.svg is in the way" in refusal("run", "online", *SMALL, "--out", tmp_path)
    assert figure.read_text() == "mine"
    figure.unlink()
    assert_same_results(run(tmp_path, *SMALL, "--resume"), small)


@pytest.mark.parametrize("name", ["summary.csv", "matches.csv", "figures/input.svg"])
@pytest.mark.figures
def test_an_edited_result_is_the_users(name: str, out: Path) -> None:
    with (out / name).open("a") as file:
        file.write("a note\n")
    before = contents(out)
    for command in (
        ["report", out],
        ["report", out, "--overwrite"],
        ["run", "online", *SMALL, "--out", out, "--resume"],
        ["run", "online", *SMALL, "--out", out, "--overwrite"],
    ):
        assert "has been edited" in refusal(*command)
    assert contents(out) == before


def test_an_input_is_never_replaced(out: Path, stream: Path, tmp_path: Path) -> None:
    corpus = Path(shutil.copy(stream, tmp_path / "input.csv"))
    command = ["run", "online", "--corpus", corpus, "--out", tmp_path, "--overwrite"]
    assert "input.csv is in the way: it is an input" in refusal(*command)
    assert corpus.read_bytes() == stream.read_bytes()
    assert "is an input" in refusal("report", out, "--norms", out / "matches.csv")


def test_edited_matches_are_applied_and_kept(out: Path, tmp_path: Path) -> None:
    matches = table(out, "matches")
    dropped = matches.word[5]
    matches.loc[5, "word"] = ""
    matches.assign(why="mine").to_csv(out / "matches.csv", index=False, sep=";")
    edits = (out / "matches.csv").read_bytes()
    assert "--set norms.matches=" in refusal("report", out)
    for command in (
        ["report", out, f"--set=norms.matches={out}/matches.csv"],
        ["report", out],
        ["run", "online", *SMALL, "--out", out, "--resume"],
    ):
        lexigrow(*command)
        assert table(out, "matches").decision[5] == "edited"
        assert dropped not in measures(out, 60).index
        assert (out / "matches-edited.csv").read_bytes() == edits
    moved = out.rename(tmp_path / "moved")
    lexigrow("report", moved)
    assert table(moved, "matches").decision[5] == "edited"
    run(moved, *SMALL, "--overwrite")
    assert (moved / "matches-edited.csv").read_bytes() == edits


def test_export_replaces_only_its_own_earlier_output(stream: Path, tmp_path: Path) -> None:
    corpus = Path(shutil.copy(stream, tmp_path))
    out = run(tmp_path / "out", "--corpus", corpus, *SMALL_MODEL)
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "link").symlink_to(out / "manifest.json")
    export = ["export", out, "--format=nodes", "-o"]
    before = contents(tmp_path)
    for name in (
        "out/manifest.json",
        "out/summary.csv",
        "out/snapshots/month-060.lxs",
        "out/snapshots/month-066.lxs",
        "stream.tsv",
        "notes.txt",
        "link",
    ):
        assert "another name" in refusal(*export, tmp_path / name)
    assert contents(tmp_path) == before

    target = tmp_path / "nodes.csv"
    lexigrow(*export, target)
    lexigrow(*export, target)
    assert "is an input" in refusal(*export, target, "--words", target)
    if hasattr(os, "listxattr") and os.listxattr(target):
        lexigrow(*export, target, "--month=24")
        assert target.read_text() == lexigrow(*export, "/dev/stdout", "--month=24").stdout
    with target.open("a") as file:
        file.write("a note\n")
    assert "has been edited" in refusal(*export, target)


def test_a_run_outlives_its_manifest(out: Path, small: Path) -> None:
    (out / "manifest.json").write_text("3 16\nnot a manifest")
    lexigrow("inspect", out)
    lexigrow("report", out)
    assert (out / "manifest-damaged.json").read_text() == "3 16\nnot a manifest"
    assert json.loads((out / "manifest.json").read_text())["finished"]

    for manifest in out.rglob("manifest.json"):
        manifest.unlink()
    again = ["run", "online", *SMALL, "--out", out]
    for command in (again, ["report", out], ["inspect", out]):
        message = refusal(*command)
        assert "--resume" in message
        assert "--overwrite" not in message
    for change in ("learner.window=2", "seeds=[2]", "seeds=[1,2]"):
        assert "cannot resume" in refusal(*again, "--resume", "--set", change, code=2)
    assert "goes on from month 60" in lexigrow(*again, "--resume").stderr
    assert_same_results(out, small)


def test_comparing_or_copying_runs_only_reads_them(out: Path, tmp_path: Path) -> None:
    other = run(tmp_path / "other", *SMALL, "--set=learner.window=2")
    before = contents(out) | contents(other)
    change = "--set=network.thresholds=[0.5]"
    lexigrow("report", out, other, "--out", tmp_path / "both", change)
    lexigrow("report", out, "--out", tmp_path / "copy", change)
    assert contents(out) | contents(other) == before
    assert set(table(tmp_path / "both", "correlations").threshold.dropna()) == {0.5}
    busy = subprocess.run(
        ["flock", out / ".lexigrow-lock", PROGRAM, "report", out, other, "--out", tmp_path / "x"],
        capture_output=True,
        text=True,
        check=False,
    )
    assert "another lexigrow process" in busy.stderr
