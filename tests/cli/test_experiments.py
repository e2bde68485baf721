"""A run is the experiment that its settings ask for, however they are combined."""

import io
import random
from pathlib import Path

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
    vectors,
    write_stream,
)

WORDS = [f"w{i}" for i in range(30)]
FIRST, LAST = 3, 17
CHOICES = {
    "replay.order": ["shuffled", "reversed"],
    "replay.share": [0.4, 0.8],
    "replay.equal_months": ["true"],
    "replay.shuffle_tokens": ["true"],
    "replay.child": ["made/ann"],
    "learner.window": [3, "[[0,1],[9,2]]"],
    "learner.verb_window": [2],
    "learner.dynamic_window": ["true"],
    "learner.half_life": [4],
    "skipgram.subsample": [0.02],
    "skipgram.match_pairs_to_window": [1],
    "skipgram.rehearsal": [0, 2.5],
    "skipgram.rehearsal_limit": [500],
    "checkpoints.every": [2, 5],
    "corpus.exclude_roles": ["Father"],
    "replay.resample": ["children"],
}


def synthetic_speech(rng: random.Random) -> pd.DataFrame:
    """Three children, who alone say "mine". The months differ in size."""
    rows = []
    for month in range(FIRST, LAST + 1):
        for child, day in (("ann", 0.25), ("bob", 0.5), ("cy", 0.75)):
            for _ in range(rng.randint(30, 40 + 4 * month)):
                role = rng.choice(["Mother", "Mother", "Father", "Target_Child"])
                said = rng.choices(WORDS, k=rng.randint(1, 5)) + ["mine"] * (role == "Target_Child")
                rows.append((month + day, "made", child, f"{child}{month}", role, " ".join(said)))
    columns = ["age_months", "corpus", "child", "transcript", "role", "utterance"]
    return pd.DataFrame(rows, columns=columns)


@pytest.mark.parametrize("seed", range(40))
def test_random_combinations_of_settings_keep_their_promises(seed: int, tmp_path: Path) -> None:
    rng = random.Random(seed)
    speech = synthetic_speech(rng)
    joint, month = rng.randint(10, 14), rng.choice([10, 10, 12])
    for name, part in (
        ("all", speech),
        ("early", speech[speech.age_months < joint]),
        ("later", speech[speech.age_months >= joint]),
    ):
        part.to_csv(tmp_path / f"{name}.csv", index=False)
    classes = [rng.choice(["nouns", "verbs"]) for _ in WORDS]
    norms = pd.DataFrame({"word": [*WORDS, "mine", "book"], "aoa": 20})
    norms.assign(lexical_class=[*classes, "other", "other"]).to_csv(tmp_path / "n.csv", index=False)
    write_stream(tmp_path / "books.csv", [(age + 0.3, "book w0 w1") for age in range(joint)] * 30)

    chosen = {key: rng.choice(values) for key, values in CHOICES.items() if rng.random() < 0.35}
    if "replay.child" in chosen:
        chosen.pop("replay.resample", None)
    if "replay.equal_months" in chosen and rng.random() < 0.5:
        chosen["replay.monthly_tokens"] = 60
    common = [f"--norms={tmp_path}/n.csv", f"--set=seeds=[{seed}]", "--set=learner.dimensions=8"]
    common += ["--set=learner.min_count=3", *(f"--set={k}={v}" for k, v in chosen.items())]
    month = min(month, joint - 1)
    adds = rng.random() < 0.5
    change = [f"--set=intervention.month={month}", "--set=intervention.withhold=w2"]
    change += [f"--set=intervention.add={tmp_path}/books.csv"] * adds
    change += ["--set=intervention.withhold_nouns=0.2"] * (rng.random() < 0.3 and not adds)

    def learner(name: str, corpus: str, *more: str) -> Path:
        return run(tmp_path / name, f"--corpus={tmp_path}/{corpus}.csv", *common, *more)

    def heard(folder: Path, word: str) -> pd.Series:
        rows = pick(table(folder, "measures"), word=word, measure="frequency")
        return rows.set_index("month").value

    def assert_same_until(a: Path, b: Path, last: int) -> None:
        first, second = (table(folder, "input").set_index("month").loc[:last] for folder in (a, b))
        months = first.index.intersection(second.index)
        pd.testing.assert_frame_equal(first.loc[months], second.loc[months])
        for model in ("--model=skipgram", "--model=svd"):
            for at in months[-1:]:
                assert vectors(a, model, "--month", at) == vectors(b, model, "--month", at)

    control, changed = learner("control", "all"), learner("changed", "all", *change)
    assert_same_until(control, changed, month)
    sparse = learner("sparse", "all", "--set=checkpoints.every=7", "--threads=1")
    assert vectors(sparse) == vectors(control)
    assert heard(changed, "w2").loc[month:].nunique() <= 1
    assert heard(control, "w2").loc[month:].nunique() > 1
    assert heard(changed, "book").any() == adds
    assert not heard(changed, "book").loc[:month].any()
    assert heard(control, "mine").empty

    moves_speech_back = "replay.order" in chosen
    needs_all = moves_speech_back or "replay.equal_months" in chosen
    parts = learner("parts", "early", *change)
    if not moves_speech_back:
        assert_same_until(parts, changed, joint)
    resume = ["run", "online", *common, *change, "--out", parts, "--resume"]
    if needs_all:
        assert "give all the speech" in refusal(*resume, f"--corpus={tmp_path}/later.csv")
    if moves_speech_back:
        assert "the input has changed" in refusal(*resume, f"--corpus={tmp_path}/all.csv")
        parts = learner("broken", "all", *change)
        for snapshot in sorted(parts.glob("snapshots/*"))[1:]:
            snapshot.unlink()
    learner(parts.name, "all" if needs_all else "later", *change, "--resume")
    assert_same_results(parts, changed)


