"""Installing a pack that was dropped on the window."""

from functools import partial
from pathlib import Path

from hexfront.errors import HexfrontError
from hexfront.packs.contents import SUFFIX
from hexfront.packs.installing import AlreadyThere, install
from hexfront.text.grammar import counted
from hexfront.ui.campaign.menu import MissionScreen
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.screen import Screen


def offer_to_install(screen: Screen, pack: Path, replace: bool = False) -> None:
    """It asks only before it replaces something."""
    if pack.suffix.casefold() not in (SUFFIX, ".zip"):
        words = f"{pack.name} is not a pack. Drop a file whose name ends in {SUFFIX}."
        return screen.open(Notice(screen, "Nothing was installed", words))
    try:
        installed = install(pack, replace=replace)
    except AlreadyThere as error:
        words = (
            f"Your maps already have a folder {error.folder.name}. If you replace it, the old "
            "one is put aside, and your progress stays."
        )
        answers = [("Replace", partial(offer_to_install, screen, pack, True)), ("Keep mine", None)]
        return screen.open(Notice(screen, "Replace it?", words, answers))
    except HexfrontError as error:
        return screen.open(Notice(screen, "Nothing was installed", str(error)))
    if isinstance(screen, MissionScreen):
        screen.shelf.restock()
    found = installed.survey
    lines = [f"The campaign {title} is under Missions." for title in found.campaigns]
    lines.append(f"Under Skirmish it adds {counted(len(found.maps), 'map')}.")
    if installed.replaced:
        lines.append(f"What was there before is kept in {installed.replaced}")
    return screen.open(Notice(screen, f"{installed.folder.name} is installed", "\n".join(lines)))
