"""An age of acquisition for any word, and the wide table of words."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import SMALL, correlation, lexigrow, pick, refusal, run, table, vectors


def predict(folder: Path, words: object, *more: object, **options: object) -> pd.DataFrame:
    text = lexigrow("predict", folder, "--words", words, *more, **options).stdout
    return pd.read_csv(io.StringIO(text), keep_default_na=False, na_values=[""])


@pytest.fixture(scope="module")
def halved(demo: Path, tmp_path_factory: pytest.TempPathFactory) -> tuple[Path, pd.DataFrame]:
    """The demo's speech with a third of its norms hidden, and those."""
    folder = tmp_path_factory.mktemp("halved")
    items = table(demo, "matches").dropna(subset="aoa")[["word", "lexical_class", "aoa"]]
    hidden = items.sample(frac=1 / 3, random_state=1)
    items.drop(hidden.index).to_csv(folder / "norms.csv", index=False)
    arguments = ["--set=synthetic.tokens=400000", "--set=checkpoints.every=30"]
    hidden[["word", "lexical_class"]].to_csv(folder / "words.csv", index=False)
    return run(folder / "out", *arguments, "--norms", folder / "norms.csv"), hidden


def test_ages_that_the_fit_never_saw_are_predicted(halved: tuple[Path, pd.DataFrame]) -> None:
    out, hidden = halved
    found = predict(out, out.parent / "words.csv")
    assert list(found.columns) == [
        "word",
        "word_class",
        "predicted_aoa",
        "low",
        "high",
        "note",
        "data",
    ]
    assert list(found.word) == list(hidden.word)
    found = found.assign(aoa=hidden.aoa.values).dropna(subset="predicted_aoa")
    assert len(found) > 0.9 * len(hidden)
    assert 0.9 < found.aoa.between(found.low, found.high).mean() < 1
    held_out = table(out, "predicted")
    usual = (held_out.aoa - held_out.predicted_aoa).abs().mean()
    assert (found.aoa - found.predicted_aoa).abs().mean() == pytest.approx(usual, rel=0.15)


def test_a_word_does_not_depend_on_the_others_asked(halved: tuple[Path, pd.DataFrame]) -> None:
    out, hidden = halved
    together = predict(out, "-", input="\n".join(hidden.word)).dropna(subset="predicted_aoa")
    alone = predict(out, together.word.iloc[0].upper())
    assert alone.predicted_aoa[0] == pytest.approx(together.predicted_aoa.iloc[0], abs=1e-3)
    # This speech has no tags.
    assert together.note.str.contains("its class is guessed").all()
    assert (together.word_class == hidden.lexical_class.values[together.index]).mean() > 0.9


def test_a_word_of_the_norms_gets_its_held_out_age(small: Path) -> None:
    rows = table(small, "predicted")
    found = predict(small, ",".join(rows.word))
    for column in ("predicted_aoa", "low", "high"):
        assert found[column].values == pytest.approx(rows[column].values, abs=1e-3)
    assert found.note.str.contains("which this prediction does not use").all()


def test_a_word_of_which_little_is_known_gets_a_note(demo: Path) -> None:
    nodes = pd.read_csv(io.StringIO(lexigrow("export", demo, "--format=nodes").stdout))
    rarest = nodes[nodes["class"].isna()].nsmallest(1, "frequency").word.item()
    done = lexigrow("predict", demo, f"--words={rarest},=nothing")
    assert done.stdout.splitlines()[2] == "'=nothing,,,,,never heard,synthetic"
    assert ",,,," in done.stdout.splitlines()[1]
    assert "too rare" in done.stdout.splitlines()[1]
    assert "Most other words are learnt later" in done.stderr


@pytest.mark.parametrize("text", ["word\na\nword\n", "a\r\nword", '\ufeff"","Word"\n1,a\n2,word\n'])
def test_the_word_word_is_a_word(small: Path, text: str) -> None:
    assert list(predict(small, "-", input=text).word) == ["a", "word"]


