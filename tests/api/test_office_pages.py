"""The Calls, Team and Reviewers pages, in Chromium."""

import csv

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from tests.pdfs import word
from tests.workspace.operations import test_reviewers
from tests.workspace.operations.test_teams import wrote

PAPERS = [
    *wrote("Wavelets", "Ada", times=4),
    *wrote("Glacier melt", "Ada", times=4),
    *wrote("Wavelets", "Bo", times=3),
    *wrote("Wavelets", "Cy"),
    *wrote("Glacier melt", "Di"),
    *wrote("Heart failure", "Eve", times=3),
    *wrote("Heart failure", "Fay"),
    *wrote("Graph minors", "Gus"),
    *wrote("Coral reefs", "Out"),
]


@pytest.fixture
def site(serve, workspace, jsonl, tmp_path):
    workspace.load(jsonl(PAPERS))
    (tmp_path / "staff.csv").write_text(
        "name,department\n"
        + "".join(f"{n},Unit {n}\n" for n in ["Ada", "Bo", "Cy", "Di", "Eve", "Fay", "Gus"])
    )
    workspace.load_roster(tmp_path / "staff.csv")
    return serve(workspace)


def members(page):
    return set(page.locator(".seats").first.locator("tbody th strong").all_inner_texts())


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def test_from_a_call_to_a_team_its_gap_and_an_outside_partner(page, site, tmp_path):
    page.goto(f"{site}/team")
    page.get_by_label("At most").fill("4")
    page.get_by_label("The text of the call").fill("The deadline is 1 March.")
    press(page, "Propose needs")
    expect(page.get_by_role("alert")).to_be_in_viewport()

    call = word(tmp_path / "call.docx", "Teams must have expertise in heart failure and coral reefs.")
    page.get_by_label("Or its file").set_input_files(call)
    press(page, "Propose needs")
    expect(page.get_by_role("textbox", name="The needs")).to_have_value("heart failure\ncoral reefs")
    expect(page.get_by_label("At most")).to_have_value("4")
    with page.expect_navigation():
        page.get_by_label("At most").press("Enter")
    assert members(page) == {"Eve"}
    expect(page.locator(".needs tr", has_text="not in this team").first).to_contain_text("Out")
    expect(page.locator(".seats td").first).to_contain_text("Unit Fay")

    page.get_by_label("Only people on the roster").uncheck()
    press(page, "Update")
    expect(page.locator(".seats th", has_text="not on the roster").first).to_contain_text("Out")


def test_swaps_add_up_and_last_through_an_update(page, site):
    needs = "wavelets\nglacier melt\nheart failure"
    page.goto(f"{site}/team")
    page.get_by_role("textbox", name="The needs").fill(needs)
    press(page, "Build teams")
    press(page, "Swap Bo in for Ada", "link")
    press(page, "Swap Fay in for Eve", "link")
    assert members(page) == {"Bo", "Fay"}
    expect(page.locator(".needs tr", has_text="glacier melt")).to_contain_text("not in this team")
    expect(page.locator(".seats")).not_to_contain_text("Ada")

    page.get_by_role("textbox", name="The needs").fill(needs + "\ngraph minors")
    press(page, "Update")
    assert members(page) == {"Bo", "Fay", "Gus"}

    page.get_by_label("At most").fill("3")
    press(page, "Update")
    press(page, "Undo the swaps", "link")
    assert members(page) == {"Ada", "Eve", "Gus"}
    expect(page.get_by_label("At most")).to_have_value("3")


def test_a_second_call_is_read_on_update_and_inherits_no_members(page, site):
    page.goto(f"{site}/team")
    page.get_by_label("The text of the call").fill(first := "We fund work on wavelets,\nand on llamas.")
    press(page, "Propose needs")
    press(page, "Build teams")
    expect(page.locator(".needs tr", has_text="llamas").first).to_contain_text("nobody covers it")
    press(page, "Swap Bo in for Ada", "link")
    press(page, "Update")
    assert members(page) == {"Bo"}

    page.get_by_text("The call", exact=True).click()
    expect(page.get_by_label("The text of the call")).to_have_value(first)
    page.get_by_label("The text of the call").fill("We fund work on graph minors.")
    press(page, "Update")
    expect(page.get_by_role("textbox", name="The needs")).to_have_value("graph minors")
    press(page, "Build teams")
    assert members(page) == {"Gus"}


