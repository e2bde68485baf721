"""The English corpus against values that were computed without lexigrow."""

import hashlib
import io
import json
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from browser import assert_every_item_is_found, open_report, search, text
from support import (
    PROGRAM,
    assert_skipgram_learns,
    correlation,
    lexigrow,
    measures,
    page_data,
    pick,
    run,
    table,
)

PAPER = [
    "--set=corpus.tokens=lemmas",
    "--set=corpus.join_phrases=false",
    "--set=corpus.join_spellings=false",
    "--set=corpus.calendar_months=false",
    "--set=corpus.age_from_filename=false",
    "--set=corpus.adult_speech=keep",
    "--set=skipgram.rehearsal=0",
    "--set=norms.other_senses=keep",
]


@pytest.fixture(scope="module")
def corpus(shared: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("english")
    for archive in shared.glob("data/childes/Eng-*.tar.zst"):
        subprocess.run(["tar", "xf", archive, "-C", folder], check=True)
    return folder


@pytest.fixture(scope="module")
def inputs(shared: Path, corpus: Path) -> list[object]:
    return ["--corpus", corpus, "--norms", shared / "data/norms/english_aoa.csv"]


@pytest.fixture(scope="module")
def online(inputs: list[object], scratch: Path) -> Path:
    return run(scratch / "english", *inputs, *PAPER)


@pytest.fixture(scope="module")
def expected(shared: Path) -> pd.DataFrame:
    return table(shared / "reference", "words_month60").set_index("word")


def test_the_stream(shared: Path, online: Path) -> None:
    reference = table(shared / "reference", "stream_by_month")
    pd.testing.assert_frame_equal(table(online, "input")[reference.columns], reference)


def test_archives_give_the_same_stream_in_any_order(shared: Path, corpus: Path) -> None:
    def digest(*paths: Path) -> str:
        with subprocess.Popen([PROGRAM, "replay", *paths], stdout=subprocess.PIPE) as child:
            value = hashlib.file_digest(child.stdout, "sha1").hexdigest()
        assert child.returncode == 0
        return value

    assert digest(*sorted(shared.glob("data/childes/Eng-*.tar.zst"), reverse=True)) == digest(
        corpus
    )


def test_counts_and_svd(shared: Path, online: Path, expected: pd.DataFrame) -> None:
    words = measures(online, 60).loc[expected.index]
    assert words.frequency.tolist() == expected.frequency.tolist()
    assert words.diversity.tolist() == expected.diversity.tolist()
    close = (words.svd_density - expected.svd_density).abs() <= np.maximum(
        2, 0.01 * expected.svd_density
    )
    assert close.mean() >= 0.98
    text = lexigrow("export", online, "--model=svd", "--format=word2vec").stdout
    values = np.linalg.norm(
        np.loadtxt(io.StringIO(text), skiprows=1, usecols=range(1, 101), comments=None), axis=0
    )
    np.testing.assert_allclose(
        values, np.loadtxt(shared / "reference/singular_values_month60.txt"), rtol=1e-4
    )


def test_online_skipgram_and_prediction(online: Path) -> None:
    assert 0.5 <= correlation(online, 60, "nouns", "skipgram_density").r <= 0.6
    assert correlation(online, 12, "nouns", "skipgram_density").r < 0.15
    r2 = pick(table(online, "prediction"), month=24, model="full").set_index("word_class").r2
    assert r2["nouns"] >= 0.48
    assert r2["verbs"] >= 0.28


def test_batch_skipgram_agrees_with_word2vecf(
    inputs: list[object], expected: pd.DataFrame, tmp_path: Path
) -> None:
    run(tmp_path, *inputs, *PAPER, "--set=learner.mode=batch")
    assert measures(tmp_path, 60).skipgram_density.corr(expected.word2vecf_density) >= 0.97
    assert correlation(tmp_path, 60, "nouns", "skipgram_density").r == pytest.approx(
        0.517, abs=0.04
    )


def test_the_sizes_and_the_page(online: Path) -> None:
    assert sum(path.stat().st_size for path in online.glob("snapshots/*")) < 600e6
    assert (online / "report.html").stat().st_size < 6e6
    assert (
        json.loads(lexigrow("inspect", online, "--word=dog", "--json").stdout)["admission_month"]
        == 8
    )
    with open_report(online) as page:
        assert "equal frequency, Skipgram density has no clear link" in text(page, "#answer")
        assert "n = 292" in text(page, "#scatter")
        said = search(page, "is")
        assert "“is” is mostly counted as “be”" in said
        assert "item “is” (function words) has an age of acquisition of 28 months" in said
        assert "is not on this page" in search(page, "biscuit")
        assert "Wells in CHILDES (MacWhinney, 2000)" in text(page, "#methods")


def test_every_item_can_be_looked_up_and_every_corpus_is_credited(
    shared: Path, corpus: Path, tmp_path: Path
) -> None:
    inputs = ["--corpus", corpus, "--norms", shared / "data/norms/wordbank/en_us_ws_new.csv"]
    out = run(tmp_path, *inputs, "--set=checkpoints.every=60", "--set=learner.models=svd")
    assert_every_item_is_found(out)
    speech = page_data(out, "prose")["methods"][0]
    assert "Bloom73" in speech and "and from" not in speech


def test_a_wordbank_download_is_matched(shared: Path, corpus: Path, tmp_path: Path) -> None:
    norms = shared / "data/norms/wordbank/en_us_ws_new.csv"
    run(
        tmp_path,
        "--corpus",
        corpus,
        "--norms",
        norms,
        *PAPER[4:6],
        "--set=learner.models=svd",
        "--set=checkpoints.every=60",
    )
    matches = table(tmp_path, "matches").set_index("item")
    for word_class in ("nouns", "verbs"):
        items = pick(matches, lexical_class=word_class)
        assert items.word.notna().all()
        items = items[items.decision.isin(["matched", "doubtful"])]
        eligible = items[(items.status == "ok") & (items.frequency >= 10)].word.nunique()
        assert correlation(tmp_path, 60, word_class, "svd_density").n == eligible
    assert matches.word[["peas", "ice cream", "TV", "penis*"]].tolist() == [
        "pea",
        "icecream",
        "tv",
        "penis",
    ]
    assert matches.word[["glasses", "jeans"]].tolist() == ["glasses", "jeans"]
    assert set(matches.decision[["can (object)", "watch (object)", "tights"]]) == {"other_sense"}
    assert set(matches.decision[["me", "is", "people"]]) == {"inflected"}
    assert matches.frequency[["living room", "peanut butter"]].tolist() == [40 + 542, 136 + 654]

    lexigrow("report", tmp_path, "--set=norms.censored=clamp")
    assert correlation(tmp_path, 60, "nouns", "svd_density").n >= 280
    assert correlation(tmp_path, 60, "verbs", "svd_density").n >= 98


def test_the_default_learner_learns_from_the_second_year(
    shared: Path, corpus: Path, tmp_path: Path
) -> None:
    out = run(
        tmp_path, "--corpus", corpus, "--norms", shared / "data/norms/wordbank/en_us_ws_new.csv"
    )
    density = pick(table(out, "summary"), measure="skipgram_density").query("month >= 15")
    assert density.too_little_speech.isna().all()
    assert (
        pick(table(out, "learning"), month=60, model="skipgram").category_agreement.item() >= 0.63
    )
    assert 13e6 < table(out, "input").tokens.max() < 13.5e6
    whole = table(out, "excluded").query("utterances != utterances")
    assert set(whole[whole.transcript.str.contains("Interview")].reason) == {"adult speech"}
    assert whole.transcript.str.contains("0young-ASR").sum() == 53


@pytest.mark.parametrize(("part", "least"), [("Brown", 0.37), ("Brown/Eve", 0.3)])
def test_one_corpus_or_child_is_enough(
    part: str, least: float, shared: Path, corpus: Path, tmp_path: Path
) -> None:
    norms = shared / "data/norms/wordbank/en_us_ws_new.csv"
    assert_skipgram_learns(
        run(tmp_path, "--corpus", corpus / "Eng-NA" / part, "--norms", norms), least
    )


def test_american_norms_are_said_not_to_fit_british_speech(shared: Path, corpus: Path) -> None:
    norms = shared / "data/norms/wordbank/en_us_ws_new.csv"
    for dialect in ("Eng-NA", "Eng-UK"):
        log = lexigrow("norms", norms, "--corpus", corpus / dialect).stderr
        assert ("another dialect" in log) == (dialect == "Eng-UK")


def test_no_crowd_is_taken_for_a_child(corpus: Path, tmp_path: Path) -> None:
    listing = lexigrow("run", "children", "--corpus", corpus, "--dry-run", cwd=tmp_path).stdout
    children = {line.split()[2].split("/")[1] for line in listing.splitlines() if "/" in line}
    assert children == {"Thomas", "Fraser", "Eleanor", "Helen", "Gina", "Lara", "Naima"}


def test_children_seen_once_are_not_merged_by_their_births(corpus: Path) -> None:
    lines = lexigrow("replay", corpus).stdout.splitlines()
    header = lines[0].split("\t")
    rows = pd.DataFrame([x.split("\t") for x in lines if "\tTardif\t" in x], columns=header)
    known = rows[rows.child != "unknown"]
    assert len(rows) > 0
    # One pair has one sex and births within a day, which headers cannot tell from one child.
    assert sorted(known.groupby("child").transcript.nunique())[-2:] == [1, 2]


def test_the_benchmark_is_predicted_and_shuffled_ages_are_not(
    corpus: Path, shared: Path, tmp_path: Path
) -> None:
    norms = shared / "data/norms/tables/portelance2023_american.csv"
    out = run(tmp_path / "out", "--corpus", corpus, "--norms", norms, "--set=checkpoints.every=60")
    fullest = "full+interactions+vectors+transcripts"
    best = pick(table(out, "prediction"), month=60, word_class="all", model=fullest).iloc[0]
    assert best.r2 >= 0.69
    assert best.mae <= 1.50
    ages = pd.read_csv(norms, keep_default_na=False)
    ages.assign(aoa=ages.aoa.sample(frac=1, random_state=1).values).to_csv(tmp_path / "n.csv")
    lexigrow("report", out, "--norms", tmp_path / "n.csv")
    assert pick(table(out, "prediction"), month=60, word_class="all").r2.max() < 0.05


def test_american_children_learn_neighbours_together(
    shared: Path, corpus: Path, tmp_path: Path
) -> None:
    norms = shared / "data/norms/wordbank/by-child/english_american_ws.csv.zst"
    once = ['--set=learner.models=["svd"]', "--set=checkpoints.every=60"]
    out = run(tmp_path, "--corpus", corpus, "--norms", norms, *once)
    found = table(out, "together").iloc[-1]
    assert (found.r >= 0.27, found.p <= 0.05, found.words > 630) == (True, True, True)
    assert found.reliability == pytest.approx(0.92, abs=0.02)
    forms = table(out, "forms")
    assert len(forms) == 9093
    late = forms.dropna(subset="cohesion").groupby(forms.words < 100).cohesion.mean()
    assert late[True] == pytest.approx(late[False], rel=0.2)
