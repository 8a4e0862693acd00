"""Whatever a file is called and whatever a user types, it is shown as text."""

import io
import json
import logging
import os
import re
import sys

import pytest

from interfield import InterfieldError
from interfield.cli import answers, terminal
from interfield.exports.csv import sheet_bytes
from interfield.io.files import File
from interfield.loaders.sheets import read_members
from interfield.schema.answers import Answer, Collaborator, Reason

CODES = "a\x1b[2J\x07\x08\r\x00\x7f\x9b\u202e\u2066z"
ESCAPED = r"a\x1b[2J\x07\x08\x0d\x00\x7f\x9b\u202e\u2066z"
RAW = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e\u2066]")
ARTICLE = "We use graphs [1].\n\nReferences\n\n[1] Ek, B. (2001). Lower bounds for graphs. FOCS.\n"

any_bytes = pytest.mark.skipif(sys.platform != "linux", reason="other file systems insist on Unicode")


def log_notice(text):
    log = logging.getLogger("interfield")
    with pytest.MonkeyPatch.context() as patch:
        for name in ("handlers", "propagate", "level"):
            patch.setattr(log, name, getattr(log, name))
        terminal.show_notices()
        log.warning("%s", text)


def print_person(text):
    person = Collaborator(
        id=text, name=text, homes=[text], papers=1, last_year=None, latest_paper="",
        works_at=[text], department=text, rank=text, email="",
        score=1, text_only=False, reasons=[Reason("paper", text, [], [])],
    )  # fmt: skip
    answers.print_answer(Answer(None, "best", [person], [], [], [], [], []))


@pytest.mark.parametrize(
    "show",
    [
        terminal.say,
        terminal.warn,
        terminal.complain,
        terminal.err.print,
        log_notice,
        print_person,
        lambda text: terminal.print_table(text, [text], [[text]]),
        lambda text: terminal.Bars()(text, 1, 1, text),
    ],
)
def test_the_terminal_gets_no_control_character(show, capsys):
    show(CODES)
    shown = "".join(capsys.readouterr())
    assert ESCAPED in shown
    assert not RAW.search(shown)


def test_a_progress_bar_gets_none(monkeypatch):
    screen = io.StringIO()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(terminal, "err", type(terminal.err)(file=screen, force_terminal=True, width=200))
    terminal.Bars()(CODES, 1, 1, CODES)
    assert screen.getvalue().count(ESCAPED) >= 2
    assert "\x1b[2J" not in screen.getvalue()


def test_a_sheet_gets_none_and_keeps_other_text():
    other = "Zoë\tمی\u200cخواهم\r\nx"
    sheet = sheet_bytes([CODES], [[CODES], [other]]).decode("utf-8-sig")
    assert sheet == f'{ESCAPED}\r\n{ESCAPED}\r\n"{other}"\r\n'


def test_typed_codes_reach_neither_terminal_nor_sheet(cli, sample, tmp_path, trained):
    typed, among, sheet = "graph\x1b[2J\u202e zzz", tmp_path / "among.txt", tmp_path / "team.csv"
    among.write_text(f"{sample.papers[0].authors[0].name}\n{typed}\n", encoding="utf-8")
    need = " ".join(sample.papers[0].title.split()[:3])
    done = cli("team", "--need", need, "--need", typed, "--among", among, "--csv", sheet)
    assert done.status == 0, done.err
    for shown in (done.out, done.err, sheet.read_text("utf-8-sig")):
        assert r"graph\x1b[2J\u202e" in shown
        assert not RAW.search(shown)


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / os.fsdecode(b"d\xe9p")).mkdir()
    return path


@any_bytes
def test_files_whose_names_are_not_utf_8_load_and_unload(workspace, cli, folder):
    paths = [folder / os.fsdecode(name) for name in (b"caf\xe8.txt", b"caf\xe9.txt")]
    for number, path in enumerate(paths):
        path.write_text(f"FOCS\tPaper {number}\tBo Ek\t2001\t\nno record\n")
    for given in ([folder], paths):
        done = cli("load", *given, "--json")
        assert done.json[0]["papers"] == 2
        assert done.json[0]["skipped_records"][0]["file"].endswith(r"d\xe9p/caf\xe8.txt")
    names = [r"caf\xe8.txt", r"caf\xe9.txt"]
    assert sorted(file["name"] for file in cli("files", "--json").json) == names
    assert all(name in cli("files").out for name in names)
    assert len(workspace.domains()) == 2
    assert cli("unload", paths[0], "--json").json[0]["papers"] == 1
    paths[1].unlink()
    assert cli("unload", paths[1], "--json").json[0]["papers"] == 0

    paths[1].write_text(ARTICLE)
    done = cli("links", "extract", paths[1])
    assert (done.status, [file.name for file in workspace.files()]) == (0, names[1:])
    assert names[1] in done.out + done.err
    assert cli("unload", names[1]).status == 0
    assert workspace.files() == []


@any_bytes
def test_messages_name_such_a_file(cli, folder):
    path = folder / os.fsdecode(b"caf\xe9\x1b[2J.csv")
    assert r"d\xe9p/caf\xe9\x1b[2J.csv: cannot be read" in cli("load", path, "--dry-run").err
    assert r"d\xe9p: it holds no" in cli("load", folder, "--dry-run").err
    path.write_text("name,rank\nBo Ek,Reader\n")
    assert read_members(File(path))[0].name == "Bo Ek"
    path.write_text("name,rank\n")
    with pytest.raises(InterfieldError, match=r"caf\\xe9") as caught:
        read_members(File(path))
    json.dumps(str(caught.value), ensure_ascii=False).encode()
