"""Each item is scored on the word that really stands for it. All the speech here is made up."""

import io
import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

from support import assert_same_results, lexigrow, measures, refusal, run, table

QUICK = ["--set=learner.dimensions=4", "--set=learner.min_count=5"]
ENGLISH = {
    ("you can go", "pron|you aux|can verb|go"): 40,
    ("a can", "det|a noun|can"): 5,
    ("drink it", "verb|drink pron|it"): 12,
    ("a drink", "det|a noun|drink"): 8,
    ("peas", "noun|pea-Plur"): 9,
    ("Jean", "noun|Jean"): 9,
    ("jeans", "noun|jeans-Plur"): 6,
    ("people", "noun|person-Plur"): 9,
    ("people", "noun|people"): 2,
    ("a person", "det|a noun|person"): 6,
    ("the living room", "det|the verb|live-Part noun|room"): 7,
    ("living_room", "noun|living_room"): 2,
    ("a donut", "det|a noun|donut"): 3,
    ("doughnuts", "noun|doughnut-Plur"): 4,
    ("soda", "noun|soda"): 6,
    ("some pop", "det|some noun|pop"): 2,
    ("pop it", "verb|pop pron|it"): 30,
    ("a sofa", "det|a noun|sofa"): 6,
    ("a couch", "det|a noun|couch"): 3,
}
ITEMS = {
    "can (object)": "household",
    "can (auxiliary)": "helping_verbs",
    "drink (beverage)": "food_drink",
    "peas": "food_drink",
    "jeans": "clothing",
    "people": "people",
    "person": "people",
    "living room": "furniture_rooms",
    "donut/doughnut": "food_drink",
    "soda/pop": "food_drink",
    "sofa": "furniture_rooms",
}


def write_chat(path: Path, lines: dict[tuple[str, str], int], age: str = "2;00.") -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(
        "@Languages:\teng\n@Participants:\tCHI Target_Child, MOT Mother\n"
        f"@ID:\teng|made|CHI|{age}||||Target_Child|||\n"
        + "".join(
            (f"*MOT:\t{said} .\n" + (f"%mor:\t{mor} .\n" if mor else "")) * times
            for (said, mor), times in lines.items()
        )
    )
    return path


def write_norms(path: Path, items: dict[str, str]) -> Path:
    frame = pd.DataFrame({"item_definition": items.keys(), "category": items.values()})
    frame.assign(aoa=range(16, 16 + len(items))).to_csv(path, index=False)
    return path


def decisions(out: Path) -> dict[str, str]:
    rows = table(out, "matches").fillna({"word": "-"})
    return {r.item: f"{r.word} {r.frequency} {r.decision}" for r in rows.itertuples()}


@pytest.fixture
def english(tmp_path: Path) -> list[object]:
    corpus = write_chat(tmp_path / "a.cha", ENGLISH)
    return ["--corpus", corpus, "--norms", write_norms(tmp_path / "n.csv", ITEMS), *QUICK]


def test_the_corpus_says_which_word_stands_for_an_item(
    english: list[object], tmp_path: Path
) -> None:
    out = run(tmp_path / "out", *english)
    assert decisions(out) == {
        "can (object)": "can 45 other_sense",
        "can (auxiliary)": "can 45 matched",
        "drink (beverage)": "drink 20 doubtful",
        "peas": "pea 9 matched",
        "jeans": "jeans 6 matched",
        "people": "person 15 inflected",
        "person": "person 15 matched",
        "living room": "livingroom 9 matched",
        "donut/doughnut": "donut 7 matched",
        "soda/pop": "soda 8 matched",
        "sofa": "sofa 6 matched",
    }
    assert table(out, "matches").category.tolist() == list(ITEMS.values())
    assert measures(out, 25).diversity.notna().donut, "its spellings are admitted together"
    ages = json.loads(lexigrow("inspect", out, "--word=can", "--json").stdout)["norms"]
    assert ages == [{"class": "function_words", "aoa": 17}]
    assert "counted as 'donut'" in lexigrow("inspect", out, "--word=doughnuts").stdout


def test_the_earlier_procedure_is_a_matter_of_settings(
    english: list[object], tmp_path: Path
) -> None:
    found = decisions(
        run(
            tmp_path / "out",
            *english,
            "--set=learner.window=1",
            "--set=learner.min_count=5",
            "--set=learner.dynamic_window=false",
            scenario="paper",
        )
    )
    assert found["can (object)"] == "can 45 doubtful"
    assert found["people"] == "people 2 doubtful"
    assert found["living room"] == "livingroom 2 doubtful"
    assert found["donut/doughnut"] == "doughnut 4 doubtful"


