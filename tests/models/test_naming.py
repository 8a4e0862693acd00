"""The terms that name a group of papers."""

import numpy as np
from scipy.sparse import csr_array

from interfield import Paper, Person
from interfield.corpus.corpus import Corpus
from interfield.fields.discovery.naming import field_names
from interfield.models.encoder.space import Space
from interfield.models.naming import group_names, naming_terms
from interfield.models.terms import Terms
from interfield.resolution.bibliography import merge

TITLES = [
    *(f"Wild bees under climate change in {place}" for place in ("Peru", "Chad", "Laos", "Fiji")),
    *(f"Coral reefs under climate change in {place}" for place in ("Oman", "Cuba", "Bali")),
    "Zebras",
]
CORPUS = Corpus.of(
    merge(
        Paper(title, (Person("Ann Lee", "a1"),), f"p{number}", domains=("Ecology",) * (number < 4))
        for number, title in enumerate(TITLES)
    )
)
TERMS = Terms.of(CORPUS.concordance, Space())
BEES, CORAL, ZEBRAS = (1.0 * np.char.startswith(TITLES, word) for word in ("Wild", "Coral", "Zebras"))


def test_a_term_of_the_group_alone_comes_before_one_that_others_use_too():
    assert naming_terms(TERMS, BEES, 5, CORPUS.titles) == ["wild bees", "climate change"]


def test_the_papers_that_weigh_more_decide():
    assert naming_terms(TERMS, BEES / 10 + CORAL, 1, CORPUS.titles) == ["coral reefs"]


def test_papers_that_share_no_term_get_none():
    for terms, weights in [(TERMS, ZEBRAS), (TERMS, 0 * BEES), (Terms(), BEES)]:
        assert naming_terms(terms, weights, 3, CORPUS.titles) == []


def test_the_larger_group_chooses_first_and_a_given_name_stays():
    groups = csr_array(np.array([BEES / 2, BEES, CORAL]))
    assert group_names(TERMS, groups, 1, CORPUS.titles, {2: "Reefs"}) == {
        0: "climate change",
        1: "wild bees",
        2: "Reefs",
    }


def test_every_field_gets_a_name_and_may_take_its_domains():
    groups = (CORAL + 2 * ZEBRAS).astype(int)
    assert field_names(CORPUS, TERMS, groups, 1) == ["Wild bees", "Coral reefs", "Group 3"]
    assert field_names(CORPUS, TERMS, groups, 1, reuse_domains=True) == ["Ecology", "Coral reefs", "Group 3"]
