"""A long question to the players, asked again whenever its subject changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from hexfront.errors import HexfrontError
from hexfront.players.guard import BotFault, describe_crash
from hexfront.session.bot_thread import Ask, Study

T = TypeVar("T")


class BotQuery(Generic[T]):
    """A slow question to the bots, answered in the background for the latest subject."""

    def __init__(self) -> None:
        self.result: T | None = None
        self.problem = ""
        self._subject: tuple[object, ...] = ()
        self._study: Study[T] | None = None

    @property
    def pending(self) -> bool:
        return self._study is not None

    def follow(self, subject: tuple[object, ...], begin: Callable[[], Callable[[Ask], T]]) -> bool:
        """The parts of a subject go by identity, and none means no question. True for any news.

        `begin` runs on this thread, and what it gives on another.
        """
        if [*map(id, subject)] != [*map(id, self._subject)]:
            if self._study:
                self._study.drop()
            self._subject, self._study, self.result, self.problem = subject, None, None, ""
            try:
                self._study = Study(begin()) if subject else None
            except HexfrontError as error:
                self.problem = str(error)
            return True
        if not (self._study and self._study.answer.done()):
            return False
        answer, self._study = self._study.answer, None
        if crash := answer.exception():
            fault = crash if isinstance(crash, BotFault) else describe_crash(crash)
            self.problem = f"The bot {fault}"
        else:
            self.result = answer.result()
        return True
