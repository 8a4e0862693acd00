"""The process of one job. Its arguments are the workspace's folder and the job's id."""

import logging
import shutil
import sys
import time
import traceback
from functools import partial
from pathlib import Path

from filelock import FileLock

from interfield.errors import InterfieldError
from interfield.workspace import Workspace
from interfield.workspace.jobs.queue import Queue
from interfield.workspace.jobs.reporting import Reporter
from interfield.workspace.jobs.tasks import TASKS, JobContext
from interfield.workspace.processes import collect_seldom

_POLL_SECONDS = 0.2


def run(home: Path, id: str) -> None:
    queue = Queue(home)
    order, files = queue.order(id), queue.files(id)
    while any(job.active and job.id < id for job in queue.jobs()):
        time.sleep(_POLL_SECONDS)
    # An earlier job is not listed until its files have arrived, so the order alone does not keep two apart.
    with FileLock(home / "jobs" / "turn.lock"):
        task = TASKS[order.task]
        arguments = vars(task.arguments.model_validate(order.arguments))
        reporter = Reporter(task.stages_for(arguments), files, partial(queue.report, id))
        logging.getLogger("interfield").addHandler(reporter)
        try:
            with Workspace(home, progress=reporter) as workspace:
                result = task.run(JobContext(workspace, workspace._connection, files, reporter), **arguments)
        except InterfieldError as error:
            reporter.failed(error)
        except MemoryError:
            reporter.failed("This machine has too little memory for it. Close other programs, or load less.")
        except OSError as error:
            reporter.failed(f"{error.strerror or error}. Check the free space and the permissions.")
        except Exception as error:
            traceback.print_exc()
            reporter.failed(f"Interfield has a fault: {error!r}. More is in {files.parent / 'log.txt'}.")
        else:
            shutil.rmtree(files, ignore_errors=True)
            reporter.done(result or {})


if __name__ == "__main__":
    collect_seldom()
    run(Path(sys.argv[1]), sys.argv[2])
