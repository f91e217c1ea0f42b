"""--round and --step: an earlier moment of a save."""

from typing import Annotated

import typer

from hexfront.errors import WrongUsage
from hexfront.review.turns import turns_of
from hexfront.session.match import Match

RoundNumber = Annotated[
    int | None, typer.Option("--round", metavar="N", help="Go back to the start of this round.")
]
StepNumber = Annotated[
    int | None,
    typer.Option("--step", min=0, metavar="N", help="Go to this step of the game, or of --round."),
]


def go_back(match: Match, round_number: int | None, step: int | None) -> None:
    """With neither, a finished game goes back to the start of its last turn."""
    over = match.state.outcome is not None
    if round_number is None and step is None and not over:
        return
    last, first = len(match.steps) - over, 0
    if last < 0:
        raise WrongUsage("that game is over, and its save holds none of its moves")
    if round_number is not None or step is None:
        starts = [(turn.before.round, turn.step) for turn in turns_of(match.record())]
        starts += [] if over else [(match.state.round, last)]
        wanted = [at for number, at in starts if round_number in (None, number)]
        if not wanted:
            held = match.start.state.round, match.state.round
            raise WrongUsage(f"--round {round_number}: it has rounds {held[0]} to {held[1]}")
        first = wanted[-1] if round_number is None else wanted[0]
    if first + (step or 0) > last:
        raise WrongUsage(f"--step {step}: the last at which a side is to move is {last - first}")
    match.rewind(first + (step or 0))
