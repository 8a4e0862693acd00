"""Finding people by meaning and by exact words, on the real encoder."""

from dataclasses import replace
from importlib.util import find_spec

import pytest

from interfield import Cure, Query, train_on_files
from interfield.models.encoder.encoder import load
from interfield.models.encoder.hub import DEFAULT
from interfield.models.terms import taught_by
from interfield.schema.answers import WEAK, NoKnownWordError, Term
from tests.answers.recommend.planted import ids, paper
from tests.search.subjects import TITLES, papers

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@pytest.fixture(scope="module")
def asking(jsonl):
    def train(listed, **options):
        answers = train_on_files(jsonl(listed), topics=2, iterations=5, **options)
        return lambda **parts: next(answers([Query(**parts)]))

    return train


@pytest.fixture(scope="module")
def ask(asking):
    return asking(papers())


@pytest.fixture(scope="module")
def ask_by_words(asking):
    return asking(papers(), encoder="none")


@pytest.mark.parametrize("field", ["text", "keywords"])
@pytest.mark.parametrize(
    ("need", "expert", "term"),
    [
        ("bird flu", "flo", Term("avian influenza", 3)),
        ("trial and error with rewards", "rey", Term("reinforcement learning", 3)),
    ],
)
def test_plain_words_find_the_expert_and_teach_the_term(ask, field, need, expert, term):
    answer = ask(**{field: need})
    assert (ids(answer)[0], answer.match, answer.terms[0]) == (expert, "strong", term)
    cited = next(reason for reason in answer.collaborators[0].reasons if reason.kind == "paper")
    assert any(title in cited.text for title in TITLES[expert])


@pytest.mark.parametrize("field", ["text", "keywords"])
@pytest.mark.parametrize(
    ("phrase", "expert"),
    [
        ("Q-learning", "quy"),
        ("R-tree", "ron"),
        ("B-trees", "bea"),
        ("C++", "cpp"),
        ("IT security", "ita"),
        ("R programming", "rob"),
        ("T cell", "tee"),
        ("vitamin D", "vid"),
        ("vitamin A", "via"),
        ("Industry 4.0", "ind"),
        ('"wild waterfowl"', "flo"),
        ("“relational systems”", "axe"),
        ("禽流感", "zhu"),
    ],
)
def test_exact_words_stay_exact(ask, ask_by_words, field, phrase, expert):
    assert ids(ask(**{field: phrase})) == ids(ask_by_words(**{field: phrase})) == [expert]


@pytest.mark.parametrize("field", ["text", "keywords"])
@pytest.mark.parametrize(("word", "expert"), [("accessibility", "ace"), ("relativity", "ein")])
def test_a_word_is_not_its_stem(ask, ask_by_words, field, word, expert):
    assert ids(ask(**{field: word})) == ids(ask_by_words(**{field: word})) == [expert]


@pytest.mark.parametrize("phrase", ['"waterfowl wild"', '"influenza in ducks"', '"pig farm"'])
def test_a_quotation_matches_nothing_else(ask, phrase):
    assert (ids(answer := ask(keywords=phrase)), answer.match) == ([], "weak")


def test_when_nothing_fits_the_answer_says_so_first(ask, ask_by_words):
    for answer in (asked(text="The spread of bleaching on coral reefs") for asked in (ask, ask_by_words)):
        assert (answer.match, answer.terms, ids(answer)) == ("weak", [], [])
        assert answer.notices[0] == WEAK


def test_every_keyword_of_a_long_list_counts(ask):
    assert set(ids(ask(keywords=", ".join([*(f'"zebra {n}"' for n in range(200)), "R-tree", "C++"])))) == {
        "ron",
        "cpp",
    }


def test_the_match_is_that_of_the_people_who_may_be_named(ask):
    assert ask(text="influenza of birds").match == "strong"
    assert ask(text="influenza of birds", among=["ron", "lin"]).match == "weak"


def test_a_name_does_not_bury_the_experts(asking):
    near = [paper("pia nat", "Pig housing"), paper("nat ned", "Multi-criteria decision analysis of housing")]
    answer = asking(papers() + near)(author="pia", keywords="multi-criteria decision analysis")
    assert ids(answer)[:2] == ["dee", "ned"]


@pytest.mark.parametrize("text", ["Wir suchen Fachleute für die Vogelgrippe in Hospitals", "Птичий грипп"])
def test_another_language_is_refused_with_the_cure(ask, text):
    error = ask(text=text)
    assert (type(error), error.cure) == (NoKnownWordError, Cure.TRAIN_MULTILINGUAL)


def test_a_corpus_in_another_language_is_warned_of(asking, caplog):
    asking([replace(one, title=f"禽流感病毒的传播 {n}") for n, one in enumerate(papers()[:3])])
    assert "the encoder reads only English" in caplog.text


@pytest.mark.slow
@pytest.mark.skipif(not find_spec("sentence_transformers"), reason="needs the extra `encoders`")
def test_a_multilingual_encoder_crosses_languages(asking):
    ask = asking(papers(), encoder=MULTILINGUAL)
    assert ids(ask(text="Grippeviren bei Wildvögeln und Hühnern"))[0] == "flo"
    assert set(ids(ask(text="鸟类的流感"))[:2]) == {"flo", "zhu"}


@pytest.mark.parametrize("method", ["content", "ctl"])
def test_the_published_methods_ignore_the_encoder(ask, ask_by_words, method):
    asked = {"text": "influenza in poultry", "method": method}
    assert ask(**asked).collaborators == ask_by_words(**asked).collaborators != []


def test_titles_teach_the_terms_for_a_need_and_no_others():
    assert taught_by(TITLES["flo"] + TITLES["rey"], ["bird flu"], load(DEFAULT), 3) == ["avian influenza"]
