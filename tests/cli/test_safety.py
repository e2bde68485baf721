import resource
import subprocess
import zipfile
from pathlib import Path

import pytest

from support import PROGRAM, SMALL, lexigrow, refusal, run

HEADER = "@Participants:\tCHI Target_Child, MOT Mother\n@ID:\teng|x|CHI|2;||||Target_Child|||\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_a_failed_write_to_standard_output_is_an_error(small: Path) -> None:
    for command in (
        ["replay", "--demo"],
        ["inspect", small],
        ["export", small, "--format=edges"],
        ["norms", "--demo"],
        ["--help"],
    ):
        with open("/dev/full", "w") as full:
            assert "cannot write to standard output" in refusal(*command, stdout=full)


def test_a_closed_pipe_ends_quietly() -> None:
    done = subprocess.run(
        f"{PROGRAM} replay --demo -q | head -1",
        shell=True,
        capture_output=True,
        text=True,
        check=True,
    )
    assert (done.stdout.split()[0], done.stderr) == ("age_months", "")


def test_a_learner_that_diverges_writes_no_results(tmp_path: Path) -> None:
    assert "diverged" in refusal(
        "run", "online", *SMALL, "--set=skipgram.learning_rate=20", "--out", tmp_path
    )
    assert not list(tmp_path.glob("*.csv"))


@pytest.mark.plain_build
def test_past_a_limit_the_refusal_is_quick_and_clear(tmp_path: Path) -> None:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000, 1_500_000_000))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    capped = {"preexec_fn": cap}
    files = {
        "long.csv": (
            "age_months,utterance\n1," + "a " * 10_001,
            "long.csv:2: the utterance is longer",
        ),
        "long.cha": (HEADER + "*MOT:\t" + "a " * 10_001, "long.cha:3: the utterance is longer"),
        "wide.cha": (HEADER + "*MOT:\t" + "a" * 2_000_000, "wide.cha:3: the line is longer"),
        "deep.cha": (HEADER + "*MOT:\t" + "<" * 500_000, "deep.cha:3: <groups> nest deeper"),
    }
    for name, (content, cause) in files.items():
        (tmp_path / name).write_text(content)
        assert cause in refusal("replay", tmp_path / name, "--set=corpus.tokens=words", **capped)
    assert "/dev/zero:1: the line is longer" in refusal("replay", "/dev/zero", **capped)

    with (
        zipfile.ZipFile(
            tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as archive,
        archive.open("big.cha", "w") as entry,
    ):
        for _ in range(300):
            entry.write(b"\n" * 2**20)
    assert "larger than the limit of 256 MiB" in refusal("replay", tmp_path / "big.zip", **capped)

    many = list(range(1, 101))
    huge = [f"--set=sweep.learner.{key}={many}" for key in ("window", "min_count", "dimensions")]
    for settings, cause in (
        (huge, "the limit is 10000"),
        (["--set=learner.dimensions=1000000000"], "from 1 to 2000"),
        (["--set=learner.window=1000"], "from 1 to 100"),
    ):
        assert cause in refusal(
            "run", "demo", *settings, "--out", tmp_path / "out", code=2, **capped
        )
    assert not (tmp_path / "out").exists()


def test_a_damaged_archive_is_an_error(tmp_path: Path) -> None:
    speech = HEADER + "".join(f"*MOT:\tx .\n%mor:\tn|w{i} .\n" for i in range(5000))
    (tmp_path / "kid").mkdir()
    (tmp_path / "kid" / "é.cha").write_text(speech)
    expected = lexigrow("replay", tmp_path).stdout
    for name in ("a.tar", "a.tar.gz", "a.tar.zst"):
        archive = tmp_path / name
        subprocess.run(["tar", "caf", archive, "-C", tmp_path, "./kid"], check=True)
        assert lexigrow("replay", archive).stdout == expected
        archive.write_bytes(archive.read_bytes()[: archive.stat().st_size // 2])
        assert name in refusal("run", "online", "--corpus", archive, "--out", tmp_path / "out")


def test_an_archive_within_an_archive_is_not_passed_over(tmp_path: Path) -> None:
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a.cha", HEADER + "*MOT:\ta .\n%mor:\tn|a .\n")
        archive.writestr("Brown.zip", "")
    assert "Brown.zip is packed within an archive" in refusal("replay", tmp_path / "all.zip")


def test_a_name_that_looks_like_a_formula_stays_text(hostile: Path, tmp_path: Path) -> None:
    for text in (
        (hostile / "measures.csv").read_text(),
        (hostile / "matches.csv").read_text(),
        lexigrow("export", hostile, "--format=nodes").stdout,
    ):
        assert "'=1+1" in text
        assert not any(
            cell.startswith("=") for line in text.splitlines() for cell in line.split(",")
        )
    (tmp_path / "again.tsv").write_text(lexigrow("replay", hostile.with_suffix(".csv")).stdout)
    assert "\t=" not in (tmp_path / "again.tsv").read_text()
    assert (
        "=1+1"
        in lexigrow(
            "inspect", run(tmp_path / "out", "--corpus", tmp_path / "again.tsv"), "--word==1+1"
        ).stdout
    )
