"""Looking further than a turn and its reply, by playing on from two rival turns."""

from statistics import fmean

from hexfront.players.quick import QuickGames
from hexfront.review.tree import Node

_ROUNDS = 2
"""How many more turns the side has in a playout."""
_PLAYOUTS, _LEAST_PLAYOUTS = 8, 4
_TRUST = 0.5
"""The playouts' share in a loss. They see further than the search, but play worse."""
_CLEAR = 0.06, 0.35
"""A loss that seems to lie outside these needs no more playouts."""


def loss_after_playouts(
    games: QuickGames, before: Node, played: Node, better: Node, searched: float
) -> float:
    """What the turn that was played lost against the other. `searched` is the search's figure."""
    side, last_round = before.state.to_move, before.state.round + _ROUNDS
    leads, loss = list[float](), searched
    for seed in range(_PLAYOUTS):
        was, could_be = (games.playout(e.state, side, seed, last_round) for e in (played, better))
        leads.append(could_be - was)
        loss = searched + _TRUST * (fmean(leads) - searched)
        if len(leads) >= _LEAST_PLAYOUTS and not _CLEAR[0] < loss < _CLEAR[1]:
            break
    return max(0.0, loss)
