"""A bot in the player's seat, from an expedition's first day to its last."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from hexfront.arena.playthrough import BattleRow, Engagement, Playthrough, in_brief
from hexfront.errors import WrongUsage
from hexfront.expedition.battles import managed, seats_for, start_of
from hexfront.expedition.routes import enemy_of, worth_of
from hexfront.expedition.runs import after_day, debriefed, is_won, set_out
from hexfront.expedition.score import score_of
from hexfront.expedition.tables import PLAYER, rules_for, tables
from hexfront.expedition.vetting import vetted
from hexfront.session.record import MatchRecord
from hexfront.spelling import fold, likely
from hexfront.storage.expeditions import Gains, Outset
from hexfront.storage.journeys import Veteran
from hexfront.storage.rulesets import require_armies, require_officers


class ExpeditionRow(BattleRow, frozen=True):
    """The report of one battle of an expedition."""

    objective: str
    ground: str
    opponent: str
    worth: int
    """Of the army that went into it."""
    enemy_worth: int
    score: int
    """The run's, after it."""


def outset_for(seed: int, tier: str | None, army: str, officer: str) -> Outset:
    """The seed chooses what is not named. The variant is the army's first. Raises WrongUsage."""
    all_of, rules, chance = tables(), rules_for(), Random(f"outset {seed}")
    tiers = {fold(name): name for name in all_of.tiers}
    if fold(tier := tier or all_of.usual_tier) not in tiers:
        raise WrongUsage(f"an expedition has no tier {tier!r}; {likely(tier, all_of.tiers)}")
    require_armies(rules, [army])
    require_officers(rules, [officer])
    any_officer, army = (
        chance.choice([*rules.officers]),
        army or [*all_of.armies][seed % len(all_of.armies)],
    )
    variant = next(iter(all_of.armies[army].variants))
    return Outset(seed, army, variant, officer or any_officer, tiers[fold(tier)])


class ExpeditionPlaythrough(Playthrough):
    """A bot's expedition. It never retreats, and a defeat ends it as it would a person's."""

    def __init__(self, outset: Outset, choices: Sequence[int]) -> None:
        days = [f"day {n + 1}" for n in range(tables().tiers[outset.tier].days)]
        super().__init__(
            title="Expedition",
            difficulty=outset.tier,
            missions=days,
            seed=outset.seed,
            choices=choices,
        )
        self.run = set_out(outset)
        self._sent: list[Veteran] = []

    @property
    def ended(self) -> bool:
        return self.run.stage.phase == "ended"

    @property
    def completed(self) -> bool:
        return is_won(self.run)

    def next_battle(self) -> Engagement:
        """Only the route that it takes is vetted."""
        run = self.run
        route = vetted(run, self.chosen(run.routes, run.stage.mission))
        muster = managed(run, route)
        self.run = replace(run, stage=muster.stage, routes=(route,), taken=0)
        self._sent = in_brief(muster.deployment.sent)
        start = start_of(self.run, route, muster.deployment.posts)
        return Engagement(route.objective, start, PLAYER, seats_for(route))

    def enter(self, record: MatchRecord, won: bool, rounds: int) -> None:
        stage, route, after = self.run.stage, self.run.routes[0], after_day(self.run, record)
        self.battles.append(
            ExpeditionRow(
                mission=stage.mission,
                won=won,
                rounds=rounds,
                medal=None,
                funds=stage.funds,
                deployed=self._sent,
                fallen=tuple(in_brief(after.stage.fallen)),
                rewards=_in_words(route.gains) if won else [],
                choice=route.place,
                objective=route.objective,
                ground=route.ground,
                opponent=route.opponent,
                worth=worth_of(self._sent),
                enemy_worth=worth_of(enemy_of(route)),
                score=score_of(after).total,
            )
        )
        self.run = debriefed(after)


def _in_words(gains: Gains) -> list[str]:
    counts = {"funds": gains.funds, "experience": gains.experience}
    words = [f"{amount} {what}" for what, amount in counts.items() if amount]
    return [*words, *filter(None, [gains.recruit.kind if gains.recruit else "", gains.doctrine])]
