"""Regrouping all papers, whatever their exports call them."""

from dataclasses import replace

from interfield import Cure, Paper, Person
from interfield.loaders.quality import advice, quality_of
from interfield.loaders.reading import ParsedFile
from interfield.loaders.sample import sample_papers
from interfield.resolution.bibliography import merge
from interfield.schema.records import Source, SubjectCategory

PAPERS = sample_papers(260)


def test_a_load_says_when_subjects_split_a_community():
    def cures(subject):
        papers = [
            replace(p, domains=(), subjects=(SubjectCategory("wos", 0, subject(n, p)),))
            for n, p in enumerate(PAPERS)
        ]
        whole = merge(papers)
        said = advice([ParsedFile(Source("", "", papers), "jsonl", 0, [])], quality_of(whole), whole)
        return [getattr(line, "cure", None) for line in said]

    assert Cure.REGROUP in cures(lambda n, _: f"Subject {n % 12}")
    assert Cure.REGROUP not in cures(lambda _, paper: paper.domains[0])


def test_fields_overrule_the_exports_outlast_a_load_and_can_be_undone(workspace, cli, jsonl):
    called = [replace(paper, domains=(f"Subject {n % 12}",)) for n, paper in enumerate(PAPERS)]
    workspace.load(jsonl(called[:220]))
    before = workspace.domains()
    found = [domain["name"] for domain in cli("domains", "discover", "--all", "--json").json]
    assert 2 <= len(found) <= 6
    assert not any(name.startswith("SubjectCategory") for name in found)
    workspace.rename_domain(found[0], "Ours")
    names = {"Ours", *found[1:]}

    stranger = Paper("Medieval stained glass", (Person("Una Known"),), "glass", domains=("Art",))
    workspace.load(later := jsonl([*called[220:], stranger]))
    fields, true = {p.id: p.domains for p in workspace.papers()}, {p.id: p.domains for p in PAPERS}
    assert fields.pop("glass") == ()
    met = {(true[p.id], fields[p.id]) for p in PAPERS[:220]}
    assert sum((true[p.id], fields[p.id]) in met for p in PAPERS[220:]) >= 36

    workspace.unload(later)
    assert {domain.name for domain in workspace.discover_domains(all=True)} == names
    for correction in cli("corrections", "list", "--json").json:
        assert cli("corrections", "undo", correction["id"]).status == 0
    assert workspace.domains() == before
