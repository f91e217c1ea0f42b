"""Standing between the game and a stranger's bot, which may do anything."""

import json
import math
import reprlib
import sys
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from hexfront.errors import HexfrontError
from hexfront.files.reading import depth_exceeds
from hexfront.players.decision import Decision, Ratings, Reason
from hexfront.players.protocol import Player, Progress, View, preparation_of
from hexfront.players.wording import describe_command
from hexfront.rules.army import Unit
from hexfront.rules.board import Board, Cell
from hexfront.rules.commands import Command, IllegalCommand
from hexfront.rules.state import State

DEEPEST_MEMORY = 32


class BotFault(HexfrontError):
    """A bot broke the protocol. The message reads on from the bot's name."""


@contextmanager
def strangers_code(file: str = "") -> Iterator[None]:
    """Turn whatever it raises into BotFault, and keep its prints out of our JSON."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except BotFault:
        raise
    except (Exception, SystemExit) as error:
        raise BotFault(describe_crash(error, file)) from error


@contextmanager
def crash_as_fault() -> Iterator[None]:
    """For any bot's decision among many games, so that its crash forfeits only one."""
    try:
        yield
    except BotFault:
        raise
    except Exception as error:
        raise BotFault(describe_crash(error)) from error


def describe_crash(error: BaseException, file: str = "") -> str:
    """What was raised and where: at the deepest line of `file`, if it passed through that."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename == file]
    text = f"raised {type(error).__name__}" + (f": {error}" if str(error) else "")
    if isinstance(error, SyntaxError) or not frames or (file and not own):
        return text
    frame = (own or frames)[-1]
    return f"{text} ({Path(frame.filename).name}, line {frame.lineno})"


def describe_refusal(view: State, decision: Decision, error: IllegalCommand) -> str:
    command = describe_command(view, decision.commands[error.place])
    return f"gave an illegal command ({command}): {error}"


class GuardedBot:
    """A wrapper that checks the answers of a stranger's bot.

    Gives a well-formed decision whose memory survives a save, or raises BotFault.
    """

    def __init__(self, bot: Player, file: str = "", files: Sequence[Path] = ()) -> None:
        self._bot, self._file = bot, file
        self.extends = str(getattr(bot, "extends", ""))
        """The name of the level that it adds terms to, if it does."""
        self.files = files
        """The others that it was made from, so that the inspector can reload it."""

    def prepare(self, progress: Progress) -> None:
        def report(done: int, parts: int) -> None:
            parts = max(int(parts), 1)
            progress(min(max(int(done), 0), parts), parts)

        if method := preparation_of(self._bot):
            with strangers_code(self._file):
                method(report)

    def decide(self, view: View) -> Decision:
        # A copy, since the history must keep the old memory even if the bot changes it in place.
        view = replace(view, memory=_plain(view.memory))
        with strangers_code(self._file):
            answer: object = self._bot.decide(view)
        if not isinstance(answer, Decision):
            raise BotFault(f"returned {reprlib.repr(answer)} instead of a Decision")
        if not isinstance(answer.commands, list | tuple):
            raise BotFault(f"gave {reprlib.repr(answer.commands)} instead of a list of commands")
        if not answer.commands:
            raise BotFault("gave no command, so its turn would never end; give EndTurn()")
        if view.explain:
            _check_explanation(answer, view.state.board)
        commands = [_well_formed(command) for command in answer.commands]
        return replace(answer, commands=commands, memory=_plain(answer.memory))


class MissingPlayer:
    """A stand-in for a player that a save names and that cannot be made."""

    def __init__(self, reason: str) -> None:
        self.reason = reason

    def decide(self, view: View) -> Decision:
        raise HexfrontError(self.reason)


def _well_formed(command: object) -> Command:
    if not isinstance(command, Command):
        raise BotFault(
            f"gave {reprlib.repr(command)} instead of an Order, Build, UsePower, Answer or EndTurn"
        )
    try:
        return msgspec.convert(msgspec.to_builtins(command, enc_hook=_number), type(command))
    except (TypeError, ValueError, RecursionError, msgspec.ValidationError) as error:
        raise BotFault(f"gave a malformed {type(command).__name__}: {error}") from error


def _check_explanation(decision: Decision, board: Board) -> None:
    """Read all that an inspector will, so that a fault shows here under the bot's name."""
    try:
        goals = [goal for goal in (decision.goal, *decision.noted) if goal is not None]
        cells = [*decision.path, *decision.wedge, *_hexes_of(decision.reasons)]
        cells += _hexes_of(filter(None, (decision.why, decision.change, *decision.worths)))
        cells += _hexes_of(term for plan in decision.plans for term in plan.against)
        if answer := decision.why_not:
            cells += [answer.cell, *_hexes_of(answer.terms)]
            for command in (*answer.plan, *answer.reply):
                _well_formed(command)
        _check_plans(decision)
        cells += [goal.cell for goal in goals if math.isfinite(goal.score)]
        cells += [] if decision.waypoint is None else [decision.waypoint]
        cells += [] if decision.ratings is None else _rated_hexes(decision.ratings)
        sound = all(map(board.holds, cells)) and isinstance(decision.unit, Unit | None)
    except (AttributeError, TypeError, ValueError, IndexError, RecursionError) as error:
        raise BotFault(f"gave a malformed explanation: {error}") from error
    if not sound:
        raise BotFault("gave an explanation whose unit or hexes are not on the board")


def _check_plans(decision: Decision) -> None:
    numbers = list(decision.standing.values())
    for plan in decision.plans:
        numbers += [plan.score, *plan.terms.values()]
        for command in (*plan.commands, *(plan.reply or ())):
            _well_formed(command)
    if not all(map(math.isfinite, numbers)):
        raise ValueError("a plan's score, or a term of an evaluation, is not a finite number")


def _rated_hexes(ratings: Ratings) -> list[Cell]:
    cells = [row.cell for row in ratings.rows()]
    columns = [ratings.G, ratings.R, *ratings.terms.values()]
    cells += [cell for note in ratings.notes.values() for cell in note.hexes]
    for screen in ratings.screens:
        cells += [unit.cell for unit in (screen.friend, *screen.killers)]
        columns.append(screen.R)
    for threat in (*ratings.threats, *(t for screen in ratings.screens for t in screen.threats)):
        if not isinstance(threat.enemy, Unit):
            raise TypeError("a threat's enemy must be a Unit")
        cells += [threat.enemy.cell, *threat.other_targets]
        columns += [threat.risk, threat.damage, threat.share]
    if not all(len(each) == len(ratings.cells) and np.isfinite(each).all() for each in columns):
        raise ValueError("each column of the ratings needs a finite number for each hex")
    return cells


def _hexes_of(reasons: Iterable[Reason]) -> Iterator[Cell]:
    for reason in reasons:
        if math.isnan(reason.value or 0):
            raise ValueError("a reason's value is not a number")
        yield from reason.hexes
        yield from _hexes_of(reason.children)


def _plain(data: Any) -> Any:
    """`data` as it would come back from a save."""
    if data is None:
        return None
    try:
        text = json.dumps(data, default=_number, allow_nan=False, ensure_ascii=False)
        plain = json.loads(text.encode())
    except (TypeError, ValueError, RecursionError) as error:
        raise BotFault(f"gave a memory that is not plain JSON data: {error}") from error
    if depth_exceeds(plain, DEEPEST_MEMORY):
        raise BotFault(f"gave a memory nested past the limit of {DEEPEST_MEMORY} levels")
    return plain


def _number(value: object) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    raise TypeError(f"it holds a {type(value).__name__}")
