"""The keys that write the position to a file: as a bug report, and as a test."""

import os
from functools import partial
from itertools import count

from hexfront.errors import HexfrontError
from hexfront.files.shell import command_line
from hexfront.puzzles.answers import phrasings
from hexfront.puzzles.files import own_tests_folder, remembered, turn_round, write_situation
from hexfront.rules.commands import Command, EndTurn, Order
from hexfront.rules.legal import orders_at
from hexfront.rules.movement import reach
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.report import file_name, typed_bot, write_report
from hexfront.ui.kit.widgets.base import Callback


def export(inspection: Inspection) -> None:
    host, debug, question = inspection.host, inspection.debug, inspection.question
    moment = question.moment if question else inspection.moment
    asked = question.unit if question else None
    unit = None if asked is None else moment.state.army.get(asked)
    seat = debug.answering_seat(moment.state.to_move)
    try:
        report = write_report(host.game.title, debug.seeds, moment, seat, unit, host.game.art)
    except HexfrontError as error:
        host.window.navigator.open_notice("The position was not exported", str(error))
        return
    words = f"It opens in Tiled:\n{report.map}\n\nThis gives the same ratings:\n{report.command}"
    _tell(inspection, "The position is exported", words, report.command)


def store_as_test(inspection: Inspection) -> None:
    host, finding, question = inspection.host, inspection.finding, inspection.question
    assert finding and question
    name, folder = file_name(host.game.title), own_tests_folder().absolute()
    paths = (folder / f"{name}-{number}.toml" for number in count(1))
    path = next(each for each in paths if not os.path.lexists(each))
    right = _right_command(finding, inspection.pinned)
    answer = phrasings(finding.view, right)[0]
    seat = inspection.debug.answering_seat(finding.view.to_move)
    try:
        about = f"{host.game.title}, round {finding.view.round}"
        write_situation(path, question.moment.state, [answer], about, player=remembered(seat))
    except HexfrontError as error:
        host.window.navigator.open_notice("The test was not stored", str(error))
        return
    bot = ["--ai", typed_bot(seat)] if seat.from_file else []
    command = command_line(["hexfront", "test", str(folder), *bot])
    runs = f"edit this file:\n{path}\n\nThis runs all your tests:\n{command}"

    def call_it_wrong() -> None:
        try:
            turn_round(path)
        except HexfrontError as error:
            host.window.navigator.open_notice("The test was not changed", str(error))
            return
        words = f"Any answer passes but: {answer}\nTo rule out more, {runs}"
        _tell(inspection, "The move is stored as wrong", words, command)

    words = f"Its right answer is: {answer}\nFor another, click the right hex or enemy first, or "
    played = right == finding.command != EndTurn()
    more = [("That move is wrong", call_it_wrong)] * played
    _tell(inspection, "The position is stored as a test", words + runs, command, *more)


def _right_command(finding: Finding, pinned: int | None) -> Command:
    """The best at the hex that is compared, or an attack on it; else the one that was chosen."""
    view, unit, ratings = finding.view, finding.unit, finding.decision.ratings
    if pinned is None or not (unit and ratings):
        return finding.command
    if pinned in finding.places:
        return ratings.orders.get(pinned) or Order(unit.id, pinned)
    orders = (order for to in reach(view, unit) for order in orders_at(view, unit, to))
    return next((order for order in orders if order.target == pinned), finding.command)


def _tell(
    inspection: Inspection, title: str, words: str, command: str, *more: tuple[str, Callback]
) -> None:
    copy = partial(inspection.host.window.set_clipboard_text, command)
    inspection.host.notify(title, words, [("Copy the command", copy), *more, ("OK", None)])
