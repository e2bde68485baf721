"""Synthetic children's forms, and NumPy's account of which words they learn together."""

import io
from pathlib import Path

import numpy as np
import pandas as pd

from support import SMALL, run, table, vectors


def sigmoid(x: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-x))


def space(folder: Path, *arguments: object) -> pd.DataFrame:
    text = io.StringIO(vectors(folder, *arguments))
    return pd.read_csv(text, sep=" ", skiprows=1, header=None, index_col=0, keep_default_na=False)


def unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def make_forms(folder: Path, children: int, effect: float, seed: int = 1) -> pd.DataFrame:
    """In Wordbank's long layout. Each child favours one direction of the run's SVD space."""
    rng = np.random.default_rng(seed)
    words = space(folder, "--model=svd")
    items = table(folder, "matches").query("word in @words.index").reset_index(drop=True)
    places = unit(unit(words.loc[items.word].values) - unit(words.loc[items.word].values).mean(0))
    ages = rng.integers(16, 31, children)
    odds = (0.2 * (ages - 23) + rng.normal(size=children))[:, None] + rng.normal(size=len(items))
    odds += effect * rng.normal(size=(children, places.shape[1])) @ places.T
    forms = pd.DataFrame(
        {
            "data_id": 70001 + np.arange(children),
            "age": ages,
            "sex": rng.choice(["F", "M"], children),
        }
    )
    items = pd.DataFrame(
        {
            "item_id": [f"item_{i + 1}" for i in range(len(items))],
            "item_definition": items.word,
            "category": items.lexical_class,
            "lexical_class": items.lexical_class,
        }
    )
    responses = rng.random(odds.shape) < sigmoid(odds)
    return forms.merge(items, how="cross").assign(produces=responses.ravel())


def run_on(forms: pd.DataFrame, folder: Path, *arguments: object, **options: object) -> Path:
    forms.to_csv(folder / "responses.csv", index=False)
    return run(folder / "out", *SMALL, "--norms", folder / "responses.csv", *arguments, **options)


def together_by_numpy(forms: pd.DataFrame, folder: Path, model: str) -> tuple[float, int]:
    """r at the last month, and the number of pairs."""
    items = forms.drop_duplicates("item_id").reset_index(drop=True)
    said = forms.produces.values.reshape(-1, len(items)).astype(float)
    children = forms.drop_duplicates("data_id")
    kept = (said.sum(1) >= 10) & ((1 - said).sum(1) >= 10)
    said, children = said[kept], children[kept]
    size = np.log(said.sum(1) / (1 - said).sum(1))
    design = np.c_[np.vander(size, 4), children.age - 23, children.sex == "F"].astype(float)
    residuals = np.empty_like(said)
    for item, responses in enumerate(said.T):
        weights = np.zeros(design.shape[1])
        for _ in range(12):
            p = sigmoid(design @ weights)
            information = (design.T * (p * (1 - p))) @ design
            weights += np.linalg.solve(information, design.T @ (responses - p))
        residuals[:, item] = responses - p
    places = unit(space(folder, f"--model={model}").loc[items.item_definition].values)
    places = unit(places - places.mean(0))
    category = pd.factorize(items.category)[0]
    a, b = np.nonzero(np.triu(category[:, None] == category, 1))
    heard = table(folder, "matches").set_index("word").frequency[items.item_definition]
    controls = [np.log(b - a), 1 / (b - a), *np.eye(category.max() + 1)[category[a]].T]
    difficulty = np.log((1 - said).sum(0) / said.sum(0))
    for x in (difficulty, np.log(heard.values), np.log(heard.index.str.len().values)):
        controls += [x[a] + x[b], abs(x[a] - x[b]), x[a] * x[b]]
    pairs = np.c_[(places @ places.T)[a, b], np.corrcoef(residuals.T)[a, b]]
    given = np.column_stack(controls)
    pairs -= given @ np.linalg.lstsq(given, pairs, rcond=None)[0]
    return np.corrcoef(pairs.T)[0, 1], len(pairs)
