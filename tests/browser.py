"""The report in headless Chromium, and what a reader does there."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select

from support import table

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--window-size=1280,900",
]


@contextmanager
def open_report(folder: Path, view: str = "", phone: bool = False) -> Iterator[webdriver.Chrome]:
    """Also checks, on leaving, that the page logged nothing and fetched nothing."""
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("chromium and chromedriver are not installed")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    if phone:
        screen = {"width": 390, "height": 844, "pixelRatio": 1, "touch": True}
        options.add_experimental_option("mobileEmulation", {"deviceMetrics": screen})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as page:
        page.get((folder / "report.html").as_uri() + "#" + view)
        yield page
        assert page.get_log("browser") == []
        assert page.execute_script("return performance.getEntriesByType('resource').length") == 0


def find(page: webdriver.Chrome, selector: str) -> WebElement:
    """Brings it clear of the pinned controls."""
    found = page.find_element(By.CSS_SELECTOR, selector)
    page.execute_script("arguments[0].scrollIntoView({block: 'center'})", found)
    return found


def texts(page: webdriver.Chrome, selector: str) -> list[str]:
    return [one.text for one in page.find_elements(By.CSS_SELECTOR, selector)]


def text(page: webdriver.Chrome, selector: str) -> str:
    """What is visible of it, on one line, with the hyphens that Python's numbers have."""
    return " ".join(" ".join(texts(page, selector)).replace("\N{MINUS SIGN}", "-").split())


def choose(page: webdriver.Chrome, menu: str, value: str) -> None:
    Select(page.find_element(By.ID, menu)).select_by_value(value)


def search(page: webdriver.Chrome, word: str) -> str:
    box = find(page, "#search")
    box.clear()
    box.send_keys(word)
    return text(page, "#word-summary")


def save(page: webdriver.Chrome, figure: str, ending: str, folder: Path) -> Path:
    folder = folder / f"{figure}-{ending}"
    folder.mkdir()
    page.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)}
    )
    find(page, f"#{figure} button[aria-label$={ending.upper()}]").click()
    time.sleep(0.11)  # Chromium drops more than ten downloads a second
    deadline = time.monotonic() + 30
    while not (saved := list(folder.glob(f"*.{ending}"))):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return saved[0]


def assert_every_item_is_found(folder: Path) -> None:
    """By its name, by each alternative in that, and by each word that stands for it."""
    asked = []
    for row in table(folder, "matches").fillna("").itertuples():
        is_scored = row.decision in ("matched", "doubtful")
        parts = re.sub(r" ?[(（].*?[)）]", "", row.item).split("/")
        spellings = {row.item, *(row.word.split("/") if is_scored else [])}
        spellings |= {parts[0]} if len(parts) == 1 else set(parts) & set(row.word.split("/"))
        asked += [(spelling, row.item, is_scored) for spelling in spellings if spelling]
    with open_report(folder) as page:
        answers = page.execute_script(
            "const view = viewOf({}); return arguments[0].map(([typed]) => lookUp(view, typed))"
            ".map(({word, said}) => [Boolean(word), said.filter((one) => one?.trim).join('')])",
            asked,
        )
    assert len(asked) > 500
    assert [
        (spelling, said)
        for (spelling, item, is_scored), (is_drawn, said) in zip(asked, answers, strict=True)
        if f"item “{item}”" not in said or is_scored and not is_drawn
    ] == []
