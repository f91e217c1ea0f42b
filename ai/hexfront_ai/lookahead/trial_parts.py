"""The difference between two of `commander`'s trials, by unit and by building."""

from collections.abc import Iterator

from hexfront.rules.board import Cell
from hexfront_ai.lookahead.playout import Gains
from hexfront_ai.planning.ledger import LedgerSubjects
from hexfront_ai.planning.parts import SLIGHT
from hexfront_ai.search.stage_gains import TrialStage

_MOMENTS = {
    "this turn": [TrialStage.ACTION, TrialStage.REST],
    "the reply": [TrialStage.REPLY],
    "our next turn": [TrialStage.ANSWER],
}


def trial_parts(
    subjects: LedgerSubjects, here: Gains, there: Gains, weight: float
) -> Iterator[tuple[str, float, tuple[Cell, ...]]]:
    """Each as a clause, its value and its hexes. They sum to the first one's lead."""
    for when, stages in _MOMENTS.items():
        pairs = (here.lives, here.healths), (there.lives, there.healths)
        (dies, hurt), (died, was) = ([e[:, stages].sum(axis=1) for e in pair] for pair in pairs)
        for slot, value in enumerate((weight * (dies - died + hurt - was)).tolist()):
            if abs(value) > SLIGHT and slot >= len(subjects.units):
                yield f"a new unit counts {'more' if value > 0 else 'less'} in {when}", value, ()
            elif abs(value) > SLIGHT:
                name, cell, ours = subjects.units[slot]
                if bool(dies[slot]) != bool(died[slot]):
                    clause = "is lost in" if dies[slot] else "is not lost in"
                else:
                    clause = "is hurt less in" if (value > 0) == ours else "is hurt more in"
                yield f"{name} {clause} {when}", value, (cell,)
    *sites, result = (weight * (here.holdings - there.holdings).sum(axis=1)).tolist()
    for (name, cell, _), value in zip(subjects.sites, sites, strict=True):
        if abs(value) > SLIGHT:
            yield f"the capture of {name} goes {'better' if value > 0 else 'worse'}", value, (cell,)
    if result:
        yield f"the game's result is {'better' if result > 0 else 'worse'}", result, ()
