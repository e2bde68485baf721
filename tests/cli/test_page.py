"""The report as a reader uses it. The speech is synthetic."""

import json
import math
import os
import random
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from browser import choose, find, open_report, save, search, text, texts
from support import (
    HOSTILE,
    SMALL,
    SMALL_MODEL,
    SMALL_SPEECH,
    correlation,
    lexigrow,
    measures,
    pick,
    python_environment,
    run,
    table,
    write_stream,
)

CENTRES = """return [...document.querySelectorAll(arguments[0] + ' .dot')].map((dot) =>
    [dot.cx.baseVal.value, dot.cy.baseVal.value, dot.getAttribute('fill')])"""


def bounds(estimate: float, low: float, high: float) -> str:
    return f"{estimate:.2f} [{low:.2f}, {high:.2f}]".replace("-0.00", "0.00")


@pytest.fixture(scope="module")
def windows(scratch: Path) -> Path:
    return run(scratch / "windows", *SMALL, "--set=seeds=[1]", scenario="growing-window")


def test_the_answer_comes_first_and_the_terminal_says_the_same(tmp_path: Path) -> None:
    said = lexigrow("run", "demo", "--out", tmp_path).stdout.replace("\N{MINUS SIGN}", "-")
    with open_report(tmp_path) as page:
        answer = text(page, "#answer")
        sentences = [*texts(page, "#answer p, #learnt p, #terms"), texts(page, "#course p")[0]]
        sentences = [one.replace("\N{MINUS SIGN}", "-") for one in sentences]
        assert len(sentences) >= 9
        assert [one for one in sentences if not one or one not in said] == []
        row = correlation(tmp_path, 60, "nouns", "skipgram_density")
        assert ("too little speech" in answer) == pd.notna(row.too_little_speech)
        assert bounds(row.r, row.r_low, row.r_high) in text(page, "#correlations")
        shown = page.find_elements(By.CSS_SELECTOR, "#findings svg")
        assert len(shown) == 1
        adds = pd.read_csv(save(page, "adds", "csv", tmp_path)).query("series == 'nouns'")
        scores = pick(table(tmp_path, "prediction"), month=60, word_class="nouns").set_index(
            "model"
        )
        vectors = ["full+interactions+vectors", "full+interactions+category+vectors"]
        gains = scores.gain[["frequency", "frequency+usage", "frequency+density", *vectors]]
        assert adds.r2_added.tolist() == pytest.approx([scores.r2["class"], *gains], abs=1e-4)
        choose(page, "model", "svd")
        is_unclear = pd.isna(correlation(tmp_path, 60, "nouns", "svd_density").partial_direction)
        assert ("frequency, SVD density has no clear link" in text(page, "#answer")) == is_unclear


def test_month_variant_and_model_govern_the_page_and_live_in_its_address(
    windows: Path, tmp_path: Path
) -> None:
    def assert_shows(page: Any, month: int, variant: str, model: str) -> None:
        row = correlation(windows, month, "nouns", f"{model}_density", variant=variant)
        assert page.find_element(By.ID, "model").get_attribute("value") == model
        assert page.find_element(By.ID, "variant").get_attribute("value") == variant
        assert page.find_element(By.ID, "month").get_attribute("value") == str(month)
        assert (
            f"Month {month}; nouns; {model} density; n = {row.n}".lower()
            in text(page, "#scatter").lower()
        )
        assert len(page.execute_script(CENTRES, "#scatter")) == row.n
        assert f"{variant} {bounds(row.r, row.r_low, row.r_high)}" in text(page, "#levels")
        assert f"Under “{variant}”, at month {month}" in text(page, "#answer-about")
        assert f"At month {month}, {model}".lower() in text(page, "#learnt").lower()

    with open_report(windows) as page:
        assert_shows(page, 60, "fixed 1", "skipgram")
        slider = page.find_element(By.ID, "month")
        slider.send_keys(Keys.LEFT * 6)
        choose(page, "model", "svd")
        choose(page, "variant", "growing")
        assert_shows(page, 24, "growing", "svd")
        assert (slider.accessible_name, slider.get_attribute("aria-valuetext")) == (
            "Month",
            "month 24",
        )
        ranks = pd.read_csv(save(page, "levels", "csv", tmp_path))
        assert len(ranks) == 7 and ranks.r.abs().is_monotonic_decreasing
        wanted = {"month": 24, "variant": "growing", "word_class": "nouns"}
        gap = pick(table(windows, "contrasts"), measure="svd_density", **wanted).iloc[0]
        assert bounds(gap.difference, gap.difference_low, gap.difference_high) in text(
            page, "#differences"
        )
        assert len(page.find_elements(By.CSS_SELECTOR, "#variant-curves [fill-opacity]")) == 1

        address = page.current_url
        page.get("about:blank")
        page.back()
        assert_shows(page, 24, "growing", "svd")
        page.back()
        page.back()
        assert_shows(page, 24, "fixed 1", "skipgram")
        page.get("about:blank")
        page.get(address)
        assert_shows(page, 24, "growing", "svd")

        choose(page, "axis", "tokens")
        curve = pd.read_csv(save(page, "age", "csv", tmp_path)).query("series == 'log frequency'")
        heard = pick(table(windows, "input"), variant="growing").tokens
        assert curve.tokens.tolist() == heard.tolist()


