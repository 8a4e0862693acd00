"""A small generated workspace that holds one of everything that Interfield can store."""

import json
from dataclasses import asdict, replace

from interfield import Institution, Person, Query, label_links, train_links
from interfield.exports.jsonl import json_line, paper_record
from interfield.loaders.sample import ASKER, PROBLEM, TARGET, sample_papers, with_sentences
from interfield.schema.records import Reference
from tests.loaders.documents.test_wikis import page, wiki

PAPERS = with_sentences(sample_papers(300))
"""So many that two of the fields have met, and have aligned topics."""


def fill(workspace, folder):
    person = Person("Zoë Example", "z1", orcid="0000-0002-1825-0097", email="zoe@example.org")
    full = replace(
        PAPERS[-1],
        id="full",
        aliases=("also-full",),
        title="A record with every field",
        doi="10.1000/full",
        volume="1",
        page="2",
        cited_by=3,
        index_terms=PAPERS[-1].keywords[:1],
        authors=(
            replace(person, institutions=(Institution("Example University", city="Oslo", country="NO"),)),
            Person("Zoe E.", "z2"),
        ),
        works_cited=(Reference(doi="10.1000/away", title="Not loaded", year=2001, text="As printed"),),
    )
    other = replace(
        PAPERS[-2], id="other", title="One more", authors=(Person("Z. Example", "z3"), Person("Gone", "g"))
    )
    retracted = replace(
        PAPERS[-3], id="retracted", title="A result that did not hold", retraction="retracted"
    )
    pages = wiki(
        page("Eel", "Eels eat the [[crab]] of the reef."), page("Crab", "Crabs of the reef flee the [[eel]].")
    )
    files = {
        "papers.jsonl": "".join(json_line(paper_record(p)) + "\n" for p in [*PAPERS, full, other, retracted]),
        "wiki.xml": pages,
        "roster.csv": "name,id,department,rank\nZoë Example,z1,Biology,Professor\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    workspace.load(folder / "papers.jsonl")
    workspace.extract_links(folder / "wiki.xml")
    workspace.merge_authors("z1", "z3")
    workspace.forget_author("g")
    workspace.rename_domain(next(d.name for d in workspace.domains() if d.name != TARGET), "Renamed")
    workspace.load_roster(folder / "roster.csv")
    workspace.train(topics=3, iterations=30, workers=1)
    workspace.save_question(Query(author=ASKER, target=TARGET))
    later = replace(
        PAPERS[0], id="later", title=f"{PAPERS[0].title} again", authors=(Person("New Comer", "n"),)
    )
    (folder / "later.jsonl").write_text(json_line(paper_record(later)) + "\n", encoding="utf-8")
    workspace.update(folder / "later.jsonl")
    workspace.label_links()
    workspace.set_link("full", PAPERS[-1].references[0], category="mine", grade="strong")


def said_by(workspace):
    """As plain JSON, what must not change between versions or in a backup."""
    queries = [{"author": ASKER, "method": "ctl"}, {"author": ASKER}, {"text": PROBLEM}]
    answers = [workspace.recommend(**query, target=TARGET, top=3, reasons=False) for query in queries]
    said = {
        "papers": [paper_record(paper) for paper in workspace.papers()],
        "files": workspace.files(),
        "roster": workspace.roster(),
        "topics": workspace.topics(),
        "career": workspace.career("z3"),
        "links": [workspace.links(source=id) for id in ("full", "wiki:sea/Eel")],
        "model": workspace.overview().model,
        "questions": workspace.questions(),
        "update": workspace.last_update(),
        "answers": [[person.id for person in answer.collaborators] for answer in answers],
    }
    return json.loads(json_line(said))


def train_link_model(folder):
    links = [
        {
            "id": f"{paper.id}>{work.id}",
            "source": {"id": paper.id, "title": paper.title},
            "target": {"id": work.id, "title": next(p.title for p in PAPERS if p.id == work.id)},
            "context": work.mentions[0].context,
            "category": work.mentions[0].section,
            "grade": "strong" if work.mentions[0].section == "Methods" else "weak",
        }
        for paper in PAPERS[:60]
        for work in paper.works_cited
    ]
    (folder / "links.jsonl").write_text("".join(json.dumps(link) + "\n" for link in links), encoding="utf-8")
    for method in ("hprbm", "svm"):
        train_links(folder / "links.jsonl", out=folder / f"{method}.npz", method=method)


def labels_by(model):
    return [asdict(label) for label in label_links(model.with_name("links.jsonl"), model)[:10]]
