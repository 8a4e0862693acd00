from xml.sax.saxutils import escape

from interfield.io.files import File
from interfield.loaders.documents import read_document
from interfield.schema.records import Mention, Page


def page(title, *revisions, namespace=0, more=""):
    texts = "".join(f"<revision><text>{escape(text)}</text></revision>" for text in revisions)
    return f"<page><title>{title}</title><ns>{namespace}</ns>{more}{texts}</page>"


def wiki(*pages):
    site = '<dbname>sea</dbname><namespaces><namespace key="6">Datei</namespace></namespaces>'
    return f'<mediawiki xmlns="urn:export"><siteinfo>{site}</siteinfo>{"".join(pages)}</mediawiki>'


def test_an_article_is_prose_with_links(read):
    text = (
        "{{Box|home=[[Sargasso]]}}'''Eels''' eat [[small_fish#Kinds|fry]]<ref>A book</ref> and [[crab]]s."
        "<!-- [[Hidden]] -->\n\n== Life ==\n=== Youth ===\n[[Datei:Eel.png|thumb|With a [[crab]]]]"
        "They [[wikt:drift|drift]] [[#Life|on]].[[Category:Fish]][[de:Aal]][[Template:Box]]"
        "\n* [[Tide: A Life]]"
    )
    [eel] = read(wiki(page("Eel", "[[Old]]", text), page("Talk:Eel", "[[Eel]]", namespace=1))).source.pages
    assert eel.id == "wiki:sea/Eel"
    assert eel.text == "Eels eat fry and crabs.\n\nLife\n\nYouth\n\nThey drift on.\n\nTide: A Life"
    assert {link.id.removeprefix("wiki:sea/"): link.mentions for link in eel.links} == {
        "Sargasso": (Mention("[[link]] Sargasso"),),
        "Small fish": (Mention("Eels eat [[link]] fry and crabs."),),
        "Crab": (Mention("Eels eat fry and [[link]] crabs."), Mention("With a [[link]] crab", "Life: Youth")),
        "Tide: A Life": (Mention("[[link]] Tide: A Life", "Life: Youth"),),
    }


def test_redirects_are_marked_or_written(read):
    marked = page("Aal", "#WEITERLEITUNG [[Eel]]", more='<redirect title="Eel"/>')
    assert read(wiki(marked, page("Eels", "#redirect [[eel#Life]]"))).source.pages == [
        Page("wiki:sea/Aal", "Aal", redirect="wiki:sea/Eel"),
        Page("wiki:sea/Eels", "Eels", redirect="wiki:sea/Eel"),
    ]


def test_a_real_export(shared):
    """Its wikitext has 303 links between its pages, and three of them are inside comments."""
    pages = read_document(File(shared / "data/documents/mediawiki/Wikipedia-20190326100926.xml")).source.pages
    ids = {page.id for page in pages}
    links = [link for page in pages for link in page.links if link.id in ids]
    assert (len(pages), len(links), sum(len(link.mentions) for link in links)) == (113, 217, 300)
