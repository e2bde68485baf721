"""Costs that must grow no faster than the job. The speech is synthetic."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import PROGRAM, SMALL, lexigrow, pick, refusal, run, table

LARGE_NORMS = [
    "--set=synthetic.tokens=600000",
    "--set=synthetic.words=9000",
    "--set=learner.min_count=3",
]


@pytest.mark.plain_build
@pytest.mark.parametrize(
    "arguments",
    [
        ["demo"],
        ["order", "--demo", "--set=seeds=[1]"],
        ["online", *LARGE_NORMS, "--set=checkpoints.every=12"],
        ["online", "--set=synthetic.tokens=5000000", "--set=learner.models=ngram"],
    ],
)
def test_a_dry_run_is_within_a_factor_of_two(tmp_path: Path, arguments: list[str]) -> None:
    command = ["run", *arguments, "--threads=2", f"--out={tmp_path}/out"]
    said = lexigrow(*command, "--dry-run").stdout.replace(",", "")
    memory, disk = map(float, re.search(r"(\d+) MB of memory and (\d+) MB", said).groups())
    timed = ["/usr/bin/time", "--format=%M", f"--output={tmp_path}/peak", PROGRAM, *command]
    if sys.platform != "linux" or not Path(timed[0]).exists():
        pytest.skip("GNU time is not installed")
    subprocess.run(timed, check=True, capture_output=True)
    assert 0.5 < memory / (int((tmp_path / "peak").read_text()) / 1e3) < 2
    assert 0.5 < disk / (sum(path.stat().st_size for path in tmp_path.rglob("*")) / 1e6) < 2


def test_a_streams_cost_is_not_guessed(stream: Path) -> None:
    said = lexigrow("run", "online", "--corpus=-", "--dry-run", input=stream.read_text()).stdout
    assert "cannot be known" in said and " MB" not in said


def test_a_run_that_cannot_fit_is_refused_before_it_starts(tmp_path: Path) -> None:
    out = tmp_path / "out"
    assert "MB of disk" in refusal("run", "demo", "--set=run.disk_gb=0.01", "--out", out)
    huge = [f"--set=seeds={list(range(9000))}", "--set=checkpoints.keep=all"]
    huge += [
        "--set=learner.dimensions=2000",
        "--set=synthetic.words=9000",
        "--set=learner.min_count=1",
    ]
    assert f"{out} has " in refusal("run", "demo", *huge, "--out", out, timeout=60)
    assert not out.exists()
    run(out, *SMALL, "--set=run.disk_gb=1")


def test_large_norms_get_vectors_and_fewer_months_of_measures(tmp_path: Path) -> None:
    speech = lexigrow("replay", *LARGE_NORMS[:2]).stdout
    (tmp_path / "speech.tsv").write_text(speech)
    words = sorted(
        {word for line in speech.splitlines()[1:] for word in line.split("\t")[-1].split()}
    )
    ages = "".join(f"{word},{20 + len(word)}\n" for word in words)
    (tmp_path / "ages.csv").write_text("word,aoa\n" + ages)
    inputs = ["--corpus", tmp_path / "speech.tsv", "--norms", tmp_path / "ages.csv"]
    options = [LARGE_NORMS[2], SMALL[0], "--set=checkpoints.every=3", "--out", tmp_path / "out"]
    assert "have only the months 12, 18, 24" in lexigrow("run", "online", *inputs, *options).stderr
    scores = pick(table(tmp_path / "out", "prediction"), month=60).set_index("model")
    assert (
        scores.n["full+vectors"] > 3000 and scores.r2["full+vectors"] > 0.9
    )  # length is a predictor
    thinned = table(tmp_path / "out", "measures")
    lexigrow("report", tmp_path / "out", "--set=analysis.all_measures=true")
    whole = table(tmp_path / "out", "measures")
    assert whole.month.nunique() == 18
    assert whole[whole.month.isin(thinned.month)].reset_index(drop=True).equals(thinned)
