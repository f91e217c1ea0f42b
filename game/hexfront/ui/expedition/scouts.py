"""Vetting a day's routes while the player looks at them."""

from functools import partial

from hexfront.expedition.vetting import vetted
from hexfront.session.bot_thread import Study
from hexfront.storage.expeditions import Route, Run


class Scouts:
    """Vets one route at a time, in the background."""

    def __init__(self) -> None:
        self._out: tuple[Route, Study[Route]] | None = None

    def report(self, run: Run, wanted: int) -> tuple[Route, Route] | None:
        """A route as it was and as it has been vetted, if one is ready. `wanted` goes first."""
        if self._out and self._out[1].answer.done():
            (offered, study), self._out = self._out, None
            return offered, study.answer.result()
        waiting = (each for each in (run.routes[wanted], *run.routes) if not each.vetted)
        if not self._out and (route := next(waiting, None)):
            self._out = route, Study(partial(vetted, run, route))
        return None

    def recall(self) -> None:
        if self._out:
            self._out[1].drop()
        self._out = None
