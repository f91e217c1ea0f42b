"""The one player behind every level: goal, path, waypoint, G, R and T, under a profile."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hexfront.players.decision import Decision, Reason
from hexfront.players.protocol import View
from hexfront.rules.army import Unit
from hexfront.rules.commands import EndTurn
from hexfront.rules.economy import army_value
from hexfront_ai import reasons
from hexfront_ai.briefing import begin_turn
from hexfront_ai.courses import set_course
from hexfront_ai.field import Field, Fields
from hexfront_ai.gangs import Gang, best_gang
from hexfront_ai.lookahead import Engagement
from hexfront_ai.memory import CLAIMS_KEPT, Memory, recall, store
from hexfront_ai.plans import plan_squad
from hexfront_ai.profile import Profile
from hexfront_ai.purchases import Quartermaster, buy_dearest
from hexfront_ai.rating import Attitude, Sheet
from hexfront_ai.squads import form_squad


class Pipeline:
    def __init__(self, profile: Profile, files: tuple[Path, ...] = ()) -> None:
        self.profile = profile
        self.files = files
        """Where the profile came from, so that the inspector can reload it."""
        self.settings: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(profile))
        self._fields = Fields(profile.goals)

    def decide(self, view: View) -> Decision:
        field = self._fields.at(view.state)
        return _Turn(self.profile, view, field).decide()


class _Turn:
    """The thinking behind one decision."""

    def __init__(self, profile: Profile, view: View, field: Field) -> None:
        self.profile, self.view, self.field = profile, view, field

    def decide(self) -> Decision:
        profile, view, field = self.profile, self.view, self.field
        memory = recall(view.memory) if profile.squad_size else Memory()
        if profile.squad_size and memory.round != view.state.round:
            memory = begin_turn(field, memory, profile)
        field.set_prices(*memory.prices)
        if not field.ready:
            return self._buy(memory)
        extra: tuple[Reason, ...] = ()
        if profile.squad_size:
            memory, extra = self._muster(memory)
        if memory.plan:
            sheet, tried = self._follow_plan(memory)
            extra += tried
        else:
            sheet = self._rate_next(
                field, memory, Attitude(memory.caution), view.unit, view.explain
            )
        column = sheet.choose()
        order = sheet.order(column)
        stored = store(self._remember(memory, sheet, column), view.memory)
        decision = Decision([order], stored, sheet.unit)
        if not view.explain:
            return decision
        return reasons.explain_move(decision, sheet, column, memory, extra)

    def _muster(self, memory: Memory) -> tuple[Memory, tuple[Reason, ...]]:
        """Go on with the present squad, or form and plan the next."""
        field, profile = self.field, self.profile
        squad = tuple(each for each in memory.squad if each in field.ready)
        if squad:
            plan = tuple(order for order in memory.plan if order.unit in field.ready)
            return replace(memory, squad=squad, plan=plan), ()
        squad = tuple(unit.id for unit in form_squad(field, profile.squad_size))
        memory = replace(memory, squad=squad, plan=())
        if not profile.lookahead.depth:
            return memory, ()
        return plan_squad(field, memory, self._step, profile.lookahead)

    def _step(self, field: Field, memory: Memory, attitude: Attitude) -> tuple[Sheet, int, Memory]:
        sheet = self._rate_next(field, memory, attitude, None, False)
        column = sheet.choose()
        return sheet, column, self._remember(memory, sheet, column)

    def _rate_next(
        self, field: Field, memory: Memory, attitude: Attitude, asked: int | None, explain: bool
    ) -> Sheet:
        """The squad's best attack goes first; with none left, the rest in marching order."""
        squad = [field.unit(each) for each in memory.squad]
        gang = best_gang(field, squad, self.profile.attack) if squad and attitude.attacks else None
        if gang and gang.score <= 0:
            gang = None
        if asked is not None:
            unit = field.unit(asked)
            gang = gang if gang and unit in gang.members else None
        else:
            unit = gang.members[0] if gang else squad[0] if squad else field.unit(min(field.ready))
        return self._rate(unit, memory, attitude, gang, explain)

    def _rate(
        self, unit: Unit, memory: Memory, attitude: Attitude, gang: Gang | None, explain: bool
    ) -> Sheet:
        profile, seed = self.profile, self.view.seed
        course = set_course(self.field, unit, memory.claims, profile, seed, explain)
        return Sheet(self.field, unit, course, profile, seed, attitude, gang)

    def _follow_plan(self, memory: Memory) -> tuple[Sheet, tuple[Reason, ...]]:
        """Rate the plan's next unit, and try its best moves with the rest of the plan."""
        field, view = self.field, self.view
        unit = field.unit(memory.plan[0].unit if view.unit is None else view.unit)
        planned = next((order for order in memory.plan if order.unit == unit.id), None)
        rest = [order for order in memory.plan if order is not planned]
        sheet = self._rate(unit, memory, Attitude(memory.plan_caution), None, view.explain)
        squad = [unit, *(field.unit(order.unit) for order in rest)]
        engagement = Engagement(field, squad, self.profile.lookahead)
        caution = min(memory.caution, (memory.caution * memory.plan_caution) ** 0.5)
        return sheet, (engagement.refine(sheet, planned, rest, caution),)

    def _remember(self, memory: Memory, sheet: Sheet, column: int) -> Memory:
        if not self.profile.squad_size:
            return memory
        moved, course = sheet.unit.id, sheet.course
        claims = memory.claims
        kind = sheet.state.kind(sheet.unit)
        if course and (
            kind.captures or kind.capacity or course.goal.cell in sheet.state.board.sites
        ):
            claims = (*claims[1 - CLAIMS_KEPT :], course.goal.cell)
        return replace(
            memory,
            quiet=-1 if sheet.order(column).action == "attack" else memory.quiet,
            claims=claims,
            squad=tuple(each for each in memory.squad if each != moved),
            plan=tuple(order for order in memory.plan if order.unit != moved),
        )

    def _buy(self, memory: Memory) -> Decision:
        state, profile, seed = self.view.state, self.profile, self.view.seed
        if profile.purchases.counters:
            build, why = Quartermaster(self.field, memory.seen, profile, seed).buy()
        else:
            build, why = buy_dearest(state, seed)
        if not build and profile.squad_size:
            force = army_value(state, state.to_move)
            memory = Memory(memory.round, memory.quiet, force, seen=memory.seen)
        return Decision([build or EndTurn()], store(memory, self.view.memory), reasons=why)
