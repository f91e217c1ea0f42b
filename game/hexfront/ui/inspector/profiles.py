"""Reloading a player when its profile, or its own file, is saved."""

from hexfront.errors import HexfrontError
from hexfront.local.file_watch import FileWatch
from hexfront.players.registry import read_again
from hexfront.session.debug import Debug


class ProfileWatch:
    """Notices when a bot's profile changes on the disk, and loads it again."""

    def __init__(self, debug: Debug) -> None:
        self._debug = debug
        self._watches = {side: FileWatch(debug.files_of(side)) for side in debug.seats}
        self._problems: dict[int, str] = {}

    @property
    def problem(self) -> str:
        """Why a file that was saved is not in use."""
        return "\n".join(dict.fromkeys(self._problems.values()))

    def poll(self, seconds: float) -> list[int]:
        """The sides whose files were saved. One with a mistake keeps the player it had."""
        saved = [side for side, watch in self._watches.items() if watch.changed(seconds)]
        for side in saved:
            self._problems.pop(side, None)
            try:
                self._debug.reseat(side, read_again(self._debug.seats[side]))
            except HexfrontError as error:
                self._problems[side] = str(error)
        return saved
