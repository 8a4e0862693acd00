"""Queries in words, filters and sheets, through ``recommend`` and ``batch``."""

import csv

import pytest

from interfield.exports.csv import open_sheet
from interfield.loaders.sample import ASKER, PROBLEM, TARGET


def ids(answer):
    return [person["id"] for person in answer["collaborators"]]


def sheet_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def people(trained):
    return trained.recommend(text=PROBLEM, top=30).collaborators


def test_each_person_stands_over_their_reasons_with_a_mark_if_text_only(trained, cli):
    out = " ".join(cli("recommend", ASKER, "--top", 2, "--reasons").out.split())
    for person in trained.recommend(ASKER, top=2).collaborators:
        assert " - ".join(reason.text for reason in person.reasons) in out
    assert "text only" not in out
    outcome = cli("recommend", "--text", f"{PROBLEM} Zebras.", "--top", 1, "--reasons")
    assert "[text only]" in next(line for line in outcome.out.splitlines() if line.startswith(" 1."))
    assert "zebras" in outcome.err


def test_the_short_answer_gives_the_reading_and_a_line_for_each_need(trained, cli, jsonl):
    asked = {"needs": ["wild bees", "time series"], "without": ["pollen"]}
    flags = ["--need", "wild bees", "--need", "time series", "--without", "pollen"]
    answer, out = trained.recommend(**asked), cli("recommend", *flags).out
    assert "Needs:    wild bees; time series\nWithout:  pollen\n" in out
    first = answer.collaborators[0]
    lines = out.partition(f" 1. {first.name}")[2].splitlines()[1:]
    verdicts = [line.partition(": ")[2] for line in lines if line.startswith("    - ")][:2]
    assert [verdict.startswith("“") for verdict in verdicts] == [one.met for one in first.evidence]
    assert "Last published" not in out
    (by_flags,), (by_keys,) = cli("batch", jsonl([{}]), *flags).json, cli("batch", jsonl([asked])).json
    assert ids(by_flags) == ids(by_keys) == [person.id for person in answer.collaborators]


def test_a_text_file_is_its_text(trained, cli, tmp_path):
    (file := tmp_path / "problem.txt").write_text(PROBLEM.replace(", ", ",\r\n"), "utf-16")
    from_file = cli("recommend", "--text-file", file, "--json")
    assert ids(from_file.json[0])
    assert from_file.json == cli("recommend", "--text", PROBLEM, "--json").json


@pytest.mark.parametrize(
    ("layout", "encoding"),
    [
        ("{first} {last}\n{id}\nZoë Nobody", "utf-8"),
        ("\r\n  {last}, {first} \r\n\r\n{id}\r\nZoë Nobody\r\n", "utf-16"),
        ('Name\r\n"{last}, {first}"\r\n"{id}"\r\n""\r\n"Zoë Nobody"\r\n', "utf-8-sig"),
        ("sep=;\r{first} {last};;\r;;\r{id};;\rZoë Nobody;;\r", "mac-roman"),
        ("sep=;\r\n{first} {last};;\r\n{id};;\r\nZoë Nobody;;\r\n", "cp1252"),
    ],
)
def test_a_roster_is_read_however_it_was_saved(people, cli, tmp_path, layout, encoding):
    first, last = people[2].name.split()
    file = tmp_path / "staff.csv"
    file.write_bytes(layout.format(first=first, last=last, id=people[5].id).encode(encoding))
    outcome = cli("recommend", "--text", PROBLEM, "--among", file, "--json")
    assert set(ids(outcome.json[0])) == {people[2].id, people[5].id}
    assert outcome.json[0]["unmatched"] == ["Zoë Nobody"]
    assert "Zoë Nobody" in outcome.err


def test_every_unmatched_line_is_reported(people, cli, tmp_path):
    strangers = [f"Stranger {n}." for n in range(25)]
    (file := tmp_path / "staff.txt").write_text("\n".join([people[0].id, *strangers]))
    err = cli("recommend", "--text", PROBLEM, "--among", file).err
    assert all(stranger in err for stranger in strangers)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--text", "Zebra okapi"], "No paper holds any word of the text"),
        (["--text", "ecg", "--text-file", "blank.txt"], "not both"),
        (["--text-file", "blank.txt"], "blank.txt: the file is empty"),
        (["--text-file", "call.RTF"], "Save it as PDF"),
        (["--among", "blank.txt"], "blank.txt: the list of people to choose among is empty"),
        (["--among", "missing.txt"], "missing.txt: cannot be read"),
        (["--among", "blank.txt", "--csv", "./blank.txt"], "would overwrite"),
        (["--csv", "missing/people.csv"], "cannot be written"),
    ],
)
def test_bad_input_gets_its_cause(trained, cli, tmp_path, monkeypatch, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "blank.txt").write_text(" \n\n")
    outcome = cli("recommend", ASKER, *options)
    assert (outcome.status, outcome.out) == (1, "")
    assert cause in outcome.err


