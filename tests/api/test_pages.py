"""The pages, in Chromium."""

import csv
import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from filelock import FileLock
from playwright.sync_api import expect

from interfield import Workspace
from interfield.loaders.sample import ASKER, PROBLEM, TARGET
from tests.search import subjects

NEEDS = ["atrial fibrillation", "time series"]
HOSTILE = "=1+1 <img src=x onerror=alert(1)>'\"</text>&amp;"


@pytest.fixture
def site(serve, trained):
    return serve(trained)


def heading(page):
    return page.get_by_role("heading", level=1)


def test_from_the_first_page_to_a_persons_reasons_by_mouse(page, site, trained):
    page.goto(site)
    page.get_by_role("combobox", name="Your name").fill(ASKER[:-2])
    page.get_by_role("option", name=ASKER).click()
    page.get_by_label("Field").select_option(TARGET)
    page.get_by_role("button", name="Find people").click()

    expected = [one for one in trained.recommend(ASKER, target=TARGET).collaborators if one.group == one.id]
    expect(page.locator(".people h2 a")).to_contain_text([person.name for person in expected])
    first = page.locator(".people > tbody").first
    first.locator("summary").click()
    expect(first.locator(".reasons span")).to_have_text([reason.text for reason in expected[0].reasons])
    expect(first.locator("svg circle")).to_have_count(len(expected[0].reasons[0].authors))
    first.locator(".reasons span a").first.click()
    expect(heading(page)).to_have_text(trained.paper(expected[0].reasons[0].papers[0]).title)


def test_the_same_by_keyboard_alone(page, site, trained):
    def tab_to(locator):
        for _ in range(30):
            page.keyboard.press("Tab")
            if locator.evaluate("element => element === document.activeElement"):
                return
        pytest.fail("Tab does not reach it")

    page.goto(site)
    tab_to(page.get_by_role("combobox", name="Your name"))
    page.keyboard.insert_text(ASKER[:-2])
    expect(page.get_by_role("option", name=ASKER)).to_be_visible()
    for key in ("ArrowDown", "Enter", "Tab"):
        page.keyboard.press(key)
    page.keyboard.insert_text(PROBLEM)
    tab_to(page.get_by_role("button", name="Find people"))
    page.keyboard.press("Enter")

    best = trained.recommend(ASKER, text=PROBLEM).collaborators[0]
    expect(page.locator(".reasons span").first).to_have_text(best.reasons[0].text)
    tab_to(page.locator(".people h2 a").first)
    page.keyboard.press("Enter")
    expect(heading(page)).to_have_text(best.name)


def test_a_filter_is_in_the_address_and_in_the_download(page, site, trained):
    page.goto(f"{site}/results?{urlencode({'text': PROBLEM})}")
    page.get_by_text("Change the question").click()
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Active since").fill(str(year := trained.overview().last_year))
    page.get_by_role("button", name="Update").click()
    page.goto(page.url)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert {row["last_year"] for row in rows} == {str(year)}
    expect(page.locator(".people h2 a")).to_have_text(
        [row["name"] for row in rows if row["group"] == row["id"]]
    )


