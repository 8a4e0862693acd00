"""Of the first ten people named for a need, how many have a paper on it? By its term, and in plain words.

python benchmarks/needs.py NAME FILE... [--encoder NAME]

``needs.tsv`` has model-written needs for the corpora of each NAME, and for none. The settings of matching
were chosen on them, so they flatter it.
"""

import csv
import re
from pathlib import Path
from statistics import fmean

import typer

from interfield import Answer, Query, train_on_files
from interfield.cli.terminal import print_table
from interfield.progress import silent
from interfield.workspace.operations.loading import bibliography_of


def main(name: str, files: list[Path], encoder: str | None = None) -> None:
    with Path(__file__).with_name("needs.tsv").open(encoding="utf-8") as lines:
        listed = list(csv.DictReader(lines, delimiter="\t"))
    needs, unrelated = ([need for need in listed if need["corpus"] == one] for one in (name, "none"))
    papers, answer_all = bibliography_of(files, silent).papers, train_on_files(*files, encoder=encoder)
    experts = [
        {
            a.id
            for p in papers
            if re.search(need["pattern"], f"{p.title} {p.abstract}", re.I)
            for a in p.authors
        }
        for need in needs
    ]

    def ask(part: str, texts: list[str]) -> list[Answer]:
        results = answer_all(Query(**{part: text}, reasons=False) for text in texts)
        return [result if isinstance(result, Answer) else result.answer for result in results]

    def strong(answers: list[Answer]) -> float:
        return round(100 * fmean(answer.match == "strong" for answer in answers))

    rows = []
    for part in ("text", "keywords"):
        for form in ("term", "plain"):
            answers = ask(part, [need[form] for need in needs])
            named = ({person.id for person in answer.collaborators} for answer in answers)
            precision = fmean(len(people & right) / 10 for people, right in zip(named, experts, strict=True))
            rows.append([part, form, round(100 * precision), strong(answers)])
        rows.append([part, "unrelated", "", strong(ask(part, [need["plain"] for need in unrelated]))])
    print_table("", ["Asked as", "In", "P@10", "Strong"], rows)


if __name__ == "__main__":
    typer.run(main)
