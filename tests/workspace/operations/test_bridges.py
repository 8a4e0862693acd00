"""The bridge measures, against values worked out by hand.

Ann, Al and Amy are at home in Art, Bob and Bea in Biology, and Cy in Chemistry. Bob has two papers in each
of Art and Biology, and his earliest decides. The ties are Ann–Al, Ann–Amy and Bob–Bea within fields, and
Ann–Bob, Ann–Bea and Amy–Bob across.
"""

import csv
import json
from math import hypot, log

import pytest

from interfield import InterfieldError, NotFoundError

KEYS = ("id", "year", "domains", "venue", "title", "authors", "references")
PAPERS = [
    dict(zip(KEYS, (id, year, [domain], venue, title, people, cited.split()), strict=True))
    for id, year, domain, venue, title, names, cited in [
        ("p1", 2000, "Art", "Easel", "Pigment", "Ann Al", ""),
        ("p2", 2000, "Art", "Easel", "Pigment canvas", "Ann Amy", ""),
        ("p3", 2000, "Biology", "Cell", "Protein", "Bob Bea", ""),
        ("p4", 2001, "Biology", "Cell", "Protein pigment", "Bob Bea Ann", "p1 p3"),
        ("p5", 2001, "Chemistry", "Flask", "Solvent", "Cy", "p1 p3 p4"),
        ("p6", 2001, "Art", "Easel", "Canvas", "Amy Bob", "p2 elsewhere"),
        ("p7", 2002, "Art", "Flask", "Canvas", "Ann Bob", "p1 p3 p5"),
    ]
    for people in [[{"id": name, "name": name} for name in names.split()]]
]

# Of the 7 papers, 3 say pigment, 3 canvas and 2 protein. Over those words Art is (2, 3, 0) and Biology is
# (1, 0, 2), before the weights. Chemistry shares no word, so it is at a distance of 1 from both.
COMMON, RARE = log(7 / 3), log(7 / 2)
D = 1 - (2 * COMMON * COMMON) / (hypot(2 * COMMON, 3 * COMMON) * hypot(COMMON, 2 * RARE))


def near(expected):
    return pytest.approx(expected, abs=1e-6)


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(path, name, key="id"):
    return {row[key]: float(row[name]) if row[name] else None for row in rows(path)}


def without(*keys):
    return [{key: value for key, value in paper.items() if key not in keys} for paper in PAPERS]


@pytest.fixture
def small(workspace, jsonl):
    workspace.load(jsonl(PAPERS))
    return workspace


def test_diversity(small, tmp_path):
    small.bridges(tmp_path)
    assert [float(row["distance"]) for row in rows(tmp_path / "distances.csv")] == near([D, 1, 1])
    assert column(tmp_path / "bridging-papers.csv", "diversity") == near(
        {
            "p4": 2 * 1 / 2 * 1 / 2 * D,
            "p5": 2 * 1 / 3 * 2 / 3 * D,
            "p6": 0,  # Its one loaded reference is in one field.
            "p7": 2 * 1 / 3 * 1 / 3 * (D + 1 + 1),
            "p1": 2 * 2 / 3 * 1 / 3 * D,  # No references. Ann also wrote p2, p7 and p4.
            "p2": 2 * 3 / 4 * 1 / 4 * D,  # Ann wrote p1, p7 and p4, and Amy p6.
            "p3": 2 * 2 / 4 * 2 / 4 * D,  # Bob wrote p6, p7 and p4, and Bea p4.
        }
    )
    bases = {row["id"]: row["basis"] for row in rows(tmp_path / "bridging-papers.csv")}
    assert (bases["p1"], bases["p6"]) == ("authors", "references")
    assert column(tmp_path / "bridging-people.csv", "diversity") == near(
        {"Ann": 2 * 3 / 4 * 1 / 4 * D, "Bob": 2 * 2 / 4 * 2 / 4 * D, "Al": 0, "Amy": 0, "Bea": 0, "Cy": 0}
    )
    # Easel is (2/3 + 3/4 + 1) / 3 = 29/36 Art. Flask is the mean of (1/3, 2/3, 0) and (1/3, 1/3, 1/3).
    assert column(tmp_path / "bridging-venues.csv", "diversity", "name") == near(
        {
            "Easel": 2 * 29 / 36 * 7 / 36 * D,
            "Cell": 2 * 1 / 2 * 1 / 2 * D,
            "Flask": 2 * (1 / 3 * 1 / 2 * D + 1 / 3 * 1 / 6 + 1 / 2 * 1 / 6),
        }
    )


