"""The analyses of single children as a researcher would script them, on the last month of a run.

Usage: child_peers.py RUN_FOLDER RESPONSES.csv. Prints each one's peer and seconds as JSON. Each
peer fits the items' curves, as each of lexigrow's analyses must when it is alone. The peers leave
out the intervals and most controls.
"""

import json
import sys
from typing import Any

import numpy as np
import pandas as pd
from peer import require_optimised_blas
from sklearn.linear_model import LogisticRegression
from wide_peers import seconds

import lexigrow


def read(path: str) -> tuple[Any, Any]:
    """Each form's responses and each item's category, after fitting each item on age."""
    rows = pd.read_csv(path, usecols=["data_id", "age", "item_definition", "category", "produces"])
    rows = rows.dropna(subset="produces").astype({"produces": bool})
    for _, item in (
        rows.groupby(["item_definition", "age"]).produces.agg(["sum", "size"]).groupby(level=0)
    ):
        ages = item.index.get_level_values("age").to_numpy()[:, None]
        weights = np.concatenate([item["sum"], item["size"] - item["sum"]])
        LogisticRegression().fit(np.vstack([ages, ages]), np.repeat([1, 0], len(ages)), weights)
    said = rows.pivot_table(index="data_id", columns="item_definition", values="produces")
    return said.fillna(0), rows.groupby("item_definition").category.first()


def size_terms(said: Any) -> Any:
    known = said.sum(axis=1) + 0.5
    size = np.log(known / (said.shape[1] + 1 - known)) / 2
    return np.column_stack([size, size**2, size**3])


def fit_curves(said: Any) -> Any:
    """The log odds of each item, as a function of forms."""
    terms = size_terms(said)
    fits = [LogisticRegression().fit(terms, item > 0.5) for item in said.T]
    slopes, intercepts = np.vstack([f.coef_ for f in fits]), np.hstack([f.intercept_ for f in fits])
    return lambda forms: size_terms(forms) @ slopes.T + intercepts


def chance(log_odds: Any) -> Any:
    return 1 / (1 + np.exp(-log_odds))


def together(said: Any, same: Any, spaces: list[Any]) -> None:
    learnt = np.corrcoef((said - chance(fit_curves(said)(said))).T)
    first, second = np.nonzero(np.triu(same, 1))
    ease = said.mean(axis=0)
    for cosines in spaces:
        controls = [np.ones(len(first)), np.log(second - first), ease[first] + ease[second]]
        design = np.column_stack([cosines[first, second], *controls])
        np.linalg.lstsq(design, learnt[first, second], rcond=None)


def cohesion(said: Any, spaces: list[Any]) -> list[Any]:
    expected = chance(fit_curves(said)(said))
    e, w = said - expected, expected * (1 - expected)
    return [
        ((e @ c * e).sum(1) + (w @ c * w).sum(1) / w.sum(1)) / (w @ c**2 * w).sum(1) for c in spaces
    ]


def guesses(said: Any, same: Any, spaces: list[Any]) -> None:
    trained, rest = np.split(said, [len(said) * 13 // 20])
    curves, weighing, rest = fit_curves(trained), min(200, len(rest) * 3 // 7), rest[:1200]
    residuals = trained - chance(curves(trained))
    inverse = np.linalg.inv(np.corrcoef(residuals.T) + np.eye(len(same)))
    sources = [same, -inverse / np.diag(inverse)[:, None]]
    sources += [c * (c >= np.sort(c, axis=1)[:, [-30]]) for c in spaces]
    evidence = np.zeros((*rest.shape, 1 + len(sources)))
    for turn in range(10):
        is_shown = np.arange(len(same)) % 10 != turn
        log_odds = curves(rest * is_shown)
        expected = chance(log_odds)
        e, w = (rest - expected) * is_shown, expected * (1 - expected) * is_shown
        shifts = [e @ s[turn::10].T / (1 + w @ abs(s[turn::10]).T) for s in sources]
        evidence[:, turn::10] = np.stack([log_odds[:, turn::10], *shifts], axis=2)
    bases = [[0], [0, 1], [0, 1, 2]]
    for way in [*bases, [0, 2], *([*base, 3 + i] for i in range(len(spaces)) for base in bases)]:
        cases = evidence[:, :, way].reshape(-1, len(way))
        fitted = weighing * len(same)
        model = LogisticRegression().fit(cases[:fitted], rest.ravel()[:fitted] > 0.5)
        model.predict_log_proba(cases[fitted:])


def main() -> None:
    require_optimised_blas()
    run = lexigrow.open(sys.argv[1])
    loaded: list[tuple[Any, Any]] = []
    found = {"reading": ("pandas", seconds(lambda: loaded.append(read(sys.argv[2]))))}
    forms, categories = loaded[0]
    words = run.table("matches").drop_duplicates("item").set_index("item").word
    spaces = []
    for model in ("skipgram", "svd"):
        vectors = (
            run.vectors(model=model).reindex(words.reindex(forms.columns)).fillna(0).to_numpy()
        )
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30)
        spaces.append(unit @ unit.T * (1 - np.eye(len(unit))))
    said, kinds = forms.to_numpy(dtype=float), categories[forms.columns].to_numpy()
    same = (kinds[:, None] == kinds) * (1 - np.eye(len(kinds)))
    found["together"] = ("scikit-learn", seconds(lambda: together(said, same, spaces)))
    found["forms"] = ("scikit-learn", seconds(lambda: cohesion(said, spaces)))
    found["guesses"] = ("scikit-learn", seconds(lambda: guesses(said, same, spaces)))
    print(json.dumps(found))


if __name__ == "__main__":
    main()