def test_added_speech_reaches_every_childs_learner(tmp_path: Path) -> None:
    books = write_stream(tmp_path / "books.csv", [(20, "novel words")] * 50)
    more = ["--set=seeds=[1]", "--set=intervention.month=18", f"--set=intervention.add={books}"]
    runs = [
        run(tmp_path / name, *SMALL, *extra, scenario="children")
        for name, extra in (("control", more[:1]), ("changed", more))
    ]
    control, changed = (pick(table(r, "input"), month=60).set_index("variant").tokens for r in runs)
    assert (changed - control).tolist() == [100] * 5


@pytest.mark.parametrize(
    ("settings", "message", "code"),
    [
        (["intervention.withhold=x"], "withhold has no effect without intervention.month", 2),
        (["intervention.withhold_nouns=0.5"], "has no effect without intervention.month", 2),
        (["intervention.withhold_nouns=0.5", "intervention.month=60"], "ends in month 59", 1),
        (["replay.monthly_tokens=100"], "has no effect without replay.equal_months", 2),
        (["replay.per_child=true", "replay.child=a"], "cannot choose one", 2),
        (["replay.child_share=0.3"], "child_share has no effect", 0),
        (["learner.dynamic_window=true"], "no effect without a window above 1", 0),
        (["learner.models=skipgram", "svd.shift=2"], "svd.shift has no effect", 0),
        (["learner.window=[[0,1],[70,2]]"], "month 70 in learner.window has no effect", 0),
        (["norms.method=glm"], "norms.method has no effect", 0),
    ],
)
def test_a_setting_without_effect_is_never_passed_over(
    settings: list[str], message: str, code: int, tmp_path: Path
) -> None:
    sets = [f"--set={setting}" for setting in settings]
    assert message in refusal("run", "demo", *sets, "--dry-run", cwd=tmp_path, code=code)


