"""Other languages with no setting, and every form of Wordbank's by-word download."""

import io
import json
import re
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from browser import assert_every_item_is_found
from support import assert_skipgram_learns, lexigrow, pick, run, table

FORMS = {
    "French": ("french_french_ws", "lemmas", 0.80),
    "Spanish": ("spanish_european_ws", "words", 0.90),
    "Cantonese": ("cantonese_ws", "words", 0.85),
    "Mandarin": ("mandarin_taiwanese_ws", "words", 0.75),
    "Italian": ("italian_ws", "lemmas", 0.70),
    "Turkish": ("turkish_ws", "words", 0.60),
}


@pytest.fixture(scope="module")
def forms(shared: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("forms")
    archive = shared / "data/norms/wordbank/by-word.tar.zst"
    subprocess.run(["tar", "xf", archive, "-C", folder], check=True)
    return folder / "by-word"


def spelled(heading: str) -> str:
    return re.sub(r"\(.*?\)|[_ ]", "", heading.lower())


def norms(*arguments: object) -> pd.DataFrame:
    text = lexigrow("norms", *arguments).stdout
    return pd.read_csv(io.StringIO(text), keep_default_na=False, na_values=[""])


@pytest.mark.parametrize("language", FORMS)
def test_a_language_runs_with_no_setting(
    language: str, shared: Path, forms: Path, tmp_path: Path
) -> None:
    form, tokens, least = FORMS[language]
    corpus = shared / f"data/languages/{language}.tar.zst"
    out = run(tmp_path, "--corpus", corpus, "--norms", forms / f"{form}.csv")
    assert json.loads((out / "manifest.json").read_text())["settings"]["corpus.tokens"] == tokens
    assert table(out, "matches").decision.isin(["matched", "doubtful"]).mean() >= least
    assert_skipgram_learns(out, {"Cantonese": 0.42, "Mandarin": 0.37}.get(language, 0.2))
    assert "another dialect" not in (out / "manifest.json").read_text()
    assert_every_item_is_found(out)
    by_child = shared / f"data/norms/wordbank/by-child/{form}.csv.zst"
    lexigrow("report", out, "--norms", by_child, "--set=analysis.prediction=false")
    assert pick(table(out, "together"), model="svd").iloc[-1].low > 0


@pytest.mark.parametrize(("language", "least"), [("Spanish", 75), ("Italian", 70)])
def test_verbs_are_found_under_their_stems(
    language: str, least: int, shared: Path, forms: Path
) -> None:
    corpus = shared / f"data/languages/{language}.tar.zst"
    items = norms(
        forms / f"{FORMS[language][0]}.csv", "--corpus", corpus, "--set=corpus.tokens=lemmas"
    )
    assert pick(items, lexical_class="verbs").decision.isin(["matched", "doubtful"]).sum() >= least


def test_every_form_is_read(forms: Path) -> None:
    paths = list(forms.glob("*.csv"))
    assert len(paths) == 66
    for path in paths:
        assert (
            len(norms(path)) == pd.read_csv(path).dropna(subset="item_definition").item_id.nunique()
        ), path


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("english_irish_ws_child_by_word_wide", "english_irish_ws"),
        ("english_american_wsshort_child_by_word", "english_american_wsshort"),
    ],
)
def test_one_set_of_responses_gives_the_same_ages_in_any_layout(
    name: str, form: str, shared: Path, forms: Path
) -> None:
    by_child, by_word = (
        norms(path).drop_duplicates("word", keep=False).set_index("word").aoa.fillna(0)
        for path in (shared / f"data/norms/wordbank/{name}.csv", forms / f"{form}.csv")
    )
    # The site's own summary counts NA as no, even where the form has explicit noes.
    cells = pd.read_csv(shared / f"data/norms/wordbank/{name}.csv")
    unasked = [spelled(heading) for heading in cells.columns[cells.isna().any()]]
    words = [word for word in by_child.index if word not in unasked]
    assert len(words) >= 90
    assert by_child[words].tolist() == by_word[words].tolist()
