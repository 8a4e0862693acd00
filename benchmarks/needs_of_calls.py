"""Recall and precision of the needs that are read from calls: ``python benchmarks/needs_of_calls.py FOLDER``.

A proposed need and a labelled one agree if at least half the words of each are the other's too.
"""

import sys
import tomllib
from pathlib import Path

from interfield.answers.teams.calls import propose
from interfield.text.words import content_words


def agree(one: str, other: str) -> bool:
    ours, theirs = ({word[:6] for word in content_words(text)} for text in (one, other))
    return (ours <= theirs or theirs <= ours) and 2 * len(ours & theirs) >= len(ours | theirs)


def needs_of(call: str) -> list[str]:
    return [need.text for need in propose(call, lambda _: 0, lambda _: False).needs]


def main(folder: Path) -> None:
    found = labelled = right = proposed = ruled_out = 0
    for name, labels in tomllib.loads((folder / "labels.toml").read_text("utf-8")).items():
        needs = needs_of((folder / f"{name}.txt").read_text("utf-8"))
        missed = [need[0] for need in labels["needs"] if not any(agree(a, b) for a in need for b in needs)]
        wrong = [text for text in needs if not any(agree(text, a) for need in labels["needs"] for a in need)]
        found, labelled = found + len(labels["needs"]) - len(missed), labelled + len(labels["needs"])
        right, proposed = right + len(needs) - len(wrong), proposed + len(needs)
        ruled_out += sum(agree(text, other) for text in needs for other in labels["excluded"])
        print(f"{name}: missed {missed}, and wrongly proposed {wrong}")
    print(f"Recall {found}/{labelled}, precision {right}/{proposed}. Proposed though ruled out: {ruled_out}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