def test_a_mistake_keeps_what_was_typed_and_offers_names(page, site):
    page.goto(f"{site}/results?{urlencode({'name': ASKER.split()[0], 'text': PROBLEM})}")
    expect(page.get_by_label("Your problem")).to_have_value(PROBLEM)
    page.get_by_role("link", name=ASKER).click()
    expect(heading(page)).to_contain_text(ASKER)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_page_is_accessible_and_fits_the_screen(page, serve, trained, scheme, width):
    career = trained.career(ASKER)
    pair = {"author": career.id, "partner": trained.recommend(ASKER).collaborators[0].id}
    pages = {
        "": {},
        "together": pair,
        "letter": pair,
        "brief": {"author": career.id, "keep": pair["partner"]},
        "results": {"author": career.id, "target": TARGET, "top": 3},
        "team": {"need": [*NEEDS, "wild bees", "pollen", "stroke", "zebras"]},
        "calls": {},
        "reviewers": {},
        "results/share": {"text": PROBLEM},
        "person": {"id": career.id},
        "topic": {"id": career.interests[0].id},
        "paper": {"id": career.works[0].id},
        "fields": {"field": career.homes[0], "other": TARGET},
        "same": {"id": career.id, "other": pair["partner"]},
        **{path: {} for path in ("start", "sign-in", "data", "data/fields", "data/people")},
        **{path: {} for path in ("data/institutions", "data/roster", "data/updates", "data/corrections")},
    }
    site = serve(trained, admin_token="secret")
    page.goto(f"{site}/sign-in?token=secret")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    for path, parameters in pages.items():
        assert page.goto(f"{site}/{path}?{urlencode(parameters, doseq=True)}").status == 200
        violations = Axe().run(page).response["violations"]
        assert [
            (v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert not re.search(r"--[a-z]|interfield [a-z]|[a-z]_[a-z]|<code>", page.inner_text("main")), path


def test_from_keeping_and_dismissing_to_a_brief_and_a_letter(page, site, trained):
    first, second, *_ = (one for one in trained.recommend(ASKER).collaborators if one.group == one.id)
    page.goto(f"{site}/results?{urlencode({'name': ASKER})}")
    expect(page.locator("main > header")).to_contain_text("In any field but your own, Cardiology")
    page.get_by_role("link", name=f"Dismiss {second.name}").click()
    page.get_by_text(f"More on {first.name}").click()
    page.get_by_role("link", name=f"Write to {first.name}").click()
    page.get_by_label("Text").fill("Hello & goodbye\n?")
    assert (
        page.get_by_role("link", name="mail program")
        .get_attribute("href")
        .endswith("&body=Hello%20%26%20goodbye%0D%0A%3F")
    )
    page.go_back()

    page.get_by_role("link", name=f"Keep {first.name}").click()
    page.get_by_role("link", name="More like those I kept").click()
    page.get_by_text("Change the question").click()
    page.get_by_role("button", name="Update").click()
    for gone in (first, second):
        expect(
            page.locator(".people").get_by_role("link", name=f"Keep {gone.name}", include_hidden=True)
        ).to_have_count(0)
    page.get_by_role("link", name="Brief to print").click()
    expect(page.locator(".brief h2")).to_have_text([first.name])
    expect(page.locator(".brief")).to_contain_text(first.together[0].subject)


def test_a_need_in_plain_words_is_one_click_from_the_fields_term(page, serve, workspace, jsonl):
    workspace.load(jsonl(subjects.papers()))
    workspace.train(iterations=2)
    page.goto(serve(workspace))
    page.get_by_label("Your problem").fill("bird flu")
    page.get_by_role("button", name="Find people").click()
    assert Axe().run(page).violations_count == 0
    page.get_by_role("link", name="avian influenza 3 papers").click()
    expect(page.locator(".people h2 a").first).to_have_text("Flo")

    page.get_by_label("Needs: avian influenza").fill("the spread of coral bleaching")
    page.get_by_role("button", name="Ask again").click()
    expect(page.get_by_role("status").first).to_contain_text("Weak match")


def test_names_and_titles_stay_text(page, serve, workspace, jsonl):
    eve = {"id": f"/{HOSTILE}", "name": f"{HOSTILE} Eve"}
    teams = [["Ada Zubiaga", "Zed Quill"], ["Zed Quill", eve], [eve]]
    workspace.load(
        jsonl(
            {"id": f"../{n}#?", "title": f"{HOSTILE} wavelets", "authors": team}
            for n, team in enumerate(teams)
        )
    )
    workspace.train(iterations=2)
    page.goto(site := serve(workspace))
    page.get_by_role("combobox", name="Your name").fill("eve")
    expect(page.get_by_role("option")).to_contain_text(eve["name"])

    page.goto(f"{site}/results?{urlencode({'name': 'Ada Zubiaga', 'text': f'{HOSTILE} wavelets'})}")
    sheet = page.request.get(page.get_by_role("link", name="Download CSV").evaluate("a => a.href")).text()
    assert next(csv.DictReader(sheet.splitlines()))["name"] == "'" + eve["name"]
    expect(page.locator("main img")).to_have_count(0)
    page.locator(".people h2 a").click()
    expect(heading(page)).to_have_text(eve["name"])
    page.get_by_role("link", name="wavelets").first.click()
    expect(heading(page)).to_have_text(f"{HOSTILE} wavelets")


def test_with_nothing_loaded_a_reader_sees_the_ways_in_but_cannot_take_them(page, serve, workspace):
    site = serve(workspace, admin_token="secret")
    for path in ["", "calls", "team", "reviewers", "fields", "data"]:
        page.goto(f"{site}/{path}")
        expect(page.get_by_role("button", name="Try the demo")).to_be_disabled()
    page.get_by_role("link", name="Sign in", exact=True).click()
    page.get_by_label("Token").fill("secret")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Try the demo")).to_be_enabled()


def test_with_no_database_a_page_says_so(page, serve, unreachable, tmp_path):
    with Workspace(tmp_path, address=unreachable) as workspace:
        site = serve(workspace)
        with FileLock(tmp_path / "backup.lock"):
            assert page.goto(site).status == 503
        expect(heading(page)).to_have_text("A backup is under way")
        assert page.goto(site).status == 503
    expect(heading(page)).to_have_text("The database is not answering")


def test_a_notice_about_one_team_is_in_its_card(page, serve, workspace, jsonl):
    titles = {"Ann": "Wavelets", "Bob": "Glaciers", "Cat": "Wavelets", "Dan": "Glaciers"}
    papers = [{"id": name, "title": title, "authors": [name]} for name, title in titles.items()]
    workspace.load(jsonl([*papers, {"title": "Memoirs", "authors": ["Ann", "Bob"]}]))
    page.goto(f"{serve(workspace)}/team?need=wavelets&need=glaciers&need=zebra")
    expect(page.locator("main > .notice", has_text="zebra")).to_have_count(1)
    expect(page.locator("section", has_text="Team 1").locator(".notice")).to_have_count(0)
    expect(page.locator("section", has_text="Team 2").locator(".notice")).to_contain_text(["Cat"])
