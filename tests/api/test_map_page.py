"""The map and the charts' downloads, in Chromium."""

from urllib.parse import urlencode

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from interfield.loaders.sample import ASKER, TARGET


def test_from_an_answer_to_the_map_and_on_to_a_person(page, serve, trained):
    page.goto(f"{serve(trained)}/results?{urlencode({'name': ASKER, 'top': 2})}")
    page.get_by_role("link", name="Show on the map").click()
    status = page.get_by_role("status")
    expect(status).to_have_text(f"{trained.overview().authors} people.", timeout=60_000)
    expect(page.locator("#map")).to_contain_text("You are here")
    assert [
        v["id"] for v in Axe().run(page).response["violations"] if v["impact"] in ("serious", "critical")
    ] == []

    page.get_by_label("From").fill(str(year := trained.overview().last_year))
    active = sum(last == year for last in trained.map("people").dots.last_year)
    expect(status).to_have_text(f"{active} people.")
    page.get_by_label("From").fill(str(trained.overview().first_year))
    page.get_by_label("Search").fill(ASKER.lower())
    page.get_by_role("link", name=ASKER).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(ASKER)


def test_a_person_is_labelled_among_the_papers_and_in_the_downloaded_figure(page, serve, trained):
    page.goto(f"{serve(trained)}/map")
    expect(page.get_by_role("status")).to_contain_text("papers.", timeout=60_000)
    page.get_by_label("Search").fill(ASKER.lower())
    expect(page.locator("#map .annotation", has_text=ASKER)).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="SVG").click()
    assert f">{ASKER}<" in download.value.path().read_text()
    page.get_by_role("link", name="Map the people").click()
    expect(page.locator("#map .annotation", has_text=ASKER)).to_be_visible()


def test_the_commands_page_needs_no_server(chromium, trained, cli, tmp_path):
    assert "ends in one of" in cli("map", "--out", tmp_path / "map.doc").err
    file = tmp_path / "map.html"
    assert cli("map", "--out", file).status == 0
    with chromium.new_context(offline=True) as context:
        (page := context.new_page()).goto(file.as_uri())
        expect(page.locator("#map")).to_contain_text(trained.map().areas[0].name)


def test_each_chart_downloads_with_its_numbers(page, serve, trained):
    page.goto(
        f"{serve(trained)}/fields?{urlencode({'field': trained.author(ASKER).homes[0], 'other': TARGET})}"
    )
    for chart, column in [("topics", b"weight"), ("flows", b"low,high")]:
        for format, sign in [("SVG", b"<svg"), ("PNG", b"PNG"), ("CSV", column)]:
            address = page.get_by_role("link", name=f"{format} of the {chart}").evaluate("a => a.href")
            assert sign in page.request.get(address).body()[:400]
    expect(page.locator(".methods")).to_contain_text(trained.overview().model.id)
