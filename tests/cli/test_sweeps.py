import json
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from support import (
    SMALL,
    SMALL_MODEL,
    assert_same_results,
    lexigrow,
    measures,
    pick,
    refusal,
    run,
    table,
)

SWEEP = [
    *SMALL,
    "--set=sweep.learner.window=[1,2]",
    "--set=sweep.svd.shift=[1,3]",
    "--set=seeds=[1,2]",
]


@pytest.fixture(scope="module")
def sweep(scratch: Path) -> Path:
    return run(scratch / "sweep", *SWEEP)


def test_a_sweep_trains_each_learner_once_and_keeps_its_last_snapshot(
    sweep: Path, small: Path
) -> None:
    assert list(table(sweep, "variants").columns[:3]) == ["variant", "learner.window", "svd.shift"]
    assert [path.name for path in sweep.glob("snapshots/*/*")] == ["month-060.lxs"] * 4
    for month in (24, 60):
        assert measures(sweep, month, variant="window=1 shift=1", seed=1).equals(
            measures(small, month)
        )


def test_summary_and_contrasts_agree_with_the_seeds(sweep: Path) -> None:
    topic = {"month": 60, "word_class": "nouns", "measure": "skipgram_density"}
    rows = pick(table(sweep, "correlations"), against="aoa", **topic)
    base, wide = (pick(rows, variant=f"window={w} shift=1").r.to_numpy() for w in (1, 2))
    summary = pick(
        table(sweep, "summary"), against="aoa", variant="window=2 shift=1", **topic
    ).iloc[0]
    assert [summary.r, summary.r_sd] == pytest.approx([wide.mean(), wide.std(ddof=1)])
    contrasts = pick(table(sweep, "contrasts"), **topic).set_index("variant")
    row = contrasts.loc["window=2 shift=1"]
    assert [row.difference, row.difference_sd] == pytest.approx(
        [np.mean(wide - base), np.std(wide - base, ddof=1)]
    )
    assert row.difference_low < row.difference < row.difference_high
    assert contrasts.loc["window=1 shift=3", ["difference_low", "difference_high"]].tolist() == [
        0,
        0,
    ]


def test_shards_merge_into_the_same_bytes(sweep: Path, tmp_path: Path) -> None:
    shards = [run(tmp_path / f"s{i}", *SWEEP, f"--shard={i}/3") for i in (1, 2, 3)]
    out = ["--out", tmp_path / "merged"]
    assert "shard 2/3 is missing" in refusal("report", shards[0], shards[2], *out)
    for change in ("learner.min_count=5", "network.thresholds=[0.5]"):
        alien = run(tmp_path / "alien", *SWEEP, "--shard=2/3", "--set", change, "--overwrite")
        message = refusal("report", shards[0], alien, shards[2], *out)
        assert "alien is from another scenario" in message
        assert change.split("=")[0] in message
    lexigrow("report", *reversed(shards), *out)
    assert_same_results(tmp_path / "merged", sweep)
    assert (tmp_path / "merged" / "report.html").read_bytes() == (
        sweep / "report.html"
    ).read_bytes()


def test_dry_run_lists_the_runs_and_writes_nothing(tmp_path: Path) -> None:
    listing = lexigrow(
        "run", "paper", "--demo", "--dry-run", "--threads=2", "--out", tmp_path / "out"
    ).stdout
    assert "27 runs, 2 at a time" in listing
    assert "MB of disk" in listing
    assert not (tmp_path / "out").exists()
    assert (
        "1 at a time"
        in lexigrow("run", "paper", "--demo", "--dry-run", "--set=run.memory_gb=0.05").stdout
    )


def test_report_applies_new_norms_and_thresholds_without_retraining(
    stream: Path, norms: Path, tmp_path: Path
) -> None:
    change = ["--norms", norms, "--set=network.thresholds=[0.5,0.9]", "--set=svd.shift=2"]
    out = run(tmp_path / "out", "--corpus", stream, *SMALL_MODEL)
    before = {path: path.stat().st_mtime_ns for path in out.glob("snapshots/*")}
    lexigrow("report", out, *change)
    assert_same_results(out, run(tmp_path / "direct", "--corpus", stream, *SMALL_MODEL, *change))
    assert before == {path: path.stat().st_mtime_ns for path in out.glob("snapshots/*")}
    assert "cannot change after training" in refusal(
        "report", out, "--set=learner.window=2", code=2
    )


def test_a_run_can_be_rebuilt_after_its_norms_are_gone(
    stream: Path, norms: Path, small: Path, tmp_path: Path
) -> None:
    copy = Path(shutil.copy(norms, tmp_path))
    out = run(tmp_path / "out", "--corpus", stream, "--norms", copy, *SMALL_MODEL)
    copy.unlink()
    (out / "measures.csv").unlink()
    lexigrow("report", out)
    assert_same_results(out, small)


def test_runs_are_compared(small: Path, tmp_path: Path) -> None:
    wide = run(tmp_path / "wide", *SMALL, "--set=learner.window=3")
    lexigrow("report", small, wide, "--out", tmp_path / "both")
    variants = table(tmp_path / "both", "variants")
    pd.testing.assert_frame_equal(
        variants.iloc[:, :2], pd.DataFrame({"variant": ["small", "wide"], "learner.window": [1, 3]})
    )
    assert set(table(tmp_path / "both", "contrasts").baseline) == {"small"}
    assert json.loads((tmp_path / "both" / "manifest.json").read_text())["compared"] == [
        str(small),
        str(wide),
    ]
