"""What is claimed, and what is not. The speech is synthetic."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import SMALL, correlation, lexigrow, measures, pick, refusal, run, table


def scored(out: Path, word_class: str) -> pd.DataFrame:
    ages = pick(table(out, "predicted"), word_class=word_class).set_index("word").aoa
    return measures(out, 60).join(ages, how="inner")


def test_an_untrained_learner_claims_nothing(tmp_path: Path) -> None:
    untrained = ["--set=synthetic.tokens=20000", "--set=skipgram.learning_rate=1e-6"]
    saturated = ["--set=synthetic.tokens=20000", "--set=network.thresholds=-0.5"]
    for reason, settings in {"near_chance": untrained, "saturated": saturated}.items():
        out = tmp_path / reason
        said = lexigrow("run", "online", "--out", out, *settings).stdout
        row = correlation(out, 60, "nouns", "skipgram_density")
        assert row.too_little_speech == reason
        assert pd.isna(row.direction) and pd.isna(row.partial_direction)
        for text in (said, (out / "report.html").read_text()):
            assert "too little speech for Skipgram density" in text
            assert "higher Skipgram density" not in text
        for view in ([], ["--month=60"]):
            assert "too little speech" in lexigrow("inspect", out, *view).stdout


def test_partial_rho_and_coefficients_can_be_redone(demo: Path) -> None:
    words = scored(demo, "nouns").assign(log_frequency=lambda rows: np.log(rows.frequency))
    precision = np.linalg.inv(words[["skipgram_density", "aoa", "frequency"]].rank().corr())
    expected = -precision[0, 1] / np.sqrt(precision[0, 0] * precision[1, 1])
    assert correlation(demo, 60, "nouns", "skipgram_density").partial_rho == pytest.approx(expected)

    for name in ("alone", "final"):
        words[name] = np.log((words[name] * words.frequency + 1) / (words.frequency + 2))
    for name in ("skipgram_density", "svd_density"):
        words[name] = np.log1p(words[name])
    found = pick(table(demo, "coefficients"), month=60, word_class="nouns").dropna()
    z = (words - words.mean()) / words.std()
    slopes = np.linalg.lstsq(z[found.predictor], z.aoa, rcond=None)[0]
    assert len(found) >= 6
    assert found.estimate.tolist() == pytest.approx(slopes.tolist(), abs=1e-4)


def test_predicted_ages_are_those_that_are_scored(demo: Path) -> None:
    words = table(demo, "predicted")
    rows = pick(table(demo, "prediction"), month=60, word_class="all").set_index("model")
    fullest = rows.loc[words.model[0]]
    assert len(words) == fullest.n
    assert (words.aoa - words.predicted_aoa).abs().mean() == pytest.approx(fullest.mae, rel=0.05)
    assert rows.gain["full+vectors"] == pytest.approx(rows.r2["full+vectors"] - rows.r2["full"])
    assert rows.p.notna().tolist() == rows.index.str.endswith("vectors").tolist()
    learnt = pick(table(demo, "learning"), month=60)
    assert (learnt.category_agreement > learnt.chance + 0.2).tolist() == [True, True]


def test_resamples_hear_as_much_and_widen_the_intervals(stream: Path, tmp_path: Path) -> None:
    out = run(tmp_path / "out", *SMALL, "--set=seeds=[1,2,3,4]", scenario="robustness")
    heard = table(out, "input").groupby("month")
    assert (heard.tokens.max() < 1.02 * heard.tokens.min()).all()
    wanted = {"month": 60, "word_class": "nouns", "measure": "log_frequency", "against": "aoa"}
    seeds = pick(table(out, "correlations"), **wanted)
    summary = pick(table(out, "summary"), **wanted).iloc[0]
    assert seeds.r.nunique() > 1
    assert summary.r_high - summary.r_low > (seeds.r_high - seeds.r_low).mean()
    one_corpus = ["--corpus", stream, "--set=replay.resample=corpora", "--out", tmp_path / "one"]
    assert "at least 3 corpora" in refusal("run", "robustness", *one_corpus)


@pytest.mark.figures
def test_unrelated_runs_are_pooled_and_not_paired(tmp_path: Path) -> None:
    runs = [run(tmp_path / f"r{i}", *SMALL, f"--set=synthetic.seed={i}") for i in (1, 2, 3)]
    lexigrow("report", *runs, "--out", tmp_path / "all")
    assert table(tmp_path / "all", "contrasts").empty
    wanted = {"word_class": "nouns", "measure": "log_frequency", "statistic": "r"}
    rows = pick(table(tmp_path / "all", "pooled"), **wanted).set_index("run")
    own = [correlation(out, 60, "nouns", "log_frequency").r for out in runs]
    assert rows.estimate[:3].tolist() == own
    z, weights = np.arctanh(own), 1 / (1 / (rows.n[:3] - 3) + rows.tau["pooled"] ** 2)
    assert rows.estimate["pooled"] == pytest.approx(np.tanh(np.average(z, weights=weights)))
    assert (tmp_path / "all/figures/forest-log-frequency-r.svg").exists()


def test_contrasts_compare_held_out_prediction(tmp_path: Path) -> None:
    out = run(tmp_path / "out", *SMALL, "--set=seeds=[1]", scenario="order")
    wanted = {"month": 60, "word_class": "all"}
    r2 = pick(table(out, "prediction"), model="full+vectors", **wanted).set_index("variant").r2
    rows = pick(table(out, "contrasts"), measure="full+vectors", **wanted)
    assert rows.r2_difference.tolist() == pytest.approx((r2[1:] - r2.iloc[0]).tolist())
