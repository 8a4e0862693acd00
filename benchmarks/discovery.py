"""How well `domains discover` recovers a corpus's own domains: their normalised mutual information.

python benchmarks/discovery.py FILE...
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from sklearn.metrics import normalized_mutual_info_score

from interfield.cli.terminal import print_table
from interfield.models.topics.discovery import discover
from interfield.progress import silent
from interfield.workspace.jobs.loading import corpus_of


def main(files: list[Path]) -> None:
    corpus = corpus_of(files, silent)
    true = corpus.domains.argmax(axis=1)
    rows = []
    for name, venues in [("With venues", corpus.venues), ("Without", np.full_like(corpus.venues, -1))]:
        found = discover(replace(corpus, venues=venues))
        rows.append([name, normalized_mutual_info_score(true, found), "; ".join(sorted(set(found)))])
    print_table("", ["", "NMI", "Domains found"], rows)


if __name__ == "__main__":
    typer.run(main)
