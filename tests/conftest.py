import os
import random
from pathlib import Path

import pandas as pd
import pytest

pytest.register_assert_rewrite("support")

from forms import make_forms  # noqa: E402
from support import (  # noqa: E402
    HOSTILE,
    PROGRAM,
    SMALL,
    SMALL_MODEL,
    SMALL_SPEECH,
    lexigrow,
    run,
    write_stream,
)


def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.get_closest_marker("figures") and b"built without MuJS" in Path(PROGRAM).read_bytes():
        pytest.skip("this build has no MuJS, and so draws no figures/")


@pytest.fixture(scope="session")
def scratch(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return tmp_path_factory.mktemp("runs")


@pytest.fixture(scope="session")
def demo(scratch: Path) -> Path:
    return run(scratch / "demo", scenario="demo")


@pytest.fixture(scope="session")
def small(scratch: Path) -> Path:
    return run(scratch / "small", *SMALL)


@pytest.fixture(scope="session")
def stream(scratch: Path) -> Path:
    """The speech of the small run, as a file."""
    path = scratch / "stream.tsv"
    path.write_text(lexigrow("replay", *SMALL_SPEECH).stdout)
    return path


@pytest.fixture(scope="session")
def norms(scratch: Path) -> Path:
    path = scratch / "norms.csv"
    path.write_text(lexigrow("norms", *SMALL_SPEECH).stdout)
    return path


@pytest.fixture(scope="session")
def responses(small: Path) -> pd.DataFrame:
    """Of 800 synthetic children, who learn the small run's neighbours together."""
    return make_forms(small, 800, 1.0)


@pytest.fixture(scope="session")
def by_child(scratch: Path, responses: pd.DataFrame) -> Path:
    """The small run with those responses as its norms. Their file is gone."""
    responses.to_csv(scratch / "responses.csv", index=False)
    folder = run(scratch / "by-child", *SMALL, "--norms", scratch / "responses.csv")
    (scratch / "responses.csv").unlink()
    return folder


@pytest.fixture(scope="session")
def hostile(scratch: Path) -> Path:
    """A run whose words and word class would do harm if they were not kept as text."""
    rng = random.Random(1)
    words = HOSTILE + [f"w{i}" for i in range(20)]
    speech = [(10 + i // 300, " ".join(rng.choices(words, k=4))) for i in range(900)]
    ages = pd.DataFrame({"word": words, "aoa": [rng.randint(16, 30) for _ in words]})
    ages.assign(lexical_class="../<img src=x>").to_csv(scratch / "hostile-norms.csv", index=False)
    corpus = write_stream(scratch / "hostile.csv", speech)
    inputs = ["--corpus", corpus, "--norms", scratch / "hostile-norms.csv"]
    return run(scratch / "hostile", *inputs, SMALL_MODEL[0])


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder of real data and expected values, which may not be redistributed."""
    if "LEXIGROW_DATA" not in os.environ:
        pytest.skip(
            "real data are absent: set LEXIGROW_DATA to the folder with data/ and reference/"
        )
    return Path(os.environ["LEXIGROW_DATA"])
