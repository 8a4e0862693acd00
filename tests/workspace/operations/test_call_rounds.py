"""The command for calls, and what a workspace remembers of its digests."""

import csv

import pytest

from interfield import InterfieldError, read_calls
from tests.answers.calls.test_matching import PAPERS

SHEET = "id,title,deadline\nb,Wild bees,2090-01-02\nold,Heat pumps,2001-01-02\n"


@pytest.fixture
def sheet(tmp_path):
    (path := tmp_path / "calls.csv").write_text(SHEET)
    return path


def test_the_command_needs_no_database_with_a_corpus(cli, jsonl, sheet, tmp_path):
    corpus = ("--corpus", jsonl(PAPERS[:3]), jsonl(PAPERS[3:]))
    lines = cli("calls", sheet, *corpus, "--all", "--json", "--drafts", tmp_path / "drafts").json
    assert [(one["id"], one["deadline"], one["people"][0]["name"]) for one in lines] == [
        ("b", "2090-01-02", "Ada"),
        ("old", "2001-01-02", "Bo"),
    ]
    assert lines[0]["needs"] == [{"text": "wild bees", "sentence": "Wild bees"}]
    assert len(list((tmp_path / "drafts").iterdir())) == 1
    assert "holds drafts already" in cli("calls", sheet, *corpus, "--drafts", tmp_path / "drafts").err
    assert "would overwrite" in cli("calls", sheet, *corpus, "--csv", sheet).err


def test_the_next_digest_leaves_out_what_was_told(workspace, cli, jsonl, sheet, tmp_path):
    def digest(*flags):
        assert "Ada" in cli("calls", sheet, "--csv", tmp_path / "digest.csv", *flags).out
        with (tmp_path / "digest.csv").open(encoding="utf-8-sig", newline="") as file:
            return [(row["name"], row["call"]) for row in csv.DictReader(file)]

    workspace.load(jsonl(PAPERS))
    assert digest() == digest("--mark-told") == [("Ada", "b")]
    sheet.write_text(SHEET.replace("2001", "2091"))
    assert digest() == [("Bo", "old")]
    assert digest("--again") == [("Ada", "b"), ("Bo", "old")]

    workspace.merge_authors("cy", "ada")
    assert [call.people[0].told for call in workspace.calls(*read_calls(sheet)).calls] == [True, False]
    with pytest.raises(InterfieldError, match="no receipt"):
        workspace.mark_told("[1]")


def test_forgetting_a_person_erases_what_they_were_told(workspace, cypher, jsonl, sheet):
    def stored():
        return str(cypher("MATCH (:Interfield {role: 'told'})-[:HAS_PART]->(part) RETURN properties(part)"))

    workspace.load(jsonl(PAPERS))
    workspace.mark_told(receipt := workspace.calls(*read_calls(sheet)).receipt)
    assert '"ada"' in stored()
    workspace.forget_author("ada")
    workspace.mark_told(receipt)
    assert '"ada"' not in stored()
