"""Who leads each side, by the name that the screen gives them."""

from collections.abc import Mapping
from typing import NamedTuple

from hexfront.players.registry import installed_players, is_stranger
from hexfront.players.rivals import rivals
from hexfront.players.seat import HUMAN, UNNAMED, Seat
from hexfront.rules.scenario import Scenario
from hexfront.text.names import side_title, title
from hexfront.text.translation import tr, tr_data, tr_noop
from hexfront.ui.board.pieces import officer_picture
from hexfront.ui.kit.assets import portrait_image
from hexfront.ui.kit.drawing.pictures import Picture, picture_of

_STAFF = (
    tr_noop("Major Marsh"),
    tr_noop("Colonel Voss"),
    tr_noop("Major Linden"),
    tr_noop("Colonel Tansy"),
)
"""By side: who leads for one of our levels, where the map names no officer."""


class Commander(NamedTuple):
    """The leader of a side."""

    name: str
    face: Picture | None
    is_you: bool

    @property
    def turn(self) -> str:
        return tr("Your turn") if self.is_you else tr("{side}'s turn", side=self.name)


def commanders_of(
    scenario: Scenario, players: Mapping[int, str], you: int | None, own_name: str
) -> dict[int, Commander]:
    """Where only bots play, they go by their players' names, which is what one watches for."""
    bots = {*installed_players(), *rivals()}
    watched = all(player in bots for player in players.values())

    def commander(side: int) -> Commander:
        player, officer = players[side], scenario.officer(side)
        face = officer_picture(scenario.rules, scenario.officers[side]) if officer else None
        unnamed = player in (HUMAN, UNNAMED)
        if not unnamed and player not in bots:
            name = player
        elif player in rivals():
            name, face = tr_data(rivals()[player].title), picture_of(portrait_image(player))
        elif watched or is_stranger(Seat(player)):
            name = title(player)
        elif officer:
            name = tr_data(officer.title)
        elif side == you:
            name = own_name or tr("You")
        else:
            name = side_title(side) if unnamed else tr(_STAFF[side])
        return Commander(name, face, side == you)

    return {side: commander(side) for side in scenario.sides}
