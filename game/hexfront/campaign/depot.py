"""What can be done to an army between battles, and at what price."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import usable_perks
from hexfront.campaign.veterans import as_unit, enlisted, with_deed
from hexfront.rules.abilities import perks_on_offer
from hexfront.rules.ruleset import UnitKind
from hexfront.rules.state import State
from hexfront.storage.journeys import Deed, Stage, Veteran


class Depot(NamedTuple):
    """What is for sale, and how large the army may grow by buying."""

    kinds: Sequence[str]
    most: int


class Offer(NamedTuple):
    """One change to an army, with its price. A price below 0 is paid to the player."""

    what: Literal["buy", "refit", "promote", "perk", "dismiss"]
    price: int
    before: Veteran | None
    after: Veteran | None


def accepted(stage: Stage, offer: Offer) -> Stage:
    army = [offer.after if each == offer.before else each for each in stage.veterans]
    army += [] if offer.before else [offer.after]
    return replace(stage, funds=stage.funds - offer.price, veterans=tuple(filter(None, army)))


@dataclass(frozen=True)
class PriceList:
    """The offers before one battle, at the prices that the player's side has in it."""

    depot: Depot | None
    """With none, only perks are on offer."""
    battle: State
    side: int

    def purchases(self, stage: Stage) -> Iterator[Offer]:
        for name, kind in self._for_sale():
            recruit = Veteran("", name, history=(Deed("bought", self._title),))
            yield Offer("buy", kind.cost, None, enlisted(stage, [recruit]).veterans[-1])

    def changes(self, veteran: Veteran) -> Iterator[Offer]:
        """All that can be done to one veteran."""
        if kind := self.battle.kinds(self.side).get(veteran.kind):
            yield from self._perks(veteran)
            if self.depot:
                yield from self._promotion(veteran, kind)
                yield from self._refits(veteran, kind)
        if self.depot:
            unused = veteran.history == (Deed("bought", self._title),)
            refund = kind.cost // (1 if unused else 2) if kind else 0
            yield Offer("dismiss", -refund, veteran, None)

    @property
    def _title(self) -> str:
        return self.battle.scenario.story.title

    def _for_sale(self) -> list[tuple[str, UnitKind]]:
        kinds, names = self.battle.kinds(self.side), self.depot.kinds if self.depot else ()
        return sorted(((n, kinds[n]) for n in names if n in kinds), key=lambda each: each[1].cost)

    def _perks(self, veteran: Veteran) -> Iterator[Offer]:
        for perk in perks_on_offer(self.battle, as_unit(veteran, self.side)):
            perks = tuple(sorted((*veteran.perks, perk)))
            yield Offer("perk", 0, veteran, replace(veteran, perks=perks))

    def _promotion(self, veteran: Veteran, kind: UnitKind) -> Iterator[Offer]:
        """Half of each rank must be earned in battle, so that funds cannot replace an elite."""
        for following in self.battle.rules.ranks[veteran.rank :][:1]:
            needed, rank = following.experience, veteran.rank + 1
            if (missing := needed - veteran.experience) <= needed // 2:
                promoted = replace(veteran, rank=rank, experience=0)
                deed = Deed("promoted", self._title, rank=rank)
                price = max(1, -(-kind.cost * rank * missing // needed))
                yield Offer("promote", price, veteran, with_deed(promoted, deed))

    def _refits(self, veteran: Veteran, kind: UnitKind) -> Iterator[Offer]:
        for name, other in self._for_sale():
            if name != veteran.kind and _arm(other) == _arm(kind):
                refitted = replace(veteran, kind=name)
                perks = usable_perks(as_unit(refitted, self.side), self.battle.rules)
                deed = Deed("refitted", self._title, kind=name)
                price = max(0, other.cost - kind.cost) + -(-other.cost // 4)
                yield Offer(
                    "refit", price, veteran, with_deed(replace(refitted, perks=perks), deed)
                )


def _arm(kind: UnitKind) -> str:
    """Foot, vehicles, aircraft or ships."""
    return "foot" if kind.unit_class == "foot" else kind.domain
