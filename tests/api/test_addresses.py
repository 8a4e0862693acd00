"""A pasted text stands in no address that the browser visits, until the user asks for one to share."""

import os
import re
import time
from html import unescape
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from interfield import Query, Workspace, limits
from interfield.api import create_app, text_store
from interfield.loaders.sample import ASKER, PROBLEM

SECRET = "Zanzibar"
TEXT = f"{PROBLEM}\nOur method, {SECRET}, is “unpublished” & 100% new."


@pytest.fixture
def tab(page):
    """A tab that fails the test if the secret is in a request's address or referrer, or in a link."""
    seen = []
    page.on("request", lambda request: seen.extend([request.url, request.headers.get("referer", "")]))
    page.on("download", lambda download: seen.append(download.url))
    yield page
    assert seen
    assert [address for address in seen if SECRET in address] == []


def press(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()
    assert SECRET not in page.title() + str(page.eval_on_selector_all("a", "all => all.map(a => a.href)"))


def people(page):
    return page.locator(".people h2 a").all_inner_texts()


def test_from_a_pasted_problem_to_a_brief_a_letter_and_a_download(tab, serve, trained):
    tab.goto(serve(trained))
    tab.get_by_label("Your name").fill(ASKER[:4])
    tab.get_by_label("Your problem").fill(TEXT)
    press(tab, "Find people", "button")
    press(tab, ASKER)
    expected = [one.name for one in trained.recommend(ASKER, text=TEXT).collaborators if one.group == one.id]
    assert (first := people(tab))[: len(expected)] == expected

    for onward in ("Write to", "All that ties you", "Show on the map"):
        tab.reload()
        tab.locator(".people summary").first.click()
        press(tab, onward)
        assert ("pasted=" in tab.url) == (onward != "Show on the map")
        tab.go_back()
    tab.reload()
    assert people(tab) == first
    for link in ("Keep", "Dismiss", "More like those I kept", "Brief to print", "Back to the results"):
        press(tab, link)
    tab.get_by_text("Change the question").click()
    press(tab, "Update", "button")
    expect(tab.get_by_label("Your problem")).to_have_value(TEXT)
    expect(tab.locator("#shortlist")).to_contain_text(expected[0])
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download CSV").click()
    assert people(tab)[0] in download.value.path().read_text("utf-8-sig")

    shown = people(tab)
    press(tab, "Address to share")
    shared = tab.get_by_label("The address").input_value()
    assert SECRET in shared
    assert "pasted=" not in shared
    colleague = tab.context.new_page()
    colleague.goto(shared)
    assert people(colleague) == shown


def test_a_teams_needs(tab, serve, trained):
    needs = f"atrial fibrillation\ntime series\n{SECRET} {'and so on ' * 9}end"
    tab.goto(f"{serve(trained)}/team")
    tab.get_by_label("The text of the call").fill(TEXT)
    tab.get_by_role("textbox", name="The needs").fill(needs)
    press(tab, "Build teams", "button")
    press(tab, "Swap")
    press(tab, "Undo the swaps")
    expect(tab.get_by_role("textbox", name="The needs")).to_have_value(needs)
    with tab.expect_download() as download:
        tab.get_by_role("link", name="Download CSV").click()
    assert SECRET in download.value.path().read_text("utf-8-sig")
    press(tab, "Address to share")
    assert SECRET in tab.get_by_label("The address").input_value()


@pytest.mark.parametrize("field", ["Your name", "Expertise you need"])
def test_a_text_that_is_pasted_into_the_wrong_field(tab, serve, trained, field):
    tab.goto(serve(trained))
    tab.get_by_label(field).fill(text := TEXT.replace("\n", " "))
    press(tab, "Find people", "button")
    expect(tab.get_by_label(field)).to_have_value(text)


def test_an_address_with_a_text_is_answered_and_the_text_goes_no_further(workspace, jsonl):
    workspace.load(jsonl([{"title": "Wavelets", "authors": ["Ann Abel"]}]))
    workspace.train(iterations=2, encoder="none")
    workspace.save_question(Query(text=(text := f"wavelets {SECRET}")))
    client, login = create_app(workspace, admin_token="secret").test_client(), ("", "secret")
    for path in (f"/results?{urlencode({'text': text})}", "/data/updates"):
        html = client.get(path, auth=login).text
        addresses = re.findall(r'(?:href|action|name="next" value)="([^"]*)"', html)
        assert SECRET not in str(addresses)
        onward = unescape(next(one for one in addresses if one.startswith("/results?")))
        assert text in client.get(onward).text


@pytest.fixture
def client_with(tmp_path, unreachable):
    with Workspace(tmp_path, address=unreachable) as workspace:
        yield lambda: create_app(workspace).test_client()


def test_a_text_outlives_a_restart_in_a_private_file_until_it_goes_unused(client_with, tmp_path):
    address = client_with().post("/results", data={"text": TEXT, "keep": "a1"}).location
    assert address != client_with().post("/results", data={"text": TEXT, "keep": "a1"}).location
    share = address.replace("?", "/share?")
    assert SECRET in client_with().get(share).text

    for file in (tmp_path / "texts").iterdir():
        assert os.name != "posix" or file.stat().st_mode & 0o077 == 0
        os.utime(file, (0, time.time() - (text_store.KEPT_DAYS + 1) * 86_400))
    expired = client_with().get(address)
    assert expired.status_code == 410
    assert '<a href="/?keep=a1">Enter the text again' in expired.text
    assert list((tmp_path / "texts").iterdir()) == []


def test_a_key_names_no_other_file(client_with, tmp_path):
    client_with().post("/results", data={"text": TEXT})
    (tmp_path / "other").write_text('{"text": ["private"]}')
    assert client_with().get("/results/share?pasted=../other").status_code == 410


def test_the_store_is_bounded(client_with, tmp_path, monkeypatch):
    monkeypatch.setattr(text_store, "MOST_TEXTS", 2)
    client = client_with()
    for number in range(4):
        client.post("/results", data={"text": f"Text {number}"})
    assert len(list((tmp_path / "texts").iterdir())) == 2


def test_a_text_that_is_too_long_stays_in_the_form(trained):
    text = "é" * (limits.LONGEST_TEXT + 1)
    client = create_app(trained).test_client()
    refused = client.post("/results", data={"text": text}, content_type="multipart/form-data")
    assert refused.status_code == 422
    assert text in refused.text


def test_a_few_typed_words_stay_in_the_address(client_with):
    posted = client_with().post("/results", data={"name": "Ann", "text": " ", "keywords": "wild bees"})
    assert posted.location == "/results?name=Ann&keywords=wild+bees"
