"""`hexfront explain`: what a player would do, and why."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, assert_never

import typer

from hexfront.cli import moments, options
from hexfront.cli.explain_against import print_comparison
from hexfront.cli.explain_script import print_script
from hexfront.cli.explain_text import print_explanation
from hexfront.cli.opening import open_match
from hexfront.cli.preparing import prepare_player
from hexfront.cli.terminal import say_json
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.players.decision import Decision, Reason
from hexfront.players.explanation import (
    Json,
    explain_order,
    explain_purchase,
    explain_reasons,
    explain_why_not,
    subject_of,
)
from hexfront.players.guard import BotFault
from hexfront.players.protocol import Player, View
from hexfront.players.registry import HUMAN, parse_seat
from hexfront.players.seat import Seat
from hexfront.players.why_not import why_not
from hexfront.players.wording import describe_command
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.commands import Answer, Build, Command, EndTurn, Order, UsePower
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import State
from hexfront.session.client import Forfeit
from hexfront.session.match import Match
from hexfront.session.record import MatchStep
from hexfront.session.session import Session

_REFERENCE = "wedge"

_Answer = tuple[State, Command, Decision]
"""A command, the view in which it was given, and the decision that explains it."""
_Decide = Callable[[Player, View], Decision]


def command(
    file: options.File,
    ai: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Who decides: a save's own bot, or else wedge."),
    ] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="COL,ROW", help="Only this unit, as if it moved first.")
    ] = None,
    why_not_hex: Annotated[
        str | None,
        typer.Option("--why-not", metavar="COL,ROW", help="Why the unit does not go to this hex."),
    ] = None,
    worth: Annotated[
        bool, typer.Option("--worth", help="What each unit and building is worth, and why.")
    ] = False,
    against: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Only where this one would differ, and why."),
    ] = None,
    png: Annotated[Path | None, typer.Option(metavar="OUT", help="Draw the ratings.")] = None,
    script: Annotated[
        bool, typer.Option("--script", help="Instead, each fact of the triggers and objectives.")
    ] = False,
    round_number: moments.RoundNumber = None,
    step: moments.StepNumber = None,
    rules: options.Rules = None,
    officers: options.Officers = None,
    armies: options.Armies = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Show the decisions of the side to move, with the numbers that made them."""
    asked = None if ai is None else parse_seat(ai)
    if asked == Seat(HUMAN):
        raise WrongUsage("--ai needs a bot: a human gives no reasons")
    questions = {
        "--script": script,
        "--against": against is not None,
        "--why-not": why_not_hex is not None,
        "--worth": worth,
    }
    if len(given := [name for name, wanted in questions.items() if wanted]) > 1:
        raise WrongUsage(f"{' and '.join(given)} ask different things; give one of them")
    if worth and png:
        raise WrongUsage("--png cannot draw worths; the inspector's layer Worth shows them")
    # Seated from the start, a player keeps the memory that an exported position brings.
    opened = open_match(
        file,
        None,
        rules,
        seed,
        [ai or _REFERENCE],
        need_players=False,
        officers=officers,
        armies=armies,
    )
    if script:
        if ai or unit or against or png:
            raise WrongUsage(
                "--script asks no player, so it takes no --ai, --unit, --against or --png"
            )
        if (round_number, step) != (None, None):
            moments.go_back(opened.match, round_number, step)
        return print_script(opened.match, as_json)
    moments.go_back(opened.match, round_number, step)
    match, start = opened.match, opened.match.state
    if asked and opened.reading is None:
        match.seat(start.to_move, asked)
    player = match.seats[start.to_move].name
    if against is not None:
        if png:
            raise WrongUsage("--png cannot draw a comparison; `hexfront watch` shows it")
        return print_comparison(
            match, against, _chosen_unit(start, unit) if unit else None, as_json
        )
    cell = None if why_not_hex is None else _chosen_hex(start, "--why-not", why_not_hex)
    mover = _chosen_unit(start, unit) if unit else None

    def decide(bot: Player, view: View) -> Decision:
        return bot.decide(replace(view, why_not=cell, appraise=worth))

    try:
        prepare_player(player, match.bots[start.to_move])
        if mover:
            answers = _of_unit(match, decide, mover)
        elif cell is not None:
            answers = _of_first_order(match, decide)
        else:
            answers = list(islice(_of_turn(match, decide), 1 if worth else None))
    except BotFault as fault:
        raise HexfrontError(f"{player} {fault}") from fault

    explanation = {"player": player, "side": SIDE_NAMES[start.to_move], "round": start.round}
    explanation |= _as_data(answers)
    view, order, decision = answers[0]
    if worth:
        explanation["worths"] = explain_reasons(view.board, decision.worths)
    if cell is not None and isinstance(order, Order):
        answer = why_not(view, decision, order, cell)
        explanation["why_not"] = explain_why_not(view, answer)
        answers = [(view, order, replace(decision, why_not=answer))]
    if as_json:
        say_json(explanation)
    else:
        print_explanation(explanation, every_hex=bool(unit))
    if png:
        from hexfront.ui.picture import draw_decisions

        decisions = [decision for _, given, decision in answers if isinstance(given, Order)]
        draw_decisions(png, start, decisions, opened.reading.art if opened.reading else None)
    return None


