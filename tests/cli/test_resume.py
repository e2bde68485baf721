import random
import resource
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

from support import PROGRAM, SMALL, SMALL_MODEL, assert_same_results, lexigrow, refusal, run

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
    shim = tmp_path / "full.so"
    subprocess.run(
        ["gcc", "-shared", "-fPIC", "-xc", "-", "-o", shim], input=FULL_DISK, text=True, check=True
    )
    for call in (1, 2, 3, 8, 15, 22, 24, 30, 38, 44):
        out = tmp_path / str(call)
        failing = {"LD_PRELOAD": str(shim), "FULL_AT": str(call)}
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
    before = {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}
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
    assert "the speech at 50 months has 0 tokens" in refusal(*resume, "--set=corpus.ages=[0,50]")
    assert before == {path: path.read_bytes() for path in out.rglob("*") if path.is_file()}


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