def test_mistakes_are_named(small: Path, stream: Path, tmp_path: Path) -> None:
    (tmp_path / "words.csv").write_text("Word;Class\nx;gerunds\n")
    assert "the norms' classes are" in refusal(
        "predict", small, "--words", tmp_path / "words.csv", code=2
    )
    assert "wrods.txt does not exist" in refusal("predict", small, "--words=wrods.txt")
    bare = run(tmp_path / "bare", "--corpus", stream, "--set=checkpoints.every=60")
    assert "has no norms" in refusal("predict", bare, "--words=x")


def test_the_predicted_ages_come_from_the_best_model(small: Path) -> None:
    scores = pick(table(small, "prediction"), month=60, word_class="all").set_index("model")
    assert scores.index[0] == "class"
    chosen = scores.loc[table(small, "predicted").model[0]]
    assert chosen.r2 >= scores.r2.get(chosen.extends, -1)
    assert chosen.r2 >= scores.r2["full+interactions+vectors+transcripts"]


def test_each_models_vectors_are_scored_on_common_words(small: Path, tmp_path: Path) -> None:
    lines = vectors(small, "--model=svd", "--words=norms").splitlines()[1:]
    (tmp_path / "mine.txt").write_text("\n".join(lines[10:]))
    lexigrow(
        "report",
        small,
        f'--set=analysis.vectors={{mine="{tmp_path}/mine.txt"}}',
        "--out",
        tmp_path / "out",
    )
    scores = pick(table(tmp_path / "out", "prediction"), month=60, word_class="all").set_index(
        "model"
    )
    each = scores.loc[[f"full+interactions+{name}_vectors" for name in ("skipgram", "svd", "mine")]]
    assert each.n.nunique() == 1
    assert each.n.iloc[0] < scores.n["full"]
    assert each.r2.iloc[2] == pytest.approx(each.r2.iloc[1], abs=1e-3)


def test_vectors_that_only_know_the_category_gain_nothing_beyond_it(
    demo: Path, tmp_path: Path
) -> None:
    rng = np.random.default_rng(1)
    items = table(demo, "matches")[["word", "lexical_class"]]
    kinds = rng.integers(0, 8, len(items))
    ages = 18 + kinds + rng.normal(size=len(items))
    items.assign(category=[f"c{kind}" for kind in kinds], aoa=ages).to_csv(
        tmp_path / "norms.csv", index=False
    )
    places = np.eye(8)[kinds] + 0.1 * rng.normal(size=(len(items), 8))
    pd.DataFrame(places, index=items.word).to_csv(tmp_path / "mine.txt", sep=" ", header=False)
    mine = f'--set=analysis.vectors={{mine="{tmp_path}/mine.txt"}}'
    arguments = [
        "--set=synthetic.tokens=400000",
        "--set=checkpoints.every=60",
        "--set=learner.models=ngram",
    ]
    out = run(tmp_path / "out", *arguments, mine, "--norms", tmp_path / "norms.csv")
    scores = pick(table(out, "prediction"), word_class="all").set_index("model")
    assert scores.gain_low["full+interactions+vectors"] > 0.3
    assert scores.gain_low["full+interactions+category+vectors"] < 0
    assert "categories are known, that gain is uncertain" in (out / "findings.txt").read_text()


def test_a_filter_on_words_gives_a_correlation(tmp_path: Path) -> None:
    out = run(tmp_path, *SMALL, "--set=network.thresholds=[0.9,0.7]")
    for month, word_class in ((12, "nouns"), (60, "verbs")):
        words = pick(table(out, "words"), month=month, word_class=word_class)
        for column, threshold in (("svd_density", 0.7), ("svd_density_0.9", 0.9)):
            expected = correlation(out, month, word_class, "svd_density", threshold=threshold)
            found = (len(words), words[column].corr(words.aoa))
            assert found == pytest.approx((expected.n, expected.r), nan_ok=True)
        expected = correlation(out, month, word_class, "log_frequency").r
        assert np.log(words.frequency).corr(words.aoa) == pytest.approx(expected)
