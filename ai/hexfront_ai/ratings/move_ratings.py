"""T: G, R and the named terms, for every choice that a unit has."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec.structs import replace

from hexfront.players.decision import SET_ASIDE, Column, TermNote
from hexfront.rules.army import Unit
from hexfront.rules.board import Cell
from hexfront.rules.chance import roll
from hexfront.rules.commands import Order
from hexfront.rules.formulas import MAX_HP
from hexfront_ai.analysis.battle_index import BattleIndex
from hexfront_ai.analysis.cell_sets import Flags, Indexes, contain, indexes
from hexfront_ai.analysis.paths import Course, waypoint_on
from hexfront_ai.analysis.roles import holds_vip, role_of
from hexfront_ai.profile.weights import Profile
from hexfront_ai.ratings.carrying import boardings, unloadings
from hexfront_ai.ratings.exchanges import DECISIVE, Exchange, classify, stake
from hexfront_ai.ratings.gangs import Gang
from hexfront_ai.ratings.geography import wedge
from hexfront_ai.ratings.hidden import Guess, hidden_terms
from hexfront_ai.ratings.options import Option, list_options
from hexfront_ai.ratings.placement import PlaceTerms, ahead_of_screen, straying
from hexfront_ai.ratings.right_of_way import Need, left_to_allies
from hexfront_ai.ratings.risk import Exposure, Risk
from hexfront_ai.ratings.screens import Breach, find_breaches
from hexfront_ai.ratings.tasks import task_terms

_SLACK = 1e-9


@dataclass(frozen=True, slots=True)
class Attitude:
    """How the side plays just now."""

    caution: float = 1.0
    """A factor on R."""
    attacks: bool = True


def _is_expanding(battle: BattleIndex, unit: Unit, course: Course) -> bool:
    """Whether it is off to a building, on a map where buildings pay for units or earn points."""
    state, goal = battle.state, course.goal
    site = state.board.sites.get(goal.cell)
    if not site or site.kind != goal.kind or state.allied(state.owners.get(goal.cell), unit.side):
        return False
    return bool(battle.board_index.yards or battle.suitability.keys)


class MoveRatings:
    """A unit's choices as columns: waiting on each hex that it can stand on, then each option."""

    def __init__(
        self,
        battle: BattleIndex,
        unit: Unit,
        course: Course | None,
        profile: Profile,
        seed: int,
        attitude: Attitude,
        gang: Gang | None = None,
        needs: Sequence[Need] = (),
        also: Iterable[Order] = (),
        guesses: Sequence[Guess] = (),
    ) -> None:
        """`also` are legal orders that must be among the choices, such as ways to unload."""
        self.unit, self.course, self.profile, self.gang = unit, course, profile, gang
        self.battle, self.state, self.seed, self.attitude = battle, battle.state, seed, attitude
        reach = battle.reach(unit)
        self.options = list_options(battle, unit, reach, profile)
        if unit.cargo:
            self.options += unloadings(battle, unit, reach, course, profile.transport)
        area = reach.stands
        if profile.transport.enabled and battle.carriers and course:
            for option in boardings(battle, unit, course, profile.transport):
                self.options.append(option)
                area |= 1 << option.order.to - reach.base
        for order in also:
            if self._include(order, reach.stands >> order.to - reach.base & 1):
                area |= 1 << order.to - reach.base
        cells = indexes(reach.stands) + reach.base
        self.waits = len(cells)
        if self.options:
            cells = np.concatenate([cells, [option.order.to for option in self.options]])
        self.cells: Indexes = cells

        self.waypoint: Cell | None = None
        self.G: Column
        self.inside: Flags
        self._expanding = bool(course and _is_expanding(battle, unit, course))
        if course:
            self.waypoint = waypoint_on(battle, unit, course.path)
            peak = profile.geography.peak * (profile.geography.expanding if self._expanding else 1)
            self.G, self.inside = wedge(battle.board_index, unit.cell, self.waypoint, cells, peak)
        else:
            self.G, self.inside = np.zeros(len(cells)), np.zeros(len(cells), np.bool_)

        exposure = self._exposure = Exposure(battle, unit, cells, area, reach.base, profile.risk)
        self._doomed = gang.target.cell if gang and len(gang.members) > 1 else None
        self.risk: Risk = exposure.weigh(exposure.attackers, self.options, self._doomed)
        self._screens_due = bool(profile.risk.screen and exposure.near)
        """The term `screen` is dear and seldom decides, so it is added only when it is needed."""
        self.parts: dict[str, tuple[TermNote, Column]] = {}
        """Shown in the place of the terms that they are parts of. Each name is a clause."""
        self._parted: dict[str, Column] = {}
        self.terms = PlaceTerms(battle, unit, reach, cells, area).rate(profile.place, seed)
        self._add_options(attitude)
        self._add_prudence(attitude)
        if self.state.scenario.fog and "support" in self.terms:
            self.terms["support"] *= profile.fog.support * min(1, attitude.caution)
        if guesses:
            self.terms |= hidden_terms(battle, unit, cells, guesses, attitude.caution, profile.fog)
        if needs:
            self._yield_to_friends(needs)
        if unit.duty or battle.stakes.aims:
            self.terms |= task_terms(battle, unit, cells, self.options, self.G)
        if profile.risk.vip > 1 and (holds_vip(unit) or unit.id in battle.stakes.wards):
            self._guard_vip(attitude, exposure.breakthrough())
        self.own: dict[str, Column] = {}
        """A user's terms. They stand apart, since one may have the name of another."""
        if battle.extension.terms:
            for name, term in battle.extension.rate(self.state, unit, cells.tolist()).items():
                self.own[name] = np.array([term[cell] for cell in cells.tolist()])

    def add_part(self, clause: str, note: TermNote, column: int, value: float) -> None:
        """Name some of the term `note.part_of` at one choice, for the reasons alone."""
        if clause not in self.parts:
            self.parts[clause] = note, np.zeros(len(self.cells))
        self.parts[clause][1][column] += value
        if note.part_of in self.terms:
            self._parted.setdefault(note.part_of, np.zeros(len(self.cells)))[column] += value

    def set_aside(self) -> None:
        """Leave one term, which takes back G and R, since a search has made the choice."""
        self.terms, self._screens_due = {SET_ASIDE: -(self.G + self.risk.R)}, False

    def shown_terms(self) -> dict[str, Column]:
        """The terms, with their parts in their place as far as those are named."""
        self._add_screens()
        terms = dict(self.terms)
        for name, parted in self._parted.items():
            terms[name] = np.where(
                np.isclose(terms[name], parted, atol=1e-6), 0, terms[name] - parted
            )
        return terms | {clause: column for clause, (_, column) in self.parts.items()}

    def order(self, column: int) -> Order:
        option = self.option(column)
        return option.order if option else Order(self.unit.id, int(self.cells[column]))

    def option(self, column: int) -> Option | None:
        return self.options[column - self.waits] if column >= self.waits else None

    def exchange(self, column: int) -> Exchange | None:
        option = self.option(column)
        if not option or not option.target:
            return None
        if "gang" in option.terms:
            return "gang"
        expected = float(self.risk.shares[:, column] @ self.risk.damage[:, column])
        dies = option.returned + expected >= self.unit.hp - _SLACK
        return classify(option.damage >= option.target.hp, dies)

    @cached_property
    def breaches(self) -> list[tuple[Breach, Risk]]:
        """Each with the risk that follows. R stays as it is where a breach lets nobody through."""
        exposure, found = self._exposure, []
        for breach in find_breaches(exposure, exposure.area):
            risk = exposure.weigh(breach.attackers, self.options, self._doomed)
            opened = contain([breach.opened], exposure.area, self.cells - exposure.base)[0]
            killers = {killer.cell for killer in breach.killers}
            for column, option in enumerate(self.options, self.waits):
                if option.target and option.target.cell in killers:
                    opened[column] &= option.damage < option.target.hp
            lower = opened & (risk.R < self.risk.R)
            found.append((breach, replace(risk, R=np.where(lower, risk.R, self.risk.R))))
        return found

    def fighting_estimate(self) -> Column:
        """R and the terms that a simulation of the fighting can do better."""
        names = self.profile.lookahead.replaced_terms
        return sum((term for name, term in self.terms.items() if name in names), self.risk.R)

    def sums(self) -> Column:
        """G, R and every term, for each choice."""
        self._add_screens()
        return self._sums()

    def totals(self) -> Column:
        """T for each choice; minus infinity for one that is not to be made."""
        return self._allowed(self.sums())

    def _sums(self) -> Column:
        sums = self.G + self.risk.R
        for term in (*self.terms.values(), *self.own.values()):
            sums += term
        return sums

    def _allowed(self, totals: Column) -> Column:
        for column, option in enumerate(self.options, self.waits):
            if option.barred:
                totals[column] = -np.inf
        if self.options and not self.profile.risk.after_action:
            # Each hex has one best action, by its own terms, whatever risk it leaves.
            best = self.best_at_each_hex(totals - self.risk.R)
            kept, totals = totals[best], np.full(len(totals), -np.inf)
            totals[best] = kept
        return totals

    def best_at_each_hex(self, scores: Column) -> list[int]:
        best = dict(zip(self.cells[: self.waits].tolist(), range(self.waits), strict=True))
        for column, option in enumerate(self.options, self.waits):
            rival = best.get(option.order.to)
            if not option.barred and (rival is None or scores[column] > scores[rival] + _SLACK):
                best[option.order.to] = column
        return list(best.values())

    def choose(self) -> int:
        totals, exposure = self._allowed(self._sums()), self._exposure
        tied: list[int] = (totals >= totals.item(totals.argmax()) - _SLACK).nonzero()[0].tolist()
        if self._screens_due:
            # The term only lowers a choice, so it matters only where it lowers the best.
            best = sum({1 << self.cells.item(column) - exposure.base for column in tied})
            if not self.profile.risk.after_action or any(find_breaches(exposure, best)):
                self._add_screens()
                return self.choose()
        if len(tied) == 1:
            return tied[0]
        tied = sorted(set(tied).intersection(self.best_at_each_hex(totals))) or tied
        return tied[roll(self.seed, self.state.round, self.unit.id, "hex") % len(tied)]

    def _include(self, order: Order, can_stand: int) -> bool:
        """List the order if it is new. It takes over from the pipeline's way to unload there."""
        if order.action == "wait" and can_stand:
            return False
        for option in self.options:
            if option.order == order:
                return False
            if option.order.to == order.to and order.drops and "unload" in option.terms:
                self.options.append(Option(order, {"unload": option.terms.pop("unload")}))
                return True
        self.options.append(Option(order, {"board": 0} if order.action == "wait" else {}))
        return True

    def _add_options(self, attitude: Attitude) -> None:
        for column, option in enumerate(self.options, self.waits):
            if option.target and self.profile.attack.judged:
                self._judge(column, option, option.target, attitude)
            for name, value in option.terms.items():
                if name not in self.terms:
                    self.terms[name] = np.zeros(len(self.cells))
                self.terms[name][column] = value

    def _judge(self, column: int, option: Option, target: Unit, attitude: Attitude) -> None:
        """An attack starts from its role's base score, and may be held back or vetoed."""
        unit, weights, gang = self.unit, self.profile.attack, self.gang
        effects = option.terms["attack"]
        option.terms["role"] = self.profile.roles[role_of(self.state.kind(unit))].attack
        if gang and len(gang.members) > 1 and gang.target.cell == target.cell:
            option.terms["gang"] = gang.bonus
            effects += gang.bonus
        greater_cause = stake(self.battle, target, option.damage, weights) >= weights.capturing_hq
        if not attitude.attacks:
            option.barred, option.why = "pruned", "nobody attacks in this plan"
        elif greater_cause:
            return
        elif option.returned >= unit.hp:
            option.barred, option.why = "vetoed", "return fire would kill it, to save nothing"
        elif effects < weights.veto / max(attitude.caution, weights.veto_caution):
            option.barred, option.why = "vetoed", "it would lose more than it takes"
        elif effects + option.terms["role"] < weights.threshold * (
            attitude.caution - weights.free_caution
        ):
            option.barred, option.why = "under threshold", "it waits for a better moment"

    @cached_property
    def caution(self) -> Column:
        """The factor on R."""
        unit, profile = self.unit, self.profile
        if profile.method == "wedge":
            return np.ones(len(self.cells))
        caution = self.attitude.caution * profile.roles[role_of(self.state.kind(unit))].caution
        caution = max(caution, profile.risk.vip_caution * unit.vip)
        factors = np.empty(len(self.cells))
        factors[: self.waits], factors[self.waits :] = caution, caution * profile.risk.when_acting
        return factors

    def _add_screens(self) -> None:
        if self._screens_due and self.breaches:
            self.terms["screen"] = np.min([self._breached(r) for _, r in self.breaches], axis=0)
        self._screens_due = False

    def _add_prudence(self, attitude: Attitude) -> None:
        unit, risk, profile = self.unit, self.risk, self.profile
        if risk.attackers and profile.method != "wedge":
            self.terms["tempo"] = risk.R * (self.caution - 1)
        if profile.place.cohesion and risk.attackers and not self._expanding:
            weight = profile.place.cohesion * min(1, attitude.caution)
            self.terms["cohesion"] = straying(self.battle, unit, self.cells) * -weight
        if self.course and "unseen" in self.terms:
            ahead = ahead_of_screen(self.battle, unit, self.course.goal.cell, self.cells)
            self.terms["unseen"] -= ahead * profile.place.screen
            self.terms["unseen"] *= min(1, attitude.caution)
        if self.course and self.course.goal.kind == "exit":
            self.terms["escape"] = self.G
        if unit.stance == "guard":
            leaves = self.cells != unit.cell
            leaves[self.waits :] &= np.array([not o.target for o in self.options], np.bool_)
            self.terms["stance"] = leaves * -DECISIVE
        if not self.course and profile.place.whim:
            self.terms["rest"] = (self.cells == unit.cell) * profile.place.rest

    def _breached(self, after: Risk) -> Column:
        """A share of the added risk. G and `battery` pay only in a later turn, so where the
        unit could be destroyed before that, they are taken back.
        """
        added = after.R - self.risk.R
        fatal = (added < 0) & (after.worst >= self.unit.hp)
        forgone = fatal * (self.G + self.terms.get("battery", 0)).clip(0)
        term: Column = self.profile.risk.screen * self.caution * added - forgone
        return term

    def _yield_to_friends(self, needs: Sequence[Need]) -> None:
        weights, lost = self.profile.place, np.zeros(len(self.cells))
        for need in needs:
            # The enemy may move before an ally does, and an ally may have other plans.
            share = weights.right_of_way if need.friend.side == self.unit.side else weights.allies
            # One hex serves one friend, however many want it.
            lost = np.maximum(lost, (self.cells == need.cell) * share * need.loss)
        self.terms["make way"] = self.terms.get("make way", 0) - lost
        theirs = left_to_allies(self.battle, needs, self.profile)
        targets = {o.target.cell for o in self.options if o.target and not o.barred}
        if targets & theirs and targets - theirs:
            orders = [self.order(column) for column in range(len(self.cells))]
            beside = {order.to for order in orders if order.target in theirs}
            drawn = [order.to in beside and order.target in {None, *theirs} for order in orders]
            lure = self.G + self.terms["attack"].clip(0)
            self.terms["ally's target"] = -weights.allies_target * lure * drawn

    def _guard_vip(self, attitude: Attitude, unscreened: Column) -> None:
        """Never where it could die; and not where only a screen that may fall keeps it alive."""
        hp, lost = self.unit.hp, self.risk.worst
        lost[self.waits :] += [option.returned for option in self.options]
        weights = self.profile.risk
        wear = attitude.caution * weights.vip * MAX_HP * lost / hp * weights.vip_wear
        overkill = np.clip(unscreened / hp - weights.vip_margin, 0, 1)
        exposure = overkill * weights.vip * weights.vip_exposure
        self.terms["vip"] = (lost >= hp) * -DECISIVE / 2 - wear - exposure
