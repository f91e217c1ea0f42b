"""The player's run, kept at every step. Each function may raise BadFile."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from hexfront.errors import BadFile
from hexfront.expedition.runs import abandoned, after_day, is_won, set_out
from hexfront.expedition.score import score_of
from hexfront.expedition.tables import MOST_DOCTRINES, rules_for, tables
from hexfront.session.record import MatchRecord
from hexfront.storage.expeditions import Entry, Logbook, Outset, Route, Run, logbook_file


def read_logbook() -> Logbook:
    return _checked(logbook_file().read())


def under_way(logbook: Logbook) -> Run | None:
    return logbook.run if logbook.run and logbook.run.stage.phase != "ended" else None


def begin(outset: Outset) -> Logbook:
    """A run that is still under way is given up."""

    def change(logbook: Logbook) -> Logbook:
        if run := under_way(_checked(logbook)):
            logbook = _with(logbook, abandoned(run))
        return replace(logbook, run=set_out(outset, len(logbook.entries) + 1))

    return logbook_file().change(change)


def keep(seen: Run, changed: Run) -> Logbook:
    """Unless another window has gone on from `seen`. Then what that has kept stands."""
    return _change(lambda run: changed if run == seen else run)


def keep_vetted(offered: Route, vetted: Route) -> Logbook:
    def change(run: Run) -> Run:
        return replace(run, routes=tuple(vetted if r == offered else r for r in run.routes))

    return _change(change)


def is_due(run: Run, battle: MatchRecord) -> bool:
    """Whether the run goes on from that battle. It must be as the expedition set it up."""
    begun, players = battle.campaign, tuple(seat.name for seat in battle.seats.values())
    as_set_up = begun is not None and players == begun.players and not battle.debugged
    return as_set_up and _is_of_today(run, battle)


def _is_of_today(run: Run, battle: MatchRecord) -> bool:
    begun = battle.campaign
    return begun is not None and run.taken is not None and begun.stage == run.stage.fingerprint


def record_battle(finished: MatchRecord) -> bool:
    """Whether it counted. Only a battle's first ending does."""
    counted = False

    def change(run: Run) -> Run:
        nonlocal counted
        if not (counted := is_due(run, finished)):
            # Today's battle, if it was tampered with, is still due, and so gets a second try.
            return replace(run, aided=run.aided or _is_of_today(run, finished))
        return replace(after_day(run, finished), aided=run.aided or bool(finished.aids))

    _change(change)
    return counted


def _change(change: Callable[[Run], Run]) -> Logbook:
    def changed(logbook: Logbook) -> Logbook:
        run = _checked(logbook).run
        return _with(logbook, change(run)) if run else logbook

    return logbook_file().change(changed)


def _with(logbook: Logbook, run: Run) -> Logbook:
    """A run gets its entry as it ends."""
    if run.stage.phase != "ended" or not under_way(logbook):
        return replace(logbook, run=run)
    victories = sum(each.result == "won" for each in run.battles)
    entry = Entry(run.outset, is_won(run), victories, score_of(run).total, run.aided)
    return Logbook(run, (*logbook.entries, entry))


def _checked(logbook: Logbook) -> Logbook:
    """A file that was edited may name what there is not."""
    outsets = [each.outset for each in (*logbook.entries, logbook.run) if each]
    unknown = [name for outset in outsets for name in _unknown_in_outset(outset)]
    if logbook.run and not unknown:
        unknown += _unknown_in_run(logbook.run)
    if unknown:
        raise BadFile(f"{logbook_file().path}: this Hexfront has no {unknown[0]}")
    return logbook


def _unknown_in_outset(outset: Outset) -> Iterator[str]:
    army = tables().armies.get(outset.army)
    if not army or outset.variant not in army.variants:
        yield f"army {outset.army!r} with a variant {outset.variant!r}"
    if outset.officer not in rules_for().officers:
        yield f"officer {outset.officer!r}"
    if outset.tier not in tables().tiers:
        yield f"tier {outset.tier!r}"


def _unknown_in_run(run: Run) -> Iterator[str]:
    all_of, rules = tables(), rules_for()
    routes = (*run.routes, *(each.route for each in run.battles))
    troops = [t for route in routes for t in (*route.force, route.gains.recruit) if t]
    learnt = [*run.doctrines, *filter(None, (route.gains.doctrine for route in routes))]
    for what, names, known in (
        ("unit", [t.kind for t in troops] + [v.kind for v in run.stage.veterans], [*rules.units]),
        ("doctrine", learnt, [*all_of.doctrines]),
        ("ground", [route.ground for route in routes], [*all_of.grounds]),
        ("objective", [route.objective for route in routes], [*all_of.objectives]),
        ("bonus", [route.bonus for route in routes], [*all_of.bonuses]),
        ("army", [route.army for route in routes], [*all_of.armies]),
    ):
        yield from (f"{what} {name!r}" for name in names if name not in known)
    astray = run.stage.phase != "ended" and (run.taken or 0) >= len(run.routes)
    if astray or not all(route.force for route in routes):
        yield "battle without a route or an enemy"
    if run.stage.phase == "after" and not (run.battles and run.former):
        yield "day that ends without a battle"
    if len(run.doctrines) > MOST_DOCTRINES or len(run.battles) > all_of.tiers[run.outset.tier].days:
        yield "run with so many doctrines or battles"
