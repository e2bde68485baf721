"""A command that fails, or a folder that moves, loses and mixes nothing."""

import gzip
import io
import os
import random
import shutil
import tarfile
import tempfile
from pathlib import Path

import pandas as pd
import pytest

from support import (
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    contents,
    lexigrow,
    pick,
    preload,
    refusal,
    run,
    table,
    vectors,
)

# As Windows does for a file that Excel has open.
HELD = """
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
static int is_held(const char *path) {
  const char *found = strstr(path, "out/NAME");
  return found && !found[strlen("out/NAME")];
}
int rename(const char *from, const char *to) {
  if (!is_held(from) && !is_held(to)) return renameat(AT_FDCWD, from, AT_FDCWD, to);
  errno = EACCES;
  return -1;
}
"""


def visible(out: Path) -> dict[Path, bytes]:
    return {path: data for path, data in contents(out).items() if "/.lexigrow" not in str(path)}


@pytest.mark.parametrize("name", ["networks.csv", "snapshots/month-030.lxs", "manifest.json"])
def test_a_file_that_cannot_be_replaced_leaves_the_old_run_whole(
    name: str, small: Path, tmp_path: Path
) -> None:
    out = Path(shutil.copytree(small, tmp_path / "out"))
    before = visible(out)
    wide = [*SMALL, "--set=learner.window=3"]
    held = os.environ | preload(tmp_path, HELD.replace("NAME", name))
    message = refusal("run", "online", *wide, "--out", out, "--overwrite", env=held)
    assert name in message and "Nothing was replaced" in message
    assert visible(out) == before
    assert (
        "goes on from month 60" in lexigrow("run", "online", *wide, "--out", out, "--resume").stderr
    )
    assert_same_results(out, run(tmp_path / "direct", *wide))
    assert list(out.rglob("*lexigrow-old")) == []


def test_a_resumed_run_whose_tables_are_stale_is_not_called_finished(tmp_path: Path) -> None:
    out = run(tmp_path / "out", *SMALL, "--set=corpus.ages=[0,30]")
    held = os.environ | preload(tmp_path, HELD.replace("NAME", "networks.csv"))
    refusal("run", "online", *SMALL, "--out", out, "--resume", env=held)
    assert table(out, "correlations").month.max() == 30
    assert "unfinished" in lexigrow("inspect", out).stdout


def test_snapshots_may_lie_on_another_file_system(small: Path, tmp_path: Path) -> None:
    if not os.access("/dev/shm", os.W_OK) or os.stat("/dev/shm").st_dev == tmp_path.stat().st_dev:
        pytest.skip("there is no second file system")
    with tempfile.TemporaryDirectory(dir="/dev/shm") as elsewhere:
        (tmp_path / "snapshots").symlink_to(elsewhere)
        run(tmp_path, *SMALL, "--set=learner.window=3")
        assert_same_results(run(tmp_path, *SMALL, "--overwrite"), small)
        assert len(os.listdir(elsewhere)) == len(os.listdir(small / "snapshots"))


@pytest.mark.parametrize("how", ["copy", "move", "report"])
def test_a_folder_takes_its_edited_matches_with_it(
    how: str, stream: Path, norms: Path, tmp_path: Path
) -> None:
    first, second = tmp_path / "first", tmp_path / "second"
    run(first, "--corpus", stream, "--norms", norms, *SMALL_MODEL)
    matches = table(first, "matches")
    matches.loc[0, "word"] = matches.word[1]
    matches.to_csv(first / "matches.csv", index=False)
    lexigrow("report", first, f"--set=norms.matches={first}/matches.csv")
    if how == "report":
        lexigrow("report", first, "--out", second)
    else:
        (shutil.copytree if how == "copy" else shutil.move)(first, second)
    if how != "move":
        (first / "matches-edited.csv").write_text("item,word\nnot an item,x\n")
    edited = table(second, "matches-edited")
    edited.loc[0, "word"] = matches.word[2]
    edited.to_csv(second / "matches-edited.csv", index=False)
    lexigrow("report", second)
    assert table(second, "matches").word[0] == matches.word[2]
    again = run(tmp_path / "again", scenario=second / "scenario.toml")
    assert table(again, "matches").word[0] == matches.word[2]


