"""Launch the server from a folder in any state: empty, copied, moved, or left by an interrupted start."""

import logging
import secrets
import shutil
import subprocess
import threading
import time
from contextlib import closing
from dataclasses import replace

import neo4j
import psutil

from interfield.errors import Cure, UnavailableError
from interfield.graph.database import Address, Database
from interfield.graph.local import configuration, jars, java, process
from interfield.graph.local.home import Home, write_privately
from interfield.progress import Progress

logger = logging.getLogger("interfield")

TASK = "Starting Neo4j"
START_SECONDS = 600  # recovery after a crash in a large load takes minutes


def bring_up(home: Home, algorithms: bool, progress: Progress) -> Address:
    """Start the server, or see through a start that was interrupted. The caller holds the folder's lock."""
    home.pid_file.unlink(missing_ok=True)
    server = process.find(home)
    if not (server and (address := _wait_for(server, home, progress))):
        server = _launch(home, algorithms, progress)
        if not (address := _wait_for(server, home, progress)):
            if not home.log.exists():
                raise UnavailableError(f"{home.folder} was moved or deleted as Neo4j started.", Cure.RESUME)
            raise home.failure("stopped while starting")
    home.restored_mark.unlink(missing_ok=True)
    if not home.is_settled():
        address = _renew_password(home, address)
    write_privately(home.pid_file, str(server.pid))
    progress(TASK, 1, 1)
    _keep_cut_logs(home)
    return address


def _launch(home: Home, algorithms: bool, progress: Progress) -> psutil.Process:
    options = [*configuration.memory_options(), *java.compiler_options(home.data / "databases")]
    libraries = jars.libraries(algorithms, progress)
    progress(TASK, 0, 1)
    configuration.write(home, plugins=libraries[-1] if algorithms else None)
    for request in home.folder.glob("stop-[0-9]*"):  # One that a killed server left may name the new one.
        request.unlink()
    home.log.parent.mkdir(exist_ok=True)
    if not home.has_opened():
        _discard_system_database(home)
        java.set_password(home)
    elif not home.password_file.exists():
        raise home.lost_password()

    with home.log.open("wb") as log:
        child = subprocess.Popen(
            java.command(libraries, options, process.LAUNCHER.stem, *process.arguments(home.folder)),
            cwd=home.folder,
            env=java.environment(),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            # Out of reach of the terminal and its Ctrl-C: the first on POSIX, the second on Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
        )
    server = psutil.Process(child.pid)
    threading.Thread(target=child.wait, daemon=True).start()  # reaps it, should it end before we do
    return server


def _renew_password(home: Home, address: Address) -> Address:
    """Give a copied or moved server a password that no client of the original knows."""
    password = secrets.token_hex(16)
    for former in home.folder.glob("data-before-*/databases"):
        former.with_name(home.restored_mark.name).touch()  # so that a graph that is put back takes it too
    write_privately(home.next_password_file, password)
    change = "ALTER CURRENT USER SET PASSWORD FROM $old TO $new"
    with closing(Database(replace(address, database="system"))) as system, system.session() as session:
        session.run(change, old=address.password, new=password).consume()
    home.next_password_file.replace(home.password_file)
    home.settle()
    return replace(address, password=password)


def _keep_cut_logs(home: Home) -> None:
    """Move what recovery has cut from a log out of the database's folder, which backups and restores take."""
    for cut in sorted(home.data.glob("databases/*/corrupted-*/*.zip")):
        home.cut_logs.mkdir(exist_ok=True)
        logger.warning(
            "Neo4j's log ended in damage, which was cut off and is kept in %s. After a full disk, that holds "
            "only the unfinished change. If the disk was not full, restore a backup.",
            cut.replace(home.cut_logs / f"{cut.parents[1].name}-{cut.name}"),
        )


def _discard_system_database(home: Home) -> None:
    """Neo4j makes it first, and cannot open one that it left half made. It holds only the login."""
    for kind in ("databases", "transactions"):
        if (leftover := home.data / kind / "system").exists():
            shutil.rmtree(leftover)


def _wait_for(server: psutil.Process, home: Home, progress: Progress) -> Address | None:
    """Return the server's address once it answers a query, or None if it ends first."""
    progress(TASK, 0, 1)
    deadline = time.monotonic() + START_SECONDS
    while process.is_alive(server):
        if not ((ports := home.ports()) and home.log.exists()):  # its files were moved or deleted under it
            process.end(server, gently=False)
            break
        # Until the log says so, the port may be another program's, which must not be sent the password.
        if b" Started." in home.log.read_bytes():
            address = home.address(ports)
            try:
                _query(address)
            except neo4j.exceptions.AuthError as error:
                if not home.next_password_file.exists():
                    raise home.lost_password() from error
                home.next_password_file.replace(home.password_file)  # A renewal was interrupted.
            except neo4j.exceptions.DriverError:
                pass  # it is on its way down
            except neo4j.exceptions.Neo4jError as error:
                process.end(server)
                raise home.failure("could not open its database") from error
            else:
                return address
        if time.monotonic() > deadline:
            process.end(server)
            raise home.failure(f"did not answer within {START_SECONDS} seconds")
        time.sleep(process.POLL_SECONDS)
    return None


def _query(address: Address) -> None:
    with (
        neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver,
        driver.session(database=address.database) as session,
    ):
        session.run("RETURN 1").consume()