def test_brokerage(small, tmp_path):
    small.bridges(tmp_path)
    assert column(tmp_path / "brokers.csv", "brokerage") == {
        "Ann": 1 + 1 + 1 / 2,  # Al–Bob and Al–Bea are hers alone. Amy–Bea she shares with Bob.
        "Bob": 1 / 2,
        "p4": 1 + 1 / 2,  # Ann–Bea, and Ann–Bob, which it shares with p7.
        "p6": 1,
        "p7": 1 / 2,
        "Cell": 1 + 1 / 2,
        "Easel": 1,
        "Flask": 1 / 2,
    }
    for pair in (("Art", "Biology"), ("biology", "art")):
        brokers = small.between(*pair).brokers
        assert [(b.name, b.home, b.brokerage) for b in brokers] == [
            ("Ann", "Art", 2.5),
            ("Bob", "Biology", 0.5),
        ]
    assert len(small.between("Art", "Biology", top=1).brokers) == 1


def test_a_bridge_shows_its_papers_and_says_that_the_fields_have_hardly_met(small):
    bridge = small.between("Art", "Biology")
    assert (bridge.brokers[0].name, bridge.brokers[0].paper.id) == ("Ann", "p4")
    assert (bridge.joint_papers, bridge.met) == (3, False)

    report = small.train(topics=2, iterations=5, encoder="none")
    assert ("Art", "Biology", 3) in [(pair.field, pair.other, pair.papers) for pair in report.unmet]
    assert (report.collaboration_topics, list(small.meetings("Art", "Biology"))) == (0, [])
    assert "Art and Biology have hardly met" in " ".join(small.recommend("Al", target="Biology").notices)


def test_flows(small):
    bridge = small.between("Art", "Biology")
    assert {(f.kind, f.source, f.year): (f.observed, f.expected) for f in bridge.flows} == {
        ("coauthorship", "Art", 2000): near((0, 4 * 2 / (6 - 1))),  # 3 ties: 4 ends in Art, 2 in Biology.
        ("coauthorship", "Art", 2001): near((3, 3 * 5 / (8 - 1))),
        ("coauthorship", "Art", 2002): near((1, 1 * 1 / (2 - 1))),
        # Of the 6 citations of 2001, Art gives 1 and Biology 2, and each receives 3.
        ("citation", "Art", 2001): near((0, 1 * 3 / 6)),
        ("citation", "Biology", 2001): near((1, 2 * 3 / 6)),
        ("citation", "Art", 2002): near((1, 3 * 1 / 3)),
    }
    assert [t.ratio for t in bridge.totals] == near([4 / (8 / 5 + 15 / 7 + 1), 1 / (1 / 2 + 1), 1])


def test_flows_by_category(small, tmp_path, caplog):
    small.bridges(tmp_path, ("Art", "Biology"))
    assert "Fetch the citing sentences" in caplog.text
    for citing, cited, category in [("p4", "p1", "method"), ("p4", "p3", "basis"), ("p5", "p1", "basis")]:
        small.set_link(citing, cited, category=category)
    small.bridges(tmp_path, ("Art", "Biology"))
    # Of the 3 labelled citations of 2001, 1 is from Biology to Art, and 1 is for a method.
    assert [list(row.values())[1:8] for row in rows(tmp_path / "flows.csv") if row["category"]] == [
        ["Biology", "Art", "basis", "2001", "0.0", "0.666667", "0.0"],
        ["Biology", "Art", "method", "2001", "1.0", "0.333333", "3.0"],
    ]


def test_a_paper_in_two_fields_is_half_in_each_and_a_load_shows(small, jsonl):
    small.between("Art", "Biology")
    both = {"id": "p8", "title": "Ink", "year": 2003, "domains": ["Art", "Chemistry"], "references": ["p3"]}
    small.load(jsonl([both | {"authors": ["Di Ng"]}]))
    assert [f.observed for f in small.between("Art", "Biology").flows if f.year == 2003] == [1 / 2]


