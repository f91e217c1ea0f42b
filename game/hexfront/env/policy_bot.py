"""A trained policy as an ordinary bot, whose preferences the inspector shows."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hexfront.env.engine import Engine
from hexfront.env.numbering import Phase, name_of
from hexfront.env.stepping import STEP
from hexfront.errors import WrongUsage
from hexfront.players.decision import Decision, Ratings, Reason
from hexfront.players.protocol import Progress, View
from hexfront.rules.commands import Order
from hexfront.sim.compiling.kernels import prepare

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], ArrayLike]
_CHOICES_SHOWN = 6
_FOR_EVER = 1 << 30


class PolicyBot:
    """A bot that takes the legal action to which `policy(observation, mask)` gives most."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._engine: Engine | None = None

    def prepare(self, progress: Progress) -> None:
        prepare([STEP], progress)

    def decide(self, view: View) -> Decision:
        engine, state = self._engine_for(view), view.state
        cursor, reasons, ratings = engine.cursors[0], list[Reason](), None
        asked = None if view.unit is None else state.army.get(view.unit)
        if asked:
            engine.act(engine.stage.places[asked.cell])
        while not cursor["commands"]:
            legal, phase = engine.masks[0].nonzero()[0], Phase(cursor["phase"])
            liking = self._preferences(engine)[legal]
            reasons.append(_reason(engine, name_of(phase), legal, liking))
            if phase == Phase.WHERE:
                cells, none = engine.stage.cells[legal].tolist(), np.zeros(len(legal))
                ratings = Ratings(cells, none, none, {"preference": liking})
            engine.act(legal[liking.argmax()])
        command = engine.command_of(engine.latest())
        unit = state.army.get(command.unit) if isinstance(command, Order) else None
        return Decision([command], unit=unit, ratings=ratings, reasons=tuple(reasons))

    def _engine_for(self, view: View) -> Engine:
        state, engine = view.state, self._engine
        if engine and engine.start.scenario is state.scenario and engine.holds(state):
            engine.put(0, state)
        else:
            engine = self._engine = Engine(state, 1, _FOR_EVER)
        return engine

    def _preferences(self, engine: Engine) -> NDArray[np.float64]:
        mask = engine.masks[0] > 0
        scores = np.asarray(self._policy(engine.planes[0].copy(), mask), np.float64).ravel()
        if scores.shape != mask.shape or np.isnan(scores).any():
            raise WrongUsage(f"the policy must give {len(mask)} numbers, one for each action")
        return scores


def _reason(engine: Engine, phase: str, legal: NDArray[Any], liking: NDArray[Any]) -> Reason:
    choices = []
    for rank, place in enumerate(np.argsort(-liking, kind="stable")[:_CHOICES_SHOWN]):
        hexes = engine.stage.cells[legal[place] : legal[place] + 1].tolist()
        name, value = engine.action_names[legal[place]], float(liking[place])
        choices.append(Reason(name, value, tuple(hexes), "considered" if rank else "chosen"))
    return Reason(phase, children=tuple(choices))
