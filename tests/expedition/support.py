"""Expeditions whose battles end at once."""

from msgspec.structs import replace

from hexfront.expedition import logbook
from hexfront.expedition.battles import managed, open_battle
from hexfront.expedition.runs import after_day, debriefed
from hexfront.expedition.tables import ENEMY
from hexfront.session.record import MatchStep
from hexfront.storage.expeditions import Outset

OUTSET = Outset(7, "wardens", "line", "okoro", "march")


def begun(run, route=0):
    """The run with that route taken, and its battle."""
    muster = managed(run, run.routes[route])
    run = replace(run, stage=muster.stage, taken=route)
    return run, open_battle(run, muster.deployment.posts).match


def given_up(match, by):
    match.take(MatchStep((), surrender=by))
    return match.record()


def after(run, route=0, loser=ENEMY):
    run, match = begun(run, route)
    return debriefed(after_day(run, given_up(match, loser)))


def onward(run):
    return next(place for place, each in enumerate(run.routes) if not each.detour)


def kept_battle(loser=ENEMY):
    """Fight the stored run's next battle. Returns its record, which has yet to be counted."""
    seen = logbook.read_logbook().run
    run, match = begun(debriefed(seen), onward(seen))
    logbook.keep(seen, run)
    return given_up(match, loser)


def win_the_run(outset=OUTSET, battles=6):
    logbook.begin(outset)
    for _ in range(battles):
        assert logbook.record_battle(kept_battle())
    return logbook.read_logbook()
