"""The simulated child's vocabulary under changed input."""

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import (
    SMALL,
    SMALL_SPEECH,
    assert_same_results,
    lexigrow,
    page_data,
    pick,
    refusal,
    run,
    table,
    write_chat,
    write_stream,
)

QUICK = ['--set=learner.models=["ngram"]', "--set=analysis.prediction=false"]
SPEECH = ["--set=synthetic.tokens=200000", "--set=synthetic.words=400", *QUICK]


def sweep(folder: Path, variants: dict[str, str], *arguments: object) -> Path:
    text = "".join(f'[[variant]]\nname = "{name}"\n{lines}\n' for name, lines in variants.items())
    (folder / "sweep.toml").write_text(text)
    return run(folder / "out", *arguments, scenario=folder / "sweep.toml")


def said(folder: Path) -> str:
    return (folder / "findings.txt").read_text()


@pytest.fixture(scope="module")
def changed(tmp_path_factory: pytest.TempPathFactory) -> Path:
    variants = {
        "usual": "",
        "half": "replay.share = 0.5",
        "withheld": "intervention.month = 20\nintervention.withhold_nouns = 0.25",
        "other learner": "ngram.order = 3\nlearner.min_count = 5",
        "no context": "replay.shuffle_tokens = true",
    }
    return sweep(tmp_path_factory.mktemp("changed"), variants, *SPEECH, "--set=seeds=[1,2,3]")


def test_the_first_variant_is_the_norms(changed: Path) -> None:
    items = pick(table(changed, "matches"), variant="usual").query("frequency > 0")
    words = pick(table(changed, "acquisition"), variant="usual", seed=1)
    assert set(words.word) == set(items.word)
    assert words.simulated_aoa.equals(words.aoa)
    curve = pick(table(changed, "vocabulary"), variant="usual", seed=1, word_class="all")
    early = (items.status == "always_above").sum()
    assert early > 0
    for month in range(16, 31):
        assert pick(curve, month=month).words.item() == early + (items.aoa <= month).sum()
    assert curve.words.is_monotonic_increasing
    assert curve.words.iloc[-1] == pytest.approx(len(items), abs=0.5)


def test_less_speech_gives_fewer_words(changed: Path) -> None:
    rows = pick(table(changed, "vocabulary"), variant="half")
    assert (pick(rows, word_class="all").query("18 <= month <= 28").difference_high < 0).all()
    by_class = rows.pivot(index=["seed", "month"], columns="word_class", values="difference")
    assert by_class.drop(columns="all").sum(axis=1).values == pytest.approx(by_class["all"].values)
    assert said(changed).startswith("\nUnder “usual”, the simulated child follows the norms.")
    fewer = -pick(rows, word_class="all", month=24).difference.mean()
    assert f"50% as much speech by month 24, the child knows {fewer:.0f} words fewer" in said(
        changed
    )
    assert "To simulate a vocabulary, we fitted" in page_data(changed, "prose")["methods"][2]
    assert "what holds between words also holds between children" in said(changed)


def test_nothing_moves_before_an_intervention(changed: Path) -> None:
    curve = pick(table(changed, "vocabulary"), variant="withheld")
    assert (curve[curve.month <= 20].filter(like="difference") == 0).all(axis=None)
    words = pick(table(changed, "acquisition"), variant="withheld")
    assert (words[words.aoa <= 20].filter(like="shift") == 0).all(axis=None)


def test_a_withheld_word_comes_later_than_the_others(changed: Path) -> None:
    heard = pick(table(changed, "measures"), variant="withheld", seed=2, measure="frequency")
    heard = heard.pivot(index="word", columns="month", values="value")
    words = pick(table(changed, "acquisition"), variant="withheld", seed=2).query("aoa >= 24")
    is_withheld = words.word.map(heard[60] == heard[20]).astype(bool)
    assert words["shift"][is_withheld].quantile(0.1) > words["shift"][~is_withheld].quantile(0.9)
    # Another seed withholds other nouns, so the seeds' spread reaches to 0.
    assert (words.shift_low[is_withheld] < 0).mean() > 0.8


def test_only_other_speech_is_simulated(changed: Path, tmp_path: Path) -> None:
    for name in ("vocabulary", "acquisition"):
        assert set(table(changed, name).variant) == {"usual", "half", "withheld"}
    windows = sweep(tmp_path, {"1": "", "5": "learner.window = 5"}, *SMALL)
    assert "simulated" not in said(windows)
    assert not (windows / "figures/vocabulary.svg").exists()


