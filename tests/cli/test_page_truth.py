"""The page and the terminal say only what the tables hold. The speech is synthetic."""

import random
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from browser import choose, find, open_report, save, search, text, texts
from support import SMALL, SMALL_MODEL, correlation, lexigrow, pick, run, table, write_chat


def interval(row: pd.Series, name: str) -> str:
    said = f"{row[name]:.2f}, 95% CI {row[name + '_low']:.2f} to {row[name + '_high']:.2f}"
    return said.replace("-0.00", "0.00")


@pytest.fixture(scope="module")
def slow(scratch: Path) -> Path:
    """Four variants, of which the second has too little speech in its first months."""
    (scratch / "slow.toml").write_text(
        'checkpoints.every = 6\n[[variant]]\nname = "usual"\n'
        '[[variant]]\nname = "slow"\nskipgram.rehearsal = 0\n'
        '[[variant]]\nname = "wide"\nlearner.window = [[0, 1], [24, 4]]\nsvd.shift = 2\n'
        '[[variant]]\nname = "less"\nreplay.share = 0.5\n'
    )
    return run(scratch / "slow", *SMALL, scenario=scratch / "slow.toml")


@pytest.fixture(scope="module")
def pooled(scratch: Path) -> Path:
    runs = [run(scratch / f"tongue{i}", *SMALL, f"--set=synthetic.seed={i}") for i in (1, 2, 3)]
    lexigrow("report", *runs, "--out", scratch / "tongues")
    return scratch / "tongues"


def test_the_answer_and_the_scatter_follow_the_coefficient(demo: Path) -> None:
    frequency = correlation(demo, 36, "nouns", "log_frequency")
    density = correlation(demo, 36, "nouns", "svd_density")
    with open_report(demo, "month=36&model=svd") as page:
        for name in ("r", "rho"):
            choose(page, "statistic", name)
            for place in ("#answer", "#results-text"):
                assert f"({name} {interval(frequency, name)})" in text(page, place)
                assert f"({name} {interval(density, name)})" in text(page, place)
            assert f"(partial {name} {density['partial_' + name]:.2f}," in text(page, "#answer")
            assert f"; {name} = {density[name]:.2f} [" in text(page, "#scatter")
        assert text(page, "main").count("number of words that a model finds") == 2  # and to paste


def test_a_verdict_that_differs_from_its_interval_has_a_reason(demo: Path) -> None:
    rows = pick(table(demo, "correlations"), against="aoa", measure="svd_density")
    rows = rows[rows.direction.isna() & rows.too_little_speech.isna()]
    rows = rows[rows.r_low * rows.r_high > 0]
    by_rho = rows.rho_low * rows.rho_high < 0
    assert by_rho.any()
    with open_report(demo) as page:
        for row, is_rho in list(zip(rows.itertuples(), by_rho, strict=True))[:12]:
            page.get(
                f"{page.current_url.split('#')[0]}#model=svd&class={row.word_class}&month={row.month}"
            )
            reason = "rho does not show it" if is_rho else "it depends on a single word"
            assert f"{row.r_high:.2f}), because {reason}".replace("-0.00", "0.00") in text(
                page, "#answer"
            )
            assert f"unclear: {reason}" in page.find_element("id", "correlations").get_attribute(
                "textContent"
            )


def test_the_months_that_are_called_clear_are_those_of_the_table(slow: Path) -> None:
    def months_after(words: str, said: str) -> set[int]:
        found = re.search(words + r" months? ([\d, toand]+)", said)
        stretches = re.findall(r"(\d+)(?: to (\d+))?", found[1] if found else "")
        return {
            m for first, last in stretches for m in range(int(first), int(last or first) + 1, 6)
        }

    summary = pick(table(slow, "summary"), against="aoa", measure="skipgram_density")
    assert summary.too_little_speech.notna().any() and summary.direction.notna().any()
    with open_report(slow) as page:
        for (variant, word_class), rows in summary.groupby(["variant", "word_class"]):
            choose(page, "variant", variant)
            choose(page, "class", word_class)
            said = texts(page, "#course p")[0]
            for sign in ("positive", "negative"):
                assert months_after(sign + " at", said) == set(rows.month[rows.direction == sign])
            lacking = rows.month[rows.too_little_speech.notna()]
            if "At every month" not in said:
                assert months_after("too little speech at", said) == set(lacking)


