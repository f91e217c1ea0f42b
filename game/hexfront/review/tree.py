"""The positions of a game, with the other turns that a search finds from each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from hexfront.players.judge import (
    CERTAIN,
    THOROUGH,
    Prospects,
    chance_of,
    log_odds,
    make_judge,
    prospects_in,
)
from hexfront.review.turns import commands_of, turn_by, whole_turn
from hexfront.rules.commands import Command
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.foresight import Move

_STANDING, _MOST_DOUBT = 0.4, 1.0
"""An outlook is that after the best known turn, drawn this far back toward the position as it
stands, but by no more than these log odds: a turn that was found is a fact."""
_REFUTED = 2.0
"""In log odds. A turn counts as at most this much better than what a reply makes of it."""
_TOO_GOOD = 0.4
"""A gain in chance."""


@dataclass(eq=False)
class Node:
    """A position between two turns."""

    state: State
    moves: tuple[Move, ...]
    """The turn that led here."""
    standing: Prospects
    """By the evaluation alone."""
    children: list["Node"] = field(default_factory=list)
    searches: dict[bool, int] = field(default_factory=lambda: {False: 0, True: 0})
    """How many have been made from here, by whether they were thorough."""

    @property
    def best(self) -> "Node | None":
        """The turn that looks best to the side to move."""
        side = self.state.to_move
        return max(self.children, key=lambda each: each.odds(side, each.promise), default=None)

    @property
    def promise(self) -> Prospects:
        """As it stands, unless a known reply shows that to be far out."""
        side = self.state.to_move
        replies = (each.standing for each in self.children)
        reply = max(replies, key=lambda each: self.odds(side, each), default=self.standing)
        refutes = self.odds(side, reply) > self.odds(side, self.standing)
        return _drawn(reply, self.standing, 1.0, _REFUTED) if refutes else self.standing

    @property
    def outlook(self) -> Prospects:
        """The evaluation flatters whoever searched last, so both sides' searches have a say."""
        after = best.promise if (best := self.best) else self.standing
        return _drawn(after, self.standing, _STANDING, _MOST_DOUBT)

    def odds(self, side: int, prospects: Prospects | None = None) -> float:
        """The side's log odds, by the outlook unless other prospects are given."""
        if self.state.sides[side].out:
            return -CERTAIN
        return log_odds(prospects or self.outlook, self.state.scenario.teams[side])

    def won_by(self, side: int) -> bool:
        return side in victors(self.state)

    def lost_by(self, side: int) -> bool:
        beaten = bool(victors(self.state)) and not self.won_by(side)
        return beaten or self.state.sides[side].out


def _drawn(start: Prospects, toward: Prospects, share: float, most: float) -> Prospects:
    """This share of the way, but by no more than so many log odds."""
    way = {team: toward[team] - start[team] for team in start}
    share = min(share, most / (max(way.values()) - min(way.values()) or 1))
    return {team: start[team] + share * way[team] for team in start}


class Analyst:
    """Grows the tree. Each of its judges keeps the caches for its own kind of question."""

    def __init__(self, start: State) -> None:
        self.judge, self.on_views = make_judge(), make_judge()
        self._quick, self._thorough = self.on_views.stand_in(start), make_judge(THOROUGH)
        two_teams = len({start.scenario.teams[side] for side in start.scenario.sides}) == 2
        self.games = self.judge.quick_games(start) if two_teams else None
        """For playouts, if the battle is one that they can play."""

    def node(self, state: State, moves: tuple[Move, ...] = ()) -> Node:
        return Node(state, moves, prospects_in(self.judge, state))

    def play(self, node: Node, commands: Iterable[Command]) -> Node:
        """The child that the legal ones among these commands lead to."""
        moves = whole_turn(node.state, commands)
        for child in node.children:
            if commands_of(child.moves) == commands_of(moves):
                return child
        node.children.append(child := self.node(moves[-1].after, moves))
        return child

    def search(self, node: Node, *, thorough: bool = False, times: int = 1) -> None:
        """Add what the judge would play, seeing only what the side sees, unless that is done.

        A turn that seems to change everything gets a reply, since the search may merely have found
        a position that the evaluation gets wrong.
        """
        side = node.state.to_move
        while not node.state.outcome and (done := node.searches[thorough]) < times:
            player = self._thorough if thorough else self._quick
            child = self.play(node, turn_by(player, node.state, 2 * done + thorough))
            node.searches[thorough] += 1
            was, now = (chance_of(each.odds(side, each.standing)) for each in (node, child))
            if now - was > _TOO_GOOD and not (child.children or child.state.outcome):
                self.play(child, turn_by(self._quick, child.state))
                child.searches[False] += 1
