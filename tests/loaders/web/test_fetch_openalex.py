"""``fetch openalex``, against a stand-in on loopback."""

import gzip
import json
import os
import subprocess
import sys
import threading
import tracemalloc
from types import SimpleNamespace

import pytest
from filelock import FileLock

from interfield import AmbiguousError, InterfieldError, NotFoundError, Paper, Person, limits
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.loaders.web import client, openalex
from interfield.schema.records import Institution
from interfield.workspace.operations.fetching import fetch_openalex
from tests.loaders.web.openalex_server import HANG_UP, OpenAlexServer, Reply

KEY = "s3cret-key"
ORCID = "0000-0002-1825-0097"
OSLO, HOSPITAL = Institution("University of Oslo"), Institution("Oslo University Hospital")
ZOE = Person("Zoë Müller", orcid=ORCID, institutions=(OSLO,))
CROWD = tuple(Person(f"Ada Member{n}") for n in range(130))
PAPERS = [
    *(Paper(f"Graphs {n}", (ZOE,), year=2000 + n % 10, venue="Networks") for n in range(250)),
    Paper("Hearts", (Person("Bo Li", "1", institutions=(HOSPITAL,)),), abstract="to beat or not to beat"),
    Paper("Lungs", (Person("Bo Li", "2"),), domains=("Medicine",)),
    Paper("Bosons", CROWD),
]
NO_WORKS = b'{"results": [], "meta": {"count": 0}}'
GRAPHS = [paper.title for paper in PAPERS[:250]]


