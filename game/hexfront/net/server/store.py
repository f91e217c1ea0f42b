"""A server's games in one SQLite file. Whatever `Store.run` has returned from is on the disk."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from time import time
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock, Timeout

from hexfront.errors import BadFile
from hexfront.net import limits

T = TypeVar("T")
UNKNOWN_LABEL = "?"
"""Marks a game whose label is of format 1, and has yet to be worked out afresh."""

# What each command changes is kept apart from what is large, since SQLite rewrites whole rows.
_FORMAT_1 = """
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, label TEXT, art BLOB, save BLOB);
CREATE TABLE standings (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
                        wake REAL, expires REAL, standing BLOB, present BLOB);
CREATE TABLE steps (game INTEGER REFERENCES games ON DELETE CASCADE, step BLOB);
CREATE TABLE chat (game INTEGER REFERENCES games ON DELETE CASCADE, line BLOB);
CREATE TABLE invites (hash TEXT PRIMARY KEY, game INTEGER REFERENCES games ON DELETE CASCADE,
                      side INTEGER);
CREATE TABLE keys (hash TEXT);
CREATE INDEX steps_by_game ON steps (game);
CREATE INDEX chat_by_game ON chat (game);
CREATE INDEX invites_by_game ON invites (game);
"""
_FORMAT_2 = f"""
ALTER TABLE invites ADD COLUMN inviter INTEGER;
CREATE TABLE certificates (pem BLOB);
UPDATE games SET label = '{UNKNOWN_LABEL}' WHERE label != '';
"""
_FORMATS = _FORMAT_1, _FORMAT_2
"""Each leads on from the one before."""
_DAY = 24 * 3600


class Invitation(NamedTuple):
    """What a token opens."""

    game: int
    side: int | None
    """None for a spectator."""
    inviter: int | None = None
    """The side that invited a spectator, if one did."""


class StoredGame(NamedTuple):
    """All that the store holds of one game, still encoded."""

    save: bytes
    """As it began here. `steps` follow its history."""
    art: bytes
    status: bytes
    present: bytes | None
    steps: list[bytes]
    chat: list[bytes]


class Tables:
    """The store's SQL queries, which are run through `Store.run`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._sql = database.execute

    def add_game(self, save: bytes, art: bytes, status: bytes, label: str, most: int) -> int:
        """Its id, or 0 if there is no room. A game that has expired makes room for it."""
        if self._sql("SELECT count(*) FROM games").fetchone()[0] >= most:
            oldest = "SELECT game FROM standings WHERE expires < ? ORDER BY expires LIMIT 1"
            if not self._sql(f"DELETE FROM games WHERE id IN ({oldest})", (time(),)).rowcount:
                return 0
        row = label, art, save
        game = self._sql("INSERT INTO games VALUES (NULL, ?, ?, ?)", row).lastrowid or 0
        self._sql("INSERT INTO standings (game) VALUES (?)", (game,))
        self.keep_status(game, status, wake=0, over=False)
        return game

    def game(self, game: int) -> StoredGame | None:
        query = "SELECT save, art, standing, present FROM games JOIN standings ON game = id"
        row = self._sql(f"{query} WHERE id = ?", (game,)).fetchone()
        steps = self._column("SELECT step FROM steps WHERE game = ? ORDER BY rowid", game)
        chat = self._column("SELECT line FROM chat WHERE game = ? ORDER BY rowid", game)
        return StoredGame._make((*row, steps, chat)) if row else None

    def status(self, game: int) -> bytes | None:
        return next(iter(self._column("SELECT standing FROM standings WHERE game = ?", game)), None)

    def keep_status(self, game: int, status: bytes, wake: float | None, over: bool) -> None:
        """`wake` is when the game next needs the server, though nobody connects."""
        expires = time() + _DAY * (limits.DAYS_FINISHED if over else limits.DAYS_UNTOUCHED)
        query = "UPDATE standings SET standing = ?, wake = ?, expires = ? WHERE game = ?"
        self._sql(query, (status, wake, expires, game))

    def add_step(self, game: int, step: bytes, present: bytes) -> None:
        self._sql("INSERT INTO steps VALUES (?, ?)", (game, step))
        self._sql("UPDATE standings SET present = ? WHERE game = ?", (present, game))

    def drop_step(self, game: int, present: bytes) -> None:
        last = "SELECT max(rowid) FROM steps WHERE game = ?"
        self._sql(f"DELETE FROM steps WHERE rowid = ({last})", (game,))
        self._sql("UPDATE standings SET present = ? WHERE game = ?", (present, game))

    def begin_again(self, game: int, save: bytes) -> None:
        self._sql("UPDATE games SET save = ? WHERE id = ?", (save, game))
        self._sql("UPDATE standings SET present = NULL WHERE game = ?", (game,))
        self._sql("DELETE FROM steps WHERE game = ?", (game,))

    def add_line(self, game: int, line: bytes) -> None:
        self._sql("INSERT INTO chat VALUES (?, ?)", (game, line))
        older = "SELECT rowid FROM chat WHERE game = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._sql(f"DELETE FROM chat WHERE rowid IN ({older})", (game, limits.CHAT_LINES))

    def add_invite(self, token_hash: str, invitation: Invitation) -> None:
        self._sql("INSERT INTO invites VALUES (?, ?, ?, ?)", (token_hash, *invitation))

    def count_invites(self, game: int) -> int:
        return int(self._column("SELECT count(*) FROM invites WHERE game = ?", game)[0])

    def invited(self, token_hash: str) -> Invitation | None:
        row = self._sql("SELECT * FROM invites WHERE hash = ?", (token_hash,)).fetchone()
        return Invitation(*row[1:]) if row else None

    def labelled(self, label: str) -> list[int]:
        return self._column("SELECT id FROM games WHERE label = ?", label)

    def keep_label(self, game: int, label: str) -> None:
        self._sql("UPDATE games SET label = ? WHERE id = ?", (label, game))

    def due(self) -> list[int]:
        return self._column("SELECT game FROM standings WHERE wake <= ?", time())

    def certificate(self, make: Callable[[], bytes]) -> bytes:
        """The server's own, made the first time. It is here so that a backup keeps invites good."""
        if not (kept := self._column("SELECT pem FROM certificates")):
            self._sql("INSERT INTO certificates VALUES (?)", kept := [make()])
        return bytes(kept[0])

    def key_hash(self) -> str:
        return next(iter(self._column("SELECT hash FROM keys")), "")

    def keep_key_hash(self, key_hash: str) -> None:
        self._sql("DELETE FROM keys")
        self._sql("INSERT INTO keys VALUES (?)", (key_hash,))

    def _column(self, query: str, *values: object) -> list[Any]:
        return [row[0] for row in self._sql(query, values)]


