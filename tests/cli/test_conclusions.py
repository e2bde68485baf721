"""A conclusion depends only on the speech, the norms and the scientific settings.

All the speech here is synthetic.
"""

import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from browser import open_report, text
from support import (
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    lexigrow,
    page_data,
    pick,
    run,
    table,
    vectors,
    write_chat,
)

BY_VARIANT = [
    "measures",
    "correlations",
    "cohort",
    "summary",
    "contrasts",
    "prediction",
    "predicted",
    "coefficients",
    "learning",
    "growth",
    "input",
    "networks",
]
CHANGES = [
    "learner.window = 3",
    "learner.min_count = 30",
    "replay.share = 0.2",
    'replay.order = "reversed"',
    'replay.resample = "children"',
    "svd.shift = 3",
    "corpus.ages = [0, 40]",
]


def rows_of(folder: Path, name: str, names: dict[str, str]) -> pd.DataFrame:
    """The rows of some variants, under new names and in an order of their own."""
    rows = table(folder, name)
    rows = rows[rows.variant.isin(names)].replace({"variant": names, "baseline": names})
    if name == "networks":  # sizes and shapes are measured only where the snapshot is kept
        rows = rows[["variant", "seed", "month", "model", "rule", "threshold", "turnover"]]
    return rows.sort_values(list(rows.columns)).reset_index(drop=True)


@pytest.mark.parametrize("seed", range(8))
def test_storage_order_and_other_variants_change_no_row(seed: int, tmp_path: Path) -> None:
    rng = random.Random(seed)
    first, second, added = rng.sample(CHANGES, 3)
    seeds, thresholds = rng.sample(range(9), 2), rng.sample([0.5, 0.6, 0.8, 0.9], 3)
    within = rng.choice(["vocabulary", "norms"])

    def sweep(name: str, variants: dict[str, str], order: int, keep: str) -> Path:
        (tmp_path / f"{name}.toml").write_text(
            f"seeds = {seeds[::order]}\nnetwork.thresholds = {thresholds[::order]}\n"
            f'checkpoints.keep = "{keep}"\nnetwork.within = "{within}"\n'
            + "".join(f'[[variant]]\nname = "{key}"\n{value}\n' for key, value in variants.items())
        )
        return run(tmp_path / name, *SMALL, scenario=tmp_path / f"{name}.toml")

    plain = sweep("plain", {"a": first, "b": second}, 1, "last")
    turned = sweep("turned", {"a": first, "b": second}, -1, "all")
    grown = sweep("grown", {"b2": first, "c": added, "b": second}, 1, "last")
    assert (turned / "findings.txt").read_text() == (plain / "findings.txt").read_text()
    assert page_data(turned, "results")["variants"] == page_data(plain, "results")["variants"]
    for name in BY_VARIANT:
        expected = rows_of(plain, name, {"a": "a", "b": "b"})
        pd.testing.assert_frame_equal(rows_of(turned, name, {"a": "a", "b": "b"}), expected)
        pd.testing.assert_frame_equal(
            rows_of(grown, name, {"b2": "a", "b": "b"}), expected, check_dtype=False
        )


def test_saturation_is_the_whole_networks_whatever_is_kept(
    stream: Path, norms: Path, tmp_path: Path
) -> None:
    # The commonest words are the first to move apart, so they do not stand for the rest.
    counts = pd.read_csv(stream, sep="\t").utterance.str.split().explode().value_counts()
    items = pd.read_csv(norms)
    items[items.word.isin(counts.index[:15])].to_csv(tmp_path / "few.csv", index=False)
    inputs = [
        "--corpus",
        stream,
        "--norms",
        tmp_path / "few.csv",
        *SMALL_MODEL,
        "--set=checkpoints.every=1",
    ]
    inputs += ["--set=skipgram.rehearsal=0"]
    whole = run(tmp_path / "whole", *inputs)
    last = run(tmp_path / "last", *inputs, "--set=checkpoints.keep=last")
    assert (last / "summary.csv").read_bytes() == (whole / "summary.csv").read_bytes()
    sizes = pick(table(whole, "networks"), model="skipgram", rule="threshold").set_index("month")
    rows = pick(table(last, "summary"), measure="skipgram_density", against="aoa", word_class="all")
    marked = rows.set_index("month").too_little_speech == "saturated"
    assert marked.tolist() == (sizes.mean_degree > 0.8 * (sizes.nodes - 1)).tolist()
    assert marked.any() and not marked.all()


