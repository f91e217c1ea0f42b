"""Installing a pack that was dropped on the window."""

from functools import partial
from pathlib import Path

from hexfront.errors import HexfrontError
from hexfront.packs.contents import SUFFIX
from hexfront.packs.installing import AlreadyThere, install
from hexfront.text.grammar import counted
from hexfront.text.translation import tr
from hexfront.ui.campaign.menu import MissionScreen
from hexfront.ui.kit.dialog import Notice
from hexfront.ui.kit.screen import Screen


def offer_to_install(screen: Screen, pack: Path, replace: bool = False) -> None:
    """It asks only before it replaces something."""
    if pack.suffix.casefold() not in (SUFFIX, ".zip"):
        words = tr("{name} is not a pack or a save.", name=pack.name)
        return screen.open(Notice(screen, tr("Nothing was installed"), words))
    try:
        installed = install(pack, replace=replace)
    except AlreadyThere as error:
        words = tr(
            "Your maps already have a folder {name}. If you replace it, the "
            "old one is put aside, and your progress stays.",
            name=error.folder.name,
        )
        again = partial(offer_to_install, screen, pack, True)
        answers = [(tr("Replace"), again), (tr("Keep mine"), None)]
        return screen.open(Notice(screen, tr("Replace it?"), words, answers))
    except HexfrontError as error:
        return screen.open(Notice(screen, tr("Nothing was installed"), str(error)))
    if isinstance(screen, MissionScreen):
        screen.campaigns.refresh()
    found = installed.survey
    lines = [tr("The campaign {title} is under Missions.", title=each) for each in found.campaigns]
    lines.append(tr("Under Skirmish it adds {maps}.", maps=counted(len(found.maps), "map")))
    if installed.replaced:
        lines.append(tr("What was there before is kept in {replaced}", replaced=installed.replaced))
    heading = tr("{name} is installed", name=installed.folder.name)
    return screen.open(Notice(screen, heading, "\n".join(lines)))
