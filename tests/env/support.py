"""Reading the environment back in the game's own terms."""

import numpy as np
from msgspec.structs import replace

from hexfront.rules.commands import Order


def unordered(command):
    """The order in which passengers are listed is the environment's own."""
    return (
        replace(command, drops=tuple(sorted(command.drops)))
        if isinstance(command, Order)
        else command
    )


def commands_under_the_mask(engine):
    """Every command that some run of legal actions gives. The engine is left as it was."""
    tables = [np.asarray(each) for each in engine.games]
    used = [table[: len(table) // 2] for table in tables[:1] + tables[2:]]
    used.append(tables[1][: engine.turns["slots"][0] + 1])
    played, found = engine.cursors["commands"][0], []

    def explore():
        kept = [table.copy() for table in used]
        for action in engine.masks[0].nonzero()[0]:
            engine.act(action)
            if engine.cursors["commands"][0] == played:
                assert engine.masks[0].any(), "a dead end"
                explore()
            else:
                found.append(unordered(engine.command_of(engine.latest())))
            for table, was in zip(used, kept, strict=True):
                table[:] = was

    explore()
    return found


def any_legal(mask, dice):
    return dice.choice(np.flatnonzero(mask).tolist())
