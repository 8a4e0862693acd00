"""The results page in Chromium: the reading, the table of people by needs, and the shortlist."""

import csv
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from interfield import Paper, Person, Query
from interfield.loaders.sample import ASKER, PROBLEM
from interfield.schema.records import Institution

WRITTEN = [
    ("Ann", "KE", 2010, "Crops", "Intercropping of maize"),
    ("Bob", "KE", 2024, "Crops", "Intercropping of beans"),
    ("Cat", "NO", 2012, "Crops", "Intercropping of barley"),
    ("Dan", "NO", 2024, "Signals", "Wavelets for noisy signals"),
    ("Eve", "NO", 2024, "Signals", "Radar echoes"),
]
LAB = [Person(f"Lab {n}") for n in range(22)]


@pytest.fixture
def ask(page, serve, workspace, jsonl):
    """Open the results of a question about five lone authors, and a lab that works on glaciers."""
    papers = [
        Paper(title, (Person(name, institutions=(Institution(f"{name} College", country=country),)),),
              year=year, domains=(field,))
        for name, country, year, field, title in WRITTEN
    ]  # fmt: skip
    papers += [Paper(f"Glaciers {n}", tuple(LAB), year=2024, domains=("Ice",)) for n in range(3)]
    papers += [Paper(f"Glaciers of {n}", (Person(n),), year=2020, domains=("Ice",)) for n in ("Fay", "Gus")]
    workspace.load(jsonl(papers))
    workspace.train(iterations=2, encoder="none")
    site = serve(workspace, admin_token="secret")
    page.goto(f"{site}/sign-in?token=secret")
    return lambda path="results", **asked: page.goto(f"{site}/{path}?{urlencode(asked, doseq=True)}")


def named(page, table=".people"):
    return sorted(page.locator(f"{table} h2 a").all_inner_texts())


def click(page, name, role="link"):
    with page.expect_event("load"):
        page.get_by_role(role, name=name, exact=True).click()


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    with page.expect_event("load"):
        page.keyboard.press("Enter")


def test_five_people_and_their_quotes_are_on_the_first_screen(page, serve, trained):
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto(f"{serve(trained)}/results?{urlencode({'name': ASKER, 'text': PROBLEM})}")
    fifth = page.locator(".people > tbody").nth(4)
    expect(fifth).to_be_in_viewport(ratio=1)
    people = trained.recommend(ASKER, text=PROBLEM, top=80).collaborators
    (person,) = (one for one in people if one.name == fifth.locator("h2 a").inner_text())
    assert fifth.locator("q").inner_text().strip("…") in person.evidence[0].quote
    assert len(page.inner_text("main").split()) < 700


def test_each_part_of_the_reading_is_dropped_added_or_edited(page, ask, workspace):
    ask(text="We need an industry partner in Kenya who knows intercropping but not maize")
    assert named(page) == ["Bob"]
    assert page.inner_text("main").count("industry partner") == 1
    click(page, "Drop maize")
    assert named(page) == ["Ann", "Bob"]
    type_in(page, "Add a country", "norway")
    assert named(page) == ["Ann", "Bob", "Cat"]
    click(page, "Drop Kenya")
    type_in(page, "Needs: intercropping", "wavelets")
    assert named(page) == ["Dan"]

    ask(keywords="intercropping")
    page.get_by_text("Change the question").click()
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("early in their career").check()
    type_in(page, "Working in A country, or several", "Trinidad and Tobago, Kenya or Norway")
    assert named(page) == ["Bob"]
    click(page, "Drop early career")
    assert named(page) == ["Ann", "Bob", "Cat"]

    workspace.save_question(Query(needs=["intercropping"], without=["maize"], countries=["KE"]))
    ask("data/updates")
    click(page, "“intercropping”, without “maize”, in KE")
    assert named(page) == ["Bob"]


def test_what_is_missing_the_own_field_and_a_lab(page, ask):
    ask(need=["barley", "wavelets"])
    expect(page.get_by_role("status").first).to_contain_text("nobody meets every need")
    assert named(page) == named(page, ".two") == ["Cat", "Dan"]
    expect(page.locator("tbody", has_text="Cat").locator(".met, .unmet")).to_contain_text(
        ["barley", "Not met"]
    )
    assert Axe().run(page).violations_count == 0
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as sheet:
        (cat,) = (row for row in csv.DictReader(sheet) if row["name"] == "Cat")
    assert (cat["needs_met"], cat["needs_unmet"]) == ("barley", "wavelets")
    assert cat["quotes"] == "barley: “Intercropping of barley” (2012)"

    click(page, "Papers")
    expect(page.locator("ol.rows > li", has_text="Intercropping of barley")).to_contain_text("Only barley")
    assert Axe().run(page).violations_count == 0
    click(page, "People")
    assert named(page) == ["Cat", "Dan"]

    ask(name="Eve", text="wavelets")
    assert page.inner_text("main").count("best fit is in your own field") == 1
    click(page, "Look in Signals")
    assert named(page) == ["Dan"]

    ask(need="glaciers")
    assert named(page)[:-1] == ["Fay", "Gus"]
    page.get_by_text("21 others in their group").click()
    click(page, "Dismiss all 22")
    assert named(page) == ["Fay", "Gus"]


def test_the_shortlist_outlives_filters_but_not_the_question(page, ask):
    ask(need="intercropping")
    click(page, "Keep Cat")
    expect(page.locator(":target")).to_contain_text("Cat Kept")
    type_in(page, "Add a country", "Kenya")
    expect(page.locator(".kept")).to_contain_text("Outside your filters")
    expect(page.locator(".kept .met q")).to_have_text("Intercropping of barley")
    click(page, "Brief to print")
    expect(page.locator("main > header")).to_contain_text("Working in Kenya")
    expect(page.locator(".brief")).to_contain_text("Outside these filters")
    expect(page.locator(".brief")).to_contain_text("intercropping: Intercropping of barley")
    click(page, "Back to the results")
    type_in(page, "Add a need", "beans")
    assert named(page, ".kept") == ["Cat"]

    page.get_by_text("Change the question").click()
    page.get_by_label("They must have").fill("maize")
    click(page, "Update", "button")
    assert (named(page), named(page, ".kept")) == (["Ann"], [])
    click(page, "Keep them for this one too")
    assert named(page, ".kept") == ["Cat"]

    ask(need="glaciers", keep=[one.name for one in LAB[:20]])
    click(page, "Keep Fay")
    assert len(named(page, ".kept")) == 21

    ask(name="Nobody Known", target="Crops")
    click(page, "Go on without my name")
    expect(page.get_by_role("combobox", name="Your name")).to_have_value("")
    expect(page.get_by_label("Field")).to_have_value("Crops")