def test_edits_can_name_several_spellings_or_insist(english: list[object], tmp_path: Path) -> None:
    out = run(tmp_path / "out", *english)
    before = decisions(out)
    matches = table(out, "matches").set_index("item")
    matches.to_csv(tmp_path / "edits.csv")
    edits = f"--set=norms.matches={tmp_path}/edits.csv"
    assert decisions(run(tmp_path / "unedited", *english, edits)) == before

    matches.loc["sofa", "word"] = "sofa/couch"
    matches.loc["can (object)", "decision"] = "edited"
    matches.to_csv(tmp_path / "edits.csv")
    lexigrow("report", out, edits)
    for folder in (out, run(tmp_path / "again", *english, edits)):
        assert decisions(folder) == before | {
            "sofa": "sofa/couch 9 edited",
            "can (object)": "can 45 edited",
        }
        assert measures(folder, 25).frequency["sofa/couch"] == 9
    run(out, *english, "--resume")


@pytest.mark.parametrize("more", [[], ["--set=seeds=[1,2]"]])
def test_later_speech_may_teach_a_new_lemma(
    more: list[str], english: list[object], tmp_path: Path
) -> None:
    early = write_chat(
        tmp_path / "parts" / "early.cha",
        {key: n for key, n in ENGLISH.items() if key[0] != "peas"},
        "1;06.",
    )
    later = write_chat(tmp_path / "parts" / "later.cha", ENGLISH)
    common = [*english[2:], *more]
    run(tmp_path / "out", "--corpus", early, *common)
    run(tmp_path / "out", "--corpus", later, *common, "--resume")
    assert_same_results(
        tmp_path / "out", run(tmp_path / "whole", "--corpus", early.parent, *common)
    )


def test_a_stream_says_what_it_lacks_and_matched_norms_make_up_for_it(
    english: list[object], tmp_path: Path
) -> None:
    corpus, norms = english[1], english[3]
    stream = lexigrow("replay", corpus, "--norms", norms).stdout
    command = ["run", "online", "--corpus=-", *QUICK, "--overwrite", "--out", tmp_path / "out"]
    assert (
        "no tags and no spoken forms" in lexigrow(*command, "--norms", norms, input=stream).stderr
    )
    assert "could not be checked" in table(tmp_path / "out", "matches").note.iloc[-1]
    (tmp_path / "matched.csv").write_text(lexigrow("norms", norms, "--corpus", corpus).stdout)
    lexigrow(*command, "--norms", tmp_path / "matched.csv", input=stream)
    assert measures(tmp_path / "out", 25).equals(measures(run(tmp_path / "direct", *english), 25))


@pytest.mark.parametrize(
    ("item", "speech", "word"),
    [
        ("guapo/a", "guapo guapa a a a a", "guapo"),
        ("ratón/es", "ratón ratones es es es es", "ratón"),
        ("出租车/的", "的 的 的", ""),
        ("关（灯）", "关 灯", "关"),
        ("りんご（林檎）", "林檎", "林檎"),
        ("pollo (comida)", "comida", ""),
        ("sœur", "soeur", "soeur"),
        ("oeuf", "œuf", "œuf"),
        ("苹果", "蘋果", "蘋果"),
        ("頭髮", "头发", "头发"),
        ("火車站", "火車 站", "火車站"),
        ("Irmak", "ırmak", "ırmak"),
        ("İp", "ip", "ip"),
        ("ג'ירפה", "ג׳ירפה", "ג׳ירפה"),
        ("כֶּלֶב", "כלב", "כלב"),
    ],
)
def test_spellings_across_languages(item: str, speech: str, word: str, tmp_path: Path) -> None:
    (tmp_path / "s.csv").write_text(f"age_months,utterance\n12,{speech}\n")
    norms = write_norms(tmp_path / "n.csv", {item: "toys"})
    text = lexigrow("norms", norms, "--corpus", tmp_path / "s.csv").stdout
    assert pd.read_csv(io.StringIO(text), keep_default_na=False).word.tolist() == [word]


@pytest.mark.parametrize(
    ("unanalysed", "tokens", "share"),
    [(2, "lemmas", "no %mor tier or stems (20.0%)"), (3, "words", "None of")],
)
def test_lemmas_are_used_where_they_cover_the_speech(
    unanalysed: int, tokens: str, share: str, tmp_path: Path
) -> None:
    corpus = write_chat(
        tmp_path / "a.cha", {("cats", "n|cat-PL"): 10 - unanalysed, ("dogs", ""): unanalysed}
    )
    done = lexigrow("run", "online", "--corpus", corpus, *QUICK, "--out", tmp_path / "out")
    assert share in done.stdout
    assert f"cover {100 - 10 * unanalysed}%" in done.stderr
    manifest = json.loads((tmp_path / "out" / "manifest.json").read_text())
    assert manifest["settings"]["corpus.tokens"] == tokens
    assert measures(tmp_path / "out", 25).index.tolist() == [
        "cat" if tokens == "lemmas" else "cats"
    ]


