import hashlib
import re
import tomllib
from collections import Counter
from importlib.resources import files
from itertools import combinations
from statistics import median

import pytest

from interfield.loaders.sample import ASKER, PROBLEM, TARGET, sample_papers

VOCABULARY = tomllib.loads(files("interfield.loaders").joinpath("sample_vocabulary.toml").read_text("utf-8"))
TOPIC_OF = {
    phrase: topic
    for field in VOCABULARY["fields"].values()
    for topic, phrases in field["topics"].items()
    for phrase in phrases
}


@pytest.fixture(scope="module", params=[0, 1, 2])
def papers(request):
    return sample_papers(seed=request.param)


def topics(paper):
    return frozenset(TOPIC_OF[keyword] for keyword in paper.keywords)


def names(papers):
    return Counter(author.name for paper in papers for author in paper.authors)


def written_by(name, papers):
    return [paper for paper in papers if name in names([paper])]


def test_the_default_sample_is_the_same_on_every_run_and_python_version():
    text = "\n".join(
        f"{p.title}{p.abstract}{p.venue}{list(names([p]))}{p.references}" for p in sample_papers()
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:12] == "4f3437b40710"


def test_the_seed_decides_the_papers():
    assert sample_papers(50, seed=1) == sample_papers(50, seed=1) != sample_papers(50, seed=2)


@pytest.mark.parametrize("size", [0, 1, 37])
def test_any_number_of_papers_can_be_asked_for(size):
    assert [paper.id for paper in sample_papers(size)] == [f"p{n + 1}" for n in range(size)]


def test_papers_are_complete_and_in_the_domain_of_their_venue(papers):
    assert {paper.year for paper in papers} == set(range(2010, 2025))
    for paper in papers:
        (domain,) = paper.domains
        assert paper.venue in VOCABULARY["fields"][domain]["venues"]
        assert len(set(paper.authors)) == len(paper.authors) > 0
        assert 2 <= paper.abstract.count(".") <= 4
        assert not paper.doi


def test_references_point_backwards_and_share_a_topic(papers):
    earlier = {}
    for paper in papers:
        for reference in paper.references:
            assert earlier[reference].year <= paper.year
            assert topics(earlier[reference]) & topics(paper)
        earlier[paper.id] = paper
    across = [earlier[cited].domains != paper.domains for paper in papers for cited in paper.references]
    assert 0.02 < sum(across) / len(across) < 0.2


def test_a_tenth_of_papers_cross_fields_and_only_on_the_bridges(papers):
    crossing = [topics(paper) for paper in papers if len(topics(paper)) > 1]
    assert len(crossing) == len(papers) // 10
    assert set(crossing) == set(map(frozenset, VOCABULARY["bridges"]))


def test_people_have_unique_names_uneven_output_and_careers_that_end(papers):
    people = {author for paper in papers for author in paper.authors}
    output = names(papers)
    assert 270 <= len(people) == len(output) == len({person.id for person in people}) <= 301
    assert max(output.values()) > 5 * median(output.values())
    assert len(output.keys() - names(paper for paper in papers if paper.year > 2020).keys()) > 30


def test_collaborations_repeat(papers):
    pairs = Counter(frozenset(pair) for paper in papers for pair in combinations(paper.authors, 2))
    assert sum(count > 1 for count in pairs.values()) > len(pairs) / 3


def test_the_asker_is_two_steps_from_the_group_that_suits_her(papers):
    hers = written_by(ASKER, papers)
    assert len(hers) == 12
    assert {topics(paper) for paper in hers} == {frozenset({"heart rhythm"})}
    assert all(TARGET not in paper.domains for paper in hers)

    group = names(paper for paper in papers if topics(paper) == {"time-series learning"}).keys()
    coauthors = names(hers).keys()
    assert not coauthors & group
    assert any(names(written_by(coauthor, papers)).keys() & group for coauthor in coauthors)


def test_the_problem_is_in_words_that_the_corpus_knows(papers):
    known = set(re.findall(r"\w+", " ".join(paper.abstract for paper in papers).lower()))
    assert set(re.findall(r"\w+", PROBLEM.lower())) <= known
