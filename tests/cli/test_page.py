from pathlib import Path

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver

from browser import open_report
from support import HOSTILE, SMALL, SMALL_MODEL, correlation, lexigrow, measures, run, write_stream

PLACES = """return Object.fromEntries([...document.querySelectorAll('#network circle')]
            .map((dot) => [dot.__data__.text, dot.getAttribute('cx')]))"""


def text(page: WebDriver, selector: str) -> str:
    return page.find_element(By.CSS_SELECTOR, selector).text


def search(page: WebDriver, word: str) -> None:
    box = page.find_element(By.ID, "search")
    box.clear()
    box.send_keys(word)


def test_the_page_shows_the_tables_numbers_and_responds(demo: Path) -> None:
    with open_report(demo) as page:
        last = correlation(demo, 60, "nouns", "skipgram_density")
        svd = correlation(demo, 60, "nouns", "svd_density")
        findings = text(page, "#findings")
        assert f"r {svd.r:.2f} [{svd.r_low:.2f}, {svd.r_high:.2f}]" in findings
        assert f"(r {svd.partial_r:.2f} [" in findings
        assert f"r {correlation(demo, 60, 'nouns', 'log_frequency').r:.2f}" in findings

        places = page.execute_script(PLACES)
        page.find_element(By.ID, "month").send_keys(Keys.LEFT * 36)
        earlier = correlation(demo, 24, "nouns", "skipgram_density")
        assert f"Month 24, nouns: n = {earlier.n}, rho = {earlier.rho:.3f}, r = " in text(
            page, "#scatter-caption"
        )
        dots = page.find_elements(By.CSS_SELECTOR, "#scatter .dot")
        assert len(dots) == earlier.n < last.n
        assert page.execute_script(PLACES).items() < places.items(), (
            "fewer words, in the same places"
        )

        page.execute_script("arguments[0].scrollIntoView({block: 'center'})", dots[-1])
        ActionChains(page).move_to_element(dots[-1]).perform()
        word, rest = text(page, "#tooltip").split(":")
        assert f"density {measures(demo, 24).skipgram_density[word]:.0f}," in rest

        search(page, word)
        assert f"“{word}” is heard {measures(demo, 60).frequency[word]:,.0f} times" in text(
            page, "#word-summary"
        )
        assert len(page.find_elements(By.CSS_SELECTOR, "#trajectories .marker")) == 4
        nearest = text(page, "#neighbours tbody td:nth-child(2)").split()[1].rstrip(",")
        assert f"skipgram  {nearest} " in lexigrow("inspect", demo, "--word", word).stdout
        search(page, "zzzz")
        assert "is not among" in text(page, "#word-summary")


def test_corpus_text_is_inert(hostile: Path) -> None:
    with open_report(hostile) as page:
        for word in HOSTILE[:4]:
            search(page, word)
            assert f"“{word}” is heard" in text(page, "#word-summary")
        assert page.find_elements(By.CSS_SELECTOR, "img, b") == []


def test_sweeps_and_thin_runs_have_sound_pages(stream: Path, tmp_path: Path) -> None:
    with open_report(run(tmp_path / "paper", *SMALL, scenario="paper")) as page:
        assert "min count 50, dynamic" in text(page, "#variants")
    with open_report(run(tmp_path / "null", *SMALL, scenario="null")) as page:
        assert "against the baseline" in text(page, "#variants")
    with open_report(run(tmp_path / "bare", "--corpus", stream, *SMALL_MODEL)) as page:
        assert "no norms" in text(page, "#findings")
    with open_report(
        run(tmp_path / "thin", "--corpus", write_stream(tmp_path / "c.csv", [(1, "a b")]))
    ) as page:
        assert text(page, "#month-shown") == "2"
