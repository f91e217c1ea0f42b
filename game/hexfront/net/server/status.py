"""All that is stored of a game beside its moves."""

from msgspec import Struct

from hexfront.net.messages import Summary, Topic


class GameStatus(Struct):
    """A stored game's names, votes, clock and counters.

    A key that is added later needs a default, so that stored games still open.
    """

    title: str
    host: int | None
    """The side that may have an untaken seat's invite made again."""
    clock: int
    """Seconds a turn, or 0."""
    deadline: float | None = None
    bout: int = 0
    """How many rematches have begun."""
    names: dict[int, str] = {}
    """Of the people who have taken their seats."""
    serials: dict[int, int] = {}
    """The number of each side's last command."""
    looked: dict[int, int] = {}
    """How many steps there were just after each side's last. It counts hidden ones: a secret."""
    undoable: int = 0
    """How many of the latest steps may be taken back. None is from before the game was here."""
    missed: dict[int, int] = {}
    """How often each side's time has run out since its last command."""
    votes: set[tuple[int, Topic]] = set()
    collected: set[int] = set()
    """The sides that have the finished game."""
    round: int = 1
    to_move: int = 0
    mover: str = ""
    over: bool = False
    """These four let a list of games be made without loading any."""

    def summary(self, side: int | None) -> Summary:
        yours = side == self.to_move and not self.over
        return Summary(self.title, self.round, self.mover, yours, self.over)
