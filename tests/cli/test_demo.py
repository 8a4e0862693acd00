"""The README's first command, away from the checkout and with no Java on the path.

``INTERFIELD_TEST_COMMAND`` names another ``interfield`` to run. CI gives that of a newly installed wheel.
"""

import os
import re
import subprocess
import sysconfig
from pathlib import Path

import httpx
import pytest

from interfield.graph.local import LocalServer
from interfield.loaders.sample import ASKER, PLAIN_NEED

COMMAND = os.environ.get("INTERFIELD_TEST_COMMAND") or Path(sysconfig.get_path("scripts"), "interfield")


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.slow
def test_the_demo_recommends_then_serves_and_leaves_no_server_behind(tmp_path, unreachable):
    bare = dict.fromkeys(["PATH", "JAVA_HOME", "PYTHONPATH", "INTERFIELD_NEO4J_GDS"], "")
    own_server = LocalServer(tmp_path / "home" / "demo" / "neo4j")
    with subprocess.Popen(
        [COMMAND, "demo", "--serve", "--port", "0", "--home", "home"],
        cwd=tmp_path,
        env=os.environ | bare | {"NEO4J_URI": unreachable.uri},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as demo:
        try:
            serving = next(filter(None, (re.search(r"Serving at (\S+)", line) for line in demo.stderr)))
            with httpx.Client(base_url=serving[1], trust_env=False, timeout=60) as site:
                assert site.get("healthz").json()["trained"]
                for page in ("", f"results?author={ASKER}", "static/site.css", "openapi.json"):
                    assert site.get(page).status_code == 200, page
            assert own_server.status().running
            demo.terminate()
            out, err = demo.communicate()
            assert not own_server.status().running
        finally:
            demo.kill()
            own_server.stop()
    assert "Traceback" not in err
    for part in ("is generated", f"Whom {ASKER} could work with", "Topics to work on", "interfield load"):
        assert part in out
    for part in ("could introduce you", PLAIN_NEED, "anomaly detection ("):
        assert part in out
