"""Names in the orders and cases that databases and people write them."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interfield.loaders.parsing.bylines import people_in
from interfield.schema.records import Person
from interfield.text.folding import fold, folded_words, name_key
from interfield.text.names import any_order, family_first, name_of


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Phillips J.C.", "J. C. Phillips"),
        ("STAHL G", "G. Stahl"),
        ("STAHL, GERRY", "Gerry Stahl"),
        ("ALBUS J S", "J. S. Albus"),
        ("LI, XIN", "Xin Li"),
        ("Wang J.-P.", "J.-P. Wang"),
        ("van Eck N.J.", "N. J. van Eck"),
        ("Delgado de Molina, Ana", "Ana Delgado de Molina"),
        ("Costa, Jr., P. T.", "P. T. Costa Jr."),
        ("Costa Jr. P.T.", "P. T. Costa Jr."),
        ("Costa P.T., Jr.", "P. T. Costa Jr."),
        ("Smith, Sidney C., Jr.", "Sidney C. Smith Jr."),
        ("Lee IV", "I. V. Lee"),
        ("Plato", "Plato"),
    ],
)
def test_a_name_with_the_family_first(written, spoken):
    assert family_first(written).name == spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Smith JA", "J. A. Smith"),
        ("Wei LI", "Wei LI"),
        ("Han, Jiawei", "Jiawei Han"),
        ("John Smith, Jr.", "John Smith Jr."),
    ],
)
def test_a_typed_name(written, spoken):
    assert any_order(written).name == spoken


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("J. Han", "HAN, JIAWEI", True),
        ("Xiao-Ming Li", "Xiaoming Li", True),
        ("Philip Yu", "Philip S. Yu", True),
        ("N. J. van Eck", "Nees Jan van Eck", True),
        ("M. Gimenez", "Marta Giménez", True),
        ("Jun Han", "Jiawei Han", False),
        ("Philip S. Yu", "Philip L. Yu", False),
        ("Paul Costa Jr.", "Paul Costa Sr.", False),
    ],
)
def test_whether_two_names_could_be_one_persons(one, other, fit):
    first, second = name_of(Person(one)), name_of(Person(other))
    assert first.fits(second) == second.fits(first) == fit


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Jörg Grünewald", "Joerg Gruenewald", True),
        ("J. Müller", "J. Mueller", True),
        ("Margaret Thornby", "Peggy Thornby", True),
        ("Ana Quiroga", "Ana Quiroga-Bask", True),
        ("J. Robert Thornby", "Robert Thornby", True),
        ("Thornby Robert", "Robert Thornby", True),
        ("Li Xiao-Ming", "Xiaoming Li", True),
        ("Ida Tonne", "Ida Tone", True),
        ("Maria Quiroga", "Mario Quiroga", False),
        ("Xue Wang", "Xu Wang", False),
        ("Jun Chen", "Jia Chen", False),
        ("Tony Margaret", "Tony Peggy", False),
    ],
)
def test_whether_two_spellings_could_be_of_one_name(one, other, alike):
    first, second = name_of(Person(one)), name_of(Person(other))
    assert first.resembles(second) == second.resembles(first) == alike


SEEDED = settings(derandomize=True, max_examples=80, deadline=None, database=None)
GIVEN = st.sampled_from(["Ann", "José", "Łukasz", "Xiao-Ming", "Sidney C.", "Nees Jan", "Øystein", "J. P."])
FAMILY = st.sampled_from(["Li", "Giménez", "Owen-Smith", "van Eck", "O'Neil", "Müller", "de la Cruz"])
NAMES = st.tuples(GIVEN, FAMILY)
ANYTHING = st.text(min_size=1, max_size=20) | st.text("AaIJr.,;-' É", min_size=1, max_size=20)


@SEEDED
@given(ANYTHING)
def test_folding_is_settled_after_once_and_blind_to_how_accents_are_encoded(text):
    assert fold(fold(text)) == fold(text) == fold(unicodedata.normalize("NFD", text))
    assert name_key(" ".join(reversed(folded_words(text)))) == name_key(text)


@SEEDED
@given(NAMES)
def test_order_case_and_accents_do_not_change_a_name(name):
    first, last = name
    spoken = name_of(Person(f"{first} {last}"))
    for written in (f"{last}, {first}", f"{first} {last}".upper(), fold(f"{first} {last}").title()):
        assert name_of(any_order(written)).slug == spoken.slug
    initial = name_of(family_first(f"{last} {first[0]}."))
    assert (initial.block, initial.initials_only) == (spoken.block, True)


@SEEDED
@given(ANYTHING, ANYTHING)
def test_any_name_fits_itself_and_fitting_is_mutual(one, other):
    first, second = name_of(Person(one)), name_of(Person(other))
    assert first.fits(first)
    assert first.fits(second) == second.fits(first)


@SEEDED
@given(st.lists(NAMES, min_size=2, max_size=5), st.sampled_from(["; ", "|", "\n", " and "]), st.booleans())
def test_a_list_gives_back_the_people_it_was_made_of(people, separator, turned):
    cell = separator.join(f"{last}, {first}" if turned else f"{first} {last}" for first, last in people)
    read = people_in(cell, any_order, commas_part=False)
    assert [person.name for person in read] == [f"{first} {last}" for first, last in people]
