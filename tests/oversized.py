"""Files past each limit, and large real ones within them. As a script, it reads some under a cap."""

import gzip
import io
import json
import logging
import random
import sys
import zipfile
from functools import cache
from pathlib import Path

from interfield import InterfieldError, limits
from interfield.io.files import File
from interfield.loaders.documents.reading import read_document
from interfield.loaders.link_records import read_links
from interfield.loaders.query_files import read_problem
from interfield.loaders.reading import read_file
from interfield.loaders.sheets import read_members, read_venue_domains
from interfield.resolution.bibliography import merge_sources

LARGEST_KNOWN_TEAM = 15_025
PAPER = '{"title": "T", "authors": ["Ann Lee"]}'
RIS = "TY  - JOUR\nTI  - T\nAU  - Lee, Ann\n"
DEEP = 100_000


def load(file):
    return read_file(file, strict=True)


def overlong(start, filler):
    return start + filler * ((limits.LONGEST_RECORD + (3 << 20)) // len(filler))


def bomb(start):
    """Five gigabytes, as gzip members one after another."""
    return gzip.compress(start.encode()) + gzip.compress((b" " * 999 + b"\n") * 10_000) * 500


def workbook(*cells):
    import openpyxl

    book, content = openpyxl.Workbook(), io.BytesIO()
    for cell in cells:
        book.active[cell] = "x"
    book.save(content)
    return content.getvalue()


def repeating_sheet():
    """LibreOffice's format can repeat one long cell over a whole sheet."""
    repeated = 'table:number-columns-repeated="16000" office:value-type="string"'
    cell = f"<table:table-cell {repeated}><text:p>{'x' * 999_999}"
    sheet = (
        f'<table:table table:name="a"><table:table-row>{cell}</text:p></table:table-cell></table:table-row>'
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</table:table></office:spreadsheet>")
    return content.getvalue()


def wiki(text):
    page = f"<page><title>A</title><ns>0</ns><revision><text>{text}</text></revision></page>"
    return f"<mediawiki>\n{page}</mediawiki>"


def doubling_strings():
    strings = "".join(f"@string{{s{n + 1} = s{n} # s{n}}}\n" for n in range(60))
    return f'@string{{s0 = "ha"}}\n{strings}@article{{a,\n title = s60\n}}\n'


def doubling_entities():
    entities = "".join(f'<!ENTITY e{n + 1} "&e{n};&e{n};">' for n in range(60))
    return (
        f'<!DOCTYPE dblp [<!ENTITY e0 "ha">{entities}]>\n<dblp><article><title>&e60;</title></article></dblp>'
    )


def shared_parent():
    parts = "".join(f"@inbook{{k{n},\n title = {{T}}, crossref = {{whole}}}}\n" for n in range(1000))
    return f"@book{{whole,\n title = {{{'x' * 50_000}}}}}\n{parts}"


RECORD, LINES = f"{limits.LONGEST_RECORD:,} characters", f"{limits.MOST_LINES:,} lines"
NESTED, EXPANDS = (
    f"nested more than {limits.DEEPEST_NESTING} deep",
    f"more than {limits.MOST_EXPANSION} times",
)
CELLS, DOCUMENT = f"{limits.MOST_CELLS:,} cells", f"{limits.LONGEST_DOCUMENT:,} characters"

REFUSED = {
    "a JSON line": (load, lambda: overlong(f'{PAPER}\n{{"title": "', "x"), f"line 2: .*{RECORD}"),
    "an array's item": (load, lambda: overlong(f'[{PAPER}, {{"title": "', "x"), f"line 1: .*{RECORD}"),
    "an XML record": (
        load,
        lambda: overlong("<dblp><article>", f"<i>{'x' * 9999}</i>"),
        f"line 1: .*{RECORD}",
    ),
    "an XML text": (
        load,
        lambda: f"<dblp><article>{'x' * 11_000_000}</article></dblp>",
        "line 1: .*10,000,000 bytes",
    ),
    "a row's lines": (load, lambda: 'Title,Authors\n"T' + "\n" * 1_100_000, f"line 2: .*{LINES}"),
    "a plain text": (read_document, lambda: "word " * 1_000_001, DOCUMENT),
    "a problem": (lambda file: read_problem(file.path), lambda: "word " * 1_000_001, DOCUMENT),
    "a wiki's page": (read_document, lambda: wiki("word " * 1_000_001), f"line 2: .*{DOCUMENT}"),
    "a deep JSON line": (load, lambda: '{"title": ' + "[" * DEEP + "\n", f"line 1: .*{NESTED}"),
    "a deep JSON array": (load, lambda: '[{"title": ' + "[" * DEEP, f"record 1.*{NESTED}"),
    "deep links": (read_links, lambda: '{"source": ' * DEEP, NESTED),
    "deep XML": (load, lambda: "<dblp><article>" + "<i>" * DEEP, f"line 1: .*{limits.DEEPEST_XML} deep"),
    "deep braces": (
        load,
        lambda: f"@article{{a,\n author = {'{' * DEEP}{'}' * DEEP}}}",
        f"line 1: .*{NESTED}",
    ),
    "deep templates": (read_document, lambda: wiki("{{a|" * DEEP), f"line 2: .*{NESTED}"),
    "a long number": (load, lambda: f'[{{"title": {"9" * 5000}}}]', "record 1: .*not valid JSON"),
    "authors": (
        load,
        lambda: json.dumps({"title": "T", "authors": [f"A B{n}" for n in range(limits.MOST_AUTHORS + 1)]}),
        f"line 1: more than {limits.MOST_AUTHORS:,} authors",
    ),
    "namesakes": (
        load,
        lambda: RIS + "AU  - Li, B\n" * 501 + "ER  -\n",
        "line 1: more than 500 authors have one",
    ),
    "gzip": (load, lambda: bomb(PAPER), EXPANDS),
    "a gzipped roster": (read_members, lambda: bomb("name\n"), EXPANDS),
    "a sheet of venues": (read_venue_domains, lambda: 'venue,domain\n"' + "\n" * 1_100_000, LINES),
    "a far-off cell": (load, lambda: workbook("A1", "XFD1048576"), CELLS),
    "a wide grid": (load, lambda: workbook("XFD1300"), CELLS),
    "a repeated cell": (load, repeating_sheet, "MiB of memory"),
    "@string": (load, doubling_strings, rf"line \d+: .*{EXPANDS}"),
    "crossref": (read_file, shared_parent, rf"line \d+: .*{EXPANDS}"),
    "XML entities": (load, doubling_entities, "line 2: .*entities of its own"),
}
"""How each is read, its content, and the message."""


@cache
def _team():
    chance = random.Random(0)

    def word():
        return "".join(chance.choices("bdgklmnprstv", k=4)).title() + chance.choice(["a", "en", "ov"])

    return [(word(), "Wang" if n % 100 == 0 else word()) for n in range(LARGEST_KNOWN_TEAM)]


def crowded(start, author, end):
    people = (author.format(given=given, family=family, n=n) for n, (given, family) in enumerate(_team()))
    return start + "".join(people) + end


CROWDED = {
    "medline": (
        "PMID- 1\nTI  - T\n",
        "FAU - {family}, {given}\nAD  - Oslo University. {family}{n}@uio.no\n",
        "SO  - Gut.\n",
    ),
    "jats": (
        '<article><front><article-meta><article-id pub-id-type="pmid">1</article-id><contrib-group>',
        "<contrib><name><surname>{family}</surname><given-names>{given}</given-names></name>"
        '<xref rid="a"/></contrib>',
        '</contrib-group><aff id="a">Oslo University</aff></article-meta></front></article>',
    ),
}
"""One paper with the largest known team, from two sources."""


def main(folder):
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (90, 90))
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (1200 << 20, 1200 << 20))
    limits.WORKBOOK_MEMORY = 200 << 20  # It is used up sooner.
    path, said = folder / "given.dat", {}
    logging.basicConfig(stream=(log := io.StringIO()))
    for name, (read, make, _) in REFUSED.items():
        content, logged = make(), log.tell()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        del content
        try:
            read(File(path))
        except InterfieldError as error:
            said[name] = log.getvalue()[logged:] + str(error)
    sources = []
    for read, parts in zip((load, read_document), CROWDED.values(), strict=True):
        path.write_text(crowded(*parts))
        sources.append(read(File(path)).source)
    (paper,) = merge_sources(sources).papers
    print(
        json.dumps(
            {"said": said, "authors": len(paper.authors), "emails": sum(bool(p.email) for p in paper.authors)}
        )
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
