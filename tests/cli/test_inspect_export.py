import json
import xml.etree.ElementTree as ET
from pathlib import Path
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io

from support import HOSTILE, correlation, lexigrow, measures, pick, refusal, table


def inspect(*arguments: object) -> Any:
    return json.loads(lexigrow("inspect", *arguments, "--json").stdout)


def export(folder: Path, path: Path, form: str, *arguments: object) -> Path:
    lexigrow("export", folder, "--format", form, "-o", path, *arguments)
    return path


def test_inspect_agrees_with_the_tables(small: Path) -> None:
    r = {m: correlation(small, m, "nouns", "svd_density").r for m in (24, 60)}
    assert inspect(small)["checkpoints"][-1]["nouns_svd"] == pytest.approx(r[60])
    month = inspect(small, "--month=24")
    assert month["tokens"] == pick(table(small, "input"), month=24).tokens.item()
    assert inspect(small / "snapshots" / "month-024.lxs")["networks"] == month["networks"]
    changes = {
        row["quantity"]: row["change"] for row in inspect(small, "--month=24", "--to=60")["changes"]
    }
    assert changes["r of svd_density, nouns"] == pytest.approx(r[60] - r[24])
    word = measures(small, 24).svd_density.idxmax()
    trajectory = pd.DataFrame(inspect(small, "--word", word.upper())["trajectory"]).set_index(
        "month"
    )
    assert trajectory["svd_density_0.7"][24] == measures(small, 24).svd_density[word]
    assert "█" in lexigrow("inspect", small, "--word", word).stdout


def test_inspect_helps_with_words_that_it_cannot_show(small: Path) -> None:
    late = measures(small, 60).index[
        measures(small, 12).diversity.isna() & measures(small, 60).diversity.notna()
    ][0]
    shown = inspect(small, "--word", late, "--month=12")
    assert f"from month {shown['admission_month']}" in shown["note"]
    assert shown["neighbours"] == []
    assert f"did you mean {late}" in refusal("inspect", small, "--word", late + "q")
    assert "not a checkpoint" in refusal("inspect", small, "--month=13", code=2)


@pytest.mark.parametrize("model", ["skipgram", "svd"])
@pytest.mark.parametrize("form", ["word2vec", "word2vec-binary"])
def test_gensim_finds_the_same_densities_and_neighbours(
    model: str, form: str, small: Path, tmp_path: Path
) -> None:
    gensim = pytest.importorskip("gensim")
    path = export(small, tmp_path / "v", form, "--model", model, "--month=36")
    loaded = gensim.models.KeyedVectors.load_word2vec_format(path, binary=form.endswith("binary"))
    unit = loaded.get_normed_vectors()
    found = pd.Series((unit @ unit.T > 0.7).sum(axis=1) - 1, index=loaded.index_to_key)
    expected = measures(small, 36)[f"{model}_density"].dropna()
    assert found[expected.index].tolist() == expected.tolist()
    shown = [
        row["cosine"]
        for row in inspect(small, "--month=36", "--word", expected.index[0])["neighbours"]
        if row["model"] == model
    ]
    assert shown == pytest.approx(
        [cosine for _, cosine in loaded.most_similar(expected.index[0])], abs=1e-5
    )


@pytest.mark.parametrize("form", ["graphml", "gexf"])
def test_networkx_finds_the_same_degrees_and_shape(form: str, small: Path, tmp_path: Path) -> None:
    read = getattr(nx, f"read_{form}")
    graph = read(export(small, tmp_path / "g", form, "--model=svd"))
    assert dict(graph.degree) == dict(graph.nodes(data="density"))
    item = table(small, "matches").dropna(subset=["aoa"]).iloc[0]
    node = graph.nodes[item.word]
    assert (node["class"], node["aoa"], node["frequency"]) == (
        item.lexical_class,
        item.aoa,
        item.frequency,
    )

    row = pick(table(small, "networks"), month=60, model="svd", rule="threshold").iloc[0]
    largest = graph.subgraph(max(nx.connected_components(graph), key=len)).copy()
    assert (row.nodes, row.edges, row.components) == (
        len(graph),
        graph.size(),
        nx.number_connected_components(graph),
    )
    assert row.path_length == pytest.approx(nx.average_shortest_path_length(largest))
    assert row.clustering == pytest.approx(
        nx.average_clustering(graph, [n for n, d in graph.degree if d > 1])
    )

    strict = read(export(small, tmp_path / "g", form, "--model=svd", "--threshold=0.85"))
    assert dict(strict.degree) == dict(strict.nodes(data="density"))
    assert 0 < strict.size() < graph.size()
    some = list(graph)[:30]
    part = read(export(small, tmp_path / "g", form, "--model=svd", "--words", ",".join(some)))
    assert nx.utils.edges_equal(part.edges, graph.subgraph(some).edges)


def test_dynamic_gexf_holds_each_months_edges(small: Path, tmp_path: Path) -> None:
    choice = ["--model=svd", "--words=norms"]
    graph = nx.read_gexf(export(small, tmp_path / "g", "gexf", "--dynamic", *choice))
    for month in (12, 30, 60):
        edges = pd.read_csv(
            export(small, tmp_path / "e", "edges", "--month", month, *choice), keep_default_na=False
        )
        then = [
            (a, b)
            for a, b, spells in graph.edges(data="spells")
            if any(s <= month <= e for s, e in spells)
        ]
        assert nx.utils.edges_equal(then, list(zip(edges.source, edges.target, strict=True)))


def test_scipy_reads_the_counts(small: Path, tmp_path: Path) -> None:
    counts = scipy.io.mmread(export(small, tmp_path / "c.mtx", "mtx", "--model=counts")).toarray()
    words = pd.read_csv(
        export(small, tmp_path / "n", "nodes", "--model=counts"), keep_default_na=False
    ).word
    assert np.array_equal(counts, counts.T)
    expected = measures(small, 60).diversity.dropna()
    assert (
        pd.Series((counts > 0).sum(axis=1), index=words)[expected.index].tolist()
        == expected.tolist()
    )
    assert "can be written as" in refusal(
        "export", small, "--model=counts", "--format=gexf", code=2
    )


@pytest.mark.figures
def test_awkward_words_survive_every_format(hostile: Path, tmp_path: Path) -> None:
    gensim = pytest.importorskip("gensim")
    for form in ("word2vec", "word2vec-binary"):
        loaded = gensim.models.KeyedVectors.load_word2vec_format(
            export(hostile, tmp_path / "v", form), binary=form != "word2vec"
        )
        assert set(HOSTILE) <= set(loaded.index_to_key)
    printable = {word for word in HOSTILE if word.isprintable()}
    assert printable <= set(nx.read_graphml(export(hostile, tmp_path / "g", "graphml")))
    assert printable <= set(nx.read_gexf(export(hostile, tmp_path / "g", "gexf", "--dynamic")))
    figures = list(hostile.glob("figures/*.svg"))
    assert any(
        "<img_src=x>".replace("_", " ") in "".join(ET.parse(path).getroot().itertext())
        for path in figures
    )