def test_dots_are_drawn_at_their_values(demo: Path, tmp_path: Path) -> None:
    with open_report(demo, "model=svd") as page:
        rows = pd.read_csv(save(page, "scatter", "csv", tmp_path)).set_index("word")
        dots = page.execute_script(
            "return [...document.querySelectorAll('#scatter .dot')].map((dot) =>"
            "[dot.dataset.word, dot.cx.baseVal.value, dot.cy.baseVal.value])"
        )
        dots = pd.DataFrame(dots, columns=["word", "x", "y"]).join(rows, on="word")
        for place, value in ((dots.x, np.sqrt(dots.svd_density)), (dots.y, dots.aoa)):
            assert (place - np.polyval(np.polyfit(value, place, 1), value)).abs().max() < 0.1
        assert rows.duplicated(["svd_density", "aoa"]).any() and texts(page, "#scatter .crowd")
        saved = save(page, "scatter", "svg", tmp_path).read_text()
        word = find(page, "#search").get_attribute("value")
        assert "several words at one point" in saved and f"“{word}”" in saved


def test_saved_curves_say_where_there_is_too_little_speech(slow: Path, tmp_path: Path) -> None:
    rows = pick(table(slow, "summary"), variant="slow", word_class="nouns", against="aoa")
    rows = pick(rows, measure="skipgram_density")
    lacking = rows.month[rows.too_little_speech.notna()].tolist()
    assert lacking
    with open_report(slow, "variant=slow&axis=tokens") as page:
        find(page, "#variants summary").click()
        page.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        for chart, series, value in (
            ("age", "Skipgram density", "r"),
            ("contrast-curves", "slow", "r_difference"),
        ):
            curve = pick(pd.read_csv(save(page, chart, "csv", tmp_path)), series=series)
            assert curve.month.tolist() == rows.month.tolist() and "tokens" in curve
            marked = curve[curve.note == "too little speech"]
            assert set(lacking) <= set(marked.month) and marked[value].isna().all()


def test_variants_are_named_and_compared_in_words(slow: Path, tmp_path: Path) -> None:
    with open_report(slow, "model=svd") as page:
        curves = save(page, "variant-curves", "svg", tmp_path)
        assert all(f">{name}<" in curves.read_text() for name in ("usual", "slow", "wide", "less"))
        choose(page, "statistic", "rho")
        (tmp_path / "rho").mkdir()
        assert save(page, "variant-curves", "svg", tmp_path / "rho").name != curves.name
        drawn = pd.read_csv(save(page, "prediction-differences", "csv", tmp_path))
        rows = pick(table(slow, "contrasts"), month=60, word_class="nouns", measure="full+vectors")
        assert drawn.set_index("variant").r2_difference.to_dict() == pytest.approx(
            rows.set_index("variant").r2_difference.to_dict(), abs=1e-4
        )
        assert "Compared with “usual”" in text(page, "#across")
        methods = text(page, "#methods-text")
    for said in (
        "In “slow”, Skipgram was trained once on each pair of words, and did not rehearse.",
        "side within the utterance, then 4 from month 24. The setting svd.shift was 2",
        "In “less”, the learner heard a random 50% of the utterances.",
        "Of the norms' ",
    ):
        assert said in methods


def test_the_pooled_page_shows_frequency_and_names_its_runs(pooled: Path, tmp_path: Path) -> None:
    runs = [pooled.parent / f"tongue{i}" for i in (1, 2, 3)]
    with open_report(pooled) as page:
        assert "variant" not in text(page, "body").lower()
        assert "link is clearly negative in “tongue1”, “tongue2” and “tongue3”" in text(
            page, "#across"
        )
        assert "all, pooled" in text(page, "#pooled-frequency")
        assert "random effects" in text(page, "#methods-text")
        gains = pd.read_csv(save(page, "pooled-gain", "csv", tmp_path)).set_index("run")
    for folder in runs:
        wanted = {"month": 60, "word_class": "all", "model": "full+interactions+vectors"}
        (row,) = pick(table(folder, "prediction"), **wanted).itertuples()
        is_clear = row.gain_low > 0 and row.p <= 0.05
        assert (gains.get("note", {}).get(folder.name) != "not clear") == is_clear


