"""A game on a server, as the window holds it."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from hexfront.local.game import Game
from hexfront.local.open_game import OpenGame
from hexfront.net.client.remote_client import RemoteClient
from hexfront.session.client import NotAllowed
from hexfront.session.match import Match
from hexfront.session.replay import Replay
from hexfront.storage.catalogues import folders_translating
from hexfront.text.translation import tr


class RemoteGame:
    """The `OpenGame` of a game on a server. Once it is over it is like any save."""

    local = watching = False
    files: Sequence[Path] = ()
    warnings: Sequence[str] = ()
    puzzle: Path | None = None

    def __init__(self, client: RemoteClient) -> None:
        """The client must be ready."""
        self.client, self.title, self.art = client, client.title, client.art
        self.translations = folders_translating(client.view.scenario.story.briefing)
        self.missing: Mapping[int, str] = {}

    @property
    def round(self) -> int:
        return self.client.view.round

    @property
    def players(self) -> Mapping[int, str]:
        return self.client.players

    def join(self) -> RemoteClient:
        return self.client

    def finished(self) -> Game:
        """A copy on this machine. Raises NotAllowed before the end."""
        if (record := self.client.finished_game) is None:
            raise NotAllowed(tr("The server keeps this game until it is over."))
        return Game(Match.from_record(record), self.art)

    def replay(self) -> Replay:
        return self.finished().replay()

    def save(self, name: str) -> Path:
        return self.finished().save(name)

    def rescue(self) -> Path:
        return self.finished().rescue()

    def restarted(self) -> OpenGame:
        return self.finished().restarted()

    def reseated(self, names: Mapping[int, str], step: int | None = None) -> OpenGame:
        return self.finished().reseated(names, step)

    def reloaded(self) -> OpenGame:
        return self

    def files_now(self) -> Sequence[Path]:
        return ()
