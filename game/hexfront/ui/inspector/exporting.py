"""The keys that write the position to a file: as a bug report, and as a test."""

import os
from functools import partial
from itertools import count

from hexfront.errors import HexfrontError
from hexfront.files.shell import command_line
from hexfront.puzzles.answers import phrasings
from hexfront.puzzles.files import own_tests_folder, write_situation
from hexfront.rules.commands import Command, Order
from hexfront.rules.legal import orders_at
from hexfront.rules.movement import reach
from hexfront.ui.inspector.finding import Finding
from hexfront.ui.inspector.inspection import Inspection
from hexfront.ui.inspector.report import file_name, write_report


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
    answer = phrasings(finding.view, _right_command(finding, inspection.pinned))[0]
    try:
        about = f"{host.game.title}, round {finding.view.round}"
        write_situation(path, question.moment.state, [answer], about)
    except HexfrontError as error:
        host.window.navigator.open_notice("The test was not stored", str(error))
        return
    command = command_line(["hexfront", "test", str(folder)])
    words = (
        f"Its right answer is: {answer}\nFor another, click the right hex or enemy first, or edit "
        f"this file:\n{path}\n\nThis runs all your tests:\n{command}"
    )
    _tell(inspection, "The position is stored as a test", words, command)


def _right_command(finding: Finding, pinned: int | None) -> Command:
    """The best at the hex that is compared, or an attack on it; else the one that was chosen."""
    view, unit, ratings = finding.view, finding.unit, finding.decision.ratings
    if pinned is None or not (unit and ratings):
        return finding.command
    if pinned in finding.places:
        return ratings.orders.get(pinned) or Order(unit.id, pinned)
    orders = (order for to in reach(view, unit) for order in orders_at(view, unit, to))
    return next((order for order in orders if order.target == pinned), finding.command)


def _tell(inspection: Inspection, title: str, words: str, command: str) -> None:
    copy = partial(inspection.host.window.set_clipboard_text, command)
    inspection.host.notify(title, words, [("Copy the command", copy), ("OK", None)])
