"""Covered, partly covered and not covered, on the real encoder."""

import pytest

from interfield import TeamQuery
from interfield.answers.teams.builder import TeamBuilder
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.models.encoder.hub import DEFAULT
from interfield.models.parallel import SERIAL
from interfield.models.terms import Terms
from interfield.progress import silent
from interfield.search.engine import Search
from interfield.workspace.operations.loading import bibliography_of
from interfield.workspace.store.meaning import Encoding, chosen_encoder
from tests.search import subjects

pytestmark = pytest.mark.slow

TITLES = {
    "net": ["Training deep neural networks with dropout", "Pruning deep neural networks"],
    "ned": ["Deep neural networks for speech", "Sparse deep neural networks", "Wide deep neural networks"],
    "onc": ["Screening for bowel cancer", "Survival after lung cancer"],
    "err": ["Sediment transport in rivers", "Erratum to: Sediment transport in rivers"],
    "dot": ["From quantum dots to thin films", "Quantum dots in solar cells"],
    "sed": ["Sediment transport by wind", "Sediment transport on beaches"],
}


@pytest.fixture(scope="module")
def team(jsonl):
    more = [
        {"id": title, "title": title, "year": 2020, "authors": [{"id": id, "name": id.title()}]}
        for id, titles in TITLES.items()
        for title in titles
    ]
    bibliography = bibliography_of([jsonl([*subjects.papers(), *more])], silent)
    corpus = Corpus.of(bibliography)
    space = Encoding(chosen_encoder(None, silent, DEFAULT), SERIAL, silent).in_memory(corpus, bibliography)
    builder = TeamBuilder(Directory(corpus), Search(corpus, space, Terms.of(corpus.concordance, space)))
    return lambda *needs, **options: builder.teams(TeamQuery(needs=needs, **options))[0]


def test_a_need_is_met_by_meaning(team):
    assert [(seat.id, seat.covers) for seat in team("bird flu").members] == [("flo", ["bird flu"])]


def test_a_neighbouring_subject_does_not_even_partly_cover_a_need(team):
    found = team("quantum optics", "pig farms")
    assert (found.uncovered, found.partly) == (["quantum optics"], [])


def test_half_of_a_need_is_no_cover_and_the_missing_half_is_named(team):
    found = team(need := "deep neural networks for cancer", "pig farms", among=["net", "pia"])
    assert (found.uncovered, [seat.covers for seat in found.members]) == ([need], [["pig farms"]])
    assert [(near.id, near.missing) for near in found.partly] == [("net", ["cancer"])]


def test_a_filter_does_not_move_the_scale(team):
    (alone,) = team("deep neural networks", among=["net"]).members
    assert alone.evidence == team("deep neural networks").members[0].alternate.evidence
    assert alone.evidence[0].strength < 100


def test_an_erratum_is_no_second_paper_and_the_gap_gets_an_outside_partner(team):
    found = team("sediment transport", among=["err"])
    assert (found.members, found.partly[0].missing) == ([], ["a second paper"])
    assert [partner.id for partner in found.outside[0].partners] == ["sed"]