def test_a_huge_team_joins_nobody(small, jsonl):
    before = small.between("Art", "Chemistry")
    crowd = [{"id": name, "name": name} for name in ["Ann", "Cy", *(f"X{n}" for n in range(49))]]
    small.load(jsonl([{"title": "Solvent", "year": 2003, "domains": ["Chemistry"], "authors": crowd}]))
    after = small.between("Art", "Chemistry")
    assert (after.brokers, after.flows) == ([], before.flows)


def test_the_network_has_vosviewers_shape(small, tmp_path):
    small.bridges(tmp_path)
    network = json.loads((tmp_path / "network.json").read_bytes())["network"]
    assert network["clusters"] == [{"cluster": 1, "label": "Art"}, {"cluster": 2, "label": "Biology"}]
    assert network["items"][0] == {
        "id": "Ann",
        "label": "Ann",
        "cluster": 1,
        "weights": {"Brokerage": 2.5, "Co-authors across": 2, "Papers": 4},
        "scores": {"Rao-Stirling diversity": near(3 / 8 * D)},
    }
    assert {item["id"] for item in network["items"]} == {"Ann", "Amy", "Bob", "Bea"}
    ties = {"-".join(sorted((k["source_id"], k["target_id"]))): k["strength"] for k in network["links"]}
    assert ties == {"Ann-Bob": 2, "Ann-Bea": 1, "Amy-Ann": 1, "Amy-Bob": 1, "Bea-Bob": 2}


def test_the_command(workspace, jsonl, cli, tmp_path):
    pytest.importorskip("matplotlib")
    formula = r"=$\nosuch$"
    workspace.load(jsonl(p | {"domains": [formula]} if p["domains"] == ["Art"] else p for p in PAPERS))
    outcome = cli("bridges", "--out", tmp_path, "--top", 2)
    assert (outcome.status, "2 of 3" in outcome.out, "×0.84" in outcome.out) == (0, True, True)
    assert (tmp_path / "flows.png").read_bytes().startswith(b"\x89PNG")
    assert rows(tmp_path / "flows.csv")[0]["source"] == f"'{formula}"
    [report] = cli("bridges", "--out", tmp_path, "--between", "Biology", formula, "--json").json
    assert [(b["field"], b["brokers"][0]["id"]) for b in report["bridges"]] == [("Biology", "Ann")]


def test_without_years_or_citations_the_totals_remain(workspace, jsonl, tmp_path, caplog):
    workspace.load(jsonl(without("year", "references", "venue")))
    bridge = workspace.bridges(tmp_path).bridges[0]
    # With no years, Bob's tie goes to Art by name. That leaves Bea, with 2 of the 12 ends of the 6 ties.
    assert [(t.observed, t.expected) for t in bridge.totals] == [near((2, 10 * 2 / 11))]
    assert rows(tmp_path / "flows.csv") == rows(tmp_path / "bridging-venues.csv") == []
    assert column(tmp_path / "bridging-papers.csv", "diversity")["p5"] is None
    for notice in ("no year: 7", "no citation flows", "no plot"):
        assert notice in caplog.text


def test_fields_that_never_meet(workspace, jsonl, cli, tmp_path):
    workspace.load(jsonl([PAPERS[0], PAPERS[2], {"title": "Ink", "authors": ["Di Ng"]}]))
    outcome = cli("bridges", "--out", tmp_path)
    assert (outcome.status, "Nobody" in outcome.out) == (0, True)
    assert ("no network" in outcome.err, "in no domain: 1" in outcome.err) == (True, True)


@pytest.mark.parametrize(
    ("papers", "cause"), [([], "is empty"), (PAPERS[:2], "only in 'Art'"), (without("domains"), "in none")]
)
def test_it_takes_two_domains(workspace, jsonl, tmp_path, papers, cause):
    if papers:
        workspace.load(jsonl(papers))
    with pytest.raises(InterfieldError, match=cause):
        workspace.bridges(tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_bad_options(small, tmp_path):
    with pytest.raises(NotFoundError, match="nearest names: Biology"):
        small.between("Art", "Biolgy")
    with pytest.raises(InterfieldError, match="two different"):
        small.between("Art", "art")
    with pytest.raises(InterfieldError, match="top is 0"):
        small.between("Art", "Biology", top=0)
    (tmp_path / "file").touch()
    (tmp_path / "network.json").mkdir()
    for folder in (tmp_path / "file", tmp_path):
        with pytest.raises(InterfieldError, match="cannot be written"):
            small.bridges(folder)
