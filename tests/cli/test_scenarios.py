from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import SMALL, correlation, lexigrow, measures, pick, run, table, vectors, write_stream


def scenario(name: str, out: Path, *more: object) -> Path:
    return run(out, *SMALL, "--set=seeds=[1]", *more, scenario=name)


def by_variant(folder: Path, column: str) -> pd.DataFrame:
    return table(folder, "input").pivot(index="month", columns="variant", values=column)


def test_paper_has_all_three_studies(tmp_path: Path) -> None:
    rows = table(scenario("paper", tmp_path), "correlations")
    assert (rows.variant.nunique(), set(rows.month), set(rows.threshold.dropna())) == (
        30,
        {60},
        {0.6, 0.7, 0.8, 0.9},
    )
    assert set(pick(rows, measure="svd_density").against) == {
        "aoa",
        "log_frequency",
        "log_diversity",
    }
    assert pick(rows, measure="log_diversity", against="aoa", word_class="nouns").r.notna().any()


def test_growing_window_has_controls_matched_on_pairs(tmp_path: Path) -> None:
    pairs = by_variant(scenario("growing-window", tmp_path), "pairs")
    assert pairs["fixed 5 matched"].equals(pairs["fixed 1"])
    assert pairs["growing matched"].equals(pairs["fixed 1"])
    assert pairs["growing"][18] == pairs["fixed 1"][18]
    assert pairs["shrinking"][18] == pairs["fixed 5"][18]
    assert pairs["fixed 1"][60] < pairs["verbs 5"][60] < pairs["fixed 5"][60]


def test_order_keeps_the_token_counts(tmp_path: Path) -> None:
    assert (by_variant(scenario("order", tmp_path), "tokens").nunique(axis=1) == 1).all()
    aged, reversed_ = (measures(tmp_path, 60, variant=f"order={o}") for o in ("age", "reversed"))
    assert aged.diversity.equals(reversed_.diversity)
    types = by_variant(tmp_path, "types").loc[12]
    assert types["order=age"] < min(types["order=shuffled"], types["order=reversed"])


def test_input_quantity(tmp_path: Path) -> None:
    tokens = by_variant(scenario("input-quantity", tmp_path), "tokens")
    assert tokens["25%"][60] / tokens["100%"][60] == pytest.approx(0.25, abs=0.02)
    assert tokens["equal months"].diff().dropna().nunique() == 1


def test_children_divide_the_speech(tmp_path: Path) -> None:
    tokens = by_variant(scenario("children", tmp_path), "tokens").loc[60]
    assert len(tokens) == 5
    assert tokens.sum() == 2 * tokens["all children"]


def test_forgetting_lowers_diversity_only(tmp_path: Path) -> None:
    scenario("forgetting", tmp_path)
    never, fast = (measures(tmp_path, 60, variant=f"half_life={h}") for h in (0, 2))
    assert never.frequency.equals(fast.frequency)
    assert fast.diversity.sum() < never.diversity.sum() / 2


def test_intervention_changes_the_same_learner(tmp_path: Path) -> None:
    extra = write_stream(tmp_path / "books.csv", [(5, "early"), (20, "novel novel")])
    out = scenario(
        "intervention",
        tmp_path / "out",
        "--set=checkpoints.keep=all",
        f"--set=intervention.add={extra}",
    )
    assert vectors(out, "--month=18", "--variant=changed") == vectors(out, "--month=18")
    heard = {m: measures(out, m, variant="changed").frequency for m in (18, 60)}
    assert (heard[18] == heard[60]).sum() >= 15
    assert "novel" in lexigrow("inspect", out, "--variant=changed", "--word=novel").stdout
    lexigrow("inspect", out, "--variant=changed", "--word=early", code=1)


def test_null_keeps_frequency_and_destroys_context(tmp_path: Path) -> None:
    scenario("null", tmp_path)
    intact, null = (measures(tmp_path, 24, variant=v) for v in ("intact", "shuffled tokens"))
    assert intact.frequency.equals(null.frequency)
    assert null.svd_nearest_similarity.mean() < intact.svd_nearest_similarity.mean() - 0.05
    row = pick(
        table(tmp_path, "contrasts"), month=24, word_class="nouns", measure="log_frequency"
    ).iloc[0]
    assert (row.difference_low, row.difference_high) == (0, 0)


def test_the_planted_effects_are_found(demo: Path) -> None:
    assert correlation(demo, 60, "nouns", "log_frequency").r_high < -0.4
    r2 = pick(table(demo, "prediction"), month=60, word_class="nouns").set_index("model").r2
    assert r2["frequency"] > 0.3
    assert r2["full"] > r2["frequency"] + 0.05, "being said alone is planted too"
    growth = table(demo, "growth")
    assert (
        pick(growth[growth.month.isna()], word_class="all", predictor="frequency").auc.item() > 0.6
    )
    cohort = pick(table(demo, "cohort"), word_class="nouns", measure="log_frequency")
    assert cohort.n.nunique() == 1
    assert cohort.n.iloc[0] < correlation(demo, 60, "nouns", "log_frequency").n


def rescore(demo: Path, folder: Path, ages: pd.DataFrame, *more: object) -> Path:
    ages[["word", "lexical_class", "aoa"]].to_csv(folder / "ages.csv", index=False)
    lexigrow("report", demo, "--norms", folder / "ages.csv", "--out", folder / "out", *more)
    return folder / "out"


def test_nothing_is_found_with_permuted_ages(demo: Path, tmp_path: Path) -> None:
    ages = table(demo, "matches").dropna(subset=["word"])
    out = rescore(demo, tmp_path, ages.assign(aoa=np.random.default_rng(1).permutation(ages.aoa)))
    assert pick(table(out, "prediction"), month=60, word_class="all").r2.max() < 0.02
    growth = table(out, "growth")
    assert pick(growth[growth.month.isna()], word_class="all").auc.between(0.43, 0.57).all()


def test_an_effect_planted_on_density_is_found_beyond_frequency(demo: Path, tmp_path: Path) -> None:
    words = measures(demo, 24).dropna(subset=["svd_density"])
    ages = table(demo, "matches").set_index("word").loc[words.index].rename_axis("word")
    ages["aoa"] = np.round(17 + 13 * words.svd_density.rank(pct=True))
    out = rescore(demo, tmp_path, ages.reset_index())
    assert correlation(out, 24, "all", "svd_density").partial_r > 0.7
    r2 = pick(table(out, "prediction"), month=24, word_class="all").set_index("model").r2
    assert r2["frequency+density"] > r2["frequency"] + 0.2
    growth = pick(table(out, "growth"), word_class="all", predictor="density", network="svd")
    assert growth[growth.month.isna()].auc_gain_low.item() > 0


def test_a_covariate_joins_the_full_model(demo: Path, tmp_path: Path) -> None:
    ages = table(demo, "matches").dropna(subset=["word"])
    pd.DataFrame({"Word": ages.word, "Leak.M": ages.aoa}).to_csv(
        tmp_path / "c.tsv", sep="\t", index=False
    )
    out = rescore(
        demo,
        tmp_path,
        ages,
        f"--set=analysis.covariates={tmp_path}/c.tsv",
        "--set=analysis.covariate_columns=Leak.M",
    )
    r2 = pick(table(out, "prediction"), month=60, word_class="nouns").set_index("model").r2
    assert r2["full"] > 0.95 > r2["frequency+usage"]