def _chosen_hex(state: State, option: str, text: str) -> Cell:
    if (cell := _hex_named(state, option, text)) is None:
        raise WrongUsage(f"{option} {text} is off the board")
    return cell


def _hex_named(state: State, option: str, text: str) -> Cell | None:
    typed = re.fullmatch(r"\s*(-?\d{1,9})\s*,\s*(-?\d{1,9})\s*", text)
    if not typed:
        raise WrongUsage(f"{option} takes a column and a row, such as 8,3, not {text!r}")
    return state.board.find((int(typed[1]), int(typed[2])))


def _chosen_unit(state: State, text: str) -> Unit:
    cell, side = _hex_named(state, "--unit", text), SIDE_NAMES[state.to_move]
    unit = None if cell is None else state.army.at(cell)
    if unit and unit.side == state.to_move and not unit.acted:
        return unit
    if unit is None:
        fault = "is off the board" if cell is None else "holds no unit"
    elif unit.side == state.to_move:
        fault = f"holds a {unit.kind} that has acted"
    else:
        fault = f"holds a {SIDE_NAMES[unit.side]} {unit.kind}, but {side} is to move"
    ready = [state.board.name(u.cell) for u in state.army.of_side(state.to_move) if not u.acted]
    choices = f"ready units are at {'  '.join(ready[:12])}" if ready else "no unit is ready"
    raise WrongUsage(f"--unit {text} {fault}; {choices}")


def _of_unit(match: Match, decide: _Decide, unit: Unit) -> list[_Answer]:
    """A bot that ignores the request plays its turn until it comes to the unit."""
    start, stay = match.view(match.now).state, Order(unit.id, unit.cell)
    for view, given, decision in _of_turn(match, decide, unit.id):
        if isinstance(given, Order) and given.unit == unit.id:
            return [(view, given, decision)]
    unordered = Reason("The player ended its turn without an order for this unit")
    return [(start, stay, Decision([stay], unit=unit, reasons=(unordered,)))]


def _of_first_order(match: Match, decide: _Decide) -> list[_Answer]:
    for answer in _of_turn(match, decide):
        if isinstance(answer[1], Order):
            return [answer]
    raise WrongUsage("--why-not needs a move, and the player moves no more units in this turn")


def _of_turn(match: Match, decide: _Decide, first: int | None = None) -> Iterator[_Answer]:
    turn = match.state.round, match.state.to_move
    for moment, decision in Session(match).run_bots(decide, unit=first, explain=True):
        if isinstance(decision, Forfeit):
            raise BotFault(decision.reason)
        commands = match.steps[-1].commands
        subject = subject_of(decision, commands)
        for given in commands:
            explained = decision if given is subject else Decision([given])
            yield match.view(moment).state, given, explained
            if given is not commands[-1]:
                moment, _ = moment.after(MatchStep((given,)))
        if turn != (match.state.round, match.state.to_move):
            return


def _as_data(answers: list[_Answer]) -> Json:
    data: Json = {"decisions": [], "purchases": [], "ends_turn": False, "reasons": []}
    if any(answers[0][0].scenario.officers):
        data["power"] = None
    for view, given, decision in answers:
        match given:
            case Order():
                if unit := view.army.get(given.unit):
                    data["decisions"].append(explain_order(view, unit, given, decision))
            case Build():
                data["purchases"].append(explain_purchase(view, given, decision))
            case UsePower():
                data["power"] = {
                    "text": describe_command(view, given),
                    "after_decisions": len(data["decisions"]),
                    "reasons": explain_reasons(view.board, decision.reasons),
                }
            case Answer():
                data["answer"] = {
                    "text": describe_command(view, given),
                    "reasons": explain_reasons(view.board, decision.reasons),
                }
            case EndTurn():
                reasons = explain_reasons(view.board, decision.reasons)
                data |= {"ends_turn": True, "reasons": reasons}
            case _:
                assert_never(given)
    return data
