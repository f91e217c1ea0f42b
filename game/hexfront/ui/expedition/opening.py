"""Which of an expedition's screens is due."""

from hexfront.errors import HexfrontError
from hexfront.expedition.logbook import read_logbook, under_way
from hexfront.storage.expeditions import Logbook, logbook_file
from hexfront.ui.campaign.mending import offer_to_mend
from hexfront.ui.expedition.outset import OutsetScreen
from hexfront.ui.expedition.screen import ExpeditionScreen
from hexfront.ui.kit.screen import Screen, Window


def screen_due(window: Window) -> Screen:
    navigator = window.navigator
    try:
        book = read_logbook()
    except HexfrontError as error:
        screen = OutsetScreen(window, Logbook())
        again, leave = navigator.show_expedition, navigator.show_title
        offer_to_mend(screen, logbook_file(), error, again, leave)
        return screen
    run = under_way(book)
    return ExpeditionScreen(window, run) if run else OutsetScreen(window, book)
