"""The server's settings: its ports, its memory, and no calls to outside hosts."""

import json
import os
import re
import socket
from contextlib import ExitStack
from pathlib import Path

import psutil

from interfield.cypher import FOLDER
from interfield.errors import UnavailableError
from interfield.graph.local.home import CONF_HEADING, LOOPBACK, Home, Ports, write_privately

# Even with telemetry off, Browser asks outside hosts for fonts, analytics and error reports. This stops it.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; "
    f"object-src 'none'; frame-ancestors 'none'; connect-src 'self' ws://{LOOPBACK}:* http://{LOOPBACK}:*"
)

_STYLE = json.loads((FOLDER / "browser_style.json").read_bytes())

SETTINGS = {
    "server.default_listen_address": LOOPBACK,
    "server.default_advertised_address": LOOPBACK,
    "dbms.security.procedures.unrestricted": "gds.*",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    # No calls to the outside.
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.bolt.telemetry.enabled": "false",
    "browser.remote_content_hostname_whitelist": "localhost",
    "dbms.security.http_static_content_security_policy_header": CONTENT_SECURITY_POLICY,
    "browser.post_connect_cmd": f"style {json.dumps(_STYLE)}",
    # Old transaction logs serve clusters and incremental backups, and this server has neither.
    "db.tx_log.preallocate": "false",
    "db.tx_log.rotation.retention_policy": "keep_none",
    # A full disk leaves a torn transaction at the log's end, which was never committed. Without this, Neo4j
    # would refuse to open the database ever after.
    "internal.dbms.tx_log.fail_on_corrupted_log_files": "false",
    # A stop takes half a second instead of ten.
    "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
}


def write(home: Home, plugins: Path | None) -> Ports:
    """Choose the ports for a start, and write ``neo4j.conf``."""
    ports = _free_ports(home)
    settings = SETTINGS | {"server.memory.pagecache.size": f"{psutil.virtual_memory().total // 6 // 2**20}m"}
    for connector, port in ports._asdict().items():
        settings[f"server.{connector}.listen_address"] = f":{port}"
        settings[f"server.{connector}.advertised_address"] = f":{port}"
    if plugins:
        # Java's properties escape backslashes and accents as JSON does.
        settings["server.directories.plugins"] = json.dumps(str(plugins))[1:-1]
    lines = [CONF_HEADING, *map("=".join, settings.items())]
    home.conf.parent.mkdir(exist_ok=True)
    write_privately(home.conf, "\n".join(lines) + "\n")
    write_privately(home.ports_file, json.dumps(ports._asdict()))
    return ports


def _free_ports(home: Home) -> Ports:
    """Keep the last ports while they are free, for bookmarks. A copied or moved folder gets others."""
    last = home.ports() or ()
    wanted, shunned = (list(last), ()) if home.is_settled() else ([], last)
    ports: list[int] = []
    with ExitStack() as held:
        while len(ports) < len(Ports._fields):
            try:
                listener = socket.create_server((LOOPBACK, wanted.pop(0) if wanted else 0))
            except OSError:
                listener = socket.create_server((LOOPBACK, 0))
            if (port := held.enter_context(listener).getsockname()[1]) not in shunned:
                ports.append(port)
    return Ports(*ports)


def memory_options() -> list[str]:
    """Return Java's options for a heap that may grow to a quarter of memory, and shrinks when idle."""
    heap = os.environ.get("INTERFIELD_NEO4J_HEAP")
    if heap and not re.fullmatch(r"[1-9][0-9]*[mMgG]", heap):
        raise UnavailableError(f"INTERFIELD_NEO4J_HEAP is {heap!r}. Set it to a size such as 512m or 8g.")
    limit = f"-Xmx{heap}" if heap else "-XX:MaxRAMPercentage=25"
    return [limit, "-XX:+UseG1GC", "-XX:G1PeriodicGCInterval=300000"]
