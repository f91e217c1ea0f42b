"""An army before one battle: what is done to it, and where it stands. A bot can see to both."""

from msgspec.structs import replace

from hexfront.authoring.battlefield.assemble import Assembly
from hexfront.campaign.deployment import Deployment, Spot
from hexfront.campaign.depot import Depot, Offer, PriceList, accepted
from hexfront.campaign.veterans import as_veteran, enlisted
from hexfront.storage.journeys import Stage, Veteran


class Muster:
    """An army as it gets ready for a battle, whose `field` was read without any veteran.

    With a depot the army is the player's own, and a place that it does not fill stays empty.
    """

    def __init__(self, stage: Stage, field: Assembly, side: int, depot: Depot | None) -> None:
        assert field.state
        self.battle, self.side, self.depot = field.state, side, depot
        if depot and not stage.mustered:
            recruits = map(as_veteran, Deployment(field, side, stage.veterans, False).stand_ins)
            title = self.battle.scenario.story.title
            stage = replace(enlisted(stage, recruits, title), mustered=True)
        self.stage = stage
        self.deployment = Deployment(field, side, stage.veterans, own_army=depot is not None)
        self._prices = PriceList(depot, self.battle, side)
        self._past: list[tuple[Stage, dict[str, Spot]]] = []

    @property
    def full(self) -> bool:
        return self.depot is None or len(self.stage.veterans) >= self.depot.most

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    def purchases(self) -> list[Offer]:
        return list(self._prices.purchases(self.stage))

    def changes(self, veteran: Veteran, *what: str) -> list[Offer]:
        """The offers of these sorts for one veteran."""
        return [each for each in self._prices.changes(veteran) if each.what in what]

    def allows(self, offer: Offer) -> bool:
        """Whether there are the funds for it, and the room."""
        return offer.price <= self.stage.funds and not (offer.what == "buy" and self.full)

    def accept(self, offer: Offer) -> None:
        self._past.append((self.stage, dict(self.deployment.spots)))
        self.stage = accepted(self.stage, offer)
        self.deployment.follow(self.stage.veterans)

    def undo(self) -> None:
        """Take back the last offer that was accepted."""
        self.stage, self.deployment.spots = self._past.pop()
        self.deployment.veterans = self.stage.veterans
        self.deployment.follow(self.stage.veterans)


def manage(muster: Muster) -> None:
    """Spend and deploy as a sensible player would: fill the places first, then better those who go.

    The kinds that the map has in its places are taken as advice.
    """
    for _ in range(len(muster.deployment.open_places)):
        if not (offer := _purchase(muster)):
            break
        muster.accept(offer)
        muster.deployment.suggest()
    while offer := _improvement(muster):
        muster.accept(offer)


def _purchase(muster: Muster) -> Offer | None:
    """It leaves enough to put a cheap unit in each of the other empty places."""
    kinds, places = muster.battle.rules.units, muster.deployment.open_places
    offers = {o.after.kind: o for o in muster.purchases() if o.after and muster.allows(o)}
    offers = {name: offer for name, offer in offers.items() if kinds[name].armed}
    wanted = [held.kind for held, taker in places if taker is None]
    capturers = [offer for name, offer in offers.items() if kinds[name].captures]
    needed = min(2, sum(kinds[held.kind].captures for held, _ in places))
    if capturers and sum(kinds[each.kind].captures for each in muster.deployment.sent) < needed:
        return capturers[0]
    if not (wanted and offers):
        return None
    cheapest = min(offer.price for offer in offers.values())
    budget = max(cheapest, muster.stage.funds - cheapest * (len(wanted) - 1))
    within = [name for name, offer in offers.items() if offer.price <= budget]
    return offers[max(within, key=lambda name: (name in wanted, offers[name].price))]


def _improvement(muster: Muster) -> Offer | None:
    """A perk, a refit to the dearer kind that a place is meant for, or a promotion."""
    kinds, sent = muster.battle.rules.units, muster.deployment.sent
    offers = [offer for each in sent for offer in muster.changes(each, "perk")]
    offers += [
        offer
        for held, taker in muster.deployment.open_places
        if taker and kinds[taker.kind].cost < kinds[held.kind].cost
        for offer in muster.changes(taker, "refit")
        if offer.after and offer.after.kind == held.kind
    ]
    promotions = (offer for each in sent for offer in muster.changes(each, "promote"))
    offers += sorted(promotions, key=lambda offer: offer.price)
    return next(filter(muster.allows, offers), None)