@pytest.fixture(autouse=True)
def api(monkeypatch):
    with OpenAlexServer(PAPERS, KEY) as server:
        server.entities["institutions"]["I1"]["ror"] = "https://ror.org/01xtthb56"
        server.entities["sources"]["S1"]["issn_l"] = "0028-304X"
        monkeypatch.setenv("OPENALEX_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        yield server


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """The client's waits, on a clock that moves only by them."""
    slept = []
    monkeypatch.setattr(client, "time", SimpleNamespace(sleep=slept.append, monotonic=lambda: sum(slept)))
    return slept


@pytest.fixture
def out(tmp_path):
    return tmp_path / "works.jsonl"


def loaded(path):
    reading = read_file(File(path))
    assert (reading.format, reading.skipped) == ("openalex", [])
    return reading.source.records


def titles(path):
    return [paper.title for paper in loaded(path)]


@pytest.mark.parametrize(
    ("conditions", "expected"),
    [
        ({"institution": "university of oslo"}, GRAPHS),
        ({"institution": "https://ror.org/01xtthb56"}, GRAPHS),
        ({"institution": "https://openalex.org/i2"}, ["Hearts"]),
        ({"author": f"https://orcid.org/{ORCID}"}, GRAPHS),
        ({"author": "Zoe Muller", "from_year": 2003, "to_year": 2003}, GRAPHS[3::10]),
        ({"author": ["A2", "openalex:A3"]}, ["Hearts", "Lungs"]),
        ({"author": ["A2", "A3"], "topic": "medicine"}, ["Lungs"]),
        ({"source": "0028-304x", "from_year": 2009}, GRAPHS[9::10]),
        ({"search": "beat"}, ["Hearts"]),
    ],
)
def test_the_file_holds_the_works_that_match(out, conditions, expected):
    report = fetch_openalex(out, **conditions)
    assert titles(out) == expected
    assert report.matching == report.saved == report.new == len(expected)


def test_an_author_list_cut_at_100_is_completed(out):
    fetch_openalex(out, search="bosons")
    assert [person.name for person in loaded(out)[0].authors] == [person.name for person in CROWD]


def test_a_merged_id_is_followed(api, out):
    api.merged["A900"] = "A2"
    fetch_openalex(out, author="A900")
    assert loaded(out)[0].abstract == "to beat or not to beat"


def test_an_ambiguous_name_lists_the_candidates(out):
    with pytest.raises(AmbiguousError, match=r"A2  Bo Li, Oslo University Hospital.*\n  A3  Bo Li"):
        fetch_openalex(out, author="Bo Li")


@pytest.mark.parametrize(
    ("conditions", "cause"),
    [
        ({"from_year": 2001}, "Say which works"),
        ({"author": "I1"}, "begin with A"),
        ({"author": " "}, "is empty"),
        ({"author": "A900"}, "knows no author 'A900'"),
        ({"author": "0000-0002-1825"}, "no ORCID"),
        ({"author": ["A1"] * 101}, "at most 100"),
        ({"topic": "Alchemy"}, "knows no topic"),
        ({"search": "alchemy"}, "No work"),
        ({"search": "graphs " * 10_000}, "does not fit in an address"),
        ({"search": "graphs", "from_year": 2005, "to_year": 2001}, "Swap"),
        ({"search": "graphs", "to_year": 24}, "four digits"),
        ({"search": "graphs", "limit": 0}, "1 or more"),
    ],
)
def test_a_bad_question_names_the_cause_and_writes_nothing(out, conditions, cause):
    with pytest.raises(InterfieldError, match=cause):
        fetch_openalex(out, **conditions)
    assert not list(out.parent.iterdir())


@pytest.mark.parametrize("keys", [("", ""), (KEY, KEY), ("", KEY), (KEY, "")])
def test_a_larger_limit_goes_on_from_the_middle_of_a_page(out, monkeypatch, keys):
    monkeypatch.setenv("OPENALEX_API_KEY", keys[0])
    assert fetch_openalex(out, search="graphs", limit=130).saved == 130
    assert titles(out) == GRAPHS[:130]
    monkeypatch.setenv("OPENALEX_API_KEY", keys[1])
    assert fetch_openalex(out, search="graphs").new == 120
    assert titles(out) == GRAPHS
    again = fetch_openalex(out, search="graphs")
    assert (again.saved, again.new, again.requests) == (250, 0, 1)


def test_it_keeps_a_pace_and_backs_off(api, out, waits):
    api.script += [None, Reply(429, {}, {"Retry-After": 7}), Reply(503), HANG_UP]
    assert fetch_openalex(out, search="hearts").requests == len(api.requests)
    assert waits == pytest.approx([0.1, 7, 2, 4])


@pytest.mark.parametrize(("operators", "topics", "pause"), [(5, 10, 0.1), (6, 0, 1), (0, 11, 1)])
def test_a_broad_search_or_many_topics_go_once_a_second(waits, operators, topics, pause):
    asked = {
        "search": " OR ".join(["hearts"] * (operators + 1)),
        "filter": "topics.id:" + "|".join(f"T{n}" for n in range(topics)),
    }
    with client.Client(openalex.service()) as web:
        web.json("works", asked)
        web.json("works", asked)
    assert waits == pytest.approx([pause])


def test_a_fetch_whose_pages_shifted_says_that_it_may_be_incomplete(api, out, caplog):
    fetch_openalex(out, search="graphs", limit=100)
    assert "incomplete" not in caplog.text
    works = api.entities["works"]
    last = next(id for id in reversed(works) if "raph" in works[id]["title"])
    api.entities["works"] = {last: works[last]} | works
    assert fetch_openalex(out, search="graphs").saved == 249
    assert "may be incomplete: it has 249 works, and OpenAlex counts 250" in caplog.text


def test_without_a_key_a_fetch_stops_at_the_deepest_page_and_a_key_goes_on(out, monkeypatch):
    monkeypatch.setattr(openalex, "MOST_WITHOUT_KEY", 200)
    with pytest.raises(InterfieldError, match=r"only the first 200 works.*OPENALEX_API_KEY.* 200 of 250"):
        fetch_openalex(out, search="graphs")
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    assert fetch_openalex(out, search="graphs").new == 50
    assert titles(out) == GRAPHS


def test_the_reason_of_a_429_outweighs_its_headers(api, out):
    api.script.append(Reply(429, {"reason": "requests_per_second"}, {"X-RateLimit-Remaining": 0}))
    assert fetch_openalex(out, search="hearts").saved == 1
    api.script.append(Reply(429, {"reason": "daily_budget"}, {"X-RateLimit-Remaining": 9}))
    with pytest.raises(client.BudgetSpentError, match="2 h 5 min"):
        fetch_openalex(out, search="hearts")


def test_a_gzipped_reply_is_read(api):
    api.script.append(Reply(200, gzip.compress(b'{"id": "W1"}'), {"Content-Encoding": "gzip"}))
    with client.Client(openalex.service()) as web:
        assert web.json("works/W1") == {"id": "W1"}


@pytest.mark.parametrize("gzipped", [False, True])
def test_a_huge_reply_is_refused_before_it_is_all_in_memory(api, out, monkeypatch, gzipped):
    monkeypatch.setattr(limits, "LONGEST_RECORD", 1_000_000)
    body = "".join(f"{n:>100}" for n in range(500_000)).encode()
    headers = {"Content-Encoding": "gzip"} if gzipped else {}
    api.script.append(Reply(200, gzip.compress(body, 1) if gzipped else body, headers))
    tracemalloc.start()
    try:
        with pytest.raises(InterfieldError, match="reply of over 1,000,000 bytes"):
            fetch_openalex(out, search="graphs")
        assert tracemalloc.get_traced_memory()[1] < len(body) / 2
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "value"), [("ALL_PROXY", "gopher://me:s3cret@127.0.0.1"), ("SSL_CERT_FILE", "missing.pem")]
)
def test_a_setting_that_httpx_cannot_use_is_named(out, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(InterfieldError, match=name) as raised:
        fetch_openalex(out, search="graphs")
    assert "s3cret" not in str(raised.value)


def test_a_spent_budget_stops_at_once_and_the_next_run_resumes(api, out, waits):
    api.budget = 3
    with pytest.raises(InterfieldError, match=r"budget.* 2 h 5 min.*OPENALEX_API_KEY.* 200 of 250"):
        fetch_openalex(out, search="graphs")
    assert max(waits) < 1
    assert titles(out) == GRAPHS[:200]
    api.budget = 3
    fetch_openalex(out, search="graphs")
    assert titles(out) == GRAPHS


def test_a_budget_of_our_own_counts_retries_too(api):
    api.script += [Reply(500)] * 5
    with client.Client(openalex.service(), client.Budget(2)) as web, pytest.raises(client.BudgetSpentError):
        web.json("works")
    assert len(api.requests) == 2


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        ([Reply(500)] * 6, "answers 500.*later"),
        ([Reply(429)] * 6, "answers 429"),
        ([Reply(200, b"<html>Sign in</html>")], "OPENALEX_URL"),
        ([Reply(200, {"results": [1], "meta": {"count": 1}})], "OPENALEX_URL"),
        ([Reply(400, {"message": "Invalid filter"})], "Invalid filter"),
        ([Reply(403, {"message": "The key is not activated."})], "not activated.*OPENALEX_API_KEY"),
        ([Reply(200, b"[" * 100_000)], "OPENALEX_URL"),
        ([Reply(200, gzip.compress(gzip.compress(NO_WORKS)), {"Content-Encoding": "gzip, gzip"})], "_URL"),
    ],
)
def test_a_failing_service_is_named(api, out, replies, cause):
    api.script += replies
    with pytest.raises(InterfieldError, match=cause):
        fetch_openalex(out, search="graphs")


