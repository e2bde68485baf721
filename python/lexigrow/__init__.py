"""Simulates how children's word knowledge grows from child-directed speech.

>>> run = lexigrow.run("online", corpus="Eng-NA.zip", norms="wordbank.csv", out="out")
>>> run.table("correlations")
"""

from ._calls import Utterance, norms, open, replay, report, run
from ._core import VERSION as __version__
from ._errors import DataError, UsageError
from ._learner import Learner
from ._run import Run

__all__ = [
    "DataError",
    "Learner",
    "Run",
    "UsageError",
    "Utterance",
    "__version__",
    "norms",
    "open",
    "replay",
    "report",
    "run",
]
