"""How well `domains discover --all` recovers known fields: their normalised mutual information.

    python benchmarks/discovery.py FILE...

The known fields are the papers' domains. With --by-file they are the files, named up to their last hyphen.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import normalized_mutual_info_score

from interfield.cli.terminal import print_table
from interfield.corpus.corpus import Corpus
from interfield.fields.discovery import grouping, points
from interfield.fields.discovery.naming import field_names
from interfield.models.encoder.space import Space
from interfield.models.terms import Terms
from interfield.progress import silent
from interfield.schema.operations import TrainingOptions
from interfield.workspace.operations.loading import bibliography_of, merged, read_files
from interfield.workspace.operations.training import TrainingRun


def scores(corpus: Corpus, space: Space, true: np.ndarray) -> list[list[object]]:
    texts, terms, rows = points.by_text(corpus, space), Terms.of(corpus.concordance, space), []
    for name, venues in [("With venues", corpus.venues), ("Without", np.full_like(corpus.venues, -1))]:
        found = grouping.fields(replace(corpus, venues=venues), space, texts)
        score = normalized_mutual_info_score(true, found)
        rows.append([name, f"{score:.3f}", "; ".join(field_names(corpus, terms, found, length=2))])
    return rows


def main(files: list[Path], by_file: bool = False) -> None:
    if by_file:
        bibliography = merged(one for f in files for one in read_files([f], f.name.rpartition("-")[0]))
    else:
        bibliography = bibliography_of(files, silent)
    corpus = Corpus.of(bibliography)
    space = TrainingRun(TrainingOptions()).encoding(silent).in_memory(corpus, bibliography)
    print_table("", ["", "NMI", "Fields found"], scores(corpus, space, corpus.domains.argmax(axis=1)))


if __name__ == "__main__":
    typer.run(main)
