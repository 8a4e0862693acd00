"""Relevance, the best sentence and disciplines, on the real encoder."""

from dataclasses import replace

import numpy as np
import pytest

from interfield import Paper, Person, TeamQuery
from interfield.answers.teams.builder import TeamBuilder
from interfield.corpus.arrays import largest
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.models.parallel import SERIAL
from interfield.models.terms import Terms
from interfield.progress import silent
from interfield.resolution.bibliography import merge
from interfield.search import settings
from interfield.search.engine import Search
from interfield.search.people import strengths
from interfield.search.quotes import Quotes
from interfield.workspace.store.meaning import Encoding, chosen_encoder
from tests.search import subjects

FILLER = " ".join(f"Herd {n} was visited in spring, and its records were copied." for n in range(20))
LATE = "Wild ducks near the farms carried avian influenza."


def paper(id, title, author="zed", **fields):
    return Paper(title, (Person(author.title(), author),), id, year=2020, **fields)


PAPERS = [
    paper("title", "Smallholder credit in Malawi"),
    paper("keyword", "Loans to farmers in Zambia", keywords=("smallholder credit",)),
    paper("abstract", "Loans to farmers in Ghana", abstract="We end with smallholder credit."),
    paper(
        "index",
        "Loans to farmers in Kenya",
        keywords=("smallholder credit",),
        index_terms=("smallholder credit",),
    ),
    paper("erratum", "Erratum to: Smallholder credit in Malawi"),
    paper("retracted", "RETRACTED: Smallholder credit in Togo", "rex", venue="Journal of Virology"),
    paper("long", "A survey of herds", "lon", abstract=f"{FILLER} {LATE} Feed was cheap."),
    *(
        paper(
            f"tagged{n}",
            f"Maize yields in valley {n}",
            "mae",
            keywords=("social sciences",),
            index_terms=("social sciences",),
        )
        for n in range(3)
    ),
    paper("j1", "Replication of influenza viruses in duck cells", "jo", venue="Journal of Virology"),
    paper("j2", "Genomes of coronaviruses from bats", "jay", venue="Archives of Virology"),
    paper("j3", "Entry of lyssaviruses into neurons", "jim", venue="Journal of Virology"),
    paper("j4", "Evolution of measles virus genotypes", "joy", venue="Archives of Virology"),
    paper("v0", "Genetic diversity of bluetongue virus", "vera", venue="Veterinary Record"),
    paper("v1", "Reassortment of swine influenza viruses", "vera", venue="Veterinary Record"),
    paper("v2", "A new rabies virus lineage in foxes", "vera", venue="Veterinary Record"),
]


@pytest.fixture(scope="module")
def search():
    bibliography = merge([*(replace(one, venue="") for one in subjects.papers()), *PAPERS])
    corpus = Corpus.of(bibliography)
    space = Encoding(chosen_encoder(None, silent), SERIAL, silent).in_memory(corpus, bibliography)
    return Search(corpus, space, Terms.of(corpus.concordance, space))


@pytest.fixture(params=["by meaning", "by words"])
def either(request, search):
    return search if request.param == "by meaning" else search.by_words


def relevance(search, need):
    return dict(zip(search.corpus.paper_ids, search.find(need).relevance.tolist(), strict=True))


def test_the_authors_own_words_count_for_more_than_index_terms(either):
    found = relevance(either, "smallholder credit")
    assert 1 > min(found["title"], found["keyword"]) > found["index"] > 0
    assert found["abstract"] > found["index"]


def test_an_erratum_or_a_retracted_paper_is_never_a_hit(either):
    assert relevance(either, "smallholder credit")["erratum"] == 0
    assert (
        relevance(either, "smallholder credit")["retracted"]
        == relevance(either, "virology")["retracted"]
        == 0
    )


def covering(search, need):
    found = TeamBuilder(Directory(search.corpus), search).need(need).covering
    return {search.corpus.author_ids[one] for one in np.flatnonzero(found)}


def test_a_discipline_finds_those_who_never_write_its_name(search):
    """They publish in its journals, or write on the same things elsewhere."""
    ranked = largest(strengths(search.corpus, search.find("virology").votes), 5)
    assert {search.corpus.author_ids[one] for one in ranked} == {"jo", "jay", "jim", "joy", "vera"}


def test_an_index_term_alone_covers_no_need(either):
    assert covering(either, "social sciences") == set()


@pytest.mark.parametrize("need", ["avian influenza", "bird flu in waterfowl"])
def test_the_best_sentence_may_stand_at_the_end_of_a_long_abstract(search, need):
    assert Quotes(search, search.find(need)).of(search.corpus.paper_ids.index("long")) == LATE


def test_without_an_encoder_the_best_sentence_shares_the_most_words(search):
    hits = search.by_words.find("influenza of wild geese", is_text=True)
    assert Quotes(search.by_words, hits).of(search.corpus.paper_ids.index("long")) == LATE


def test_a_team_cites_the_papers_that_the_search_finds_relevant(search):
    (team,) = TeamBuilder(Directory(search.corpus), search).teams(TeamQuery(needs=["bird flu"], teams=1))
    cited = [work.id for work in team.members[0].evidence[0].works]
    assert min(relevance(search, "bird flu")[id] for id in cited) >= settings.SHOWS