def test_every_dot_can_be_reached(demo: Path) -> None:
    with open_report(demo, "month=24&model=svd") as page:
        find(page, "#age button:last-of-type").send_keys(Keys.TAB)
        ActionChains(page).send_keys(Keys.HOME, Keys.RIGHT, Keys.RIGHT).perform()
        word, rest = text(page, "#tooltip").split(",", 1)
        assert f"month 24: SVD density {measures(demo, 24).svd_density[word]:.0f}," in rest
        ActionChains(page).send_keys(Keys.ENTER).perform()
        heard = measures(demo, 24).frequency[word]
        assert f"“{word}” is heard {heard:,.0f} times" in text(page, "#word-summary")
        assert page.switch_to.active_element.get_attribute("data-word") == word
        page.find_element(By.ID, "month").send_keys(Keys.RIGHT)
        assert text(page, "#tooltip") == ""

        choose(page, "beside", "60")
        assert texts(page, "#neighbours th") == ["month 25", "month 60"]
        for month, cell in zip((25, 60), texts(page, "#neighbours td"), strict=False):
            listed = lexigrow("inspect", demo, "--word", word, "--month", month).stdout
            assert re.search(rf"svd +{cell.split()[0]} ", listed)


def test_a_phone_shows_the_numbers_and_takes_a_tap(demo: Path, windows: Path) -> None:
    with open_report(demo, phone=True) as page:
        cell = find(page, "#correlations tr:nth-child(2) td:nth-child(3)")
        partial = correlation(demo, 60, "nouns", "skipgram_density").partial_r
        assert cell.text.replace("\N{MINUS SIGN}", "-").startswith(f"{partial:.2f}")
        assert cell.rect["x"] + cell.rect["width"] <= 390
        assert page.execute_script("return document.documentElement.scrollWidth") == 390

        def tap(x: float, y: float) -> None:
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                page.execute_cdp_cmd(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
                )

        place = "return arguments[0].getBoundingClientRect()"
        dot = find(page, "#scatter .dot:last-child")
        word, at = dot.get_attribute("data-word"), page.execute_script(place, dot)
        tap(at["x"] + 3, at["y"] + 3)
        assert text(page, "#tooltip").startswith(f"{word}, month 60")
        assert f"“{word}”" in text(page, "#word-summary")
        at = page.execute_script(place, page.find_element(By.ID, "month"))
        tap(at["x"] + at["width"] / 2, at["y"] + at["height"] / 2)
        assert int(text(page, "#month-shown")) < 45
        assert f"month={text(page, '#month-shown')}" in page.current_url
        assert text(page, "#tooltip") == ""

        page.get((windows / "report.html").as_uri())
        find(page, "#variants summary").click()
        page.execute_script("document.querySelector('#variants-table .scroll').scrollLeft = 999")
        assert page.execute_script(place, find(page, "#variants-table td"))["x"] >= 0
        assert page.execute_script("return document.documentElement.scrollWidth") == 390


def test_the_network_draws_kinds_together_as_they_are_learnt(tmp_path: Path) -> None:
    demo = run(tmp_path, "--set=skipgram.rehearsal=0", scenario="demo")  # which learns slowly

    def share_beside_their_kind(dots: list[Any]) -> float:
        nearest = [
            min((b for b in dots if b is not a), key=lambda b: math.dist(a[:2], b[:2]))
            for a in dots
        ]
        return sum(a[2] == b[2] for a, b in zip(dots, nearest, strict=True)) / len(dots)

    with open_report(demo) as page:
        late = page.execute_script(CENTRES, "#network")
        assert len(texts(page, "#network .kind")) >= 3
        page.find_element(By.ID, "month").send_keys(Keys.HOME, Keys.RIGHT * 2)
        early = page.execute_script(CENTRES, "#network")
        assert share_beside_their_kind(late) > share_beside_their_kind(early) + 0.15


