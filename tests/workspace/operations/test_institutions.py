"""One institution is one node, and the user can mend what is not."""

import pytest

from interfield import NotFoundError

LOMBARDY = [
    "Istituto Zooprofilattico Sperimentale della Lombardia e dell'Emilia Romagna (IZSLER)",
    "Ist Zooprofilatt Sperimentale Lombardia & Emilia",
    "Ist Zooprofilatt Sperimentale Lombardia & Emilia Romagna",
    "Ist Zooprofilatt Sperimentale Lombarida & Emilia Romagna",
    "IZSLER",
]
OTHERS = [
    "Ist Zooprofilatt Sperimentale Venezie",
    "Ist Zooprofilatt Sperimentale Sicilia",
    "Ist Zooprofilatt Sperimentale Piemonte Liguria & Valle Aosta",
    "Massachusetts Institute of Technology",
]


def papers(names):
    return [
        {
            "title": f"Wavelets at {name}",
            "year": 2020,
            "authors": [{"id": name, "name": "Al Ek", "institutions": [name]}],
        }
        for name in names
    ]


@pytest.fixture
def ready(workspace, jsonl):
    workspace.load(jsonl(papers(LOMBARDY + OTHERS)))
    return workspace


def groups(workspace):
    return {frozenset(one.spellings) for one in workspace.institutions()}


def test_spellings_are_joined_and_sisters_stay_apart(ready, cli):
    assert groups(ready) == {frozenset(LOMBARDY), *(frozenset([name]) for name in OTHERS)}
    assert cli("institutions", "list", "--json").json[0]["people"] == len(LOMBARDY)
    assert ready.institutions("MIT")[0].name == OTHERS[-1]


def test_not_at_leaves_out_every_spelling_and_only_warns_of_an_unknown_place(ready):
    ready.train(iterations=2, encoder="none")
    assert {one.id for one in ready.recommend(keywords="wavelets", not_at="IZSLER").collaborators} == {
        *OTHERS
    }
    answer = ready.recommend(keywords="wavelets", not_at="Atlantis")
    assert len(answer.collaborators) == len(LOMBARDY + OTHERS)
    assert "Nobody was left out" in " ".join(answer.notices)


def test_corrections_hold_through_a_load_and_old_ids_resolve(ready, jsonl):
    lombardy, venice, sicily = (ready.institutions(name)[0] for name in ("Lombardia", "Venezie", "Sicilia"))
    ready.merge_institutions(venice.id, sicily.id)
    ready.split_institution(lombardy.id, "IZSLER")
    ready.load(jsonl(papers(["University of Oslo"])))
    assert {frozenset(OTHERS[:2]), frozenset(["IZSLER"]), frozenset(LOMBARDY[:-1])} < groups(ready)
    renamed = ready.rename_institution(sicily.id, "The sisters")
    assert (renamed.id, renamed.name, ready.author(OTHERS[1]).works_at) == (
        venice.id,
        "The sisters",
        ["The sisters"],
    )
    with pytest.raises(NotFoundError):
        ready.merge_institutions(venice.id, "nowhere")


def test_a_correction_touches_one_of_two_namesakes_and_countries_reach_the_answers(workspace, jsonl, cli):
    def records(*places):
        found = papers([city for _, city, _ in places])
        for record, (name, city, country) in zip(found, places, strict=True):
            record["authors"][0]["institutions"] = [{"name": name, "city": city, "country": country}]
        return jsonl(found)

    workspace.load(records(("Mercy Clinic", "Cork", "IE"), ("Bee Institute", "Cobh", "Ireland")))
    workspace.rename_institution(workspace.institutions("Mercy")[0].id, "The Mercy")
    workspace.load(records(("Mercy Clinic", "Akron", "US"), ("Mercy Clinic", "Toledo", "US")))
    workspace.merge_institutions("The Mercy", "Bee Institute")
    listed = cli("institutions", "list", "--json").json
    assert {(one["name"], one["country"], one["people"]) for one in listed} == {
        ("The Mercy", "IE", 2),
        ("Mercy Clinic", "US", 2),
    }
    assert workspace.author("Akron").country == "US"


def test_a_profile_needs_no_training(ready, cli):
    (found,) = cli("institutions", "show", "IZSLER", "--json").json
    assert (found["papers"], found["people"], found["partners"]) == (len(LOMBARDY), len(LOMBARDY), [])
    assert "span too few years" in cli("institutions", "show", found["id"]).out
    assert "No roster is loaded" in cli("institutions", "show", "roster").err