@pytest.mark.parametrize("share", [0, 0.3, 0.8, 0.999])
def test_a_file_cut_anywhere_is_made_whole(out, share):
    fetch_openalex(out, search="graphs", limit=150)
    out.write_bytes(out.read_bytes()[: int(out.stat().st_size * share)])
    fetch_openalex(out, search="graphs")
    assert titles(out) == GRAPHS


def test_a_killed_fetch_resumes(api, out, monkeypatch):
    answer, on_second_page, killed = api.answer, threading.Event(), threading.Event()

    def stall(request):
        if request.parameters.get("page", "1") == "1" or killed.is_set():
            return answer(request)
        on_second_page.set()
        killed.wait(60)
        return HANG_UP

    monkeypatch.setattr(api, "answer", stall)
    command = [sys.executable, "-m", "interfield", "fetch", "openalex", "--search", "graphs", "--out", out]
    with subprocess.Popen(command, env=os.environ) as process:
        reached = on_second_page.wait(60)
        process.kill()
    killed.set()
    assert reached
    assert fetch_openalex(out, search="graphs").new == 150
    assert titles(out) == GRAPHS


def test_an_expired_cursor_starts_over_without_repeats(api, out, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    fetch_openalex(out, search="graphs", limit=100)
    api.script += [None, Reply(400, {"message": "Invalid cursor value."})]
    fetch_openalex(out, search="graphs")
    assert titles(out) == GRAPHS


def test_another_file_is_never_overwritten(out):
    out.write_text("My notes")
    with pytest.raises(InterfieldError, match="exists"):
        fetch_openalex(out, search="hearts")
    assert out.read_text() == "My notes"
    out.unlink()
    fetch_openalex(out, search="hearts")
    with pytest.raises(InterfieldError, match="works of another fetch"):
        fetch_openalex(out, search="lungs")
    with FileLock(out.with_name(f".{out.name}.lock")), pytest.raises(InterfieldError, match="is writing"):
        fetch_openalex(out, search="hearts")
    assert titles(out) == ["Hearts"]


def test_the_command_counts_first_and_sends_the_key_in_a_header_only(api, out, cli):
    outcome = cli("fetch", "openalex", "--search", "graphs", "--out", out, "--json", OPENALEX_API_KEY=KEY)
    assert outcome.json[0]["saved"] == 250
    assert outcome.err.index("250 works match") < outcome.err.index("100 of 250")
    assert {request.headers["authorization"] for request in api.requests} == {f"Bearer {KEY}"}
    written = "".join(path.read_text() for path in out.parent.iterdir() if path.is_file())
    assert KEY not in outcome.out + outcome.err + written + json.dumps([r.parameters for r in api.requests])


def test_a_dry_run_only_counts(out, cli):
    assert "250 works" in cli("fetch", "openalex", "--search", "graphs", "--out", out, "--dry-run").out
    assert not out.exists()


@pytest.mark.parametrize(
    ("key", "replies"),
    [("s3cret-wrong", []), ("s3cret\nkey", []), (KEY, [Reply(400, {"message": f"Bad call by {KEY}"})])],
)
def test_no_failure_prints_the_key(api, out, cli, key, replies):
    api.script += replies
    outcome = cli("fetch", "openalex", "--search", "graphs", "--out", out, OPENALEX_API_KEY=key)
    assert outcome.status == 1
    assert "s3cret" not in outcome.out + outcome.err


def test_a_redirect_to_another_server_is_not_followed(api, out):
    with OpenAlexServer([]) as other:
        api.script.append(Reply(301, {}, {"Location": f"{other.url}/works"}))
        with pytest.raises(InterfieldError, match="not followed"):
            fetch_openalex(out, search="graphs")
    assert other.requests == []


def test_an_unknown_orcid_is_not_found(out):
    with pytest.raises(NotFoundError, match="knows no author"):
        fetch_openalex(out, author="0000-0001-5109-3700")
