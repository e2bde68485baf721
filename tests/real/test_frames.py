"""Real speech and responses as data frames, with the column types of childesr and wordbankr."""

from pathlib import Path

import pandas as pd
import pytest

import lexigrow
from support import ROOT, assert_same_results, execute, run, table

pytestmark = pytest.mark.plain_build

DAYS_PER_MONTH = 365.2425 / 12  # as childesr divides
CORPORA = ("Bates", "Bliss", "Nelson")
RESPONSES = "data/norms/wordbank/english_ws_long_sample.csv.gz"

R_FRAMES = f"""
files <- file.path(shared, "data/childes-db", c("{'.csv", "'.join(CORPORA)}.csv"))
utterances <- do.call(rbind, lapply(files, read.csv, stringsAsFactors = TRUE))
utterances$target_child_age <- utterances$target_child_age / {DAYS_PER_MONTH}
for (id in grep("id$", names(utterances))) utterances[[id]] <- bit64::as.integer64(utterances[[id]])
responses <- read.csv(file.path(shared, "{RESPONSES}"), stringsAsFactors = TRUE)
responses$data_id <- as.numeric(responses$data_id)
responses$date_of_test <- as.Date(responses$date_of_test)
responses$language_exposures <- rep(list(data.frame(language = "English")), nrow(responses))
"""


@pytest.fixture(scope="module")
def from_files(shared: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    speech = [f"--corpus={shared}/data/childes-db/{name}.csv" for name in CORPORA]
    return run(tmp_path_factory.mktemp("files"), *speech, "--norms", shared / RESPONSES)


def assert_same_findings(folder: Path, expected: Path) -> None:
    assert len(table(folder, "forms")) > 0
    assert_same_results(folder, expected, but=("excluded.csv",))  # which names the input files


def test_pandas_types(shared: Path, from_files: Path, tmp_path: Path) -> None:
    files = [pd.read_csv(shared / f"data/childes-db/{name}.csv") for name in CORPORA]
    utterances = pd.concat(files).astype({"speaker_role": "category", "target_child_id": "Int64"})
    utterances["target_child_age"] /= DAYS_PER_MONTH
    responses = pd.read_csv(shared / RESPONSES, parse_dates=["date_of_test"])
    responses = responses.astype({"data_id": float, "produces": "boolean", "category": "category"})
    responses["language_exposures"] = [[{"language": "English"}]] * len(responses)
    lexigrow.run(corpus=utterances, norms=responses, out=tmp_path)
    assert_same_findings(tmp_path, from_files)


def test_the_vignettes_job(shared: Path, from_files: Path, tmp_path: Path) -> None:
    """Its lines are the vignette's own, after the two that make synthetic frames."""
    page = (ROOT / "r/vignettes/lexigrow.Rhtml").read_text()
    chunks = [
        part.split("end.rcode")[0].split("\n", 1)[1] for part in page.split("begin.rcode")[3:]
    ]
    job = "".join(chunks).replace("tempfile()", '"out"')
    assert len(job.splitlines()) <= 8
    execute(["R", "CMD", "INSTALL", f"--library={tmp_path}", str(ROOT / "r")], tmp_path)
    (tmp_path / "job.R").write_text(f'.libPaths(".")\nshared <- "{shared}"\n{R_FRAMES}{job}')
    assert "log(frequency)" in execute(["Rscript", "job.R"], tmp_path)
    assert (tmp_path / "Rplots.pdf").exists()
    assert_same_findings(tmp_path / "out", from_files)
