import random
import resource
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import (
    PROGRAM,
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    contents,
    lexigrow,
    preload,
    refusal,
    run,
    table,
)

SWEEP = ["--set=sweep.learner.window=[1,2]", "--set=learner.half_life=9"]
# Interposes on write(), and reports a full disk from a given call onward.
FULL_DISK = """
#include <errno.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
static _Atomic int calls;
ssize_t write(int file, const void* bytes, size_t size) {
  if (file > 2 && size > 8 && ++calls >= atoi(getenv("FULL_AT"))) return errno = ENOSPC, -1;
  return syscall(SYS_write, file, bytes, size);
}
"""


@pytest.mark.parametrize(("more", "kills"), [([], 35), (SWEEP, 15)])
def test_a_run_killed_at_any_moment_resumes_to_the_same_bytes(
    more: list[str], kills: int, tmp_path: Path
) -> None:
    start = time.monotonic()
    expected = run(tmp_path / "unbroken", *SMALL, *more)
    duration = time.monotonic() - start
    rng = random.Random(kills)
    while kills > 0:
        out = tmp_path / "killed"
        with subprocess.Popen(
            [PROGRAM, "run", "online", "-q", *SMALL, *more, "--out", out], stdout=subprocess.DEVNULL
        ) as child:
            time.sleep(rng.uniform(0.1, 1) * duration)
            child.kill()
        if child.returncode == -signal.SIGKILL:
            kills -= 1
        else:
            duration *= 0.9
        assert_same_results(run(out, *SMALL, *more, "--resume"), expected)
        assert not list(out.rglob("*partial"))
        shutil.rmtree(out)


@pytest.mark.plain_build
def test_a_full_disk_loses_nothing(small: Path, tmp_path: Path) -> None:
    shim = preload(tmp_path, FULL_DISK)
    for call in (1, 2, 3, 8, 15, 22, 24, 30, 38, 44):
        out = tmp_path / str(call)
        failing = shim | {"FULL_AT": str(call)}
        assert "No space left on device" in refusal(
            "run", "online", *SMALL, "--out", out, env=failing
        )
        assert_same_results(run(out, *SMALL, "--resume"), small)


def test_a_write_that_fails_half_way_loses_nothing(small: Path, tmp_path: Path) -> None:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))

    assert "cannot write" in refusal("run", "online", *SMALL, "--out", tmp_path, preexec_fn=limit)
    assert_same_results(run(tmp_path, *SMALL, "--resume"), small)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_prints_the_command_that_resumes(
    stop: int, stream: Path, norms: Path, small: Path, tmp_path: Path
) -> None:
    out = tmp_path / "it's here"
    command = [PROGRAM, "run", "online", "--corpus=-", "--norms", norms, *SMALL_MODEL, "--out", out]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        child.stdin.writelines(stream.read_text().splitlines(keepends=True)[:6000])
        child.stdin.flush()
        while not (out / "snapshots" / "month-018.lxs").exists():
            assert child.poll() is None
            time.sleep(0.01)
        assert "another lexigrow process" in refusal(
            *command[1:], "--resume", stdin=subprocess.DEVNULL
        )
        child.send_signal(stop)
        assert child.wait(timeout=30) == 128 + stop
        printed = child.stderr.read().split("last checkpoint: ")[1]
    with stream.open() as lines:
        assert "goes on from month" in lexigrow(*shlex.split(printed)[1:], stdin=lines).stderr
    assert_same_results(out, small)


@pytest.mark.parametrize("more", [[], SWEEP])
@pytest.mark.parametrize("joint", [36, 33])
def test_a_finished_run_takes_later_speech(
    more: list[str], joint: int, stream: Path, norms: Path, tmp_path: Path
) -> None:
    common = ["--norms", norms, *SMALL_MODEL, *more]
    whole = run(tmp_path / "whole", "--corpus", stream, *common)
    run(tmp_path / "ages", "--corpus", stream, *common, f"--set=corpus.ages=[0,{joint}]")
    run(tmp_path / "ages", *common, f"--set=corpus.ages=[{joint},60]", "--resume")
    assert_same_results(tmp_path / "ages", whole)

    header, *lines = stream.read_text().splitlines(keepends=True)
    for later in (False, True):
        part = tmp_path / f"{later}.tsv"
        part.write_text(
            header + "".join(line for line in lines if (float(line.split()[0]) >= joint) == later)
        )
        run(tmp_path / "files", "--corpus", part, *common, "--resume")
    assert_same_results(tmp_path / "files", whole)
    stored = [
        sorted(p.name for p in out.glob("snapshots/**/*.lxs"))
        for out in (whole, tmp_path / "files")
    ]
    assert stored[0] == stored[1]


