"""The n-gram learner, on synthetic speech."""

import math
from collections import Counter, defaultdict
from pathlib import Path

import pandas as pd
import pytest

from support import SMALL_MODEL, assert_same_results, correlation, lexigrow, measures, run

WITH_NGRAM = '--set=learner.models=["skipgram","svd","ngram"]'


def naive_surprisal(utterances: pd.Series, order: int, min_count: int) -> dict[str, float]:
    after: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    scores = defaultdict(list)

    def probability(word: str, history: tuple[str, ...]) -> float:
        lower = probability(word, history[1:]) if history else 1 / (len(after[()]) + 1)
        seen = after[history]
        return (seen[word] + len(seen) * lower) / (seen.total() + len(seen)) if seen else lower

    for utterance in utterances:
        words = ["<s>"] * (order - 1) + utterance.split()
        for at in range(order - 1, len(words)):
            history = tuple(words[at - order + 1 : at])
            scores[words[at]].append(-math.log2(probability(words[at], history)))
            for start in range(order):
                after[history[start:]][words[at]] += 1
    later = {word: bits[min_count:] for word, bits in scores.items()}
    return {word: sum(bits) / len(bits) for word, bits in later.items() if bits}


@pytest.mark.parametrize(
    ("order", "mode"), [(1, "online"), (2, "online"), (3, "batch"), (5, "online")]
)
def test_surprisal_equals_a_naive_implementation(
    stream: Path, order: int, mode: str, tmp_path: Path
) -> None:
    settings = [f"ngram.order={order}", f"learner.mode={mode}", "learner.min_count=7"]
    sets = [f"--set={setting}" for setting in [*settings, "learner.models=ngram"]]
    out = run(tmp_path / "out", "--corpus", stream, *sets)
    speech = pd.read_csv(stream, sep="\t")
    for month in (60,) if mode == "batch" else (12, 60):
        expected = naive_surprisal(speech[speech.age_months < month].utterance, order, 7)
        found = measures(out, month).ngram_surprisal.dropna().to_dict()
        assert found == pytest.approx(expected, rel=1e-6)


def test_it_is_resumed_and_reported_like_the_others(
    stream: Path, norms: Path, tmp_path: Path
) -> None:
    speech = pd.read_csv(stream, sep="\t")
    speech[speech.age_months < 30].to_csv(tmp_path / "early.tsv", sep="\t", index=False)
    common = ["--norms", norms, *SMALL_MODEL, WITH_NGRAM, "--set=ngram.order=3"]
    whole = run(tmp_path / "whole", "--corpus", stream, *common)
    run(tmp_path / "parts", "--corpus", tmp_path / "early.tsv", *common)
    assert_same_results(run(tmp_path / "parts", "--corpus", stream, *common, "--resume"), whole)
    assert correlation(whole, 60, "nouns", "ngram_surprisal").r > 0
    assert "3-gram model" in (whole / "report.html").read_text()
    word = measures(whole, 60).frequency.idxmax()
    assert "ngram" in lexigrow("inspect", whole, "--word", word).stdout
