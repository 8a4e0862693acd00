"""Small bibliographies whose right answers are known."""

from interfield.answers.recommend.recommender import Recommender
from interfield.corpus.corpus import Corpus
from interfield.models.topics.model import TopicSettings
from interfield.models.training import train
from interfield.resolution.bibliography import merge
from interfield.schema.records import Paper, Person


def paper(authors, title="Notes", year=2020, domain="", id=""):
    """``authors`` are ids parted by spaces, each a name too, or else people."""
    people = [Person(name.title(), name) for name in authors.split()] if isinstance(authors, str) else authors
    return Paper(title, tuple(people), id=id, year=year, domains=(domain,) if domain else ())


def corpus_of(papers):
    return Corpus.of(merge(papers))


def recommender_of(papers):
    corpus = corpus_of(papers)
    return Recommender(corpus, train(corpus, TopicSettings(topics=2, iterations=30)))


def two_fields():
    """Ann studies hearts. Her colleague Bob has written with Sam, whose group studies signals.

    The group of Gus studies graphs, and is tied to Sam's by one old paper. Ida and Lou write alone.
    """
    groups = [
        ("Medicine", "Heart rhythm signals", ["ann bob", "bob cat", "ann cat"]),
        ("Medicine", "Tumour gene mutation", ["tom uma", "uma vic", "tom vic"]),
        ("Computing", "Wavelet filters for noisy signals", ["sam sue", "sue sid", "sam sid"]),
        ("Computing", "Planar graph colouring", ["gus gil", "gil guy", "gus guy"]),
    ]
    return [
        *(
            paper(team, title, year, domain)
            for domain, title, teams in groups
            for team in teams
            for year in (2018, 2020)
        ),
        paper("bob sam", "Wavelet filters for heart rhythm", 2019, "Computing"),
        paper("cat tom", "Heart tumour", 2010, "Medicine"),
        paper("sid gus", "Planar wavelet", 2010, "Computing"),
        paper("ida", "Noisy heart rhythm signals", 2020, "Medicine"),
        paper("lou", "Wavelet compression", 2005, "Computing"),
    ]


def ids(answer):
    return [person.id for person in answer.collaborators]