def test_from_a_sheet_of_calls_to_digests(page, site, tmp_path):
    rows = ["Heart failure <b>,2090-01-02", "Coral reefs,2090-01-02", "Wavelets,2001-01-02"]
    (sheet := tmp_path / "calls.csv").write_text("\n".join(["title,deadline", *rows]))
    page.goto(f"{site}/calls")
    page.get_by_label("The calls").first.set_input_files(sheet)
    press(page, "Match the calls")
    assert page.locator("h2").all_inner_texts() == [
        "Digests for 2 people",
        "Heart failure <b>",
        "Match other calls",
    ]
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["Eve", "Fay"]


def test_reviewers_for_a_sheet_which_need_not_be_chosen_again(page, serve, workspace, jsonl, tmp_path):
    workspace.load(jsonl(test_reviewers.PAPERS))
    (sheet := tmp_path / "bids.csv").write_text(
        "id,text,applicants\n<b>1,Wavelets on sound,Ann\n2,Glaciers,\n"
    )
    page.goto(f"{serve(workspace)}/reviewers")
    page.get_by_label("Or its file").set_input_files(sheet)
    press(page, "Find reviewers")
    first = page.locator("section", has_text="For <b>1")
    expect(first.locator(".reviewers h3 a").first).to_have_text("Far")
    expect(first.locator(".conflicts")).to_contain_text("Wrote with Ann")

    page.get_by_text("The panel").click()
    page.get_by_label("Not at").fill("lim")
    page.get_by_role("option", name="University of Lima").click()
    press(page, "Update")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    row = next(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert (row["proposal"], row["name"]) == ("<b>1", "Pal")

    expect(page.get_by_label("Or its file")).to_have_count(0)
    page.get_by_label("Other applicants").fill("Old")
    press(page, "Update")
    press(page, "Another proposal", "link")
    expect(page.get_by_label("Other applicants")).to_be_empty()
    expect(page.get_by_label("Not at")).to_have_value("University of Lima")
    expect(page.get_by_label("No two reviewers")).to_be_checked()
    page.get_by_label("The proposal").fill("Glaciers")
    press(page, "Find reviewers")
    expect(page.locator(".reviewers h3 a")).to_have_text(["Ice"])


def test_an_institutions_profile_prints_on_one_sheet(page, serve, workspace, jsonl):
    subjects = ["Glacier melt", "Heart failure", "Coral reefs", "Graph minors", "Wild bees", "Soil erosion"]
    papers = [
        test_reviewers.wrote(
            f"{subject} in {town}", 2010 + n, "ann", f"p{n}", at={"ann": "Oslo", f"p{n}": town}
        )
        for subject in subjects
        for n, town in enumerate(
            ["Lima", "Turin", "Quito", "Perth", "Graz", "Ghent", "Lund", "Porto", "Bath"]
        )
    ]
    workspace.load(jsonl(papers))
    page.goto(f"{(site := serve(workspace))}/data/institutions?q=oslo")
    press(page, "Profile", "link")
    expect(page.locator(".strengths tbody tr", has_text="coral reefs")).to_contain_text("Ann")
    assert len(PdfDocument(page.pdf(format="Letter"))) == 1
    assert not [v for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")]
    assert page.request.get(f"{site}/api/v1/institutions/Oslo").json()["papers"] == len(papers)


def test_a_new_hire_is_found_by_what_is_entered_on_their_page(page, serve, workspace, jsonl, tmp_path):
    workspace.load(jsonl(PAPERS))
    workspace.train(iterations=2, encoder="none")
    (sheet := tmp_path / "staff.csv").write_text("name,interests\nAda,tides\nNova Quill,\n")
    workspace.load_roster(sheet)
    page.goto(f"{(site := serve(workspace, admin_token='secret'))}/data/roster")
    press(page, "Nova Quill", "link")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)

    page.goto(f"{page.url}&token=secret")
    page.get_by_label("Interests, one on each line").fill("quantum <b>sensing\noptics")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Stated interests")).to_be_visible(timeout=60_000)
    page.goto(f"{site}/results?name=Bo&keywords=quantum")
    expect(page.locator("tr", has_text="Nova Quill").first).to_contain_text(
        "quantum <b>sensing Stated interest"
    )
    page.goto(f"{site}/team?need=optics&need=wavelets")
    expect(page.locator(".needs").first).to_contain_text("a stated interest in “optics”")

    page.goto(f"{site}/person?name=Ada")
    page.get_by_label("Interests, one on each line").clear()
    page.get_by_label("Do not name them").check()
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name="Stated interests")).to_have_count(0, timeout=60_000)
    expect(page.get_by_label("Do not name them")).to_be_checked(timeout=60_000)
    assert (workspace.career("Ada").stated_interests, workspace.career("Ada").named) == ([], False)
