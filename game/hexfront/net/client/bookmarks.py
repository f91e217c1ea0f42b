"""The network games that this player has a seat in: a small file for each, with its invite."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from hexfront.errors import BadFile, HexfrontError
from hexfront.files.atomic import write_atomically
from hexfront.files.reading import read_text
from hexfront.net.invites import Invite, hashed
from hexfront.net.messages import decode
from hexfront.paths import user_data

_MOST_BYTES = 16 * 1024


class Listening(Struct, frozen=True):
    """How this machine serves a game that it hosts."""

    host: str
    port: int
    certificate: str = ""
    certificate_key: str = ""


class Bookmark(Struct, frozen=True):
    """A network game in the player's list, with the invite that opens it."""

    invite: str
    title: str = ""
    hosted: Listening | None = None
    others_reach: str = ""
    """The address in other people's invites, if that is not this one's."""
    game: int = 0
    """If it is hosted here, its number in the store."""


def network_folder() -> Path:
    """Only its owner may look inside, since an invite is all that a seat needs. Raises BadFile."""
    folder = user_data() / "network"
    try:
        folder.mkdir(0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise BadFile(f"{folder}: cannot be made: {error.strerror}") from error
    return folder


def keep_bookmark(bookmark: Bookmark) -> None:
    """It replaces any for the same seat at the server's former address. Raises BadFile."""
    write_atomically(network_folder() / _name(bookmark), msgspec.json.encode(bookmark))
    token = Invite.find(bookmark.invite).token
    for other in list_bookmarks():
        moved = other.invite != bookmark.invite and Invite.find(other.invite).token == token
        if moved and not other.hosted:
            forget_bookmark(other)


def forget_bookmark(bookmark: Bookmark) -> None:
    with suppress(OSError):
        (network_folder() / _name(bookmark)).unlink()


def list_bookmarks() -> list[Bookmark]:
    """The last opened first. A file that is no bookmark is left alone."""
    found = []
    for path in (user_data() / "network").glob("*.json"):
        with suppress(OSError, HexfrontError):
            bookmark: Bookmark = decode(read_text(path, _MOST_BYTES), Bookmark)
            Invite.find(bookmark.invite)
            found.append((path.stat().st_mtime, bookmark))
    return [bookmark for _, bookmark in sorted(found, key=lambda each: -each[0])]


def bookmark_for(invite: Invite) -> Bookmark:
    """The one that is kept, or a new one."""
    kept = (each for each in list_bookmarks() if each.invite == invite.text)
    return next(kept, Bookmark(invite.text))


def _name(bookmark: Bookmark) -> str:
    if bookmark.hosted:  # resuming it gives the host another invite to the same seat
        return f"hosted-{bookmark.hosted.port}-{bookmark.game}.json"
    return f"{hashed(bookmark.invite)[:16]}.json"
