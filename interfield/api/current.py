"""The workspace of the running application, its jobs and its pasted texts, which pages and API share."""

from flask import current_app

from interfield.api.text_store import TextStore
from interfield.workspace import Workspace
from interfield.workspace.jobs.queue import Queue


def workspace() -> Workspace:
    found: Workspace = current_app.extensions["workspace"]
    return found


def queue() -> Queue:
    return workspace()._queue()


def texts() -> TextStore:
    found: TextStore = current_app.extensions["texts"]
    return found
