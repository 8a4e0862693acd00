"""From a question to Together and to a letter, in a browser."""

from urllib.parse import unquote, urlencode

from playwright.sync_api import expect

from interfield.loaders.sample import ASKER

PROBLEM = "We study stroke recovery in Zanzibar's hospitals."


def test_the_question_reaches_the_letter_and_an_edit_outlives_back(page, serve, trained):
    partner = trained.recommend(ASKER, keywords="image segmentation").collaborators[0]
    page.goto(f"{serve(trained)}/together?{urlencode({'partner': partner.id, 'need': 'image segmentation'})}")
    page.get_by_label("Your name").fill(ASKER)
    page.get_by_label("Your problem").fill(PROBLEM)
    page.get_by_role("button", name="Show").click()
    expect(page.locator("h3.subject").first).to_contain_text("image segmentation")
    page.get_by_role("link", name=f"Write to {partner.name}").click()
    text = page.get_by_label("Text")
    assert f"{PROBLEM} I am looking for advice on image segmentation." in text.input_value()
    assert "Zanzibar" not in page.url

    text.fill("My own words")
    page.get_by_role("link", name="See the evidence").click()
    expect(page.locator("main > header")).to_contain_text(PROBLEM)
    page.go_back()
    expect(text).to_have_value("My own words")
    assert unquote(page.locator("#mail").get_attribute("href")).endswith("&body=My own words")
