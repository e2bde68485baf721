"""Each child's form: its measures, and the words that the child is likeliest to know too."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from forms import make_forms, run_on
from support import HOSTILE, SMALL, lexigrow, pick, refusal, run, table


def svd_forms(folder: Path) -> pd.DataFrame:
    return pick(table(folder, "forms"), model="svd").set_index("form")


def inspect(folder: Path, form: object, *arguments: object) -> dict:
    return json.loads(lexigrow("inspect", folder, "--form", form, "--json", *arguments).stdout)


def test_sizes_and_percentiles_are_those_of_the_file(
    by_child: Path, responses: pd.DataFrame
) -> None:
    children = responses.groupby("data_id").agg({"age": "first", "sex": "first", "produces": "sum"})
    rows = svd_forms(by_child)
    assert rows[["age", "sex", "words"]].values.tolist() == children.values.tolist()
    peers = children.groupby("age").produces
    expected = 100 * (peers.rank() - 0.5) / peers.transform("size")
    assert rows.percentile.tolist() == pytest.approx(expected.tolist())
    assert list(rows.columns[-2:]) == ["sex", "data"]


def test_with_few_forms_the_percentile_still_allows_for_age(
    responses: pd.DataFrame, tmp_path: Path
) -> None:
    rows = svd_forms(run_on(responses[responses.data_id < 70091], tmp_path))
    assert rows.age.corr(rows.words) > 0.4
    assert abs(rows.age.corr(rows.percentile)) < 0.15
    assert rows.percentile.between(0, 100).all()


@pytest.mark.parametrize(("effect", "expected"), [(0, 0), (0.7, 0.4)])
def test_cohesion_does_not_depend_on_the_size_of_a_vocabulary(
    small: Path, tmp_path: Path, effect: float, expected: float
) -> None:
    rows = svd_forms(run_on(make_forms(small, 6000, effect), tmp_path)).dropna()
    by_size = rows.groupby(pd.qcut(rows.words, 4)).cohesion.mean()
    assert by_size.tolist() == pytest.approx([by_size.mean()] * 4, abs=0.06)
    assert by_size.mean() == pytest.approx(expected, abs=0.02 + 0.1 * effect)


def test_cohesion_tells_groups_apart(small: Path, tmp_path: Path) -> None:
    forms = make_forms(small, 1000, 1).assign(group="planted")
    others = make_forms(small, 1000, 0).assign(group="independent")
    both = pd.concat([forms, others.assign(data_id=others.data_id + 1000)])
    means = svd_forms(run_on(both, tmp_path)).groupby("group").cohesion.mean()
    assert (means["independent"], means["planted"] > 0.5) == (pytest.approx(0, abs=0.06), True)


def test_a_sheet_gives_what_the_long_layout_gives(
    by_child: Path, responses: pd.DataFrame, tmp_path: Path
) -> None:
    items = responses.drop_duplicates("item_id")
    sheet = responses.pivot(
        index=["data_id", "age", "sex"], columns="item_definition", values="produces"
    )
    sheet[items.item_definition].astype(int).to_csv(tmp_path / "sheet.csv")
    items[["item_definition", "category", "lexical_class"]].assign(aoa=20).to_csv(
        tmp_path / "items.csv", index=False
    )
    out = run(
        tmp_path / "out", *SMALL, *(f"--norms={tmp_path}/{n}.csv" for n in ("sheet", "items"))
    )
    for name in ("together", "forms", "guesses"):
        assert table(out, name).equals(table(by_child, name)), name


def test_columns_about_the_child_stay_as_they_are_and_off_the_page(
    responses: pd.DataFrame, tmp_path: Path
) -> None:
    child = responses.data_id
    about = {
        "data_id": "secret" + child.astype(str),
        "zip": "0" + child.astype(str),
        "score": -(child % 7) / 2,
        "words": child % 3,
        '=note, "odd"': np.array(HOSTILE)[child % len(HOSTILE)],
        "row": np.arange(len(child)),
    }
    out = run_on(responses.assign(**about), tmp_path)
    rows = pd.read_csv(out / "forms.csv", dtype=str, index_col="form")
    assert list(rows.columns[-6:-1]) == ["sex", "zip", "score", "words_in_file", '\'=note,_"odd"']
    assert rows.loc["secret70002"].iloc[0, -5:-1].tolist() == ["070002", "-1", "0", "'=1+1"]
    package = json.loads((out / "datapackage.json").read_text())
    fields = next(one for one in package["resources"] if one["name"] == "forms")["schema"]["fields"]
    assert [field["type"] for field in fields[-5:-2]] == ["string", "number", "number"]
    for path in [out / "report.html", out / "findings.txt", *out.glob("figures/*")]:
        assert "secret" not in path.read_text()
        assert "070002" not in path.read_text()


def test_two_checklists_in_one_file_are_fitted_apart(
    by_child: Path, responses: pd.DataFrame, tmp_path: Path
) -> None:
    short = responses[responses.item_id.str[5:].astype(int) % 2 == 0]
    short = short.assign(form="short", data_id=short.data_id + 1000)
    out = run_on(pd.concat([responses.assign(form="long"), short]), tmp_path)
    long = pick(svd_forms(out), form_in_file="long")
    assert long.cohesion.equals(svd_forms(by_child).cohesion)
    assert table(out, "together").pairs.iloc[-1] > table(by_child, "together").pairs.iloc[-1]
    assert inspect(out, 71001)["words_asked"] == short.item_id.nunique()


def test_a_source_gains_only_where_words_go_together(
    by_child: Path, small: Path, tmp_path: Path
) -> None:
    planted = table(by_child, "guesses").drop_duplicates("predictors", keep="last")
    gains = planted.set_index("predictors").gain_low
    assert min(gains["size+learner"], gains["size+others"]) > 0.005
    # A hidden response that leaked into its own guess would show here.
    independent = table(run_on(make_forms(small, 800, 0), tmp_path), "guesses")
    assert independent.gain.max() < 0.001


def test_inspect_ranks_the_words_that_are_not_ticked(
    by_child: Path, responses: pd.DataFrame
) -> None:
    shown = inspect(by_child, 70003)
    own = pick(responses, data_id=70003).set_index("item_definition").produces
    known = {word for row in shown["known"] for word in row["words"].split(", ")}
    ranked = pd.DataFrame(shown["likeliest"])
    assert (known, set(ranked.word)) == (set(own.index[own]), set(own.index[~own]))
    assert ranked.chance.is_monotonic_decreasing
    assert set(", ".join(filter(None, ranked.known_neighbours)).split(", ")) <= known
    row = svd_forms(by_child).loc[70003]
    assert (shown["percentile"], shown["svd_cohesion"]) == pytest.approx(
        (row.percentile, row.cohesion), abs=1e-4
    )
    assert inspect(by_child, 70003, "--month=24")["svd_cohesion"] != shown["svd_cohesion"]
    assert "forecast" not in lexigrow("inspect", by_child, "--form=70003").stdout


def test_words_whose_ticks_are_removed_come_first(responses: pd.DataFrame, tmp_path: Path) -> None:
    rng = np.random.default_rng(1)
    is_removed = (
        (responses.data_id <= 70012) & responses.produces & (rng.random(len(responses)) < 0.1)
    )
    out = run_on(responses.assign(produces=responses.produces & ~is_removed), tmp_path)
    places = []
    for form, removed in responses[is_removed].groupby("data_id").item_definition:
        ranked = [row["word"] for row in inspect(out, form)["likeliest"]]
        places += [ranked.index(word) / len(ranked) for word in removed]
    assert np.mean(places) < 0.35


def test_inspect_says_why_it_has_no_form(by_child: Path, small: Path) -> None:
    assert "no form has the id 5" in refusal("inspect", by_child, "--form=5")
    assert "do not hold each child's responses" in refusal("inspect", small, "--form=5")


def test_a_slip_in_a_column_about_the_child_is_named(
    responses: pd.DataFrame, tmp_path: Path
) -> None:
    sexes = responses.sex.mask(responses.index == 5, "?")
    responses.assign(sex=sexes).to_csv(tmp_path / "norms.csv", index=False)
    done = lexigrow(
        "run", "online", *SMALL, "--norms", tmp_path / "norms.csv", "--out", tmp_path / "out"
    )
    assert "norms.csv:7: the column sex changes within one form" in done.stderr
    assert set(svd_forms(tmp_path / "out").sex) == {"F", "M"}
