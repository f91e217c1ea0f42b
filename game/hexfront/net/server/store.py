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
FORMAT = 1

# What each command changes is kept apart from what is large, since SQLite rewrites whole rows.
_TABLES = f"""
BEGIN;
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
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAY = 24 * 3600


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
        """Its id, or 0 if there is no room."""
        if self._sql("SELECT count(*) FROM games").fetchone()[0] >= most:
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

    def begin_again(self, game: int, save: bytes) -> None:
        self._sql("UPDATE games SET save = ? WHERE id = ?", (save, game))
        self._sql("UPDATE standings SET present = NULL WHERE game = ?", (game,))
        self._sql("DELETE FROM steps WHERE game = ?", (game,))

    def add_line(self, game: int, line: bytes) -> None:
        self._sql("INSERT INTO chat VALUES (?, ?)", (game, line))
        older = "SELECT rowid FROM chat WHERE game = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        self._sql(f"DELETE FROM chat WHERE rowid IN ({older})", (game, limits.CHAT_LINES))

    def add_invite(self, game: int, side: int | None, token_hash: str) -> None:
        self._sql("INSERT INTO invites VALUES (?, ?, ?)", (token_hash, game, side))

    def count_invites(self, game: int) -> int:
        return int(self._column("SELECT count(*) FROM invites WHERE game = ?", game)[0])

    def invited(self, token_hash: str) -> tuple[int, int | None] | None:
        """The game, and the side or None for a spectator."""
        row = self._sql("SELECT game, side FROM invites WHERE hash = ?", (token_hash,)).fetchone()
        return (row[0], row[1]) if row else None

    def labelled(self, label: str) -> int | None:
        game: int | None = self._column("SELECT max(id) FROM games WHERE label = ?", label)[0]
        return game

    def drop_label(self, game: int) -> None:
        self._sql("UPDATE games SET label = '' WHERE id = ?", (game,))

    def due(self) -> list[int]:
        return self._column("SELECT game FROM standings WHERE wake <= ?", time())

    def drop_expired(self, now: float) -> None:
        expired = "SELECT game FROM standings WHERE expires < ?"
        self._sql(f"DELETE FROM games WHERE id IN ({expired})", (now,))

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
            game, side = tables.invited(token_hash) or (0, None)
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
        if version > FORMAT:
            raise BadFile("a newer Hexfront wrote it. Update Hexfront to open it")
        if not version and sql("SELECT 1 FROM sqlite_master").fetchone():
            raise BadFile("it is another program's database")
        for setting in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            sql(f"PRAGMA {setting}")
        if not version:
            self._database.executescript(_TABLES)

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
