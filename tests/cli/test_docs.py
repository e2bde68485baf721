import re
import sys
from pathlib import Path

import pytest

from support import (
    DOCS,
    ROOT,
    blocks,
    correlation,
    execute,
    lexigrow,
    measures,
)


def test_the_settings_page_is_current() -> None:
    assert lexigrow("settings", "--markdown").stdout in (DOCS / "settings.md").read_text()


def test_every_link_leads_somewhere() -> None:
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_the_lines_for_r_and_pandas_run(demo: Path, tmp_path: Path) -> None:
    (tmp_path / "out").symlink_to(demo)
    expected = correlation(demo, 60, "nouns", "skipgram_density").r
    for command in (
        ["Rscript", "-e", blocks("outputs.md", "r")],
        [sys.executable, "-c", blocks("outputs.md", "python")],
    ):
        assert float(execute(command, tmp_path).split()[-1]) == pytest.approx(expected)


def test_python_reads_a_snapshot_from_the_schema(demo: Path, tmp_path: Path) -> None:
    (tmp_path / "out").symlink_to(demo)
    execute(["protoc", f"-I{ROOT}/proto", "--python_out=.", "snapshot.proto"], tmp_path)
    word, density = execute(
        [sys.executable, "-c", blocks("snapshots.md", "python")], tmp_path
    ).split()[-2:]
    nodes = lexigrow("export", demo, "--model=svd", "--format=nodes").stdout
    assert re.search(rf"^{word},\d+,{density},", nodes, re.MULTILINE)
    assert int(density) >= measures(demo, 60).svd_density.max()


def test_the_commands_page_runs(tmp_path: Path) -> None:
    assert "Results are in" in execute(["bash", "-ec", blocks("commands.md", "sh")], tmp_path)


@pytest.mark.figures
def test_the_tutorial_runs(shared: Path, tmp_path: Path) -> None:
    (tmp_path / "Brown.zip").symlink_to(shared / "data/childes/Eve-ud.zip")
    (tmp_path / "wordbank.csv").symlink_to(shared / "data/norms/wordbank/en_us_ws_new.csv")
    execute(["bash", "-ec", blocks("tutorial.md", "sh")], tmp_path)
    assert (tmp_path / "out" / "figures" / "age-nouns.svg").exists()
