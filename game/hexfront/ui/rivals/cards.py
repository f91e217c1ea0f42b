"""The pieces from which the rivals' screen and a duel's verdict are made."""

from functools import partial

from hexfront.campaign import ladder
from hexfront.players.rivals import rivals
from hexfront.storage.skirmishes import Score, Skirmishes
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_data
from hexfront.ui.battle.cards import medal_icon
from hexfront.ui.kit import theme
from hexfront.ui.kit.assets import portrait_image
from hexfront.ui.kit.drawing.pictures import picture_of
from hexfront.ui.kit.navigator import Navigator
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.content import Icon, Text
from hexfront.ui.kit.widgets.controls import Button


def portrait(name: str, points: float, shade: theme.Colour = theme.WHITE) -> Widget:
    return Icon(picture_of(portrait_image(name)), points, shade)


def saying(words: str, points: float) -> Widget:
    return Text(tr("“{words}”", words=tr_data(words)), points, lines=3)


def trophy(score: Score, points: float) -> Widget:
    return medal_icon("gold" if score.won or score.won_aided else None, points, not score.won)


def commission(results: Skirmishes) -> str:
    """What the player is called, for the strongest rival that they have beaten."""
    beaten = ladder.strongest_beaten(results)
    return tr_data(rivals()[beaten].commission) if beaten else tr("Cadet")


def challenge_button(navigator: Navigator, name: str, label: str = "") -> Widget:
    begin = partial(navigator.try_to_start, partial(ladder.challenge, name))
    label = label or tr("Challenge {name}", name=title(name))
    return Button("challenge", label, begin, primary=True, points=17)