def test_the_built_in_scenarios_have_no_idle_setting(tmp_path: Path) -> None:
    (tmp_path / "books.txt").write_text("The bear slept.")
    for path in (Path(__file__).parents[2] / "scenarios").glob("*.toml"):
        books = ["--set=intervention.add=books.txt"] if path.stem == "reading" else []
        done = lexigrow("run", path, "--demo", "--dry-run", *books, cwd=tmp_path)
        assert "warning" not in done.stderr


@pytest.mark.parametrize(
    ("column", "child"),
    [("role", "Target_Child"), ("Role", "target child"), ("role", "CHI"), ("speaker", "chi")],
)
def test_the_child_is_never_heard(column: str, child: str, tmp_path: Path) -> None:
    (tmp_path / "a.csv").write_text(f"age_months,{column},utterance\n9,{child},me\n9,MOT,you\n")
    stream = lexigrow("replay", tmp_path / "a.csv", "--set=corpus.exclude_roles=[]").stdout
    assert pd.read_csv(io.StringIO(stream), sep="\t").utterance.tolist() == ["you"]


@pytest.mark.parametrize("more", [[], ["--set=replay.order=reversed"], ["--set=replay.share=0.5"]])
def test_a_stream_saved_in_its_corpus_is_not_heard_again(more: list[str], tmp_path: Path) -> None:
    folder = tmp_path / "corpus"
    (folder / "kid").mkdir(parents=True)
    for year in (1, 2):
        (folder / "kid" / f"{year}.cha").write_text(
            f"@Participants:\tCHI Target_Child, MOT Mother\n@ID:\teng|x|CHI|{year};01.02|||||||\n"
            + "*MOT:\tball .\n%mor:\tn|ball .\n" * 9
        )
    (folder / "plain.csv").write_text("age_months,utterance\n30.5,Hello there!\n")
    expected = lexigrow("replay", tmp_path).stdout
    (folder / "stream.tsv").write_text(lexigrow("replay", folder, *more).stdout)
    again = lexigrow("replay", tmp_path)
    assert again.stdout == expected
    assert "duplicate" in again.stderr


def test_a_sweep_reads_a_pipe_once(stream: Path, norms: Path, tmp_path: Path) -> None:
    sweep = ["--set=sweep.corpus.exclude_speakers=[A,B]", "--norms", norms, *SMALL_MODEL]
    piped = run(tmp_path / "piped", "--corpus=-", *sweep, input=stream.read_text())
    assert_same_results(piped, run(tmp_path / "file", "--corpus", stream, *sweep))


def test_growth_takes_density_from_the_whole_vocabulary(tmp_path: Path) -> None:
    common = [*SMALL[:1], *SMALL[2:], "--set=corpus.ages=[0,32]"]
    whole = run(tmp_path / "whole", *common)
    within = run(tmp_path / "within", *common, "--set=network.within=norms")
    assert not measures(within, 24).svd_density.equals(measures(whole, 24).svd_density)
    assert len(pick(table(whole, "growth"), predictor="density")) > 10
    assert (within / "growth.csv").read_bytes() == (whole / "growth.csv").read_bytes()


def test_a_stream_is_a_copy_only_if_it_has_the_same_speech(stream: Path, tmp_path: Path) -> None:
    rows = pd.read_csv(stream, sep="\t")[["age_months", "utterance"]]
    for name, part in (("y1", rows[rows.age_months < 24]), ("y2", rows[rows.age_months >= 24])):
        (tmp_path / name).mkdir()
        part.to_csv(tmp_path / name / "speech.csv", index=False)
    (tmp_path / "y1.tsv").write_text(lexigrow("replay", tmp_path / "y1").stdout)
    assert (
        lexigrow("replay", tmp_path / "y1.tsv", tmp_path / "y2").stdout.count("\n") == len(rows) + 1
    )
    for setting in ("order=shuffled", "share=0.5", "equal_months=true"):
        (tmp_path / "a.tsv").write_text(
            lexigrow("replay", stream, f"--set=replay.{setting}").stdout
        )
        assert lexigrow("replay", stream, tmp_path / "a.tsv").stdout == stream.read_text()
