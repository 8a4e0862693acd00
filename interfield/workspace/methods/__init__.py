"""The methods of ``Workspace``, with a module and a mixin class for each kind of task.

A method either reads the current snapshot or hands its work to a module of ``operations``. Those modules
are imported inside the methods, so that a question from the shell does not wait for the loaders or numba.
"""
