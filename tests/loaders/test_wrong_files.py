"""Files that hold no papers are named for what they are."""

import io
import zipfile

import pytest

from interfield import InterfieldError
from interfield.workspace.operations.loading import read_files

PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
PAPER = b'{"title": "Bees", "authors": ["Bo Ek"]}\n'


def zipped(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("papers.pdf", PICTURE, "papers.pdf: this is a picture. Bring an export"),
        ("papers.ris", b"", "papers.ris: the file is empty. Export"),
        ("cv.docx", zipped({"[Content_Types].xml": ""}), "cv.docx: this is a Word document. Bring an export"),
        (
            "a.zip",
            zipped({"b.zip": zipped({"c.jsonl": PAPER})}),
            "b.zip: this is a zip file inside a zip file",
        ),
        ("a.zip", zipped({"c.jsonl": PAPER})[:-30], "a.zip: this zip file is damaged or cut off"),
        ("a.7z", b"7z\xbc\xaf\x27\x1c", "a.7z: this is an archive, but not a zip file"),
    ],
    ids=["picture", "empty", "word", "nested", "cut off", "7z"],
)
def test_a_wrong_file_gets_one_line(tmp_path, name, content, said):
    (file := tmp_path / name).write_bytes(content)
    with pytest.raises(InterfieldError, match=said) as refusal:
        read_files([file], None)
    assert "\n" not in str(refusal.value)


def test_faults_can_be_collected_while_the_good_files_are_read(tmp_path):
    files = {"good.jsonl": PAPER, "photo.png": PICTURE, "cut.gz": b"\x1f\x8b\x08"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    paths, faults = [tmp_path / name for name in [*files, "missing.ris"]], []
    (reading,) = read_files(paths, None, known={"another"}, faults=faults)
    assert (reading.source.name, len(faults)) == ("good.jsonl", 3)
    with pytest.raises(InterfieldError, match="None of the 3 files can be loaded"):
        read_files(paths[1:], None, faults=[])
