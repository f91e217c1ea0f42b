"""Keeps the score of skirmishes against the AI, and words it."""

from collections.abc import Sequence

from hexfront.campaign.course import ending_of
from hexfront.errors import HexfrontError
from hexfront.rules.scenario import Scenario
from hexfront.session.record import MatchRecord
from hexfront.storage.skirmishes import Score, read_skirmishes, record_skirmish
from hexfront.text.grammar import both, counted
from hexfront.text.names import title
from hexfront.text.translation import tr, tr_noop
from hexfront.ui.battle.addon import Addon
from hexfront.ui.battle.aids import aids_in_words
from hexfront.ui.battle.host import BattleHost
from hexfront.ui.kit.widgets.base import Widget
from hexfront.ui.kit.widgets.content import note

_RANDOM, _AND = "Random maps", " and "  # as they are stored


class ScoreKeeper(Addon):
    """The add-on that records a skirmish's result. A game counts once, if it ends here."""

    def __init__(self, host: BattleHost) -> None:
        self._host, self._words = host, ""
        self._counted = host.client.finished_game is not None

    def on_position(self) -> None:
        if not self._counted and (finished := self._host.client.finished_game):
            self._counted = True
            try:
                self._words = _count(finished)
            except HexfrontError as error:
                self._words = tr("The result was not kept. {error}", error=error)

    def result_summary(self) -> Widget | None:
        return note(self._words) if self._words else None


def record_on(scenario: Scenario, *, random: bool) -> str:
    """For the skirmish screen. Empty if nothing has been played there."""
    try:
        scores = read_skirmishes().maps.get(_RANDOM if random else scenario.story.title, {})
    except HexfrontError as error:
        return str(error)
    return " ".join(score_in_words(foes.split(_AND), score) for foes, score in scores.items())


def score_in_words(opponents: Sequence[str], score: Score) -> str:
    who = both([title(each) for each in opponents])
    line = tr_noop("Against {who}: {won} won, {lost} lost")
    line = tr_noop("Against {who}: {won} won, {lost} lost, {drawn} drawn") if score.drawn else line
    words = tr(line, who=who, won=score.won, lost=score.lost, drawn=score.drawn)
    if score.won_aided:
        words = tr("{words}, {count} won with help", words=words, count=score.won_aided)
    if not score.fastest:
        return f"{words}."
    return tr("{words}; best {rounds}.", words=words, rounds=counted(score.fastest, "round"))


def _count(game: MatchRecord) -> str:
    state, scenario = game.present, game.present.scenario
    people = [side for side, seat in game.seats.items() if seat.is_human]
    mission = scenario.story.par or scenario.story.steps or game.campaign
    name = scenario.story.title if game.map_file else _RANDOM
    unfair = game.fog_lifted or game.debugged
    if mission or unfair or not name or len({scenario.teams[s] for s in people}) != 1:
        return ""
    foes = sorted(
        {seat.name for side, seat in game.seats.items() if not scenario.allied(side, people[0])}
    )
    ending = ending_of(game)
    score = record_skirmish(name, _AND.join(foes), ending, state.round, bool(game.aids))
    aids = aids_in_words(game.aids if ending == "won" else ())
    return f"{aids} {score_in_words(foes, score)}".strip()
