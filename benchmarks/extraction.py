"""How many of the marked citations in JATS and TEI files the plain-text reader finds without the markup.

    python benchmarks/extraction.py FILE... [--each]

Each article is printed as plain text in every combination of three layouts, three kinds of numbering and
four kinds of entry. A link is found if it leads to the right entry from the right place, which is told by
the letters before it. Markers that the markup itself does not resolve count neither way.
"""

import argparse
import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from interfield.io.files import File
from interfield.loaders.documents import jats, tei, text
from interfield.loaders.documents.extraction import Marker, Paragraph
from interfield.loaders.documents.markup import spaced_text
from interfield.loaders.parsing.xml_records import Element, elements, text_at, text_of, texts_at
from interfield.text.folding import title_key

LAYOUTS = ("a line each", "wrapped", "wrapped, no blank lines")
NUMBERS = {"unnumbered": "", "1.": "{}. ", "[1]": "[{}] "}
ENTRIES = ("Harvard", "Vancouver", "spaces only", "tags dropped")
NEAR = 60
"""Letters between the end of a marker and the end of the one that is found for it. A range is one marker."""


def entry(element: Element, style: str) -> str:
    """One entry of the list. GROBID keeps the entry as it was printed, and that stands for its text."""
    if style in ("spaces only", "tags dropped"):
        raw = text_at(element, "note[@type='raw_reference']")
        if style == "tags dropped":
            return raw or "".join(text_of(part) for part in element if part.tag != "label")
        return re.sub(r"[.,:;]( |$)", " ", raw or spaced_text(element, without=("label",)))
    names = [
        (
            text_at(name, "surname"),
            re.findall(r"[^\W\d_a-z]", " ".join(texts_at(name, "given-names", "forename"))),
        )
        for name in element.iter("name", "persName")
    ]
    body = text_at(element, ".//collab")
    when = element.find(".//date[@when]")
    lettered = re.search(r"\b\d{4}[a-z]\b", text_at(element, "note[@type='raw_reference']"))
    year = (
        lettered[0] if lettered else text_at(element, ".//year") if when is None else when.get("when", "")[:4]
    )
    title = text_at(element, ".//article-title", "analytic/title").rstrip(".")
    source = ". ".join(filter(None, [title, text_at(element, ".//source", "monogr/title")]))
    place = ":".join(filter(None, [text_at(element, ".//volume"), text_at(element, ".//fpage")]))
    if not (source and (names or body)):
        return entry(element, "tags dropped")
    if style == "Harvard":
        authors = ", ".join(f"{family}, {' '.join(f'{i}.' for i in initials)}" for family, initials in names)
        return f"{body or authors} ({year}). {source}{place and ', '}{place}."
    authors = ", ".join(f"{family} {''.join(initials)}" for family, initials in names)
    return f"{body or authors}. {source}. {year}{place and ';'}{place}."


def page(paragraphs: list[str], layout: str) -> str:
    lines = [" ".join(paragraph.split()) for paragraph in paragraphs]
    if layout != "a line each":
        lines = [textwrap.fill(line, 72) for line in lines]
    return ("\n\n" if layout == "wrapped" else "\n").join(lines)


def links(markers: list[Marker], whole: str) -> Iterator[tuple[int, int | None]]:
    """Each link's place among the letters of the whole text, and its entry if it has one."""
    starts: dict[Paragraph, int] = {}
    reached = 0
    for marker in markers:
        if marker.paragraph not in starts:
            own = letters(marker.paragraph.text)
            found = whole.find(own, reached)
            starts[marker.paragraph] = found if found >= 0 else whole.find(own)
            reached = max(reached, found + len(own) if found >= 0 else 0)
        place = starts[marker.paragraph] + len(letters(marker.paragraph.text[: marker.end]))
        yield from ((place, work) for work in marker.works or [None])


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]", "", title_key(text))


def score(
    body: list[str], marked: list[Marker], entries: list[str], number: str, layout: str
) -> Counter[str]:
    listed = [number.format(place) + one for place, one in enumerate(entries, 1)]
    paper, markers = text.article(page([*body, "References", *listed], layout), "")
    whole, keys = letters(" ".join(body)), list(map(title_key, entries))
    # An entry that was cut short or run together with the next still counts as the one that it begins as.
    meant = [
        max(range(len(keys)), key=lambda at: _shared(keys[at], title_key(work.text)))
        for work in paper.works_cited
    ]
    truth = list(links(marked, whole))
    wanted = [(place, work) for place, work in truth if work is not None]
    counts = Counter(marked=len(wanted))
    for place, work in links(markers, whole):
        if work is None:
            continue
        near = [link for link in wanted if link[1] == meant[work] and abs(link[0] - place) <= NEAR]
        if near:
            wanted.remove(min(near, key=lambda link: abs(link[0] - place)))
            counts["right"] += 1
        elif not any(other is None and abs(at - place) <= 1 for at, other in truth):
            counts["wrong"] += 1
    return counts


def _shared(one: str, other: str) -> int:
    return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))


def scores(path: Path) -> Iterator[tuple[tuple[str, str, str], Counter[str]]]:
    for _, root in elements(File(path), ["article", "TEI"]):
        reader = tei if str(root.tag).endswith("TEI") else jats
        _, _, marked = reader.article(root)
        if reader is tei:  # Its reader resolves markers without a target by the very rules that are scored.
            targets = [ref.get("target") for ref in root.iterfind(".//ref[@type='bibr']")]
            marked = [one if to else one._replace(works=()) for one, to in zip(marked, targets, strict=True)]
        refs = root.findall(".//listBibl/biblStruct") or root.findall(".//ref-list/ref")
        entries = {style: [entry(ref, style) for ref in refs] for style in ENTRIES}
        for reference_list in [*root.iter("listBibl", "ref-list")]:
            reference_list.clear()
        body = [paragraph.text for paragraph in reader.article(root)[1]]
        for layout, number, style in itertools.product(LAYOUTS, NUMBERS, ENTRIES):
            yield (layout, number, style), score(body, marked, entries[style], NUMBERS[number], layout)


def row(name: str, counts: Counter[str]) -> str:
    recall = counts["right"] / max(counts["marked"], 1)
    precision = counts["right"] / max(counts["right"] + counts["wrong"], 1)
    return f"{name:<56}{counts['marked']:>7}{recall:>8.1%}{precision:>11.1%}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--each", action="store_true", help="a row for each file in each form")
    arguments = parser.parse_args()
    totals: dict[str, Counter[str]] = {}
    for path in arguments.files:
        for form, counts in scores(path):
            name = "; ".join([path.name, *form] if arguments.each else form)
            totals.setdefault(name, Counter()).update(counts)
    print(f"{'':<56}{'links':>7}{'recall':>8}{'precision':>11}")
    for name, counts in totals.items():
        print(row(name, counts))
    print(row("all", sum(totals.values(), Counter())))


if __name__ == "__main__":
    main()
