"""What pages say when the data are odd: many namesakes, a wiki alone, fields that never meet, long lists."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from interfield import Paper, Person
from interfield.api import create_app
from interfield.schema.records import Mention, Reference

WIKI = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">
<page><title>Bee</title><ns>0</ns><revision><text>A bee visits a [[flower]].</text></revision></page>
<page><title>Flower</title><ns>0</ns><revision><text>A flower has pollen.</text></revision></page>
</mediawiki>"""


def test_find_offers_a_choice_and_keeps_the_question(page, serve, workspace, jsonl):
    names = [*["Wei Wang"] * 26, "Wan Wei", "Jiawei Han"]
    workspace.load(
        jsonl(
            Paper(f"Wavelets {n}", (Person(name, f"a{n}"),), year=2020, domains=("HCI" if n % 2 else "AI",))
            for n, name in enumerate(names)
        )
    )
    workspace.train(iterations=2, encoder="none")
    site, choices = serve(workspace), page.locator(".choices a[href*='author=']")
    for typed, offered in [("Wei Wang", ["Wei Wang"] * 26), ("Jiawie Han", ["Jiawei Han"])]:
        page.goto(f"{site}/results?{urlencode({'name': typed, 'text': 'wavelets'})}")
        expect(choices).to_have_text(offered)
    page.goto(f"{site}/results?name=Wei+Wan&text=wavelets&target=hci&active_since=2019")
    expect(choices.first).to_have_text("Wan Wei")
    page.get_by_role("link", name="None of these").click()
    expect(page.locator("main > header")).to_contain_text("Active since 2019")
    expect(page.get_by_label("Field")).to_have_value("HCI")
    page.get_by_role("link", name="Show more people").click()
    expect(page.locator("#place-10")).to_be_in_viewport()

    page.goto(site)
    page.get_by_role("combobox", name="Your name").fill("Jiawei Han")
    page.get_by_label("Your problem").focus()
    page.keyboard.insert_text(long := "wavelets " * 1200)
    page.get_by_role("button", name="Find people").click()
    expect(page.get_by_label("Your problem")).to_have_value(long)
    page.go_back()
    expect(page.get_by_role("combobox", name="Your name")).to_have_value("Jiawei Han")


def test_data_and_fields_give_the_real_cause(workspace, jsonl, tmp_path):
    client = create_app(workspace).test_client()
    (wiki := tmp_path / "wiki.xml").write_text(WIKI)
    workspace.extract_links(wiki)
    assert "Only the pages of a wiki are loaded" in client.get("/data").text

    ann, bob, cat = map(Person, ["Ann Abel", "Bob Best", "Cat Cole"])
    alone = [(ann, "Art"), (bob, "Botany"), (cat, "Chemistry")]
    papers = [
        Paper(f"{field} {n}", (one,), year=2000, domains=(field,)) for one, field in alone for n in "abc"
    ]
    joint = [Paper(f"Painted flowers {year}", (ann, bob), year=year) for year in range(1960, 2020)]
    workspace.load(jsonl([*papers, *joint]))
    workspace.train(iterations=2, encoder="none")
    assert "In no field: 60 papers" in (data := client.get("/data").text)
    assert "It has not been checked" in data
    met, apart = (client.get(f"/fields?field=Art&other={other}").text for other in ("Botany", "Chemistry"))
    assert "1960: 1" in met
    assert "Nobody stands between strangers" in met
    assert "They have no paper together" in apart
    assert "The other" in (twice := client.get("/fields?field=Art&other=Art").text)
    assert "Choose two different fields" in twice

    workspace.merge_domains("Art", "Chemistry")
    for path in ("/", "/team", "/fields", "/person?name=Ann+Abel", "/results?text=flowers"):
        assert client.get(path).text.count("changed since the model was trained") == 1, path


def test_a_paper_shows_every_link_and_mention_the_right_way_round(page, serve, workspace, jsonl):
    said = tuple(Mention(f"We use the {tool} of [[link]].") for tool in ("parser", "tagger"))
    cited = (
        Reference("old", mentions=said),
        Reference(doi="10.1000/x", title="A tagger", year=1999, author="Brill"),
        *(Reference(f"openalex:W{n}") for n in range(100, 400)),
    )
    authors = (Person("Abel, Ann"), Person("Best, Bob"))
    workspace.load(jsonl([Paper("New", authors, "new", works_cited=cited), Paper("Old", authors[:1], "old")]))
    page.goto(f"{(site := serve(workspace, admin_token='secret'))}/paper?id=new&token=secret")
    expect(page.locator("blockquote")).to_have_count(2)
    expect(page.locator(".link", has=page.locator("a[href='https://doi.org/10.1000/x']"))).to_contain_text(
        "Brill 1999"
    )
    page.get_by_role("link", name="Further").click()
    expect(page.locator("a[href='https://openalex.org/W399']")).to_have_count(1)

    page.goto(f"{site}/paper?id=old")
    (link,) = workspace.links("new", "old")
    expect(page.locator(".link")).to_contain_text(f"Learned influence {link.learned_influence:.2f}")
    page.get_by_text("Change the label").click()
    page.get_by_role("button", name="Compares with").click()
    expect(page.get_by_role("heading", name="Work that compares with it")).to_be_visible(timeout=60_000)
    (correction,) = workspace.corrections()
    workspace.undo(correction.id)
    assert workspace.links("new", "old")[0].category == "drill_down"
