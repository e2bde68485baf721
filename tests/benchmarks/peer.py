"""The monthly job as a researcher would script it with gensim, SciPy and NumPy.

Usage: peer.py skipgram|monthly STREAM.tsv. Prints the seconds of each stage as JSON.

The peer is given every advantage that does not change the task: reading the stream and building
the vocabulary are not timed, counts are incremental, and nothing is written.
"""

import json
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import gensim
import numpy as np
import scipy
import scipy.sparse as sp
from scipy.sparse.linalg import svds
from threadpoolctl import threadpool_info

MIN_COUNT = 10
DIMENSIONS = 100
THRESHOLD = 0.7
REHEARSAL = 9
REHEARSAL_LIMIT = 300_000

seconds: dict[str, float] = defaultdict(float)


@contextmanager
def timed(stage: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    seconds[stage] += time.perf_counter() - start


def require_optimised_blas() -> str:
    """Returns its name. Debian's default, the reference BLAS, makes the peer four times as slow."""
    for library in threadpool_info():
        if library["user_api"] == "blas":
            return " ".join(library.get(key) or "" for key in ("prefix", "version", "architecture"))
    sys.exit("The peer has no optimised BLAS, so the ratios would be unfair. Install OpenBLAS.")


def read_months(stream: Path) -> dict[int, list[str]]:
    months: dict[int, list[str]] = defaultdict(list)
    with stream.open(encoding="utf-8") as lines:
        next(lines)
        for line in lines:
            cells = line.rstrip("\n").split("\t")
            months[int(float(cells[0]))].append(cells[-1])
    return months


def new_model(utterances: list[str]) -> Any:
    model = gensim.models.Word2Vec(
        sg=1,
        negative=15,
        sample=0,
        window=1,
        min_count=MIN_COUNT,
        vector_size=DIMENSIONS,
        workers=1,
        alpha=0.0125,
        min_alpha=0.0125,
    )
    model.build_vocab_from_freq(Counter(word for line in utterances for word in line.split()))
    return model


def train(model: Any, utterances: list[str], stage: str = "skipgram") -> None:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        file.write("\n".join(utterances) + "\n")
        file.flush()
        tokens = sum(line.count(" ") + 1 for line in utterances)
        with timed(stage):
            model.train(corpus_file=file.name, total_words=tokens, epochs=1)


def rehearse(model: Any, words: Any, counts: Any, frequency: Any, pairs: int) -> None:
    """gensim trains a sentence of two words both ways, so half as many sentences are drawn."""
    with timed("rehearsal"):
        entries = counts.tocoo()
        weights = entries.data / np.sqrt(frequency[entries.row])
        drawn = np.random.default_rng(1).choice(len(weights), pairs // 2, p=weights / weights.sum())
    train(model, list(words[entries.row[drawn]] + " " + words[entries.col[drawn]]), "rehearsal")


def densities(vectors: Any) -> Any:
    unit = (vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)).astype("f")
    blocks = range(0, len(unit), 1024)
    return np.concatenate([(unit[i : i + 1024] @ unit.T > THRESHOLD).sum(1) - 1 for i in blocks])


def ppmi(counts: Any) -> Any:
    totals = np.asarray(counts.sum(axis=1)).ravel()
    entries = counts.tocoo()
    pmi = np.log(entries.data * totals.sum() / (totals[entries.row] * totals[entries.col]))
    keep = pmi > 0
    return sp.csr_matrix((pmi[keep], (entries.row[keep], entries.col[keep])), shape=counts.shape)


def monthly(months: dict[int, list[str]], everything: list[str]) -> None:
    model = new_model(everything)
    words = list(dict.fromkeys(word for line in everything for word in line.split()))
    ids = {word: i for i, word in enumerate(words)} | {"\0": -1}
    counts = sp.csr_matrix((len(words), len(words)))
    frequency = np.zeros(len(words), dtype=int)
    spellings, rehearsed = np.array(words, dtype=object), 0
    for month, utterances in sorted(months.items()):
        train(model, utterances)
        with timed("counts"):
            tokens = np.array([ids[word] for word in " \0 ".join(utterances).split()])
            frequency += np.bincount(tokens[tokens >= 0], minlength=len(words))
            adjacent = (tokens[:-1] >= 0) & (tokens[1:] >= 0)
            pairs = (tokens[:-1][adjacent], tokens[1:][adjacent])
            added = sp.csr_matrix((np.ones(adjacent.sum()), pairs), shape=counts.shape)
            counts = counts + added + added.T
            admitted = np.flatnonzero(frequency >= MIN_COUNT)
            known = counts[admitted][:, admitted]
            matrix = ppmi(known)
        heard = 2 * int(added[admitted][:, admitted].sum())
        wanted = min(REHEARSAL * heard, REHEARSAL_LIMIT * (month + 1) - rehearsed)
        if wanted > 1:
            rehearse(model, spellings[admitted], known, frequency[admitted], wanted)
            rehearsed += wanted
        if len(admitted) <= DIMENSIONS:
            continue
        with timed("svd"):
            left, values, _ = svds(matrix, k=DIMENSIONS, return_singular_vectors="u")
        with timed("density"):
            densities(left * values)
            densities(model.wv[[words[i] for i in admitted]])


def main() -> None:
    versions = f"gensim {gensim.__version__}, SciPy {scipy.__version__}, {require_optimised_blas()}"
    months = read_months(Path(sys.argv[2]))
    everything = [line for _, lines in sorted(months.items()) for line in lines]
    pairs = 0
    if sys.argv[1] == "monthly":
        monthly(months, everything)
    else:
        model = new_model(everything)
        train(model, everything)
        known = model.wv.key_to_index
        # gensim closes the gap that a rare word leaves, so it trains slightly more pairs.
        pairs = sum(2 * max(0, sum(w in known for w in line.split()) - 1) for line in everything)
    print(json.dumps({"seconds": seconds, "pairs": pairs, "versions": versions}))


if __name__ == "__main__":
    main()