def test_norms_that_do_not_fit_are_called_so(english: list[object], tmp_path: Path) -> None:
    verbs = {f"verb{i}": "action_words" for i in range(10)}
    for items, cause in (
        (verbs, "same language"),
        (ITEMS | verbs, "only 0 of the norms' 10 verbs"),
    ):
        assert (
            cause in lexigrow("norms", write_norms(tmp_path / "n.csv", items), *english[:2]).stderr
        )
    assert "languages are eng" in refusal("replay", english[1], "--set=corpus.languages=english")


def test_a_runs_own_matches_read_back_whatever_the_norms_encoding(tmp_path: Path) -> None:
    (tmp_path / "n.csv").write_bytes("word,aoa\ncafé,18\n".encode("cp1252"))
    (tmp_path / "s.csv").write_text("age_months,utterance\n12,café\n")
    inputs = ["--corpus", tmp_path / "s.csv", "--norms", tmp_path / "n.csv"]
    out = run(tmp_path / "out", *inputs, "--set=norms.encoding=windows-1252")
    (tmp_path / "excel.csv").write_bytes((out / "matches.csv").read_text().encode("cp1252"))
    for matches in (out / "matches.csv", tmp_path / "excel.csv"):
        lexigrow("report", out, f"--set=norms.matches={matches}")
        assert decisions(out) == {"café": "café 1 matched"}


def test_a_file_of_another_kind_is_named_for_what_it_is(tmp_path: Path) -> None:
    xml = '<?xml version="1.0"?>\n<CHAT xmlns="x"></CHAT>\n'
    for name, entry in (("n.xlsx", "[Content_Types].xml"), ("xml.zip", "Eve/a.xml")):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr(entry, xml)
    (tmp_path / "a.xml").write_text(xml)
    (tmp_path / "login.zip").write_text("\n<!DOCTYPE html>\n<html><body>Sign in</body></html>")
    for name, cause in (
        ("n.xlsx", "save the sheet as CSV"),
        ("a.xml", "is XML"),
        ("xml.zip", "is XML"),
        ("login.zip", "login"),
    ):
        assert cause in refusal("replay", tmp_path / name)
    for more in ([], ["--set=norms.encoding=windows-1252"]):
        assert "save the sheet as CSV" in refusal("norms", tmp_path / "n.xlsx", *more)


def test_a_joined_spelling_can_be_withheld(english: list[object], tmp_path: Path) -> None:
    write_chat(tmp_path / "b.cha", ENGLISH, "2;02.")
    more = ["--corpus", tmp_path / "b.cha", "--set=intervention.month=26"]
    out = run(tmp_path / "out", *english, *more, "--set=intervention.withhold=doughnut")
    heard = measures(out, 27).frequency
    assert (heard.donut, heard.sofa) == (7, 12)


def test_matched_norms_count_on_transcripts_as_the_raw_ones_do(
    english: list[object], tmp_path: Path
) -> None:
    corpus, norms = english[1], english[3]
    (tmp_path / "matched.csv").write_text(lexigrow("norms", norms, "--corpus", corpus).stdout)
    out = run(tmp_path / "out", "--corpus", corpus, "--norms", tmp_path / "matched.csv", *QUICK)
    assert measures(out, 25).equals(measures(run(tmp_path / "direct", *english), 25))


@pytest.mark.parametrize(
    ("item", "category", "said", "mor", "heard"),
    [
        ("gonna/going to", "helping_verbs", "going to eat", "verb|go part|to verb|eat", 2),
        ("gonna/going to", "helping_verbs", "going to bed", "verb|go adp|to noun|bed", 3),
        ("かに", "animals", "どこ か に ある", "", 4),
    ],
)
def test_other_speech_is_not_taken_for_a_phrase(
    item: str, category: str, said: str, mor: str, heard: int, tmp_path: Path
) -> None:
    corpus = write_chat(tmp_path / "a.cha", {(said, mor): 1})
    norms = write_norms(tmp_path / "n.csv", {item: category})
    last = lexigrow("replay", corpus, "--norms", norms).stdout.splitlines()[-1]
    assert len(last.split("\t")[-1].split()) == heard


def test_what_is_left_uncounted_is_flagged(tmp_path: Path) -> None:
    lines = {("いちご", ""): 1, ("苺", ""): 20, ("是 好", ""): 9, ("ist", "aux|sein"): 20}
    items = {"いちご（苺）": "food_drink", "是/好": "games_routines", "sein": "pronouns"}
    inputs = [write_chat(tmp_path / "a.cha", lines), "--norms", write_norms(tmp_path / "n", items)]
    assert "是 好" in lexigrow("replay", *inputs).stdout
    found = decisions(run(tmp_path / "words", "--corpus", *inputs, *QUICK))
    assert (found["いちご（苺）"], found["是/好"]) == ("いちご 1 doubtful", "是 9 matched")
    lemmas = run(tmp_path / "lemmas", "--corpus", *inputs, *QUICK, "--set=corpus.tokens=lemmas")
    assert decisions(lemmas)["sein"] == "sein 20 other_sense"
