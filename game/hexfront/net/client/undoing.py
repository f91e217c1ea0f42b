"""What a player of a network game can take back, and give again."""

from hexfront.net import messages as m


class UndoStack:
    """A client's account of its own commands. The server decides how far back they may go."""

    def __init__(self) -> None:
        self.allowed = 0
        """How many the server would take back, as it last said."""
        self.wanted = 0
        """How many undos it has yet to confirm. They go one at a time."""
        self.undone: list[m.Play] = []
        """The latest last."""
        self._given: list[m.Play] = []

    def confirm(self, request: m.Numbered) -> None:
        """The server has stored it."""
        if isinstance(request, m.Undo):
            self.wanted -= 1
            self.undone += [self._given.pop()] if self._given else []
        elif isinstance(request, m.Play):
            self._given = [*self._given, request] if self.allowed else []
            if not (self.undone and self.undone.pop().command == request.command):
                self.undone.clear()