@pytest.mark.parametrize("command", ["report", "resume"])
def test_edited_norms_are_used_and_named(
    command: str, stream: Path, norms: Path, tmp_path: Path
) -> None:
    own = Path(shutil.copy(norms, tmp_path))
    inputs = ["--corpus", stream, "--norms", own, *SMALL_MODEL]
    out = run(tmp_path / "out", *inputs)
    again = (
        ["report", out]
        if command == "report"
        else ["run", "online", *inputs, "--out", out, "--resume"]
    )
    assert "has changed" not in lexigrow(*again).stderr
    items = pd.read_csv(own)
    items.assign(aoa=items.aoa[::-1].to_numpy()).to_csv(own, index=False)
    assert lexigrow(*again).stderr.count(f"{own} has changed") == 1
    assert_same_results(out, run(tmp_path / "direct", *inputs))


@pytest.mark.parametrize("name", ["speech.tar.gz", "speech.tgz", "speech.tsv.gz", "speech.tar.xz"])
def test_a_flipped_bit_never_gives_other_speech(name: str, stream: Path, tmp_path: Path) -> None:
    packed = io.BytesIO()
    if name.endswith("tsv.gz"):
        packed.write(gzip.compress(stream.read_bytes()))
    else:
        with tarfile.open(
            fileobj=packed, mode="w:xz" if name.endswith("xz") else "w:gz"
        ) as archive:
            archive.add(stream, "speech.tsv")
    path, rng = tmp_path / name, random.Random(1)
    path.write_bytes(packed.getvalue())
    assert lexigrow("replay", path).stdout == stream.read_text()
    for _ in range(30):
        damaged = bytearray(packed.getvalue())
        damaged[rng.randrange(40, len(damaged) - 40)] ^= 1 << rng.randrange(7)
        path.write_bytes(damaged)
        assert name in refusal("replay", path)
    path.write_bytes(packed.getvalue()[:-3])
    assert name in refusal("replay", path)


@pytest.mark.figures
def test_hundreds_of_covariates_get_their_tables_and_figures(norms: Path, tmp_path: Path) -> None:
    rng = random.Random(1)
    words = pd.read_csv(norms).word
    columns = {f"c{i}": [rng.random() for _ in words] for i in range(300)}
    pd.DataFrame({"word": words} | columns).to_csv(tmp_path / "many.csv", index=False)
    settings = [f"--set=analysis.covariates={tmp_path}/many.csv", "--set=checkpoints.every=30"]
    done = lexigrow("run", "online", *SMALL, *settings, "--out", tmp_path / "out")
    assert "could not be drawn" not in done.stderr
    assert len(pick(table(tmp_path / "out", "correlations"), measure="c299")) > 0
    assert (tmp_path / "out/figures/age-nouns.svg").exists()


def test_figures_that_fail_do_not_cost_the_tables(small: Path, tmp_path: Path) -> None:
    failing = os.environ | preload(tmp_path, "void *js_newstate(void) { return 0; }")
    done = lexigrow("run", "online", *SMALL, "--out", tmp_path / "out", env=failing)
    assert "figures/ could not be drawn" in done.stderr
    assert_same_results(tmp_path / "out", small)


def test_vectors_for_no_checkpoint_are_named(small: Path, tmp_path: Path) -> None:
    (tmp_path / "v7.txt").write_text(vectors(small))
    mine = f'--set=analysis.vectors={{mine="{tmp_path}/v{{month}}.txt"}}'
    done = lexigrow("run", "online", *SMALL, mine, "--out", tmp_path / "out")
    assert "mine gives no scored word a value" in done.stderr
    sweep = tmp_path / "sweep.toml"
    sweep.write_text(f'[sweep]\n"learner.min_count" = {list(range(1, 87))}\n')
    few = ["--set=synthetic.tokens=2000", "--set=checkpoints.every=60"]
    done = lexigrow("run", sweep, *few, mine, "--out", tmp_path / "swept")
    assert "mine gives no scored word a value" in done.stderr
