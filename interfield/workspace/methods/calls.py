"""Reading funding calls, and telling people of them."""

from typing import Unpack

from interfield.schema.calls import Call, CallKeywords, CallQuery, CallRound
from interfield.schema.options import takes
from interfield.workspace.methods.base import WorkspaceBase, writes


class CallMethods(WorkspaceBase):
    @takes(CallQuery)
    def calls(self, *calls: Call, **options: Unpack[CallKeywords]) -> CallRound:
        """Name who should hear of each call, and draft their digests. The options are those of ``CallQuery``.

        ``interfield.read_calls`` reads the calls from sheets, documents and folders. Nothing is sent.

        >>> from interfield import Call
        >>> found = workspace.calls(Call("c1", "", "Wild bees"), Call("c2", "", "Medieval Latin poetry"))
        >>> [call.id for call in found.calls]
        ['c1']
        """
        from interfield.workspace.operations import calls as operation

        query = CallQuery(**options)
        return self._snapshots.read(lambda now: operation.match(now, calls, query))

    @writes
    def mark_told(self, receipt: str) -> None:
        """Record that the digests of a round were sent, given its ``receipt``. Later ones leave those out."""
        from interfield.workspace.operations import calls as operation

        operation.mark_told(self._connection, receipt)
