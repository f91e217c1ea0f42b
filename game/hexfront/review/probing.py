"""Where a review spends its search: a little on each turn, and more where the chance moves most."""

from collections.abc import Sequence
from itertools import pairwise

from hexfront.players.judge import chance_of
from hexfront.review.scoreboards import Scoreboard
from hexfront.review.tree import Analyst, Node
from hexfront.review.turns import commands_of

LEAST_LOSS = 0.12
"""A smaller one is within the judge's own error."""
WORTH_A_LOOK = 0.06
"""A rival that seems this much better may prove to be more so."""
_SUSPECT = 0.1
_SHARE_PROBED, _FEWEST_PROBED = 0.25, 4
"""This share of a game's turns is the most that get a harder look, which bounds the time."""
_TRIES_FOR_A_WIN = 2


def glance(analyst: Analyst, before: Node, played: Node) -> None:
    """Find a quick rival to the turn that was played, and any win that it missed."""
    side = before.state.to_move
    if played.won_by(side):
        return
    if played.lost_by(side):
        analyst.play(before, commands_of(played.moves[:-1]))
    analyst.search(before)
    if analyst.judge.may_win(before.state):
        for times in range(1, _TRIES_FOR_A_WIN + 1):
            if not any(each.won_by(side) for each in before.children):
                analyst.search(before, thorough=True, times=times)


def suspects(path: Sequence[Node], scoreboards: Sequence[Scoreboard]) -> set[int]:
    """The numbers of the turns over which, or over whose reply, the chance fell most, or to which
    a rival looked much better.
    """
    doubts = {}
    for number, (had, left) in enumerate(pairwise(scoreboards)):
        before, played, side = path[number], path[number + 1], left.side
        if played in before.children and (best := before.best):
            lead = [chance_of(each.odds(side, each.standing)) for each in (best, played)]
            later = scoreboards[min(number + 2, len(scoreboards) - 1)].chances[side]
            fall = had.chances[side] - min(left.chances[side], later)
            doubts[number] = max(fall, lead[0] - lead[1])
    most = max(_FEWEST_PROBED, round(_SHARE_PROBED * len(doubts)))
    worst = sorted(doubts, key=doubts.__getitem__, reverse=True)[:most]
    return {number for number in worst if doubts[number] > _SUSPECT}


def probe(analyst: Analyst, before: Node, played: Node) -> None:
    """Search the turn thoroughly, and then the replies to it and to its rivals.

    A rival was chosen for how it looks before any reply, so it must stand up to a thorough one.
    """
    side = before.state.to_move
    analyst.search(before, thorough=True)
    for each in before.children:
        analyst.search(each)
    while True:
        rival = max(before.children, key=lambda each: each.odds(side))
        lead = chance_of(rival.odds(side)) - chance_of(played.odds(side))
        if lead < WORTH_A_LOOK or rival.state.outcome or rival.searches[True]:
            return
        for each in (rival, played):
            analyst.search(each, thorough=True)
