"""What other systems and servers would meet, as far as it can be shown on this one."""

import re
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from neo4j.exceptions import Neo4jError

from interfield import UnavailableError
from interfield.graph.database import Database
from interfield.graph.local import jars
from interfield.progress import silent


def test_every_jars_path_fits_on_windows_for_a_long_user_name(tmp_path, monkeypatch):
    cache, paths = PureWindowsPath("C:/Users", "x" * 20, "AppData/Local/interfield/Cache"), []

    def download(jar, staging, folder):
        in_maven = staging.joinpath(
            *jar.group.split("."), jar.name, jar.version, jar.filename[len(jar.group) + 1 :]
        )
        paths.extend(cache / path.relative_to(tmp_path) for path in (in_maven, folder / jar.filename))

    monkeypatch.setenv("INTERFIELD_CACHE", str(tmp_path))
    monkeypatch.setattr(jars, "_download", download)
    jars.fetch([*jars.locked("server"), *jars.locked("algorithms")], "", silent)
    assert 150 < max(len(str(path)) for path in paths) <= 259


@pytest.mark.parametrize(("password", "status"), [("long enough", 0), ("with/a-slash", 1), ("short", 1)])
def test_compose_refuses_a_password_that_the_image_would_log(password, status):
    compose = (Path(__file__).parents[2] / "docker-compose.yml").read_text()
    script = " ".join(re.search(r"case .*?exit 1", compose, re.DOTALL)[0].split()).replace("$$", "$")
    done = subprocess.run(
        ["/bin/sh", "-c", script], env={"PASSWORD": password}, capture_output=True, text=True
    )
    assert (done.returncode, password in done.stderr) == (status, False)


def test_a_size_cap_is_a_message(unreachable):
    code, said = (
        "Neo.ClientError.Transaction.TransactionHookFailed",
        "You have exceeded the logical size limit.",
    )
    with (
        closing(Database(unreachable)) as database,
        pytest.raises(UnavailableError, match=r"logical size limit.*load less"),
        database.session(),
    ):
        raise Neo4jError._hydrate_neo4j(code=code, message=said)