def glance(path: Path, token_hash: str) -> tuple[bytes, int | None] | None:
    """The status and the side for an invite, whether or not a server runs. Raises BadFile."""
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as database:
            tables = Tables(database)
            game, side, _ = tables.invited(token_hash) or Invitation(0, None)
            status = tables.status(game)
    except sqlite3.Error as error:
        raise BadFile(f"{path}: cannot be read: {error}") from error
    return (status, side) if status else None


class Store:
    """The SQLite file of one server, written on a thread of its own."""

    def __init__(self, path: Path) -> None:
        """Raises BadFile."""
        self._path, self._lock = path, FileLock(f"{path}.lock", timeout=0, thread_local=False)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
            if not path.exists():
                path.touch(0o600)  # it holds all that fog hides
            self._database = sqlite3.connect(path, check_same_thread=False)
            self._prepare()
        except Timeout:
            raise BadFile(f"{path}: another server is using it") from None
        except (OSError, sqlite3.Error, BadFile) as error:
            self._lock.release()
            raise BadFile(f"{path}: cannot keep games: {error}") from error
        self._tables = Tables(self._database)
        self._thread = ThreadPoolExecutor(1, "store")
        self._waiting: list[tuple[Callable[[Tables], Any], asyncio.Future[Any]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def run(self, work: Callable[[Tables], T]) -> T:
        """All of it or none, off the loop, and in the order of the calls. Raises BadFile."""
        result: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((work, result))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return await result

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()
        self._lock.release()

    def _prepare(self) -> None:
        sql = self._database.execute
        (version,) = sql("PRAGMA user_version").fetchone()
        if version > len(_FORMATS):
            raise BadFile("a newer Hexfront wrote it. Update Hexfront to open it")
        if not version and sql("SELECT 1 FROM sqlite_master").fetchone():
            raise BadFile("it is another program's database")
        for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            sql(f"PRAGMA {setting}")
        for number, script in enumerate(_FORMATS[version:], version + 1):
            self._database.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    async def _write(self) -> None:
        """All that came in during one wait for the disk shares the next."""
        loop = asyncio.get_running_loop()
        while self._waiting:
            batch, self._waiting = self._waiting, []
            works, results = zip(*batch, strict=True)
            try:
                values = await loop.run_in_executor(self._thread, self._commit, works)
            except Exception as error:  # whatever it was, those who wait must hear of it
                for result in results:
                    if not result.done():
                        result.set_exception(BadFile(f"{self._path}: {error}"))
                continue
            for result, value in zip(results, values, strict=True):
                if not result.done():
                    result.set_result(value)

    def _commit(self, works: Sequence[Callable[[Tables], Any]]) -> list[Any]:
        with self._database:
            return [work(self._tables) for work in works]
