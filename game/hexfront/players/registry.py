"""Finding players: by entry point, or in a file that the user names."""

import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any

from hexfront.config.checked import read_toml
from hexfront.config.spelling import likely
from hexfront.errors import BadFile, WrongUsage
from hexfront.players.guard import BotFault, GuardedBot, strangers_code
from hexfront.players.protocol import Player
from hexfront.players.seat import HUMAN as HUMAN
from hexfront.players.seat import Seat
from hexfront.rules.chance import roll

DEFAULT_OPPONENT = "veteran"


class UnknownPlayer(WrongUsage):
    pass


def _is_ours(entry: EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "hexfront"


@cache
def _installed() -> dict[str, tuple[EntryPoint, bool]]:
    """Each name's entry point, and whether it is ours. Ours are never shadowed."""
    entries = [(entry, _is_ours(entry)) for entry in entry_points(group="hexfront.players")]
    return {each[0].name.lower(): each for each in sorted(entries, key=lambda each: each[1])}


def installed_players() -> list[str]:
    return sorted(_installed())


def installed_seat(name: str) -> Seat:
    """A human or an installed player. This is all that a map may name."""
    name = name.strip().lower()
    if name != HUMAN and name not in _installed():
        hint = likely(name, [HUMAN, *installed_players()])
        raise UnknownPlayer(f"no player is called {name!r}; {hint}")
    return Seat(name)


def parse_seat(text: str) -> Seat:
    """Read `human`, `NAME`, `NAME=FILE.toml` or `FILE.py`, as typed on the command line."""
    text = text.strip()
    if text.lower().endswith(".py"):
        return Seat(Path(text).name, source=str(_expanded(text).absolute()), from_file=True)
    typed, _, profile = text.partition("=")
    name = installed_seat(typed).name
    if not profile:
        return Seat(name)
    if name == HUMAN:
        raise WrongUsage("a human takes no settings file")
    path = _expanded(profile.strip())
    return Seat(name, read_toml(path), str(path))


def _expanded(path: str) -> Path:
    """The shell leaves a ~ alone after a comma or an equals sign."""
    try:
        return Path(path).expanduser()
    except RuntimeError:  # there is no such home
        return Path(path)


def make_player(seat: Seat) -> Player:
    """A fresh bot for a seat that is not a human's. Raises HexfrontError."""
    try:
        return _bot_from_file(seat) if seat.from_file else _installed_bot(seat)
    except BotFault as error:
        raise BadFile(f"{seat.source or seat.name}: the bot {error}") from error
    except BadFile as error:
        raise BadFile(f"{seat.source or seat.name}: {error}") from error


def _installed_bot(seat: Seat) -> Player:
    if seat.name not in _installed():
        raise UnknownPlayer(f"the player {seat.name!r} is not installed")
    entry, ours = _installed()[seat.name]
    if ours:
        return _call(entry.load(), seat.settings)
    with strangers_code():
        bot = _call(entry.load(), seat.settings)
    return GuardedBot(bot)


def _call(factory: Callable[..., Player], settings: dict[str, Any]) -> Player:
    if not settings:
        return factory()
    try:
        signature(factory).bind(settings)
    except TypeError:
        raise BadFile("this player takes no settings") from None
    return factory(settings)


def _bot_from_file(seat: Seat) -> Player:
    if not seat.source:
        raise BadFile("a save never loads a bot from a file; name it again with --players")
    if not Path(seat.source).is_file():
        raise BadFile("there is no such file")
    name = f"_hexfront_bot_{roll(seat.source):x}"
    module = sys.modules[name] = ModuleType(name)  # dataclasses look their module up by name
    module.__file__ = seat.source
    with strangers_code(seat.source):
        exec(compile(Path(seat.source).read_bytes(), seat.source, "exec"), vars(module))
        bot = module.Bot() if hasattr(module, "Bot") else None
    if bot is None or not callable(getattr(bot, "decide", None)):
        raise BadFile("a bot's file must define a class Bot with a method decide(self, view)")
    return GuardedBot(bot, seat.source)