def test_recommend_writes_a_sheet(trained, cli, tmp_path):
    (answer,) = cli("recommend", ASKER, "--csv", tmp_path / "people.csv", "--json").json
    rows = sheet_rows(tmp_path / "people.csv")
    assert [row["id"] for row in rows] == ids(answer)
    assert rows[0]["introduction"] == answer["collaborators"][0]["reasons"][0]["text"]
    assert "Last published" in rows[0]["evidence"]


def test_a_sheet_keeps_accents_and_holds_no_formula(tmp_path):
    cells = {
        "=1+1": "'=1+1",
        " @Home": "' @Home",
        "-ase enzymes": "'-ase enzymes",
        "C;+1": "C;'+1",
        'Zoë "Z" Łoś, a-b': 'Zoë "Z" Łoś, a-b',
        -1.5: "-1.5",
    }
    with open_sheet(path := tmp_path / "sheet.csv", ["cell"]) as add_rows:
        add_rows([cell] for cell in cells)
    assert path.read_bytes().startswith(b"\xef\xbb\xbfcell\r\n")
    assert [row["cell"] for row in sheet_rows(path)] == list(cells.values())


def test_batch_takes_words_and_filters_as_options_or_as_keys(people, cli, jsonl, tmp_path):
    roster = [*(person.id for person in people), "No One"]
    (text := tmp_path / "problem.txt").write_text(PROBLEM)
    (staff := tmp_path / "staff.txt").write_text("\n".join(roster))
    flags = ["--text-file", text, "--among", staff, "--keywords", "time series", "--active-since", 2024]
    keys = {"id": 1, "keywords": "time series", "active_since": 2024}
    requests = [
        keys | {"text": PROBLEM, "among": roster},
        keys | {"text_file": str(text), "among": str(staff)},
    ]

    (expected,) = cli("recommend", *flags, "--json").json
    by_options = cli("batch", jsonl([{"id": 1}]), *flags, "--reasons")
    by_keys = cli("batch", jsonl(requests), "--text", "overridden", "--reasons")
    assert {person["last_year"] for person in expected["collaborators"]} == {2024}
    assert by_options.json + by_keys.json == [{"id": 1} | expected] * 3
    assert by_keys.err.count("No One") == 1


def test_batch_gives_reasons_only_when_asked(trained, cli, jsonl):
    answers = cli("batch", jsonl([{"author": ASKER}, {"author": ASKER, "reasons": True}])).json
    assert [bool(answer["collaborators"][0]["reasons"]) for answer in answers] == [False, True]


def test_in_batch_a_text_with_no_known_word_is_an_empty_answer(trained, cli, jsonl):
    outcome = cli("batch", jsonl([{"author": ASKER, "text": "Zebra okapi", "target": TARGET}]))
    (answer,) = outcome.json
    assert (outcome.status, answer["collaborators"], answer["unknown_words"]) == (0, [], ["zebra", "okapi"])
    assert answer["asker"]["name"] == ASKER
    assert "No paper holds any word" in answer["notices"][0]


def test_each_error_of_a_batch_gives_its_line(trained, cli, jsonl):
    mistakes = {
        "No author": {"author": "Nobody Known"},
        "top is 0": {"top": 0},
        "is empty": {"among": []},
        "cannot be read": {"among": "missing.txt"},
        '"among" should be a list': {"among": 7},
        "should be the path": {"text_file": ["a"]},
        "not both": {"text": "ecg", "text_file": "problem.txt"},
        "has none": {"method": "katz", "engine": "cypher"},
    }
    outcome = cli("batch", jsonl({"author": ASKER} | keys for keys in mistakes.values()))
    assert outcome.status == 1
    for number, (cause, answer) in enumerate(zip(mistakes, outcome.json, strict=True), 1):
        assert answer["error"].startswith(f"Line {number}: ")
        assert cause in answer["error"]


def test_the_sheet_of_a_batch_accounts_for_every_request(trained, cli, jsonl, tmp_path):
    requests = [{"id": "a", "author": ASKER, "top": 2}, {"text": "zebra"}, {"author": "Nobody Known"}]
    cli("batch", jsonl(requests), "--csv", tmp_path / "all.csv")
    rows = sheet_rows(tmp_path / "all.csv")
    assert [(row["request"], row["rank"]) for row in rows] == [("a", "1"), ("a", "2"), ("2", ""), ("3", "")]
    assert rows[0]["introduction"]
    assert "zebra" in rows[2]["notices"]
    assert "No author" in rows[3]["notices"]
