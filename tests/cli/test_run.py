import contextlib
import json
import os
import pty
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from support import (
    PROGRAM,
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    contents,
    correlation,
    lexigrow,
    measures,
    pick,
    refusal,
    run,
    table,
    vectors,
    write_stream,
)


def test_every_output_of_the_demo_says_synthetic(demo: Path) -> None:
    for path in [*demo.glob("*.csv"), *demo.glob("figures/*.svg"), demo / "report.html"]:
        assert "synthetic" in path.read_text() or path.read_text().endswith(",data\n"), path
    manifest = json.loads((demo / "manifest.json").read_text())
    assert manifest["synthetic"]
    assert all(
        manifest["seconds"][s] > 0
        for s in ("read", "skipgram", "counts", "svd", "density", "write")
    )
    assert "synthetic" in lexigrow("inspect", demo).stdout
    assert len(list(demo.glob("snapshots/*"))) == 54


def test_correlations_equal_scipy(demo: Path) -> None:
    nouns = pick(table(demo, "matches"), lexical_class="nouns").set_index("word")
    words = measures(demo, 36).join(nouns.aoa, how="inner").dropna(subset=["aoa", "svd_density"])
    row = correlation(demo, 36, "nouns", "svd_density")
    pearson = stats.pearsonr(words.svd_density, words.aoa)
    control = np.log(words.frequency)
    residuals = [
        y - np.polyval(np.polyfit(control, y, 1), control) for y in (words.svd_density, words.aoa)
    ]
    assert row.n == len(words)
    assert [row.r, row.p, row.r_low, row.r_high] == pytest.approx(
        [*pearson, *pearson.confidence_interval()], rel=1e-9, abs=0
    )
    assert row.rho == pytest.approx(stats.spearmanr(words.svd_density, words.aoa)[0])
    assert row.partial_r == pytest.approx(stats.pearsonr(*residuals)[0])
    assert correlation(demo, 36, "nouns", "log_frequency").r == pytest.approx(
        control.corr(words.aoa)
    )


def test_vectors_do_not_depend_on_the_future_or_the_checkpoints(
    small: Path, tmp_path: Path
) -> None:
    for i, change in enumerate(
        ["corpus.ages=[0,24]", "checkpoints.every=1", "checkpoints.every=8"]
    ):
        other = run(tmp_path / str(i), *SMALL, "--set", change)
        for model in ("--model=skipgram", "--model=svd"):
            assert vectors(other, "--month=24", model) == vectors(small, "--month=24", model)


@pytest.mark.parametrize("threads", [1, 5])
@pytest.mark.figures
def test_threads_change_nothing(small: Path, tmp_path: Path, threads: int) -> None:
    assert_same_results(run(tmp_path, *SMALL, "--threads", threads), small)
    drawn, expected = (
        {path.name: svg for path, svg in contents(folder / "figures").items()}
        for folder in (tmp_path, small)
    )
    assert len(expected) > 10
    assert drawn == expected
    assert (tmp_path / "report.html").read_bytes() == (small / "report.html").read_bytes()


def test_a_word_is_missing_until_admitted_and_thin_months_are_valid(tmp_path: Path) -> None:
    corpus = write_stream(
        tmp_path / "c.csv", [(age, "dog runs") for age in (1, 2, 4) for _ in range(4)]
    )
    (tmp_path / "n.csv").write_text("word,lexical_class,aoa\ndog,nouns,16\n")
    out = run(tmp_path / "out", "--corpus", corpus, "--norms", tmp_path / "n.csv")
    assert table(out, "input").admitted.tolist() == [0, 0, 0, 2]
    rows = table(out, "measures")
    assert pick(rows, measure="frequency").value.tolist() == [4, 8, 8, 12]
    assert pick(rows, measure="svd_density").value.isna().tolist() == [True, True, True, False]
    assert table(out, "correlations").r.isna().all()
    for month in (2, 4, 5):
        assert (
            json.loads(lexigrow("inspect", out, "--month", month, "--json").stdout)["month"]
            == month
        )
        assert vectors(out, "--month", month).startswith("2 100" if month == 5 else "0 100")


def test_without_norms_every_admitted_word_is_measured(stream: Path, tmp_path: Path) -> None:
    run(tmp_path, "--corpus", stream, *SMALL_MODEL)
    assert len(measures(tmp_path, 24)) == pick(table(tmp_path, "input"), month=24).admitted.item()


def test_a_replayed_stream_gives_the_same_run(
    small: Path, stream: Path, norms: Path, tmp_path: Path
) -> None:
    assert lexigrow("replay", stream).stdout == stream.read_text()
    assert_same_results(
        run(tmp_path / "file", "--corpus", stream, "--norms", norms, *SMALL_MODEL), small
    )
    with stream.open() as lines:
        piped = run(tmp_path / "pipe", "--corpus", "-", "--norms", norms, *SMALL_MODEL, stdin=lines)
    assert_same_results(piped, small)


def test_checkpoints_appear_while_the_stream_is_open(tmp_path: Path) -> None:
    command = [PROGRAM, "run", "online", "--corpus", "-", "--out", tmp_path]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        child.stdin.write("age_months,utterance\n1,a b\n2,a b\n")
        child.stdin.flush()
        deadline = time.monotonic() + 60
        while not (tmp_path / "snapshots" / "month-002.lxs").exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert "standard input:4: the age steps back" in child.communicate("1.5,a b\n")[1]
    assert child.returncode == 1