def test_changed_settings_or_input_are_refused(small: Path, stream: Path, tmp_path: Path) -> None:
    out = run(tmp_path / "out", "--corpus", stream, *SMALL_MODEL)
    before = contents(out)
    resume = ["run", "online", *SMALL_MODEL, "--out", out, "--resume"]
    assert "learner.window is 2, not 1" in refusal(*resume, "--set=learner.window=2", code=2)
    assert "seeds is [2], not [1]" in refusal(*resume, "--set=seeds=[2]", code=2)
    lines = stream.read_text().splitlines(keepends=True)
    month = int(float(lines[3000].split()[0]))
    for changed in (
        lines[:3000] + lines[3001:],
        [*lines[:3000], lines[3000][:-1] + "x\n", *lines[3001:]],
    ):
        (tmp_path / "changed.tsv").write_text("".join(changed))
        assert f"the speech at {month} months" in refusal(
            *resume, "--corpus", tmp_path / "changed.tsv"
        )
    for mode in ([], ["--dry-run"]):
        shorter = refusal(*resume, "--set=corpus.ages=[0,50]", *mode)
        assert "the speech at 50 months has 0 tokens" in shorter
    assert before == contents(out)


@pytest.mark.parametrize("month", [60, 30])
def test_resume_falls_back_from_a_damaged_snapshot(month: int, small: Path, tmp_path: Path) -> None:
    out = Path(shutil.copytree(small, tmp_path / "out"))
    path = out / "snapshots" / f"month-{month:03}.lxs"
    sound = path.read_bytes()
    path.write_bytes(sound[:-9000] + bytes([sound[-9000] ^ 1]) + sound[-8999:])
    assert "is damaged" in refusal("inspect", path)
    log = lexigrow("run", "online", *SMALL, "--out", out, "--resume").stderr
    assert "falling back" in log
    assert f"goes on from month {month - 6}" in log
    assert_same_results(out, small)
    lexigrow("inspect", path)


@pytest.mark.plain_build
def test_a_replacement_that_meets_a_full_disk_leaves_the_old_run_and_can_go_on(
    small: Path, tmp_path: Path
) -> None:
    shim = preload(tmp_path, FULL_DISK)
    other = [*SMALL, "--set=learner.window=2"]
    for call in (2, 12, 30, 50):
        out = run(tmp_path / str(call), *other)
        before = contents(out)
        failing = shim | {"FULL_AT": str(call)}
        refusal("run", "online", *SMALL, "--out", out, "--overwrite", env=failing)
        assert before.items() <= contents(out).items()
        run(out, *other, "--resume")
        if call > 2:
            assert_same_results(run(out, *SMALL, "--resume"), small)
            assert not list(out.glob(".lexigrow-re*"))


def test_resuming_keeps_what_report_set(tmp_path: Path) -> None:
    scenario = tmp_path / "mine.toml"
    scenario.write_text("network.thresholds = [0.6]\nnetwork.neighbours = 4\n")
    changes = ["--set=network.thresholds=[0.8]", "--set=network.within=norms"]
    out = run(tmp_path / "out", *SMALL, "--set=corpus.ages=[0,30]", scenario=scenario)
    lexigrow("report", out, *changes)
    scenario.write_text("network.thresholds = [0.6]\nnetwork.neighbours = 5\n")
    run(out, *SMALL, "--resume", scenario=scenario)
    assert_same_results(out, run(tmp_path / "direct", *SMALL, *changes, scenario=scenario))
    run(out, *SMALL, "--resume", "--set=network.thresholds=[0.6]", scenario=scenario)
    assert set(table(out, "correlations").threshold.dropna()) == {0.6}


