"""From an empty workspace to an answer, and a correction, in Chromium and with no command but ``serve``."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import asdict

from playwright.sync_api import expect

from interfield import Institution, Paper, Person
from interfield.api import create_app
from interfield.loaders.sample import ASKER
from tests.loaders.web.openalex_server import OpenAlexServer

ORCID = "0000-0002-1825-0097"
HARBOUR = (Institution("Harbour Hospital"),)
ZOE, FINN = Person("Zoe Marsh", orcid=ORCID, institutions=HARBOUR), Person("Finn Okoro", institutions=HARBOUR)
NIA = Person("Nia Varga")
PAPERS = [
    Paper(f"{title} {n}", authors, year=2020, domains=("Medicine",))
    for title, authors in [
        ("Heart failure", (ZOE, FINN)),
        ("Machine learning for heart failure", (NIA, FINN)),
    ]
    for n in range(3)
]
PATIENCE = 300_000


@contextmanager
def served(address, home):
    """Run the command, and get the address that it opens."""
    settings = {f"NEO4J_{name.upper()}": value for name, value in asdict(address).items()}
    command = [sys.executable, "-m", "interfield", "serve", "--port", "0", "--home", home]
    with subprocess.Popen(command, env=os.environ | settings, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(filter(None, (re.search(r"http\S+token=\S+", line) for line in server.stderr)))[0]
        finally:
            server.kill()


def press(page, button, onward="Go on"):
    """Start a job, and go on when it is done."""
    page.get_by_role("button", name=button).first.click()
    expect(page.locator("[data-active]")).to_be_visible()
    expect(page.locator("main:not(:has([data-active])) h1")).to_be_visible(timeout=PATIENCE)
    if "/job?" in page.url:
        page.get_by_role("link", name=onward).click(timeout=5000)


def people(page):
    return page.locator(".people h2 a")


def test_by_the_demo_although_the_server_is_killed(page, address, tmp_path):
    with served(address, tmp_path) as opened:
        page.goto(opened)
        page.get_by_role("button", name="Try the demo").click()
        expect(page.get_by_role("status")).to_have_text("Under way.", timeout=30_000)
    expect(page.get_by_role("status")).to_contain_text("The job goes on without it")
    with served(address, tmp_path) as opened:
        page.goto(opened)
        example = page.get_by_role("link", name=f"{ASKER} needs help")
        expect(example.or_(page.get_by_role("link", name="Go on"))).to_be_visible(timeout=PATIENCE)
        page.goto(opened)
        example.click()
        expect(people(page).first).to_be_visible()
        expect(page.locator(".standing")).to_contain_text("made up")


def test_by_an_orcid_or_an_institution(page, serve, workspace, monkeypatch):
    with OpenAlexServer(PAPERS) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        page.goto(f"{(site := serve(workspace, admin_token='secret'))}/?token=secret")
        page.get_by_label("Your ORCID").fill(ORCID)
        page.get_by_label("Your problem").fill("Predicting heart failure")
        page.get_by_label("Expertise you need").fill("machine learning")
        expect(page.locator("form", has_text="Your ORCID")).to_contain_text("will be sent")
        assert not api.requests
        press(page, "Fetch and answer")
        expect(people(page).first).to_have_text(NIA.name)

        page.goto(f"{site}/start")
        page.get_by_label("Its name or ROR id").fill("Harbour Hospital")
        page.get_by_label("Since the year").fill("2019")
        press(page, "Fetch its papers")
    expect(page.get_by_role("button", name="Find people")).to_be_visible()
    assert "Works of Harbour Hospital since 2019.jsonl" in [file.name for file in workspace.files()]


def test_by_files_and_then_a_correction_that_is_undone(page, serve, workspace, jsonl):
    twin = Paper("Wavelets", (Person("N. Varga-Lund"),), year=2021)
    page.goto(f"{(site := serve(workspace, admin_token='secret'))}/?token=secret")
    page.get_by_label("Choose files").set_input_files([jsonl(PAPERS), jsonl([twin])])
    page.get_by_role("button", name="Load").click()
    expect(page.locator("[data-active]")).to_be_visible()
    page.goto(f"{site}/data")
    expect(page.locator("h1")).to_have_text("Load files")
    assert "Interfield is getting ready" in create_app(workspace).test_client().get("/").text
    expect(page.get_by_role("heading", name="Read 7 records: 7 new papers.")).to_be_visible(timeout=PATIENCE)
    page.get_by_role("link", name="Go on").click()
    page.get_by_label("Expertise you need").fill("wavelets")
    page.get_by_role("button", name="Find people").click()
    people(page).first.click()

    page.get_by_text("This is the same person as").click()
    page.get_by_label("Their other entry").fill("Nia Vraga")
    expect(page.get_by_role("option")).to_contain_text(NIA.name)
    page.keyboard.press("Enter")  # The suggestion is not taken, so the next page offers the name.
    page.get_by_role("link", name=NIA.name).click()
    press(page, "They are one person")
    expect(page.locator("main > header")).to_contain_text("4 papers")
    expect(page.get_by_role("button", name="Train it again")).to_be_visible()

    page.goto(f"{site}/data/corrections")
    expect(page.locator(".rows li")).to_contain_text(["One person: N. Varga-Lund and Nia Varga"])
    press(page, "Undo")
    expect(page.get_by_text("Nothing has been corrected")).to_be_visible()
    assert workspace.author(NIA.name).papers == 3


def test_an_upload_with_a_loaded_files_name_is_asked_about(page, serve, workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    page.goto(f"{serve(workspace, admin_token='secret')}/data?token=secret")
    page.get_by_label("Choose files").set_input_files(jsonl(PAPERS[1:]))
    page.get_by_label("Then train the model again").uncheck()
    page.get_by_role("button", name="Load").first.click()
    expect(page.get_by_text("still holds 5 of the 6 records")).to_be_visible(timeout=PATIENCE)
    expect(page.get_by_role("link", name="No, keep both")).to_be_visible()
    assert len(workspace.papers()) == 6
    press(page, "Yes, replace the earlier file")
    assert len(workspace.papers()) == 5

    (file,) = workspace.files()
    expect(page.locator("#jobs li", has_text="Load files")).to_contain_text(re.compile(f"{file.name}.*took"))
    page.locator("#files summary").click()
    page.get_by_role("link", name="Remove").click()
    expect(page.locator("h1")).to_have_text(f"Remove {file.name}?")
    assert workspace.files() == [file]
    press(page, "Yes, remove it")
    assert workspace.files() == []


def test_a_watched_question_gets_new_names_from_an_update(page, serve, trained, sample, jsonl, tmp_path):
    bees = next(paper for paper in sample.papers if "wild bees" in paper.title.lower())
    new = [
        Paper(f"Wild bees {n}", (NIA,), year=trained.overview().last_year, domains=bees.domains)
        for n in range(9)
    ]
    page.goto(f"{serve(trained, admin_token='secret')}/results?name={ASKER}&keywords=wild+bees&token=secret")
    press(page, "Watch for new names")
    (empty := tmp_path / "empty.ris").touch()
    page.get_by_label("New exports").set_input_files([empty, jsonl(new)])
    press(page, "Update from these files", "No, keep both")  # The new export has the old one's name.
    expect(page.locator("#report")).to_contain_text("9 new papers, and 1 new person.")
    expect(page.locator("#report")).to_contain_text("Not loaded: empty.ris: the file is empty.")
    expect(page.locator("#report .rows").first).to_contain_text(f"{NIA.name}Wrote “Wild bees")
    page.get_by_label("New exports").set_input_files(jsonl(new))
    press(page, "Update from these files")
    expect(page.locator("#report")).to_contain_text("No paper is new")
    expect(page.locator("#report")).not_to_contain_text("9 new papers")
    page.locator("#questions").get_by_role("link", name="wild bees").click()
    expect(page.locator("h1")).to_have_text(f"Whom {ASKER} could work with")
    expect(people(page).filter(has_text=NIA.name)).to_be_visible()

    page.goto(page.url.partition("/results")[0] + "/data/fields")
    page.get_by_role("button", name="Merge the ticked fields").click()
    expect(page.get_by_role("alert")).to_contain_text("Tick at least two fields")
