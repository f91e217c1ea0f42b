"""From one day of an expedition to the next. Nothing here touches a file or a window."""

from msgspec.structs import replace

from hexfront.campaign.veterans import after_battle, enlisted
from hexfront.expedition.field import BONUS
from hexfront.expedition.routes import leg, routes_for, spare_days
from hexfront.expedition.tables import PLAYER, rules_for, tables
from hexfront.rules.army import Army, Unit
from hexfront.rules.ranks import with_experience
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import State
from hexfront.rules.victory import victors
from hexfront.session.record import MatchRecord
from hexfront.storage.expeditions import Fought, Outset, Result, Route, Run
from hexfront.storage.journeys import Stage, Veteran

_NUMBER = "expedition"
"""A flag that tells the stages of two runs on one seed apart, and so their saves."""


def set_out(outset: Outset, number: int = 1) -> Run:
    kinds = tables().armies[outset.army].variants[outset.variant].units
    stage = Stage(
        f"seed {outset.seed}", flags={_NUMBER: number}, funds=tables().funds, mustered=True
    )
    stage = enlisted(stage, [Veteran("", kind) for kind in kinds])
    return debriefed(_with_routes(Run(outset, stage)))


def debriefed(run: Run) -> Run:
    """Once the player has seen what the last battle did."""
    if run.stage.phase == "ended":
        return replace(run, former=None)
    stage = replace(run.stage, mission=f"day {len(run.battles) + 1}", phase="before", fallen=())
    return replace(run, stage=stage, former=None)


def is_won(run: Run) -> bool:
    return leg(run) == tables().legs


def rearguard(state: State) -> list[Unit]:
    """The player's units that a retreat would lose: those that stand beside an enemy."""

    def engaged(unit: Unit) -> bool:
        beside = filter(None, map(state.army.at, state.board.neighbours(unit.cell)))
        return any(other.side != PLAYER for other in beside)

    return [unit for unit in state.army.of_side(PLAYER) if engaged(unit)]


def result_of(run: Run, end: State) -> Result:
    """To give up is to retreat, if there is a day to spare."""
    if PLAYER in victors(end):
        return "won"
    gave_up = end.outcome is not None and end.outcome.reason == "surrender"
    allowed = gave_up or tables().tiers[run.outset.tier].forgiving
    return "retreated" if allowed and spare_days(run) else "lost"


def after_day(run: Run, battle: MatchRecord) -> Run:
    """With what the battle of the route that was taken gave and cost."""
    assert run.taken is not None
    route, end = run.routes[run.taken], battle.present
    result = result_of(run, end)
    if result == "retreated":
        left = rearguard(end)
        home = Army.of(unit for unit in end.army if unit not in left)
        battle = replace(battle, present=replace(end, army=home))
    stage = after_battle(run.stage, battle, PLAYER, 0)
    goals = (goal for goal in end.scenario.script.goals if goal.flag == BONUS)
    bonus = result == "won" and any(goal_status(end, goal) == "done" for goal in goals)
    fought = Fought(route, result, end.round, bonus, tuple(each.name for each in stage.fallen))
    run = replace(run, routes=(), taken=None, battles=(*run.battles, fought), former=run.stage)
    if result == "lost" or is_won(run):
        return replace(run, stage=replace(stage, phase="ended"))
    if result == "won":
        stage = _rewarded(stage, route, bonus)
        run = replace(run, doctrines=(*run.doctrines, *filter(None, [route.gains.doctrine])))
    else:
        stage = replace(stage, funds=stage.funds // 2)
    stragglers = [Veteran("", tables().straggler)] * (tables().smallest_army - len(stage.veterans))
    stage = replace(enlisted(stage, stragglers, route.place), phase="after")
    return _with_routes(replace(run, stage=stage))


def abandoned(run: Run) -> Run:
    ended = replace(run.stage, phase="ended")
    return replace(run, stage=ended, routes=(), taken=None, former=run.stage)


def _with_routes(run: Run) -> Run:
    return replace(run, routes=routes_for(run))


def _rewarded(stage: Stage, route: Route, bonus: bool) -> Stage:
    gains, rules = route.gains, rules_for()

    def drilled(veteran: Veteran) -> Veteran:
        unit = Unit(0, veteran.kind, PLAYER, 0, rank=veteran.rank, experience=veteran.experience)
        unit = with_experience(unit, gains.experience, rules)
        return replace(veteran, rank=unit.rank, experience=unit.experience)

    funds = stage.funds + gains.funds + tables().bonus * bonus
    stage = replace(stage, funds=funds, veterans=tuple(map(drilled, stage.veterans)))
    recruits = [Veteran("", each.kind, each.rank) for each in [gains.recruit] if each]
    return enlisted(stage, recruits, route.place)
