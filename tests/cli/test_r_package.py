"""The R package: R's own checks, which run its tests, and what a user does around it."""

import os
import shutil
import signal
import subprocess
import time
from functools import partial
from pathlib import Path

import pytest

from support import ROOT, assert_same_results, blocks, execute, measures, python_environment, run

pytestmark = pytest.mark.plain_build


@pytest.fixture(scope="module")
def library(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Where the package is installed from a git URL, whose repository is then deleted."""
    folder = tmp_path_factory.mktemp("library")
    source = shutil.copytree(ROOT / "r", tmp_path_factory.mktemp("source") / "r").parent
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], [*author, "commit", "--message=The package"]):
        execute(["git", *step], source)
    install = f'remotes::install_git("{source.as_uri()}", subdir = "r", lib = "{folder}", '
    execute(["Rscript", "-e", install + 'git = "external", dependencies = FALSE)'], folder)
    shutil.rmtree(source)
    return folder


def rscript(library: Path, code: str) -> list[str]:
    return ["Rscript", "-e", f'.libPaths(c("{library}", .libPaths()))', "-e", code]


def test_r_cmd_check_finds_nothing(tmp_path: Path) -> None:
    execute(["R", "CMD", "build", str(ROOT / "r")], tmp_path)
    offline = ["_R_CHECK_CRAN_INCOMING_REMOTE_=false", "_R_CHECK_SYSTEM_CLOCK_=false"]
    offline += [f"R_PROFILE_USER={tmp_path}/profile"]
    # R looks for dependency cycles in its repositories, so it is given an empty one.
    (tmp_path / "src/contrib").mkdir(parents=True)
    (tmp_path / "src/contrib/PACKAGES").touch()
    (tmp_path / "profile").write_text(f'options(repos = c(CRAN = "{tmp_path.as_uri()}"))\n')
    tarball = next(tmp_path.glob("*.tar.gz")).name
    said = execute(
        ["env", *offline, "R", "CMD", "check", "--as-cran", "--no-manual", tarball], tmp_path
    )
    assert "WARNING" not in said, said
    assert "SKIP 0" in (tmp_path / "lexigrow.Rcheck/tests/testthat.Rout").read_text()


def test_the_manuals_lines_run(
    library: Path, stream: Path, norms: Path, small: Path, tmp_path: Path
) -> None:
    (tmp_path / "wordbank.csv").symlink_to(norms)
    word = measures(small, 24).frequency.idxmax()
    script = blocks("r.md", "r").replace("Brown.zip", str(stream)).replace("cookie", word)
    (tmp_path / "lines.R").write_text(script)
    printed = execute(rscript(library, 'source("lines.R", print.eval = TRUE)'), tmp_path)
    assert all(part in printed for part in ("log(frequency)", "cosine", "mine_"))


def test_ctrl_c_leaves_a_run_that_can_be_resumed(library: Path, demo: Path, tmp_path: Path) -> None:
    command = rscript(library, 'lexigrow::run("demo", threads = 1)')
    # A shell's background job ignores Ctrl-C, and R 4.5 would inherit that.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, env=python_environment(), preexec_fn=listen) as r:
        while not any(tmp_path.glob("out/snapshots/*.lxs")):
            assert r.poll() is None
            time.sleep(0.005)
        os.kill(r.pid, signal.SIGINT)
    assert r.returncode != 0
    assert not (tmp_path / "out/report.html").exists()
    assert_same_results(run(tmp_path / "out", "--resume", scenario="demo"), demo)