def test_a_search_says_why_a_word_is_absent(tmp_path: Path) -> None:
    rng = random.Random(1)
    nouns = [f"thing{letter}" for letter in "abcdefgh"]
    lines = [
        f"*MOT:\t{a} is {b} .\n%mor:\tnoun|{a} aux|be-Fin-S3 noun|{b} .\n"
        for a, b in (rng.sample([*nouns, "dog"], 2) for _ in range(200))
    ]
    (tmp_path / "a.cha").write_text(
        "@Begin\n@Participants:\tCHI Target_Child, MOT Mother\n"
        "@ID:\teng|Own|CHI|1;06.||||Target_Child|||\n"
        + "".join(lines)
        + "*MOT:\tyak .\n%mor:\tnoun|yak .\n@End\n"
    )
    pd.DataFrame({"word": [*nouns, "be"], "aoa": range(16, 25)}).to_csv(tmp_path / "n.csv")
    inputs = ["--corpus", tmp_path / "a.cha", "--norms", tmp_path / "n.csv"]
    out = run(tmp_path / "it's out", *inputs, SMALL_MODEL[0])
    with open_report(out) as page:
        assert "counted as “be”. By month 19, “be” is heard 200 times" in search(page, "Is")
        for absent in ("yak", "constructor", "dog"):
            assert "is not on this page, which has only the norms' words" in search(page, absent)
        shown = subprocess.check_output(
            text(page, "#word-summary code"),
            shell=True,
            text=True,
            cwd="/",
            env=python_environment(),
        )
        assert "Nearest neighbours" in shown
        methods = text(page, "#methods-text")
        assert "children of 18 months" in methods and "the corpus Own." in methods
        assert "CHILDES" not in methods and "MacWhinney" not in methods


def test_charts_and_methods_can_be_taken_away(windows: Path, tmp_path: Path) -> None:
    if not shutil.which("rsvg-convert"):
        pytest.skip("rsvg-convert is not installed")
    with open_report(windows, "month=36&variant=growing&model=svd") as page:
        for summary in page.find_elements(By.TAG_NAME, "summary"):
            page.execute_script("arguments[0].click()", summary)
        page.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        names = page.execute_script(
            "return [...document.querySelectorAll('figure:not([hidden])')].map((one) => one.id)"
        )
        assert len(names) >= 13
        for name in names:
            saved = save(page, name, "svg", tmp_path)
            assert re.search(r"<title>[^<]+\(synthetic\)\. ", saved.read_text())
            assert len(subprocess.check_output(["rsvg-convert", saved])) > 4000
            assert set(pd.read_csv(save(page, name, "csv", tmp_path)).data) == {"synthetic"}
        assert "Month 36; nouns; SVD density" in next(tmp_path.glob("scatter-svg/*")).read_text()

        find(page, "#copy").click()
        page.execute_script("document.body.append(document.createElement('textarea'))")
        find(page, "textarea").send_keys(Keys.CONTROL, "v")
        pasted = find(page, "textarea").get_attribute("value")
        assert pasted.split() == text(page, "#methods-text").split()
        assert (
            "synthetic speech" in pasted and "In “fixed 5”, a word's context was 5 words" in pasted
        )
    for figure in windows.glob("figures/*.svg"):
        assert len(subprocess.check_output(["rsvg-convert", figure])) > 4000


def test_corpus_text_is_inert(hostile: Path, tmp_path: Path) -> None:
    with open_report(hostile) as page:
        for word in HOSTILE[:4]:
            assert f"“{word}” is heard" in search(page, word)
        assert page.find_elements(By.CSS_SELECTOR, "img, main b") == []
        assert "'=1+1" in set(pd.read_csv(save(page, "scatter", "csv", tmp_path)).word)


def test_each_scenario_answers_its_own_question(tmp_path: Path) -> None:
    paper = run(tmp_path / "paper", *SMALL_SPEECH, scenario="paper")
    with open_report(paper, "model=svd") as page:
        assert "Alhama, Rowland and Kidd found their strongest r, -0.16" in text(page, "#across")
        assert "min count 50, dynamic" in text(page, "#window")
        assert "Alhama, Rowland & Kidd" in text(page, "#published")
    orders = ["--set=learner.models=ngram", "--set=sweep.ngram.order=[3,1,2]"]
    ngrams = run(tmp_path / "ngrams", *SMALL_SPEECH, *orders)
    with open_report(ngrams) as page:
        rows = pick(table(ngrams, "summary"), word_class="nouns", measure="ngram_surprisal")
        best = pick(rows, month=60, against="aoa").sort_values("r").iloc[-1]
        assert f"variants: “{best.variant}” (r {best.r:.2f}, 95% CI {best.r_low:.2f}" in text(
            page, "#across"
        )
    null = run(tmp_path / "null", *SMALL, scenario="null")
    with open_report(null) as page:
        assert re.search("“intact” .*Under “shuffled tokens” the", text(page, "#across"))
    resamples = run(tmp_path / "samples", *SMALL, "--set=seeds=[1,2,3]", scenario="robustness")
    with open_report(resamples, "model=svd") as page:
        assert "Over 3 samples of the children" in text(page, "#across")


