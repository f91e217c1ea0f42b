"""What is offered when a file of progress cannot be read."""

from typing import Any

from hexfront.errors import HexfrontError
from hexfront.storage.progress_file import ProgressFile
from hexfront.text.translation import tr
from hexfront.ui.kit.dialog import Notice, noticing
from hexfront.ui.kit.screen import Screen
from hexfront.ui.kit.widgets.base import Callback


def offer_to_mend(
    screen: Screen, file: ProgressFile[Any], error: HexfrontError, then: Callback, leave: Callback
) -> None:
    def mend() -> None:
        with noticing(screen, tr("It cannot be mended")):
            file.mend()
            then()

    words = tr("{error}\nIf you go on, the file is kept beside it under another name.", error=error)
    go_on = tr("Go on from the spare copy") if file.spare() else tr("Start afresh")
    answers = [(go_on, mend), (tr("Leave it as it is"), leave)]
    screen.open(Notice(screen, tr("Your progress cannot be read"), words, answers))