def test_a_gain_is_stated_only_if_every_seed_has_it(tmp_path: Path) -> None:
    out = run(tmp_path, *SMALL, "--set=seeds=[4,1,2,3]", "--set=replay.share=0.3")
    rows = table(out, "prediction").dropna(subset="gain")
    rows["clear"] = (rows.gain_low > 0) & ~(rows.p > 0.05)
    by_seed = rows.groupby(["word_class", "model", "month"])
    assert (by_seed.clear.nunique() > 1).any()
    page = page_data(out, "results")
    shown = page["variants"][0]["tables"]["prediction"]
    for (word_class, model, month), seeds in by_seed:
        scores = pd.DataFrame(shown[word_class][model], columns=page["columns"]["prediction"])
        score = scores.set_index("month").loc[month]
        assert score["is_better"] == seeds.clear.all()
        assert score["r2"] == pytest.approx(seeds.r2.mean(), abs=1e-4)


def test_frequency_is_not_its_own_rival(demo: Path) -> None:
    rivals = pick(table(demo, "growth"), word_class="nouns").query("predictor != 'frequency'")
    with open_report(demo) as page:
        assert f" of {rivals.month.isna().sum()} predictors" in text(page, "#further")


def pooled_rows(out: Path, measure: str) -> pd.DataFrame:
    rows = pick(table(out, "pooled"), word_class="nouns", measure=measure, statistic="r")
    return rows.set_index("run")


def test_runs_on_the_same_speech_are_pooled_as_one(tmp_path: Path) -> None:
    windows = [
        run(tmp_path / f"w{size}", *SMALL, f"--set=learner.window={size}") for size in (1, 2, 3)
    ]
    other = run(tmp_path / "other", *SMALL, "--set=synthetic.seed=2")
    lexigrow("report", windows[0], other, "--out", tmp_path / "two")
    said = lexigrow("report", *windows, other, "--out", tmp_path / "four").stdout
    assert "over 4 runs, which count as 2" in said
    two, four = (pooled_rows(tmp_path / name, "log_frequency") for name in ("two", "four"))
    assert four.study.tolist()[:4] == [1, 1, 1, 4]
    columns = ["runs", "estimate", "low", "high"]
    assert four.loc["pooled", columns].tolist() == pytest.approx(
        two.loc["pooled", columns].tolist()
    )


def test_pooling_keeps_to_one_threshold_and_to_students_t(tmp_path: Path) -> None:
    common = [*SMALL, "--set=network.thresholds=[0.9999,0.5]", "--set=network.main_threshold=first"]
    runs = [run(tmp_path / f"l{i}", *common, f"--set=synthetic.seed={i}") for i in (1, 2, 3)]
    lexigrow("report", *runs, "--out", tmp_path / "all")
    assert pick(table(runs[0], "summary"), measure="svd_density", threshold=0.5).r.notna().any()
    assert pooled_rows(tmp_path / "all", "svd_density").empty
    gains = pick(table(tmp_path / "all", "pooled"), word_class="verbs", measure="frequency+usage")
    own = gains[gains.run != "pooled"]
    weights = (2 * stats.t.ppf(0.975, own.n - 1) / (own.high - own.low)) ** 2
    q = (weights * (own.estimate - np.average(own.estimate, weights=weights)) ** 2).sum()
    assert gains.heterogeneity_p.iloc[-1] == pytest.approx(stats.chi2.sf(q, 2))


