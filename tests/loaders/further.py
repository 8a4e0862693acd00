"""One paper as further databases and reference managers export it."""

import json

OSLO, LUND = "University of Oslo", "Lund University"
BOTH = ["Nora Varnholt", "Piet McEsk"]
TABLES = {
    "covidence": {"Title": "Bees", "Authors": "; ".join(BOTH), "Published Year": "2020", "Covidence #": "#1"},
    "publish-or-perish": {
        "Cites": "3",
        "Authors": ", ".join([*BOTH, "..."]),
        "Title": "Bees",
        "Year": "2020",
        "GSRank": "1",
    },
    "dimensions": {
        "Publication ID": "pub.1",
        "Title": "Bees",
        "PubYear": "2020",
        "Authors": "Varnholt, Nora; McEsk, Piet",
        "Authors Affiliations": f"Varnholt, Nora ({OSLO}); McEsk, Piet ({LUND})",
    },
    "embase": {
        "Title": "Bees",
        "Author Names": "; ".join(BOTH),
        "Author Addresses": f"(Varnholt N., nv@example.org) Biology, {OSLO}. , (McEsk P.) {LUND}.",
        "Publication Year": "2020",
    },
    "ieee": {
        "Document Title": "Bees",
        "Authors": "; ".join(BOTH),
        "Author Affiliations": f"{OSLO}; {LUND}",
        "Publication Year": "2020",
    },
    "springer": {
        "Item Title": "Bees",
        "Item DOI": "",
        "Authors": "Prof. Dr. Nora VarnholtPiet McEsk",
        "Publication Year": "2020",
    },
    "lens": {"Lens ID": "000-1", "Title": "Bees", "Author/s": "; ".join(BOTH), "Publication Year": "2020"},
    "refworks": {"Authors, Primary": "Varnholt,Nora;McEsk,Piet", "Title Primary": "Bees", "Pub Year": "2020"},
}
WORK = {
    "title": ["Bees"],
    "author": [{"family": "Varnholt", "given": "Nora"}, {"family": "McEsk", "given": "Piet"}],
    "issued": {"date-parts": [[2020, 5]]},
}
OTHERS = [
    ("enw", "%0 Journal Article\n%A Varnholt, Nora\n%A McEsk, Piet\n%T Bees\n%D 2020\n"),
    ("refworks-text", "RT\xa0Journal Article\nA1\xa0Varnholt,Nora;McEsk,Piet\nT1\xa0Bees\nYR\xa02020\n"),
    ("refworks-text", "RT Journal Article\nSR 1\nA1 Varnholt,Nora;McEsk,Piet\nT1 Bees\nYR 2020\n"),
    (
        "endnote-xml",
        "<xml><records><record><contributors><authors><author><style>Varnholt, Nora</style></author>"
        "<author>McEsk, Piet</author></authors><secondary-authors><author>Ed, Itor</author>"
        "</secondary-authors></contributors><titles><title>Bees</title></titles>"
        "<dates><year>2020</year></dates></record></records></xml>",
    ),
    ("csl", json.dumps([WORK | {"title": "Bees"}], indent=1)),
    ("csl", json.dumps({"message-type": "work-list", "message": {"items": [WORK]}})),
    ("csl", json.dumps({"message-type": "work", "message": WORK}, indent=1)),
]