@pytest.mark.parametrize("setting", ["learner.verb_window=3", "intervention.withhold_nouns=0.3"])
def test_norms_that_drive_training_may_move_but_not_change(
    setting: str, stream: Path, norms: Path, tmp_path: Path
) -> None:
    common = ["--corpus", stream, *SMALL_MODEL, "--set", setting]
    if setting.startswith("intervention"):
        common.append("--set=intervention.month=12")
    mine = Path(shutil.copy(norms, tmp_path))
    out = run(tmp_path / "out", *common, "--norms", mine, "--set=corpus.ages=[0,30]")
    text = norms.read_text().replace(",verbs,", ",other,", 1).replace(",nouns,", ",other,", 1)
    mine.write_text(text)
    again = ["run", "online", *common, "--out", out, "--resume"]
    assert "not those that it began with" in refusal(*again, "--norms", mine, code=2)
    lexigrow("report", out, "--norms", mine)
    assert "not those that it began with" in refusal(*again, code=2)
    lexigrow(*again, "--norms", norms)
    assert_same_results(out, run(tmp_path / "whole", *common, "--norms", norms))


def test_later_speech_does_not_start_a_learner_in_a_mistyped_folder(
    stream: Path, tmp_path: Path
) -> None:
    later = lexigrow("replay", stream, "--set=corpus.ages=[24,60]").stdout
    (tmp_path / "later.tsv").write_text(later)
    for speech in (
        ["--demo", "--set=corpus.ages=[24,60]"],
        ["--corpus", tmp_path / "later.tsv"],
        ["--corpus=-"],
    ):
        command = ["run", "online", *speech, "--out", tmp_path / "otu", "--resume"]
        assert "holds no run to resume" in refusal(*command, code=2, input=later)
        assert not (tmp_path / "otu").exists()


@pytest.mark.parametrize("more", [[], ["--set=checkpoints.keep=last"], SWEEP])
@pytest.mark.parametrize("in_mid_line", [True, False])
@pytest.mark.parametrize("month", [32, 35])
def test_a_stream_that_was_cut_off_resumes_when_it_is_whole(
    more: list[str], in_mid_line: bool, month: int, stream: Path, norms: Path, tmp_path: Path
) -> None:
    common = ["--corpus=-", "--norms", norms, *SMALL_MODEL, *more]
    text = stream.read_text()
    cut = text.index(f"\n{month}.5\t") + (-1 if in_mid_line else 1)
    out = tmp_path / "out"
    done = lexigrow("run", "online", *common, "--out", out, input=text[:cut], code=int(in_mid_line))
    assert ("cut off" in done.stderr) == in_mid_line
    assert (out / "report.html").exists() != in_mid_line
    if not in_mid_line:
        lexigrow("report", out, "--set=network.thresholds=[0.5]", "--out", tmp_path / "copy")
    whole = run(tmp_path / "whole", *common, input=text)
    assert_same_results(run(out, *common, "--resume", input=text), whole)


def test_records_of_a_month_that_has_gone_on_are_not_reused(stream: Path, tmp_path: Path) -> None:
    text = stream.read_text()
    common = ["--corpus=-", *SMALL_MODEL]
    out = run(tmp_path / "out", *common, input=text[: text.index("\n35.5\t") + 1])
    lexigrow("report", out, "--set=network.thresholds=[0.5]")
    run(out, *common, "--resume", input=text)
    lexigrow("report", out, "--set=network.thresholds=[0.7]")
    assert_same_results(out, run(tmp_path / "whole", *common, input=text))


@pytest.mark.parametrize("lines", [50, 6000])
@pytest.mark.parametrize("ages", ["[0,60]", "[24,60]"])
def test_an_interrupted_overwrite_never_takes_the_old_runs_speech(
    lines: int, ages: str, small: Path, stream: Path, norms: Path, tmp_path: Path
) -> None:
    common = ["--norms", norms, *SMALL_MODEL]
    out = run(tmp_path / "out", "--corpus", stream, *common, "--set=corpus.ages=[0,24]")
    other = lexigrow("replay", "--set=synthetic.tokens=40000", "--set=corpus.ages=[7,60]").stdout
    command = [PROGRAM, "run", "online", "--corpus=-", *common, "--out", out, "--overwrite"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, text=True) as child:
        child.stdin.writelines(other.splitlines(keepends=True)[:lines])
        child.stdin.flush()
        while not list(out.glob(".*/records/run-001" if lines == 50 else ".*/snapshots/*.lxs")):
            assert child.poll() is None
            time.sleep(0.01)
        child.kill()
    (tmp_path / "s.tsv").write_text(lexigrow("replay", stream, f"--set=corpus.ages={ages}").stdout)
    assert_same_results(run(out, "--corpus", tmp_path / "s.tsv", *common, "--resume"), small)
