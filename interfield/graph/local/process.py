"""Find the server's process, and end it.

A process id proves nothing: after a reboot it may be any program's, and a copied folder holds the original's.
A server is known by the folder that its command line names, and by its working directory, which follows that
folder when it is moved. A server for which the two differ is a stray: its paths lead nowhere, or into another
workspace.
"""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from interfield.errors import UnavailableError
from interfield.graph.local.home import Home

POLL_SECONDS = 0.05
STOP_SECONDS = 120

# Verifying bytecode is a large share of a start, and every jar has just been checked against its sum.
# No standard launcher gives this option, so it also tells Interfield's servers from a user's own.
NO_VERIFICATION = "-XX:-BytecodeVerificationRemote"

LAUNCHER = Path(__file__).with_name("launcher") / "Stoppable.class"


def arguments(folder: Path) -> list[str]:
    """Return the end of the command line of the server in ``folder``."""
    return [
        "org.neo4j.server.CommunityEntryPoint",
        f"--home-dir={folder}",
        f"--config-dir={folder / 'conf'}",
        "--console-mode",
    ]


def is_server(pid: int, home: Home) -> bool:
    """Whether the process was launched in this very folder, which is still where it was."""
    return (folders := _folders(pid)) is not None and all(_same(folder, home.folder) for folder in folders)


def find(home: Home) -> psutil.Process | None:
    """Return the server of this folder, even if whoever launched it did not live to record it."""
    return next((process for process in psutil.process_iter() if is_server(process.pid, home)), None)


def strays(home: Home) -> list[psutil.Process]:
    """Return the servers whose folder was moved to this place, moved away from it, or deleted."""
    found, recorded = [], home.pid()
    for process in psutil.process_iter():
        if (folders := _folders(process.pid)) and not _same(*folders):
            named, working = folders
            # A move to another disk is a copy and a deletion, so only the recorded id leads to its server.
            left_behind = process.pid == recorded and not working.resolve().exists()
            if named == home.folder or _same(working, home.folder) or left_behind:
                found.append(process)
    return found


def is_alive(process: psutil.Process) -> bool:
    """Whether it runs. A zombie does not count: in a container with no init, it stays for good."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def end(process: psutil.Process, *, gently: bool = True) -> None:
    """End the process and wait until it is gone. A killed Neo4j recovers from its transaction log."""
    for signal in (partial(_ask_to_stop, process), process.kill) if gently else (process.kill,):
        with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
            signal()
        deadline = time.monotonic() + STOP_SECONDS
        while time.monotonic() < deadline:
            if not is_alive(process):
                return
            time.sleep(POLL_SECONDS)
    raise UnavailableError(f"The local Neo4j does not stop. End process {process.pid} as its owner.")


def _ask_to_stop(process: psutil.Process) -> None:
    """Through the launcher. A server of an earlier release has none, and a full disk takes no request."""
    if LAUNCHER.stem in process.cmdline():
        with suppress(OSError):
            return Path(process.cwd(), f"stop-{process.pid}").touch()
    return process.terminate()


def _folders(pid: int) -> tuple[Path, Path] | None:
    """Return the folder that a server names and the one it works in, or None for any other process."""
    with suppress(psutil.Error, ValueError, IndexError):
        command = (process := psutil.Process(pid)).cmdline()
        named = Path(command[-3].removeprefix("--home-dir="))
        if command[-4:] == arguments(named) and NO_VERIFICATION in command:
            try:
                working = Path(process.cwd())
            except psutil.AccessDenied:
                return named, named
            # Linux's link also tells a deleted folder from a new one of the same name.
            return named, Path(f"/proc/{pid}/cwd") if psutil.LINUX else working
    return None


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False
