"""Reading requests. The wordings are model-written."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from interfield import Reading, limits
from interfield.corpus.concordance import Concordance
from interfield.schema.records import Paper
from interfield.search.needs import separate_needs
from interfield.search.reading import read_request

ABSTRACT = (
    "Lameness is costly. We need to know which cows are at risk, and experts on welfare disagree about it. "
    + "Forty herds in Kenya were scored, but not their calves, and the scores were compared. " * 6
).strip()


@pytest.mark.parametrize(
    ("text", "problem", "need"),
    [
        (
            "Hi, I'm a chemist and I’d love to talk to somebody who is good at radar.",
            "I'm a chemist",
            "radar",
        ),
        (
            "Our lab does gut bacteria. What we lack is graph theory.",
            "Our lab does gut bacteria",
            "graph theory",
        ),
        ("Can you recommend an expert on survey design?", "", "survey design"),
        ("Ecologist seeking help with Bayesian statistics", "Ecologist", "Bayesian statistics"),
        ("As a historian, I could use a hand with text mining", "As a historian", "text mining"),
        ("Optics expertise is needed for our project on eyes.", "for our project on eyes", "Optics"),
        ("Need: image segmentation. We study retinas.", "We study retinas", "image segmentation"),
        (
            "My field is nutrition; the missing piece is optimisation.",
            "My field is nutrition",
            "optimisation",
        ),
        ("We have milk records but no idea how to forecast", "We have milk records", "how to forecast"),
        ("We grow olives. How can we predict the harvest?", "We grow olives", "how to predict the harvest"),
        ("I am an expert in barley and need an expert in drones", "I am an expert in barley", "drones"),
        ("We test cheese, but nobody here understands PCR", "We test cheese", "PCR"),
        ("I'm a vet. Who should I talk to about decision support?", "I'm a vet", "decision support"),
        ("Our cows go lame. Cameras that notice it?", "Our cows go lame", "Cameras that notice it"),
        ("Someone who works on cover crops", "", "cover crops"),
        ("Machine learning expert wanted", "", "Machine learning"),
        ("A statistician", "", "statistics"),
        ("A physician", "", "medicine"),
        ("We need an anatomist", "", "anatomy"),
        ("Please put me in touch with a plant pathologist", "", "plant pathology"),
    ],
)
def test_the_askers_subject_is_told_from_the_need(text, problem, need):
    assert read_request(text) == Reading(problem, [need])


@pytest.mark.parametrize(
    "text",
    [
        "knowledge graphs",
        "expert systems",
        "support vector machines",
        "information needs of nurses",
        "helping people who cannot see to use computers",
        "guessing who will become friends next",
        "keeping unwanted plants down without spraying",
        "malaria in Kenya",
    ],
)
def test_a_subject_that_has_the_words_of_a_cue_stays_whole(text):
    assert read_request(text) == Reading(needs=[text])


@pytest.mark.parametrize(
    "text",
    [
        "legumes but not soybean or cowpea",
        "legumes, excluding soybean and cowpea",
        "legumes other than soybean, cowpea",
        "legumes (not soybean or cowpea)",
        "legumes without soybean or cowpea",
        "legumes. No soybean or cowpea, please.",
        "I need experts on legumes. I'm not interested in soybean or cowpea.",
        "We seek a partner in legumes, and have no interest in soybean or cowpea",
        "anyone working on legumes who doesn't focus on soybean or cowpea",
    ],
)
def test_what_is_not_wanted(text):
    assert read_request(text) == Reading(needs=["legumes"], without=["soybean", "cowpea"])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("someone in Kenya or Ethiopia who works on bees", {"countries": ["KE", "ET"]}),
        ("Is there anyone who knows about bees, preferably in the UK?", {"countries": ["GB"]}),
        ("Who in Italy works on bees?", {"countries": ["IT"]}),
        ("an Italian partner on bees", {"countries": ["IT"]}),
        ("early-career researchers working on bees", {"early_career": True}),
        ("Looking for an industry partner with experience in bees", {"not_understood": ["industry partner"]}),
        (
            "a researcher in Europe who knows bees and speaks French",
            {"not_understood": ["in Europe", "speaks French"]},
        ),
    ],
)
def test_what_is_asked_of_the_person(text, parts):
    assert read_request(text) == Reading(needs=["bees"], **parts)


def test_an_abstract_names_no_need_but_a_proposal_may():
    assert read_request(ABSTRACT) == Reading(ABSTRACT)
    proposal = read_request(f"{ABSTRACT} We seek a partner in operational research.")
    assert proposal == Reading(ABSTRACT.removesuffix("."), ["operational research"])
    assert read_request(f"{ABSTRACT} We seek a statistician. They should be based in Peru.").countries == [
        "PE"
    ]


def test_a_short_abstract_is_not_cut_either():
    text = "We present a fast parser for the grammars of forty languages. It is smaller than others. " * 3
    assert read_request(text) == Reading(text.strip())


def test_a_title_can_be_kept_whole():
    assert read_request("tail biting", only_asked=True) == Reading("tail biting")


@pytest.mark.parametrize(
    ("phrase", "needs"),
    [
        ("both drones and sheep", ["drones", "sheep"]),
        ("machine learning for sheep", ["machine learning", "sheep"]),
        ("applying blockchain to sheep", ["blockchain", "sheep"]),
        ("drones, sheep and machine learning at once", ["drones", "sheep", "machine learning"]),
        ("ants, bees, cows, drones and eels", ["ants", "bees", "cows", "drones", "eels"]),
        ("learning to rank", None),
        ("drones or sheep", None),
        ("counting sheep with the help of drones", None),
        ("trial and error with sheep", None),
    ],
)
def test_names_are_separate_needs_unless_they_are_one_term(phrase, needs):
    titles = [f"Learning to rank {things}" for things in ("drones", "sheep", "by machine learning")]
    assert separate_needs(Concordance.of(Paper(title, ()) for title in titles), phrase) == (needs or [phrase])


WORDS = "we need someone who in Kenya or but not , . ( ) ? and both a statistician Italian partner to bees \n"


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=25).map(" ".join) | st.text(max_size=40))
def test_any_text_gives_parts_that_can_be_asked_for_again(text):
    reading = read_request(text)
    assert all(part.strip() and len(part) <= limits.LONGEST_NEED for part in reading.needs + reading.without)
