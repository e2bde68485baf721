"""Single features as a researcher would script them, on the last month of a run.

Usage: wide_peers.py RUN_FOLDER STREAM.tsv. Prints each one's peer and seconds as JSON, and those of
the features that lexigrow offers in Python. Preparing a peer's input is not timed.
"""

import itertools
import json
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import scipy.sparse as sp
from gensim.models import KeyedVectors
from nltk.lm import Vocabulary, WittenBellInterpolated
from peer import MIN_COUNT, THRESHOLD, densities, ppmi, read_months, require_optimised_blas
from scipy.sparse.linalg import svds
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import RepeatedKFold, cross_val_score
from sklearn.neighbors import NearestNeighbors

import lexigrow


def seconds(work: Callable[[], object], times: int = 1) -> float:
    spent = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        spent.append(time.perf_counter() - start)
    return float(np.median(spent))


def count_pairs(speech: list[list[str]]) -> Any:
    frequency = Counter(word for words in speech for word in words)
    ids = {word: i for i, word in enumerate(w for w, n in frequency.items() if n >= MIN_COUNT)}
    pairs = [
        (ids[a], ids[b]) for w in speech for a, b in itertools.pairwise(w) if a in ids and b in ids
    ]
    counts = sp.csr_matrix((np.ones(len(pairs)), np.transpose(pairs)), shape=(len(ids), len(ids)))
    return counts + counts.T


def surprisal(speech: list[list[str]]) -> float:
    """NLTK slows as it learns, so the rate on the first tokens flatters it."""
    sample = speech[:5000]
    model = WittenBellInterpolated(2, vocabulary=Vocabulary([w for words in sample for w in words]))

    def score_and_count() -> None:
        for words in sample:
            for pair in itertools.pairwise(["<s>", *words]):
                model.score(pair[1], pair[:1])
                model.counts.update([[pair, pair[1:]]])

    return seconds(score_and_count) * sum(map(len, speech)) / sum(map(len, sample))


def shape(unit: Any) -> None:
    """Sampled as lexigrow samples it."""
    blocks = [
        sp.csr_matrix(unit[i : i + 1024] @ unit.T > THRESHOLD) for i in range(0, len(unit), 1024)
    ]
    graph = nx.Graph(sp.vstack(blocks))
    graph.remove_edges_from(nx.selfloop_edges(graph))
    components: list[set[int]] = list(nx.connected_components(graph))
    largest = max(components, key=len)
    nx.approximation.average_clustering(graph, trials=4096)
    for source in random.sample(sorted(largest), min(64, len(largest))):
        nx.single_source_shortest_path_length(graph, source)


def prediction(run: lexigrow.Run) -> float:
    """Only the kernel models: each has three weights, and ten splits of ten folds."""
    rows = run.table("prediction").dropna(subset="r2")
    total = 0.0
    for n in rows[rows.model.str.contains("vectors|interactions")].n:
        points = np.random.default_rng(0).normal(size=(n, 100))
        kernel, ages = np.exp(points @ points.T / 100), points[:, 0]
        folds = RepeatedKFold(n_splits=10, n_repeats=1)
        start = time.perf_counter()
        cross_val_score(KernelRidge(kernel="precomputed"), kernel, ages, cv=folds)
        total += 30 * (time.perf_counter() - start)
    return total


def main() -> None:
    require_optimised_blas()
    run = lexigrow.open(sys.argv[1])
    months = sorted(read_months(Path(sys.argv[2])).items())
    speech = [line.split() for _, lines in months for line in lines]
    counts = count_pairs(speech)
    vectors = run.vectors(model="svd")
    unit = vectors.to_numpy() / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30)
    nearest = NearestNeighbors(n_neighbors=10, algorithm="brute").fit(unit)
    found: dict[str, object] = {
        "svd 100": ("SciPy", seconds(lambda: svds(ppmi(counts), 100, return_singular_vectors="u"))),
        "svd 300": ("SciPy", seconds(lambda: svds(ppmi(counts), 300, return_singular_vectors="u"))),
        "neighbours": ("scikit-learn", seconds(lambda: (densities(unit), nearest.kneighbors()))),
        "shape": ("networkx", seconds(lambda: shape(unit))),
        "surprisal": ("NLTK", surprisal(speech)),
        "prediction": ("scikit-learn", prediction(run)),
    }
    word = vectors.index[len(vectors) // 2]
    with tempfile.NamedTemporaryFile() as file:
        keyed = KeyedVectors(vectors.shape[1])
        keyed.add_vectors(list(vectors.index), vectors.to_numpy())
        keyed.save_word2vec_format(file.name, binary=True)

        def load() -> Any:
            return KeyedVectors.load_word2vec_format(file.name, binary=True)

        found["load vectors"] = ("gensim", seconds(load, 5))
        found["one word"] = ("gensim", seconds(lambda: load().most_similar(word), 5))
    found["lexigrow"] = {
        "load vectors": seconds(lambda: run.vectors(model="svd"), 5),
        "one word": seconds(lambda: run.neighbours(word, model="svd"), 5),
    }
    print(json.dumps(found))


if __name__ == "__main__":
    main()
