"""Load, train and answer, then print how many connections beyond loopback were tried.

``test_offline.py`` runs this in a new network namespace, where there is no route to anywhere. The kernel
counts the attempts of every process in it, so those of native libraries and of Neo4j are seen too.
"""

import fcntl
import json
import socket
import struct
import sys
from pathlib import Path

SIOCSIFFLAGS, IFF_UP = 0x8914, 1


def attempts():
    """Count connections for which there was no route, and datagrams, such as a look-up of a host's name."""
    rows = [line.split() for line in Path("/proc/net/snmp").read_text().splitlines()]
    counters = {
        names[0][:-1] + name: int(value)
        for names, values in zip(rows[::2], rows[1::2], strict=True)
        for name, value in zip(names[1:], values[1:], strict=True)
    }
    for ipv6 in Path("/proc/net").glob("snmp6"):
        counters |= {name: int(value) for name, value in map(str.split, ipv6.read_text().splitlines())}
    watched = ("IpOutNoRoutes", "Ip6OutNoRoutes", "UdpOutDatagrams", "Udp6OutDatagrams")
    return sum(count for name, count in counters.items() if name in watched)


def main(home, file):
    with socket.socket() as control:
        fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))

    from interfield import Workspace
    from interfield.api import create_app
    from interfield.workspace.store.connection import local_server

    try:
        with Workspace(home) as workspace:
            workspace.load(file)
            workspace.train(iterations=2)
            found = workspace.recommend(text="bird flu").collaborators[0].name
            status = create_app(workspace).test_client().get("/results?text=bird+flu").status_code
    finally:
        local_server(Path(home)).stop()
    print(json.dumps({"found": found, "status": status, "attempts": attempts()}))


if __name__ == "__main__":
    main(*sys.argv[1:])