def test_the_pinned_controls_leave_the_page_where_it_is(slow: Path) -> None:
    with open_report(slow) as page:
        find(page, "#scatter")
        before = page.execute_script("return scrollY")
        page.execute_script("byId('month').focus()")
        ActionChains(page).send_keys(Keys.TAB, Keys.TAB, Keys.TAB).perform()
        assert page.switch_to.active_element.get_attribute("id") == "class"
        assert page.execute_script("return scrollY") == before > 1000


def test_back_undoes_each_click(demo: Path) -> None:
    with open_report(demo) as page:
        slider, months, words = page.find_element(By.ID, "month"), [], []
        for offset in (-40, 30):
            ActionChains(page).move_to_element_with_offset(slider, offset, 0).click().perform()
            months.append(text(page, "#month-shown"))
        for end in ("first", "last"):
            ActionChains(page).click(find(page, f"#scatter .dot:{end}-child")).perform()
            words.append(find(page, "#search").get_attribute("value"))
        assert len(set(months)) == len(set(words)) == 2
        page.back()
        assert find(page, "#search").get_attribute("value") == words[0]
        page.back()
        page.back()
        assert text(page, "#month-shown") == months[0]


def test_a_search_tells_each_items_own_story(tmp_path: Path) -> None:
    rng = random.Random(1)
    words = ["in", "inside", "dog", "wish", "cat", "don't", *"abcdefgh"]
    lines = [" ".join(rng.choices(words, k=4)) for _ in range(300)]
    write_chat(tmp_path / "speech/a.cha", 18, lines, tagged=False)
    placeholder = write_chat(tmp_path / "speech/b.cha", 18, lines[:9], tagged=False)
    placeholder.write_text(placeholder.read_text().replace("|Lab|", "|sample|"))
    known = {"inside/in": 22, "dog": 5, "wish": 50, "don't": 25, "yak": 20, "cat": 18}
    counts = [
        (item, "pronouns" if item in ("inside/in", "don't") else "animals", age, n, 100)
        for item, middle in known.items()
        for age in range(16, 31)
        for n in [round(100 / (1 + np.exp((middle - 0.5 - age) / 3)))]
    ]
    columns = ["item_definition", "category", "age", "num_true", "num_children"]
    pd.DataFrame(counts, columns=columns).to_csv(tmp_path / "n.csv", index=False)
    inputs = ["--corpus", tmp_path / "speech", "--norms", tmp_path / "n.csv", SMALL_MODEL[0]]
    out = run(tmp_path / "out", *inputs)
    with open_report(out) as page:
        for typed in ("in", "Inside", "inside/in"):
            assert "“inside/in” (function words) has an age of acquisition of 22" in search(
                page, typed
            )
        assert "already know it at the youngest age" in search(page, "dog")
        assert "too few children know it even at the oldest age" in search(page, "wish")
        assert "“don't” is heard" in search(page, "don’t")
        assert "of 20 months. That item is not scored, because it is never heard" in search(
            page, "yak"
        )
        assert "on speech from Lab" in text(page, "header") and "; Lab" in text(page, "#scatter")
        assert "the corpus Lab, and from transcripts that name no corpus." in text(page, "#methods")
    for typed in ("inside/in", "don’t"):
        assert "Nearest neighbours" in lexigrow("inspect", out, f"--word={typed}").stdout


def test_the_methods_credit_the_corpora_of_every_sample(tmp_path: Path) -> None:
    chance = random.Random(1)
    words = [f"w{letter}{vowel}" for letter in "bdgkl" for vowel in "aeiou"]
    corpora = [f"Lab{letter}" for letter in "ABCDEFGH"]
    for corpus in corpora:
        lines = [" ".join(chance.choices(words, k=4)) for _ in range(200)]
        path = write_chat(
            tmp_path / "speech" / corpus / "one.cha",
            20,
            lines,
            people="CHI Pupil Target_Child, MOT Mother",
        )
        path.write_text(path.read_text().replace("|Lab|", f"|{corpus}|"))
    more = ["--set=replay.resample=corpora", "--set=seeds=[1,2,3,4,5,6,7,8]"]
    out = run(tmp_path / "out", "--corpus", tmp_path / "speech", *SMALL_MODEL, *more)
    assert pick(table(out, "input"), seed=1).corpora.max() < len(corpora)
    with open_report(out) as page:
        assert re.findall(r"Lab[A-H]", text(page, "#methods-text")) == corpora
