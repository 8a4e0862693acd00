"""The workspace of the running application and its jobs, which pages and API share."""

from flask import current_app

from interfield.workspace import Workspace
from interfield.workspace.background.queue import Queue


def workspace() -> Workspace:
    found: Workspace = current_app.extensions["workspace"]
    return found


def queue() -> Queue:
    return workspace()._queue()