def test_a_failure_does_not_wait_for_the_stream_to_go_on(tmp_path: Path) -> None:
    command = [PROGRAM, "run", "online", "--corpus=-", "--out", tmp_path, "--threads=2"]
    with subprocess.Popen(
        [*command, "--set=skipgram.learning_rate=20", "--set=learner.min_count=1"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as child:
        child.stdin.write("age_months,utterance\n" + "1,a b c d e f\n" * 3000 + "2,a b\n")
        child.stdin.flush()
        assert child.wait(timeout=60) == 1
        assert "diverged" in child.stderr.read()


def test_reading_a_stream_ahead_changes_nothing(tmp_path: Path) -> None:
    # The first month is longer than what is read at a time.
    rows = [(1 + i // 200_000, f"a{i % 7} b{i % 11} c{i % 13} d{i % 17}") for i in range(250_000)]
    text = write_stream(tmp_path / "s.csv", rows).read_text()
    whole = run(tmp_path / "file", "--corpus", tmp_path / "s.csv")
    for threads in (1, 2):
        piped = run(tmp_path / str(threads), "--corpus=-", f"--threads={threads}", input=text)
        assert_same_results(piped, whole)


@pytest.mark.plain_build
def test_a_longer_stream_takes_no_more_memory(tmp_path: Path) -> None:
    def kilobytes(lines: int) -> int:
        source = f"echo age_months,utterance; yes '9,a b c d e f' | head -{lines}"
        sink = f"{PROGRAM} run online --corpus - --out {tmp_path}/{lines} --set learner.models=svd"
        child = subprocess.Popen(f"({source}) | {sink}", shell=True, stdout=subprocess.DEVNULL)
        _, child.returncode, usage = os.wait4(child.pid, 0)
        assert child.returncode == 0
        return usage.ru_maxrss

    assert kilobytes(5_000_000) < kilobytes(500_000) + 10_000


def test_density_within_the_norms_matches_a_case_worked_by_hand(tmp_path: Path) -> None:
    # a, b and c have one context between them, so each has the other two as neighbours.
    corpus = write_stream(tmp_path / "c.csv", [(1, f"{word} x") for word in "abc" * 10])
    (tmp_path / "n.csv").write_text("word,aoa\na,16\nb,17\nx,18\n")
    sweep = '--set=sweep.network.within=["vocabulary","norms"]'
    out = run(tmp_path / "out", "--corpus", corpus, "--norms", tmp_path / "n.csv", sweep)
    assert measures(out, 2, variant="within=vocabulary").svd_density.tolist() == [2, 2, 0]
    assert measures(out, 2, variant="within=norms").svd_density.tolist() == [1, 1, 0]


def test_a_correlation_that_one_word_carries_is_named(tmp_path: Path) -> None:
    counts = {"a": 10, "b": 12, "c": 11, "d": 10, "e": 12, "loud": 900}
    corpus = write_stream(tmp_path / "c.csv", [(1, w) for w, n in counts.items() for _ in range(n)])
    (tmp_path / "n.csv").write_text("word,aoa\na,20\nb,20\nc,22\nd,21\ne,21\nloud,9\n")
    done = lexigrow(
        "run",
        "online",
        "--corpus",
        corpus,
        "--norms",
        tmp_path / "n.csv",
        "--out",
        tmp_path / "out",
    )
    assert "without 'loud'" in done.stderr
    assert correlation(tmp_path / "out", 2, "all", "log_frequency").influential_word == "loud"


def test_a_terminal_gets_a_progress_bar_and_no_control_codes_from_the_corpus(
    hostile: Path, tmp_path: Path
) -> None:
    def on_terminal(*arguments: object) -> bytes:
        reader, writer = pty.openpty()
        shown = b""
        with subprocess.Popen([PROGRAM, *map(str, arguments)], stdout=writer, stderr=writer):
            os.close(writer)
            with contextlib.suppress(OSError):
                while chunk := os.read(reader, 65536):
                    shown += chunk
        os.close(reader)
        return shown

    assert b"%  month" in on_terminal("run", "online", *SMALL, "--out", tmp_path)
    for command in (
        ["replay", hostile.with_suffix(".csv")],
        ["inspect", hostile, "--word=\x1b[31mred"],
    ):
        shown = on_terminal(*command)
        assert b"\\x1b[31mred" in shown
        assert b"\x1b[31mred" not in shown


def test_usage(tmp_path: Path) -> None:
    for command in ("run", "replay", "inspect", "export", "norms", "report"):
        assert f"Examples: lexigrow {command}" in " ".join(
            lexigrow(command, "--help").stdout.split()
        )
    assert lexigrow("--version").stdout.startswith("lexigrow 0.")
    assert "--demo" in refusal("run", "online", code=2)
    assert "built-in" in refusal("run", "onlin", code=2)
    assert "does not exist" in refusal(
        "run", "online", "--corpus", "nowhere", "--out", tmp_path / "out"
    )
    assert not (tmp_path / "out").exists()
