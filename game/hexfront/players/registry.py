"""Finding players: by entry point, among the rivals, or in a file that the user names."""

import re
from collections.abc import Callable
from copy import deepcopy
from functools import cache, partial
from importlib.metadata import EntryPoint, entry_points
from inspect import signature
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hexfront.errors import BadFile, WrongUsage
from hexfront.files.checked import overlay, read_toml
from hexfront.players.bot_file import run_bot_file
from hexfront.players.guard import BotFault, GuardedBot, strangers_code
from hexfront.players.protocol import Player
from hexfront.players.rivals import rivals
from hexfront.players.seat import HUMAN as HUMAN
from hexfront.players.seat import Seat
from hexfront.spelling import likely

DEFAULT_OPPONENT = "veteran"


class UnknownPlayer(WrongUsage):
    """No player has the name that was asked for."""


def _is_ours(entry: EntryPoint) -> bool:
    return entry.dist is not None and entry.dist.name == "hexfront"


@cache
def _installed() -> dict[str, tuple[EntryPoint, bool]]:
    """Each name's entry point, and whether it is ours. Ours are never shadowed.

    A rival has that of its level.
    """
    entries = [(entry, _is_ours(entry)) for entry in entry_points(group="hexfront.players")]
    found = {each[0].name.lower(): each for each in sorted(entries, key=lambda each: each[1])}
    return found | {name: found[r.level] for name, r in rivals().items() if r.level in found}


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
    """Read `human`, `NAME` or `FILE.py`, as typed. A bot may be followed by `=FILE.toml`."""
    text = text.strip()
    if text.lower().endswith(".py"):
        return Seat(Path(text).name, source=str(_expanded(text).absolute()), from_file=True)
    if both := re.fullmatch(r"(.*?\.py)\s*=\s*(.*)", text, re.IGNORECASE):
        file = both[2] and str(_expanded(both[2]))
        return read_again(replace(parse_seat(both[1]), settings_file=file))
    typed, _, profile = text.partition("=")
    name = installed_seat(typed).name
    if not profile:
        return Seat(name)
    if name == HUMAN:
        raise WrongUsage("a human takes no settings file")
    path = _expanded(profile.strip())
    return Seat(name, read_toml(path), str(path))


def read_again(seat: Seat) -> Seat:
    """With the settings that its file holds now; with none if it has no file. Raises BadFile."""
    file = seat.settings_file if seat.from_file else seat.source
    return replace(seat, settings=read_toml(Path(file)) if file else {})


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


def is_stranger(seat: Seat) -> bool:
    """Whether its bot is anyone's but ours."""
    return seat.from_file or (seat.name in _installed() and not _installed()[seat.name][1])


def _installed_bot(seat: Seat) -> Player:
    if seat.name not in _installed():
        raise UnknownPlayer(f"the player {seat.name!r} is not installed")
    entry, ours = _installed()[seat.name]
    if ours:
        preset = rivals()[seat.name].profile if seat.name in rivals() else {}
        return _with_settings(entry.load(), overlay(preset, seat.settings))()
    with strangers_code():
        factory = entry.load()
    make = _with_settings(factory, seat.settings)
    with strangers_code():
        return GuardedBot(make())


def _with_settings(
    factory: Callable[..., Player], settings: dict[str, Any]
) -> Callable[[], Player]:
    if not settings:
        return factory
    try:
        signature(factory).bind(settings)
    except (TypeError, ValueError):
        raise BadFile("this player takes no settings") from None
    return partial(factory, deepcopy(settings))


def _bot_from_file(seat: Seat) -> Player:
    if not seat.source:
        raise BadFile("a save never loads a bot from a file; name it again with --players")
    if not Path(seat.source).is_file():
        raise BadFile("there is no such file")
    with strangers_code(seat.source):
        module, neighbours = run_bot_file(Path(seat.source))
    make = _with_settings(module.Bot, seat.settings) if hasattr(module, "Bot") else None
    with strangers_code(seat.source):
        bot = make() if make else None
    if bot is None or not callable(getattr(bot, "decide", None)):
        raise BadFile("a bot's file must define a class Bot with a method decide(self, view)")
    settings = [Path(seat.settings_file)] if seat.settings_file else []
    return GuardedBot(bot, seat.source, [*neighbours, *settings])
