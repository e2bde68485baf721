"""The Python package against the command. The speech is synthetic."""

import io
import json
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lexigrow
import support
from support import HOSTILE, SMALL_SETTINGS, assert_same_results, python_environment, refusal


def test_a_run_is_the_commands_and_shows_its_summary(small: Path, tmp_path: Path) -> None:
    settings = SMALL_SETTINGS | {"learner.dimensions": np.int64(16), "checkpoints.every": 6.0}
    run = lexigrow.run("online", out=tmp_path, settings=settings)
    assert_same_results(tmp_path, small)
    assert run.summary in support.lexigrow("report", tmp_path).stdout
    assert "heard more often" in repr(lexigrow.open(small)) and "<pre>" in run._repr_html_()
    assert run.months() == sorted(set(run.table("input").month))
    other = lexigrow.report(tmp_path, settings={"network.thresholds": [0.8]})
    assert set(other.table("measures").threshold.dropna()) == {0.8}


def test_tables_are_typed_and_words_stay_words(tmp_path: Path) -> None:
    words = ["NA", "null", "nan", "007", "1", "=1+1", "-", "true", "café"]
    speech = [(10 + i // 50, " ".join(np.roll(words, i)[:4]).lower()) for i in range(200)]
    corpus = support.write_stream(tmp_path / "c.csv", speech)
    pd.DataFrame({"word": ["007", "1"], "aoa": [20, 21]}).to_csv(tmp_path / "n.csv")
    run = lexigrow.run(corpus=corpus, out=tmp_path / "out")
    assert set(run.table("measures").word) == set(run.vectors().index) == {w.lower() for w in words}
    numerals = lexigrow.report(run.folder, norms=tmp_path / "n.csv")
    assert set(numerals.table("measures").word) == {"007", "1"}


def test_every_column_of_text_is_declared(demo: Path, tmp_path: Path) -> None:
    others = [
        lexigrow.run(
            "null", out=tmp_path / name, settings=SMALL_SETTINGS | {"synthetic.seed": seed}
        )
        for seed, name in enumerate("ab")
    ]
    pooled = lexigrow.report([one.folder for one in others], out=tmp_path / "c")
    for run in (lexigrow.open(demo), others[0], pooled):
        for resource in json.loads((run.folder / "datapackage.json").read_text())["resources"]:
            texts = set(run.table(resource["name"]).select_dtypes(exclude="number").columns)
            fields = resource["schema"]["fields"]
            assert texts == {field["name"] for field in fields if field["type"] == "string"}
    expected = support.table(demo, "correlations").r.tolist()
    assert lexigrow.open(demo).table("correlations").r.tolist() == pytest.approx(
        expected, nan_ok=True
    )


@pytest.mark.parametrize("model", ["skipgram", "svd"])
def test_vectors_and_neighbours_are_the_commands(demo: Path, model: str) -> None:
    run = lexigrow.open(demo)
    vectors = run.vectors(month=24, model=model)
    text = support.vectors(demo, "--month=24", "--model", model)
    exported = pd.read_csv(io.StringIO(text), sep=" ", skiprows=1, header=None, index_col=0)
    assert set(vectors.dtypes) == {np.dtype("float32")}
    assert vectors.index.tolist() == exported.index.tolist()
    assert np.array_equal(vectors, exported.to_numpy(np.float32))
    word = vectors.index[5]
    shown = json.loads(
        support.lexigrow("inspect", demo, "--month=24", "--word", word, "--json").stdout
    )
    expected = pd.DataFrame(shown["neighbours"]).query("model == @model")
    nearest = run.neighbours(word.upper(), month=24, model=model)
    assert nearest.word.tolist() == expected.word.tolist()
    assert nearest.cosine.tolist() == pytest.approx(expected.cosine.tolist(), abs=1e-3)


def test_norms_and_replay_are_the_commands(stream: Path, norms: Path) -> None:
    expected = support.table(norms.parent, "norms")
    items = lexigrow.norms(settings=SMALL_SETTINGS)
    assert items.columns.tolist() == expected.columns.tolist()
    assert items.word.tolist() == expected.word.tolist() and items.aoa.equals(expected.aoa)
    rows = pd.read_csv(stream, sep="\t", keep_default_na=False, float_precision="round_trip")
    heard = [(*one[:-1], " ".join(one.words)) for one in lexigrow.replay([stream])]
    assert heard == list(rows.astype({"transcript": str}).itertuples(index=False, name=None))


def test_errors_have_the_commands_messages(small: Path, hostile: Path, tmp_path: Path) -> None:
    out = tmp_path / "out"
    with pytest.raises(lexigrow.UsageError) as error:
        lexigrow.run("demo", out=out, settings={"learner.windw": 2})
    assert str(error.value) in refusal("run", "demo", "--set=learner.windw=2", code=2)
    with pytest.raises(lexigrow.DataError) as error:
        lexigrow.run(corpus=tmp_path / "none", out=out)
    assert str(error.value) in refusal("run", "online", "--corpus", tmp_path / "none")
    assert not out.exists()
    run = lexigrow.open(small)
    for call, message in [
        (lambda: lexigrow.open(tmp_path), "manifest"),
        (lambda: lexigrow.run("demo", out=small), "overwrite"),
        (lambda: lexigrow.run("demo", out=out, settings={"seeds": object()}), "seeds cannot be"),
        (lambda: lexigrow.run(corpus="caf\udce9.csv", out=out), "not UTF-8"),
        (lambda: lexigrow.run("demo", out=out, settings={"corpus.roles": "\udce9"}), "not UTF-8"),
        (lambda: run.table("correlation"), "there are acquisition, coefficients"),
        (lambda: run.vectors(month=25), "not a checkpoint"),
        (lambda: run.vectors(model="glove"), "there are skipgram, svd"),
        (lambda: run.neighbours("zzzz"), "never heard"),
        (lambda: run.neighbours(run.vectors().index[-1], run.months()[0]), "not admitted"),
    ]:
        with pytest.raises((lexigrow.UsageError, lexigrow.DataError), match=message):
            call()
    assert HOSTILE[0] in lexigrow.open(hostile).vectors().index


def test_other_threads_go_on_and_messages_are_logged(
    tmp_path: Path, caplog: pytest.LogCaptureFixture, capfd: pytest.CaptureFixture[str]
) -> None:
    worker = threading.Thread(target=lambda: lexigrow.run("demo", out=tmp_path, progress=True))
    turns = 0
    with caplog.at_level(logging.INFO, "lexigrow"):
        worker.start()
        while worker.is_alive():
            turns += 1
            time.sleep(0.001)
    assert turns > 100  # with the GIL held, there would be one for each step of the bar
    assert "the speech is synthetic" in caplog.text
    printed = capfd.readouterr()
    assert printed.out == "" and "% |" in printed.err and "month" in printed.err


@pytest.mark.parametrize("seeds", [[1], [1, 2]])
def test_ctrl_c_stops_a_run_that_then_resumes(tmp_path: Path, seeds: list[int]) -> None:
    settings = {"synthetic.tokens": 3_000_000, "checkpoints.every": 6, "checkpoints.keep": "all"}
    settings |= {"seeds": seeds, "analysis.prediction": False}
    script = f"import lexigrow; lexigrow.run(out='out', settings={settings})"
    with subprocess.Popen(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=python_environment(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        while not list(tmp_path.glob("out/snapshots/**/*.lxs")):
            assert child.poll() is None
            time.sleep(0.005)
        os.kill(child.pid, signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate(timeout=60)[1]
    assert not (tmp_path / "out/report.html").exists()
    lexigrow.run(out=tmp_path / "out", settings=settings, resume=True)
    assert_same_results(
        tmp_path / "out", lexigrow.run(out=tmp_path / "whole", settings=settings).folder
    )


def test_predict_is_the_commands(small: Path) -> None:
    word = support.table(small, "predicted").word[0]
    expected = support.lexigrow("predict", small, f"--words={word},NA").stdout
    expected = pd.read_csv(io.StringIO(expected), keep_default_na=False, na_values=[""])
    run = lexigrow.open(small)
    for words in ([word, "NA"], pd.DataFrame({"word": [word, "NA"]}), {word: "", "NA": ""}):
        pd.testing.assert_frame_equal(run.predict(words), expected)
    with pytest.raises(lexigrow.UsageError, match="the norms' classes are"):
        run.predict({word: "gerunds"})