def test_a_caution_stands_beside_its_result(tmp_path: Path) -> None:
    counts = {"a": 10, "b": 12, "c": 11, "d": 10, "e": 12, "loud": 900}
    corpus = write_stream(tmp_path / "c.csv", [(1, w) for w, n in counts.items() for _ in range(n)])
    (tmp_path / "n.csv").write_text("word,aoa\na,20\nb,20\nc,22\nd,21\ne,21\nloud,9\n")
    inputs = ["--corpus", corpus, "--norms", tmp_path / "n.csv"]
    out = run(tmp_path / "out", *inputs, "--set=sweep.corpus.ages=[[0,60],[0,61]]")
    with open_report(out) as page:
        row = correlation(out, 2, "all", "log_frequency", variant=table(out, "variants").variant[0])
        assert f"but {row.r_without:.2f} without 'loud'" in text(page, "#answer-cautions")


def test_runs_without_norms_or_speech_have_sound_pages(stream: Path, tmp_path: Path) -> None:
    with open_report(run(tmp_path / "bare", "--corpus", stream, *SMALL_MODEL)) as page:
        assert "no norms" in text(page, "#findings")
        assert not re.search("learnt later|cohort|AoA", text(page, "main"))
    thin = write_stream(tmp_path / "c.csv", [(1, "a b")])
    with open_report(run(tmp_path / "thin", "--corpus", thin)) as page:
        assert text(page, "#month-shown") == "2"
    only_ngram = run(tmp_path / "ngram", *SMALL[1:2], *SMALL[3:], "--set=learner.models=ngram")
    with open_report(only_ngram) as page:
        assert "surprisal" in text(page, "#scatter") and text(page, "#learner") == ""


def test_firefox_draws_the_page(windows: Path, tmp_path: Path) -> None:
    firefox = shutil.which("firefox-esr") or shutil.which("firefox")
    if not firefox:
        pytest.skip("Firefox is not installed")
    probe = """<script>dump("PROBE " + JSON.stringify([
        document.querySelectorAll("#scatter .dot").length, document.querySelectorAll("svg").length,
        byId("answer-about").textContent]) + "\\n")</script>"""
    (tmp_path / "page.html").write_text((windows / "report.html").read_text() + probe)
    # Through a proxy that is not there, so that Firefox reaches no one.
    preferences = {"browser.dom.window.dump.enabled": True, "network.proxy.type": 1}
    preferences |= {"network.proxy.socks": f"file://{tmp_path}/none", "network.dns.disabled": True}
    (tmp_path / "user.js").write_text(
        "".join(f'user_pref("{key}", {json.dumps(value)});\n' for key, value in preferences.items())
    )
    address = (tmp_path / "page.html").as_uri() + "#month=24&variant=growing"
    command = [firefox, "--headless", "--profile", tmp_path, "--screenshot", tmp_path / "s.png"]
    printed = subprocess.run(
        [*command, address],
        env=os.environ | {"HOME": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=180,
    ).stdout
    dots, charts, about = json.loads(re.search("PROBE (.*)", printed)[1])
    assert dots == correlation(windows, 24, "nouns", "skipgram_density", variant="growing").n
    assert charts >= 10 and about.startswith("Under “growing”, at month 24")


def test_a_large_sweep_ranks_every_variant_and_has_the_first_ones_words(tmp_path: Path) -> None:
    thresholds = [[round(0.1 + i / 200, 3)] for i in range(90)]
    sweep = [f"--set=sweep.network.thresholds={thresholds}", "--set=analysis.prediction=false"]
    out = run(tmp_path, *SMALL, *sweep, "--set=checkpoints.every=30")
    with open_report(out, "model=svd") as page:
        assert "of 90" in text(page, "#levels") and text(page, "#scatter")
        choose(page, "variant", table(out, "variants").variant.iloc[-1])
        assert "first variants only" in text(page, "#word-summary")


def test_the_section_on_children_follows_the_model(by_child: Path, small: Path) -> None:
    with open_report(by_child, "model=svd") as page:
        assert "SVD places close together at month 60 are learnt" in text(page, "#together")
        assert "ceiling" in text(page, "#together-curves")
        assert "The pairs that SVD fits worst" in text(page, "#together-tables")
    with open_report(small) as page:
        assert not find(page, "#together").is_displayed()
        assert "by-child download" in text(page, "#notes")


def test_changed_input_leads_with_the_vocabulary(tmp_path: Path, small: Path) -> None:
    with open_report(run(tmp_path, *SMALL, scenario="input-quantity")) as page:
        assert "the simulated child follows the norms" in text(page, "main section")
        assert "25%" in text(page, "#vocabulary-differences")
        assert "The words that move most under “50%”" in text(page, "#vocabulary-tables")
    with open_report(small) as page:
        assert "simulated" not in text(page, "main")
