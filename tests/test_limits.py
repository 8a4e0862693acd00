"""Past a limit the refusal comes within a cap on memory and time, and what real users bring still loads."""

import gzip
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from interfield import InterfieldError, limits
from interfield.io.files import File
from interfield.loaders.parsing import streaming
from interfield.loaders.reading import read_file
from tests import oversized
from tests.loaders.samples import BIBLIOGRAPHIES, TEXT_FORMATS

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    pytest.importorskip("resource")
    command = [sys.executable, "-P", oversized.__file__, str(tmp_path_factory.mktemp("oversized"))]
    # Each thread of the linear algebra library takes address space.
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    child = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    assert child.returncode == 0, child.stderr
    return json.loads(child.stdout)


@pytest.mark.parametrize("case", oversized.REFUSED)
def test_a_refusal_names_the_file_the_place_and_the_limit(capped, case):
    assert re.search(rf"given\.dat.*{oversized.REFUSED[case][2]}", capped["said"][case])


def test_the_largest_known_team_is_read_from_two_sources_and_merged(capped):
    assert capped["authors"] == oversized.LARGEST_KNOWN_TEAM
    assert capped["emails"] > 0.9 * oversized.LARGEST_KNOWN_TEAM


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_dump_may_be_far_longer_than_a_record(tmp_path, monkeypatch, format):
    sample, path = BIBLIOGRAPHIES[format], tmp_path / "dump.gz"
    path.write_bytes(gzip.compress(sample.encode()))
    records = read_file(File(path)).records
    monkeypatch.setattr(streaming, "_SIZE", 50)
    monkeypatch.setattr(limits, "LARGEST_UNSTREAMED_FILE", 100)
    monkeypatch.setattr(limits, "LONGEST_RECORD", 2 * len(sample))
    monkeypatch.setattr(limits, "MOST_LINES", 2 * sample.count("\n") + 2)
    path.write_bytes(gzip.compress(f"{sample}\n".encode() * 20))
    assert read_file(File(path)).records == 20 * records


@pytest.mark.parametrize("format", ["wos", "medline", "ris", "aminer-text", "bibtex"])
def test_a_record_of_many_short_lines_is_measured_whole(tmp_path, monkeypatch, format):
    (path := tmp_path / "file").write_text(BIBLIOGRAPHIES[format], encoding="utf-8")
    monkeypatch.setattr(limits, "LONGEST_RECORD", max(map(len, BIBLIOGRAPHIES[format].splitlines())) + 1)
    with pytest.raises(InterfieldError, match=r"line \d+: a record is longer"):
        read_file(File(path))


@pytest.mark.parametrize("shape", ["{}\n", "[{}]"])
def test_brackets_in_a_text_are_no_nesting(tmp_path, monkeypatch, shape):
    monkeypatch.setattr(streaming, "_SIZE", 7)
    title = '\\", [{' * limits.DEEPEST_NESTING + "\\"
    (path := tmp_path / "file").write_text(shape.format(json.dumps({"title": title, "authors": ["Bo Li"]})))
    assert read_file(File(path)).source.records[0].title == title


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[1] / "docs/reference/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+)( MiB)? \|", manual, re.MULTILINE)
    stated = {name: int(figure.replace(",", "")) << (20 if unit else 0) for name, figure, unit in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
