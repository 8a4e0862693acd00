"""Neo4j's jars: which they are, and a checked copy of them in the user's cache."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.resources import files
from pathlib import Path
from typing import Literal, NamedTuple

from filelock import FileLock
from platformdirs import user_cache_path

from interfield.errors import UnavailableError
from interfield.progress import Progress, silent

Part = Literal["server", "algorithms"]

DOWNLOADS_AT_ONCE = 8
ATTEMPTS = 3
TIMEOUT_SECONDS = 30


class Jar(NamedTuple):
    """A jar's checksum and Maven coordinates."""

    sha256: str
    group: str
    name: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        return "-".join(filter(None, (self.group, self.name, self.version, self.classifier))) + ".jar"

    def matches(self, file: Path) -> bool:
        try:
            with file.open("rb") as stream:
                return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256
        except FileNotFoundError:
            return False


def locked(part: Part) -> list[Jar]:
    """Return the locked jars of the server with its Browser, or those of the graph algorithms."""
    lines = files(__package__).joinpath("jars.lock").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if line.startswith(part))
    return [Jar(sha256, *coordinates.split(":")) for _, coordinates, sha256 in rows]


def libraries(algorithms: bool, progress: Progress = silent) -> list[Path]:
    """Return the folder of the server's jars, and then that of the graph algorithms if they are wanted."""
    folders = [fetch(locked("server"), "Downloading Neo4j", progress)]
    if algorithms:
        folders.append(fetch(locked("algorithms"), "Downloading graph algorithms", progress))
    return folders


def fetch(jars: Sequence[Jar], task: str, progress: Progress = silent) -> Path:
    """Return the folder that holds ``jars``, after downloading those that are missing or damaged.

    The folder is named by its contents, so that two releases of Interfield can share a cache.
    """
    cache = Path(os.environ.get("INTERFIELD_CACHE") or user_cache_path("interfield", appauthor=False))
    contents = hashlib.sha256("".join(jar.sha256 for jar in jars).encode()).hexdigest()
    folder = cache.expanduser().resolve() / "jars" / contents[:16]
    try:
        if damaged := [jar for jar in jars if not jar.matches(folder / jar.filename)]:
            folder.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                # Whoever held the lock before may have done the work.
                if wanted := [jar for jar in damaged if not jar.matches(folder / jar.filename)]:
                    _download_all(wanted, folder, task, progress)
    except OSError as error:
        raise UnavailableError(
            f"Neo4j cannot be kept in {cache}: {error}. "
            "Make room there, or name another folder in INTERFIELD_CACHE."
        ) from error
    return folder


def _download_all(jars: Sequence[Jar], folder: Path, task: str, progress: Progress) -> None:
    progress(task, 0, len(jars))
    staging = folder.with_suffix(".partial")
    pool = ThreadPoolExecutor(DOWNLOADS_AT_ONCE)
    try:
        # Maven's layout is deep, and a path on Windows has at most 259 characters. So a number names each.
        downloads = [pool.submit(_download, jar, staging / str(n), folder) for n, jar in enumerate(jars)]
        for done, download in enumerate(as_completed(downloads), start=1):
            download.result()
            progress(task, done, len(jars))
    finally:
        pool.shutdown(cancel_futures=True)
        shutil.rmtree(staging, ignore_errors=True)


def _download(jar: Jar, staging: Path, folder: Path) -> None:
    """Download into ``staging``, check the sum, and only then move the file to ``folder``."""
    from jgo.maven import MavenContext  # slow to import, and needed once

    mirror = os.environ.get("INTERFIELD_MAVEN_URL")
    maven = MavenContext(
        repo_cache=staging,
        local_repos=[],
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=TIMEOUT_SECONDS,
    )
    artifact = maven.project(jar.group, jar.name).at_version(jar.version).artifact(classifier=jar.classifier)
    for _ in range(ATTEMPTS):
        shutil.rmtree(staging, ignore_errors=True)  # jgo trusts any file that it finds
        try:
            file = artifact.resolve()
        except RuntimeError:  # jgo's own message would show a mirror's login
            cause = "the repository does not offer it"
        except OSError as error:
            if error.errno:  # the disk's fault: the errors of requests carry no number
                raise
            cause = f"the connection failed ({type(error).__name__})"
        else:
            if jar.matches(file):
                file.replace(folder / jar.filename)
                return
            cause = "what arrived has the wrong SHA-256 sum, and was thrown away"
    raise UnavailableError(
        f"Neo4j's {jar.name} {jar.version} could not be downloaded from "
        f"{'INTERFIELD_MAVEN_URL' if mirror else 'Maven Central'}: {cause}. Check the network and try again, "
        "name a Maven mirror in INTERFIELD_MAVEN_URL, or name a running Neo4j in NEO4J_URI."
    )