def planted(folder: Path) -> list[object]:
    """Each unit of log frequency puts a word 2 months ahead."""
    rng = np.random.default_rng(1)
    rates = np.exp(rng.uniform(0, 4, 400))
    words = np.array([f"w{i:03}" for i in range(400)])
    ages = 28 - 2 * np.log(rates) + 1.5 * rng.normal(size=400)
    norms = pd.DataFrame({"word": words, "lexical_class": "nouns", "aoa": ages})
    norms.to_csv(folder / "norms.csv", index=False)
    rows = rng.choice(words, (30 * 4000, 4), p=rates / rates.sum())
    speech = [(6 + i // 4000, " ".join(row)) for i, row in enumerate(rows)]
    corpus = write_stream(folder / "speech.csv", speech)
    return ["--corpus", corpus, "--norms", folder / "norms.csv", *QUICK]


def test_a_planted_shift_is_recovered(tmp_path: Path) -> None:
    inputs = planted(tmp_path)
    dose = f'intervention.month = 1\nintervention.add = "{inputs[1]}"\nintervention.add_share = 1'
    out = sweep(tmp_path, {"usual": "", "half": "replay.share = 0.5", "twice": dose}, *inputs)
    rows = table(out, "acquisition")
    for variant, sign in (("half", 1), ("twice", -1)):
        found = pick(rows, variant=variant).mean(numeric_only=True)
        assert found.shift_low < sign * 2 * np.log(2) < found.shift_high < found.shift_low + 0.4


def test_a_childs_recordings_are_not_less_speech(tmp_path: Path) -> None:
    def mean_shift(*more: str) -> float:
        arguments = [*SPEECH, "--set=seeds=[1]", "--overwrite", *more]
        rows = table(run(tmp_path, *arguments, scenario="children"), "acquisition")
        return rows[rows.variant != "all children"]["shift"].mean()

    assert mean_shift("--set=analysis.amounts=as_heard") > 1
    assert abs(mean_shift()) < 0.3
    assert "Each child is taken to hear the same amount of speech" in said(tmp_path)


def test_one_checkpoint_gives_no_vocabulary(tmp_path: Path) -> None:
    once = [*SMALL, "--set=checkpoints.every=60"]
    out = sweep(tmp_path, {"usual": "", "half": "replay.share = 0.5"}, *once)
    assert table(out, "vocabulary").empty
    assert "No vocabulary is simulated" in said(out)


def heard_with(books: Path, *more: str) -> pd.DataFrame:
    dose = [f"intervention.add={books}", "intervention.month=18", "intervention.add_share=0.5"]
    text = lexigrow("replay", *SMALL_SPEECH, *(f"--set={one}" for one in [*dose, *more])).stdout
    rows = pd.read_csv(io.StringIO(text), sep="\t")
    return rows.assign(
        tokens=rows.utterance.str.split().str.len(), added=rows.corpus != "synthetic"
    )


SENTENCES = ["the bear didn't sleep", "who's there", "only me"]


@pytest.mark.parametrize("kind", ["text", "windows text", "table", "tabs", "chat", "folder"])
def test_a_dose_is_a_share_of_each_month(tmp_path: Path, kind: str) -> None:
    books = tmp_path / {"table": "books.csv", "chat": "book.cha"}.get(kind, "books.txt")
    prose = "The bear didn’t sleep. “Who's there?”\n\n  Only--me!\n"
    if kind in ("chat", "folder"):
        chat = write_chat(tmp_path / "book.cha", 30, SENTENCES, tagged=False)
        chat.write_text(chat.read_text().replace("2;06.10", ""))
        (tmp_path / "readme.txt").write_text("These are not heard.")
    elif kind in ("table", "tabs"):
        rows = pd.DataFrame({"speaker": "MOT", "utterance": SENTENCES})
        rows.to_csv(books, index=False, sep="\t" if kind == "tabs" else ",")
    else:
        books.write_text(prose if kind == "text" else "\ufeff" + prose.replace("\n", "\r\n"))
    rows = heard_with(tmp_path if kind == "folder" else books)
    assert set(rows[rows.added].utterance) == set(SENTENCES)
    assert rows.age_months.is_monotonic_increasing
    tokens = rows.pivot_table("tokens", "age_months", "added", "sum", fill_value=0)
    assert (tokens.loc[:17, True] == 0).all()
    assert tokens.loc[18:, True].values == pytest.approx(tokens.loc[18:, False].values / 2, abs=2)


def test_reading_can_be_resumed_and_needs_books(tmp_path: Path) -> None:
    assert "--set intervention.add=books.txt" in refusal("run", "reading", *SMALL, code=2)
    (tmp_path / "books.txt").write_text("The bear slept. Who is there?\n" * 5)
    books = [*SMALL, "--set=seeds=[1]", f"--set=intervention.add={tmp_path}/books.txt"]
    whole = run(tmp_path / "whole", *books, scenario="reading")
    assert "Under “15 minutes a day”, with 10" in said(whole)
    run(tmp_path / "parts", *books, "--set=corpus.ages=[0,24]", scenario="reading")
    assert_same_results(
        run(tmp_path / "parts", *books, "--resume", scenario="reading"), whole, ("excluded.csv",)
    )


def test_speech_without_ages_points_to_the_dose(tmp_path: Path) -> None:
    chat = write_chat(tmp_path / "book.cha", 30, SENTENCES, tagged=False)
    chat.write_text(chat.read_text().replace("2;06.10", ""))
    added = [f"--set=intervention.add={chat}", "--set=intervention.month=18"]
    assert "set intervention.add_share" in refusal("replay", *SMALL_SPEECH, *added)


def test_a_smaller_corpus_of_other_children_is_not_less_speech(
    stream: Path, norms: Path, tmp_path: Path
) -> None:
    rows = pd.read_csv(stream, sep="\t", keep_default_na=False)
    pick(rows, child="child1").assign(corpus="lab").to_csv(tmp_path / "lab.csv", index=False)
    runs = [
        run(tmp_path / name, "--corpus", corpus, "--norms", norms, *QUICK)
        for name, corpus in (("large", stream), ("small", tmp_path / "lab.csv"))
    ]
    lexigrow("report", *runs, "--out", tmp_path / "both")
    assert abs(pick(table(tmp_path / "both", "acquisition"), variant="small")["shift"].mean()) < 0.3
