"""Runs the built program as a user would."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import Any

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PROGRAM = os.environ.get("LEXIGROW", str(ROOT / "build" / "lexigrow"))

# A small synthetic run: every feature works on it, in a fraction of a second.
SMALL_MODEL = [
    "--set=learner.dimensions=16",
    "--set=checkpoints.every=6",
    "--set=skipgram.learning_rate=0.1",
]
SMALL_SPEECH = ["--set=synthetic.tokens=40000", "--set=synthetic.words=200"]
SMALL = SMALL_MODEL + SMALL_SPEECH
SMALL_SETTINGS = {option.split("=")[1]: float(option.split("=")[2]) for option in SMALL}

HOSTILE = ["</script><b>", 'a&b"', "=1+1", "café", "字" * 40, "\x1b[31mred", "{{data}}"]


def lexigrow(*arguments: object, code: int = 0, **options: Any) -> subprocess.CompletedProcess[str]:
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 600} | options
    done = subprocess.run([PROGRAM, *map(str, arguments)], text=True, check=False, **options)
    assert done.returncode == code, done.stderr
    return done


def python_environment() -> dict[str, str]:
    """In which the built package can be imported, and the program is on the PATH."""
    build = Path(PROGRAM).parent
    paths = {"PYTHONPATH": str(build / "python"), "PATH": f"{build}:{os.environ['PATH']}"}
    return os.environ | paths | {"RETICULATE_PYTHON": sys.executable}


def refusal(*arguments: object, code: int = 1, **options: Any) -> str:
    return lexigrow(*arguments, code=code, **options).stderr


def run(out: Path, *arguments: object, scenario: object = "online", **options: Any) -> Path:
    lexigrow("run", scenario, "--out", out, *arguments, **options)
    return out


def table(folder: Path, name: str) -> pd.DataFrame:
    return pd.read_csv(folder / f"{name}.csv", keep_default_na=False, na_values=[""])


def pick(rows: pd.DataFrame, **wanted: object) -> pd.DataFrame:
    for column, value in wanted.items():
        rows = rows[rows[column] == value]
    return rows


def measures(folder: Path, month: int, **wanted: object) -> pd.DataFrame:
    """A row per word and a column per measure."""
    rows = pick(table(folder, "measures"), month=month, **wanted)
    return rows.pivot(index="word", columns="measure", values="value")


def correlation(
    folder: Path, month: int, word_class: str, measure: str, **wanted: object
) -> pd.Series:
    wanted = {
        "against": "aoa",
        "month": month,
        "word_class": word_class,
        "measure": measure,
    } | wanted
    rows = pick(table(folder, "correlations"), **wanted)
    assert len(rows) == 1
    return rows.iloc[0]


def vectors(folder: Path, *arguments: object) -> str:
    return lexigrow("export", folder, "--format=word2vec", *arguments).stdout


def assert_same_results(folder: Path, expected: Path, but: tuple[str, ...] = ()) -> None:
    names = [path.name for path in expected.glob("*.csv") if path.name not in but]
    assert len(names) >= 10
    differing = [n for n in names if (folder / n).read_bytes() != (expected / n).read_bytes()]
    assert differing == []
    for model in ("skipgram", "svd"):
        assert hash(vectors(folder, "--model", model)) == hash(vectors(expected, "--model", model))


def assert_skipgram_learns(folder: Path, least_agreement: float) -> None:
    last = pick(table(folder, "learning"), model="skipgram").iloc[-1]
    assert last.category_agreement >= least_agreement
    assert (
        correlation(folder, last.month, "nouns", "skipgram_density").too_little_speech
        != "saturated"
    )


def page_data(folder: Path, name: str) -> Any:
    found = re.search(
        rf'<script id="{name}"[^>]*>(.*?)</script>', (folder / "report.html").read_text()
    )
    assert found
    return json.loads(found[1])


def contents(folder: Path) -> dict[Path, bytes]:
    """All but the log, which every command that has begun to write adds to."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != "lexigrow.log"]
    return {path: path.read_bytes() for path in files}


def unpack(version: str, folder: Path) -> Path:
    """The folders that a release wrote."""
    with tarfile.open(ROOT / f"tests/data/synthetic-folders-{version}.tar.xz") as archive:
        archive.extractall(folder)
    return folder


def linked_libraries() -> str:
    if shutil.which("ldd") is None:
        pytest.skip("there is no ldd")
    return subprocess.run(["ldd", PROGRAM], capture_output=True, text=True, check=True).stdout


def preload(folder: Path, source: str) -> dict[str, str]:
    """An environment in which the functions of this C source replace the system's."""
    if sys.platform != "linux":
        pytest.skip("LD_PRELOAD is Linux's")
    library = folder / "preload.so"
    command = ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(command, input=source, text=True, check=True)
    return {"LD_PRELOAD": str(library)}


def write_stream(path: Path, rows: list[tuple[float, str]]) -> Path:
    """In the layout of `lexigrow replay`, whose tokens are taken as they are."""
    frame = pd.DataFrame(rows, columns=["age_months", "utterance"])
    frame.assign(corpus="made", child="c", transcript="t", role="Mother").to_csv(path, index=False)
    return path


def write_chat(
    path: Path,
    month: int,
    lines: list[str],
    *,
    tagged: bool = True,
    people: str = "CHI Target_Child, MOT Mother",
) -> Path:
    """A synthetic transcript. If `tagged`, a capital makes a name, and lemmas have no last s."""

    def analysed(word: str) -> str:
        return f"n:prop|{word}" if word[0].isupper() else f"n|{word.removesuffix('s')}"

    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        f"@Begin\n@Participants:\t{people}\n"
        f"@ID:\teng|Lab|CHI|{month // 12};{month % 12:02}.10|||||||\n"
        + "".join(
            f"*MOT:\t{line} .\n" + f"%mor:\t{' '.join(map(analysed, line.split()))} .\n" * tagged
            for line in lines
        )
    )
    return path


def blocks(page: str, language: str) -> str:
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL))


def execute(command: list[str], folder: Path) -> str:
    done = subprocess.run(
        command,
        cwd=folder,
        env=python_environment(),
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout
