"""Starting a battle again when its map is saved, and showing what is wrong with the map."""

from collections.abc import Sequence

from hexfront.errors import HexfrontError
from hexfront.local.file_watch import FileWatch
from hexfront.local.open_game import OpenGame
from hexfront.text.translation import tr
from hexfront.ui.battle import hud
from hexfront.ui.battle.host import Host
from hexfront.ui.kit.widgets.surface import Placed


class Playtest:
    """Watches the files of a battle's map, and holds their problems until those are dismissed."""

    def __init__(self, host: Host) -> None:
        self._host, self._watch = host, FileWatch(host.game.files)
        self.problems: tuple[str, Sequence[str]] | None = None
        """A heading and its lines."""

    def reloaded(self, seconds: float) -> OpenGame | None:
        """The game afresh, if a file has changed and the map still plays."""
        game = self._host.game
        try:
            return game.reloaded() if self._watch.changed(seconds) else None
        except HexfrontError as error:
            heading = tr("The map has errors, so this is still the last good one")
            self.report(heading, str(error).splitlines())
            self._watch = FileWatch({*self._watch.files, *game.files_now()})
            return None

    def report_reload(self) -> None:
        self._host.remark(tr("The map was saved, so the battle starts again."))
        if warnings := self._host.game.warnings:
            self.report(tr("The map has warnings"), warnings)

    def report(self, heading: str, lines: Sequence[str]) -> None:
        self.problems = heading, lines
        self._host.changed()

    def dismiss(self) -> None:
        self.problems = None

    def alerts(self) -> list[Placed]:
        if not self.problems:
            return []
        panel = hud.problem_panel(*self.problems, self.dismiss)
        return [Placed(panel, (0.5, 0), self._host.scene.camera.area)]
