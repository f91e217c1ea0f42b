"""Making a review on a thread of its own, so that the window keeps answering."""

from threading import Lock, Thread

from hexfront.review.review import Review
from hexfront.session.record import MatchRecord


class Reviewing:
    """A review that is being made on a thread, only as far as is asked for."""

    def __init__(self, record: MatchRecord) -> None:
        self.review = Review(record)
        self.readiness: tuple[int, int] | None = None
        """While the judge is getting ready: how many of how many parts are done."""
        self.failure: BaseException | None = None
        self._work, self._lock = self.review.work(), Lock()
        self._wanted = self._whole = self._running = False

    @property
    def news(self) -> object:
        """It changes whenever there is more to show."""
        review = self.review
        done = review.weighed, review.charted, review.judged, len(review.mistakes), review.done
        return *done, self.readiness, self.failure

    def go(self, *, whole: bool) -> None:
        """To the end, or only as far as the scoreboards."""
        with self._lock:
            self._wanted, self._whole = True, whole
            if not (self._running or self.failure or self._has_enough):
                self._running = True
                Thread(target=self._run, name="review", daemon=True).start()

    def pause(self) -> None:
        self._wanted = False

    @property
    def _has_enough(self) -> bool:
        return not self._wanted or (self.review.done if self._whole else self.review.charted)

    def _run(self) -> None:
        try:
            self.review.prepare(self._note_readiness)
            self.readiness = None
            while True:
                with self._lock:
                    if self._has_enough:
                        self._running = False
                        return
                next(self._work, None)
        except Exception as error:  # for the window's thread to report
            self.failure, self._running = error, False

    def _note_readiness(self, done: int, parts: int) -> None:
        self.readiness = done, parts


class Reviews:
    """The latest review, kept so that the result screen and the replay share its work."""

    def __init__(self) -> None:
        self._latest: Reviewing | None = None

    def of(self, record: MatchRecord) -> Reviewing:
        known = self._latest and self._latest.review.record
        if not (
            self._latest and known and (known.steps, known.start) == (record.steps, record.start)
        ):
            self.pause()
            self._latest = Reviewing(record)
        return self._latest

    def pause(self) -> None:
        if self._latest:
            self._latest.pause()
