"""Which terms may stand in a subject."""

from dataclasses import replace

import pytest

from interfield.models.encoder.space import Space
from interfield.models.terms import Terms
from interfield.models.vocabulary import Vocabulary
from tests.answers.recommend.planted import corpus_of, paper

TITLES = [
    "Rift Valley fever in northern Norway",
    "A conceptual framework for Rift Valley fever",
    "Ticks of northern Norway: a conceptual framework",
    "Lameness in dairy herds, using thermal cameras",
    "Mastitis in dairy herds, detected using thermal cameras",
    "Gas chromatography of honey from Upper Zembla",
    "Wax, by gas chromatography, in Upper Zembla",
    "Marek disease virus",
    "Border disease virus",
    "Bursal disease virus",
]


@pytest.fixture(scope="module")
def phrases():
    listed = [paper("ann", title) for title in TITLES]
    listed[0] = replace(listed[0], abstract="Sheep were tested for Rift Valley fever.")
    corpus = corpus_of(listed)
    terms = Terms.of(corpus.concordance, Space())
    return {text: Vocabulary(corpus, terms).of_term(term) for term, text in enumerate(terms.phrases)}


@pytest.mark.parametrize("term", ["northern norway", "upper zembla", "conceptual framework", "disease virus"])
def test_a_place_empty_words_and_a_piece_of_a_name_are_left_out(phrases, term):
    assert phrases[term] is None


def test_a_term_keeps_its_capitals_and_is_known_for_a_method_or_a_setting(phrases):
    assert {one.text: (one.is_method, one.is_setting) for one in phrases.values() if one} == {
        "Rift Valley fever": (False, False),
        "dairy herds": (False, True),
        "thermal cameras": (True, False),
        "gas chromatography": (True, False),
    }
