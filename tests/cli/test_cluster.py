"""What clusters do differently."""

import json
import os
import resource
import subprocess
from pathlib import Path

import pytest

from support import PROGRAM, SMALL, assert_same_results, lexigrow, linked_libraries, preload, run

pytestmark = pytest.mark.plain_build

NO_LOCKS = """
#include <errno.h>
#include <stdlib.h>
int flock(int file, int operation) { return errno = atoi(getenv("CAUSE")), -1; }
"""
TRACED = """
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
int rename(const char* from, const char* to) {
  dprintf(2, "call rename\\n");
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
int fsync(int file) {
  struct stat status;
  fstat(file, &status);
  dprintf(2, S_ISDIR(status.st_mode) ? "call folder\\n" : "call file\\n");
  return syscall(SYS_fsync, file);
}
"""


@pytest.mark.parametrize("threads", [1, 32])
@pytest.mark.parametrize("megabytes", [80, 120, 400])
def test_under_a_limit_on_address_space_it_runs_or_says_why(
    threads: int, megabytes: int, small: Path, tmp_path: Path
) -> None:
    done = subprocess.run(
        [PROGRAM, "run", "online", *SMALL, f"--threads={threads}", "--out", tmp_path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20,) * 2),
        env={},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    if done.returncode == 0 or (threads, megabytes) == (1, 400):
        assert_same_results(tmp_path, small)
    else:
        assert (done.returncode, "out of memory" in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize("cause", [95, 524, 37])
def test_a_file_system_without_locks_stops_nothing(cause: int, small: Path, tmp_path: Path) -> None:
    environment = preload(tmp_path, NO_LOCKS) | {"CAUSE": str(cause)}
    assert_same_results(run(tmp_path / "out", *SMALL, env=environment), small)


def test_every_rename_is_followed_by_a_sync_of_its_folder(tmp_path: Path) -> None:
    command = ["run", "online", *SMALL, "--threads=1", "--out", tmp_path / "out"]
    log = lexigrow(*command, env=preload(tmp_path, TRACED)).stderr
    calls = [line[5:] for line in log.splitlines() if line.startswith("call ")]
    assert {calls[i + 1] for i, call in enumerate(calls) if call == "rename"} == {"folder"}


def test_the_memory_budget_follows_slurm(tmp_path: Path) -> None:
    def at_a_time(**variables: str) -> str:
        command = ["run", "paper", "--demo", "--dry-run", "--threads=2"]
        listing = lexigrow(*command, env=os.environ | variables, cwd=tmp_path).stdout
        return listing.split(" at a time")[0].split()[-1]

    assert at_a_time(SLURM_MEM_PER_CPU="50", SLURM_CPUS_PER_TASK="2") == "1"
    assert at_a_time(SLURM_MEM_PER_CPU="50", SLURM_CPUS_PER_TASK="16") == "2"
    assert at_a_time(SLURM_MEM_PER_NODE="100") == "1"


def test_no_library_chooses_its_own_kernels() -> None:
    linked = linked_libraries()
    assert "libhwy" in linked
    assert "blas" not in linked
    assert "lapack" not in linked


@pytest.mark.parametrize("key", ["instruction_set", "blas_core", "version"])
def test_merging_warns_of_shards_that_rounded_differently(key: str, tmp_path: Path) -> None:
    sweep = [*SMALL, "--set=seeds=[1,2]"]
    shards = [run(tmp_path / str(i), *sweep, f"--shard={i}/2") for i in (1, 2)]
    merge = ["report", *shards, "--out", tmp_path / "merged", "--overwrite"]
    assert "last digits" not in lexigrow(*merge).stderr
    path = shards[1] / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {key: "other"}))
    assert "last digits" in lexigrow(*merge).stderr
