"""Who hears of a call, on the real encoder, and what their digest says."""

import email
import email.policy
from dataclasses import replace
from datetime import date, timedelta

import pytest

from interfield import Call, CallQuery, limits
from interfield.answers.calls.digests import MOST_CALLS
from interfield.exports.digests import digest_rows, drafts
from interfield.progress import silent
from interfield.workspace.without_database import calls_on_files

TITLES = {
    "Ada": ["Decline of wild bees in farmland", "Wild bees and pesticides", "Nesting of wild bees"],
    "Bo": ["Heat pumps for old houses", "Efficiency of heat pumps in winter"],
    "Cy": ["Graph colouring", "Planar graphs", "The spelling bee as a school contest"],
}
PAPERS = [
    {"id": f"{name}{n}", "title": title, "year": 2024, "authors": [{"id": name.lower(), "name": name}]}
    for name, titles in TITLES.items()
    for n, title in enumerate(titles)
]
TODAY = date.today()
BEES = Call(
    "bees", "Proposals should study pesticides.", "Protecting wild bees", TODAY, "https://example.org/b"
)
CALLS = [
    BEES,
    Call("closed", "", "Heat pumps", TODAY - timedelta(1)),
    Call("latin", "", "Medieval Latin poetry"),
    Call("untitled", "We fund work on heat pumps in old houses."),
]


@pytest.fixture
def match(jsonl):
    return lambda calls, **options: calls_on_files(calls, [jsonl(PAPERS)], CallQuery(**options), None, silent)


def named(found):
    return {call.id: [person.id for person in call.people] for call in found.calls}


def test_an_open_call_goes_to_those_whose_papers_show_it_and_to_nobody_else(match):
    found = match(CALLS)
    assert named(found) == {"bees": ["ada"], "untitled": ["bo"]}
    assert found.summary == "Calls read: 4. Closed: 1. Open and fitting someone: 2."
    evidence = {one.need: one for one in found.calls[0].people[0].evidence}
    assert (evidence["wild bees"].papers, evidence["pesticides"].quote) == (3, "Wild bees and pesticides")
    assert named(match(CALLS, among=["bo", "cy"])) == {"untitled": ["bo"]}


def test_all_calls_can_be_listed_but_a_closed_one_is_in_no_digest(match):
    found = match([*CALLS, Call("long", "bees " * limits.LONGEST_TEXT, "Wild bees")], all=True)
    assert named(found) == {"bees": ["ada"], "closed": ["bo"], "latin": [], "untitled": ["bo"]}
    assert [[call.id for call in one.calls] for one in found.digests] == [["bees"], ["untitled"]]
    assert found.notices[0].startswith("long was not matched")


def test_a_digest_has_a_few_calls_by_deadline_and_its_draft_keeps_text_as_text(match):
    calls = [replace(BEES, id=str(n), deadline=TODAY + timedelta(9 - n)) for n in range(MOST_CALLS + 2)]
    (digest,) = match(calls).digests
    assert len(digest.calls) == len(list(digest_rows([digest]))) == MOST_CALLS
    assert [call.deadline for call in digest.calls] == sorted(call.deadline for call in digest.calls)
    for address, to in [("ada@example.org", "ada@example.org"), ("a@example.org\nBcc: b@example.org", None)]:
        ((name, content),) = drafts([replace(digest, to=replace(digest.to, name="../Adá", email=address))])
        message = email.message_from_bytes(content, policy=email.policy.default)
        assert (name[:4], message["To"], message["Bcc"]) == ("ada-", to, None)
        assert all(part in message.get_content() for part in (BEES.title, BEES.link, "your paper “"))
