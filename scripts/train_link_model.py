"""Train the link model that ships with Interfield, and score it by leaving out each set in turn.

    python scripts/train_link_model.py scicite.jsonl.gz 3c.jsonl.gz acl-arc.jsonl.gz

docs/methods/citations.md says where the links come from, and how their labels become three categories.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import typer
from scipy.special import softmax

from interfield.evaluation.links import scores
from interfield.io.files import File
from interfield.loaders.link_records import read_links
from interfield.models.links.cues import cues
from interfield.models.links.ensemble import fit_temperature
from interfield.models.links.model import LinkModel
from interfield.models.links.training import train
from interfield.schema.records import MARK, Link, Page
from interfield.workspace.store.link_model_files import DEFAULT_MODEL, save_model

FILLINGS = 40
CATEGORIES = ["other", "drill_down", "similar"]


def written() -> Iterator[Link]:
    """Fill in the frames. All fillings of one have one source, so that no fold holds out what it has seen."""
    table = tomllib.loads(Path(__file__).with_name("citing_sentences.toml").read_text("utf-8"))
    choose = random.Random(0).choice
    for category, frames in table["frames"].items():
        for frame in frames:
            for number in range(FILLINGS):
                sentence = re.sub(r"\{(\w+)\}", lambda slot: choose(table["slots"][slot[1]]), frame)
                yield Link(
                    f"{frame} {number}", Page(frame), Page(), sentence.replace("@", MARK), "", category
                )


def travelling_cues(link: Link) -> list[str]:
    """The kind of a section means the same in every field. The words of its heading do not."""
    return [cue for cue in cues(link) if not cue.startswith("heading:")]


def trained_on(sets: list[list[Link]]) -> LinkModel:
    numbers = {link: number for number, links in enumerate([*sets, written()]) for link in links}
    return replace(train(list(numbers), features=travelling_cues, sets=numbers), temperature=1)


def calibration_error(confidences: np.ndarray, right: np.ndarray) -> float:
    """The mean gap between how sure the model is and how often it is right, in ten bins."""
    bins = (confidences * 10).astype(int)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(right))


def temperature_of(unseen: list[tuple[np.ndarray, np.ndarray]]) -> float:
    """The model will meet fields that it has not seen, so it is calibrated on sets that were left out."""
    chances, truths = map(np.concatenate, zip(*unseen, strict=True))
    sets = np.repeat(np.arange(len(unseen)), [len(own) for own, _ in unseen])
    return fit_temperature(np.log(chances), truths, sets)


def main(files: list[Path]) -> None:
    sets, unseen = [read_links(File(file)) for file in files], []
    for left_out in sets:
        model = trained_on([links for links in sets if links is not left_out])
        chances, _ = model.predict(model.reader.inputs(left_out))
        columns = [model.categories.index(name) for name in CATEGORIES]
        unseen.append((chances[:, columns], np.array([CATEGORIES.index(link.category) for link in left_out])))
    for place, (chances, truths) in enumerate(unseen):
        guesses = chances.argmax(axis=1)
        tempered = softmax(np.log(chances) / temperature_of(unseen[:place] + unseen[place + 1 :]), axis=1)
        error = calibration_error(tempered.max(axis=1), guesses == truths)
        names = ([CATEGORIES[one] for one in each] for each in (truths, guesses))
        print(files[place].name, scores("default", *names), f"calibration error {error:.1%}")
    save_model(replace(trained_on(sets), temperature=temperature_of(unseen)), DEFAULT_MODEL)


if __name__ == "__main__":
    typer.run(main)