def test_variants_with_other_words_are_compared_on_those_they_share(tmp_path: Path) -> None:
    out = run(tmp_path, *SMALL, "--set=sweep.replay.share=[1,0.1]")
    both = pick(table(out, "contrasts"), month=60, word_class="nouns", measure="skipgram_density")
    (row,) = both.itertuples()
    said = (out / "findings.txt").read_text().replace("\N{MINUS SIGN}", "-")
    assert f"{row.r:.2f} vs {row.r_baseline:.2f}" in said
    assert f"{row.r:.2f} under “share=0.1”, on the {row.n} words that both score" in said


def test_models_with_other_words_are_compared_on_those_they_share(
    small: Path, tmp_path: Path
) -> None:
    header, *lines = vectors(small, "--model=svd").splitlines()
    (tmp_path / "half.txt").write_text(
        "\n".join([f"{len(lines[::2])} {header.split()[1]}", *lines[::2], ""])
    )
    out = run(tmp_path / "out", *SMALL, f'--set=analysis.vectors={{half="{tmp_path}/half.txt"}}')
    rows = pick(table(out, "summary"), month=60, word_class="nouns", against="aoa").set_index(
        "measure"
    )
    assert rows.n["half_density"] < rows.n["svd_density"]
    said = (out / "findings.txt").read_text()
    assert f"compare them on the {rows.n['half_density']:.0f} that all of them score: Skip" in said


def test_another_variants_norms_and_tokens_change_nothing(tmp_path: Path) -> None:
    for age in (14, 20):
        write_chat(tmp_path / f"tagged/{age}.cha", age, ["dogs want ice cream", "the cream"] * 20)
        write_chat(tmp_path / f"plain/{age}.cha", age, ["dogs want cream"] * 20, tagged=False)
    (tmp_path / "words.csv").write_text("word,aoa\ndog,16\ncream,20\nice,22\n")
    (tmp_path / "phrases.csv").write_text("definition,aoa\ndog,16\nice cream,18\n")
    top = 'corpus.paths = "tagged"\nnorms.path = "words.csv"\n[[variant]]\nname = "a"\n'
    (tmp_path / "one.toml").write_text(top)
    (tmp_path / "three.toml").write_text(
        top + '[[variant]]\nname = "b"\nnorms.path = "phrases.csv"\n'
        '[[variant]]\nname = "c"\ncorpus.paths = "plain"\n'
    )
    one, three = (
        run(tmp_path / name, scenario=tmp_path / f"{name}.toml") for name in ("one", "three")
    )
    for again in ([], ["--resume"]):
        if again:
            run(three, *again, scenario=tmp_path / "three.toml")
        for name in ("measures", "input"):
            pd.testing.assert_frame_equal(
                rows_of(three, name, {"a": "a"}), rows_of(one, name, {"a": "a"})
            )
        assert pick(table(three, "matches"), item="ice cream").frequency.tolist() == [40]


def test_each_variant_resumes_with_its_own_dictionary(tmp_path: Path) -> None:
    for corpus, said in (("long", "cats sleep"), ("short", "dogs run")):
        write_chat(tmp_path / corpus / "early/a.cha", 10, [said] * 20)
        write_chat(tmp_path / corpus / "later/b.cha", 20, ["we eat"] * 20)
    (tmp_path / "n.csv").write_text("definition,aoa\ndogs,16\ncats,18\neat,20\n")

    def sweep(out: str, part: str, *more: str) -> Path:
        (tmp_path / "s.toml").write_text(
            f'[[variant]]\nname = "Lab2"\ncorpus.paths = "long/{part}"\n'
            f'[[variant]]\nname = "Lab"\ncorpus.paths = "short/{part}"\n'
        )
        inputs = ["--norms", tmp_path / "n.csv", *SMALL_MODEL]
        return run(tmp_path / out, *inputs, *more, scenario=tmp_path / "s.toml")

    sweep("parts", "early")
    assert_same_results(
        sweep("parts", "later", "--resume"), sweep("whole", ""), but=("variants.csv",)
    )
    assert (
        pick(table(tmp_path / "parts", "matches"), variant="Lab", item="dogs").word.item() == "dog"
    )
