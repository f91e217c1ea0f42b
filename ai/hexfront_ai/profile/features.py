"""The features that the fitted value weighs, and their places in one vector.

"Our" camp has just ended its turn. "Their" camp replies greedily, and then ours answers.
"""

from enum import IntEnum, auto


class Numbered(IntEnum):
    """An enumeration that counts from 0, so that its members index a row."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count


class UnitFeature(Numbered):
    """A fact about one unit. Most are in proportion to its health."""

    HEALTH = auto()
    ALIVE = auto()
    HALF_SPENT = auto()
    """Greatest at half health, so that worth need not follow hp in a straight line."""
    REPLACEABLE = auto()
    """Where units can be bought."""
    AMID_KEYS = auto()
    """Where points are played for."""
    SPEED = auto()
    ARTILLERY = auto()
    POWER = auto()
    """Against the enemy's mix of classes."""
    EXPOSED = auto()
    """The enemy's whole fire against its class."""
    OUTGUNNED = auto()
    """That fire, over how much of its class there is to share it."""
    SCARCE_CAPTURER = auto()
    CUT_OFF = auto()
    """It is armed, and can walk to nothing that it could hit."""
    HURT_IN_REPLY = auto()
    LOST_IN_REPLY = auto()
    HURT_IN_ANSWER = auto()
    LOST_IN_ANSWER = auto()
    DAMAGE_DEALT = auto()
    THREAT = auto()
    """The sum of the blows that it could be dealt at once."""
    ATTACKERS = auto()
    LETHAL_THREAT = auto()
    UNCOVERED_THREAT = auto()
    """Threat that no friend is near enough to avenge."""
    OPEN_SIDES = auto()
    """The pressure on it, times its neighbouring hexes that an enemy could stand on."""
    BEST_BLOW = auto()
    SAFE_BLOW = auto()
    """Its best blow, if nothing can attack it first."""
    ARTILLERY_PREY = auto()
    TARGETS = auto()
    PRESSURE = auto()
    """The enemy's fire on it, fading with walking distance."""
    UNSUPPORTED_PRESSURE = auto()
    OVERMATCHED = auto()
    """The enemy's force nearby, less its friends'."""
    PREY = auto()
    """Its own fire on the enemy, fading in the same way."""
    DISTANCE = auto()
    """Turns to its nearest target."""
    CAPTURER_DISTANCE = auto()
    FAR_FROM_KEYS = auto()
    SUPPORT = auto()
    """Armed friends nearby."""
    COVERED = auto()
    """Friends that could strike beside it."""
    NEIGHBOURS = auto()
    COVER = auto()
    REPAIR = auto()
    MENDABLE = auto()
    """The hp that it lacks, if its side has a building that could restore them."""
    NEAR_REPAIR = auto()
    """The same, fading with the turns to that building."""
    ENGAGED = auto()
    """An enemy is next to it."""
    ABOARD = auto()
    LOAD = auto()
    RACE_GAIN = auto()
    """What it adds to the races for buildings."""


class Trait(Numbered):
    """A fact about a unit that only the network reads."""

    OURS = auto()
    COST = auto()
    ARMED = auto()
    RANGED = auto()
    CAPTURES = auto()
    FOOT = auto()
    ARMOUR = auto()
    AIR = auto()


class UnitFactor(Numbered):
    """Each feature of a unit has a weight for each camp, both by its cost and flat."""

    OURS_BY_COST = auto()
    OURS = auto()
    THEIRS_BY_COST = auto()
    THEIRS = auto()


class SiteFeature(Numbered):
    """A fact about one building."""

    OURS = auto()
    THEIRS = auto()
    WE_RACE = auto()
    """Our share in the race for it while it is neutral."""
    WE_RAID = auto()
    """The same while it is theirs."""
    THEY_RACE = auto()
    THEY_RAID = auto()
    WE_ARE_NEAR = auto()
    """How soon any capturer of ours could take it."""
    THEY_ARE_NEAR = auto()
    WE_CLOSE_IN = auto()
    """The same when that is very soon, less their force nearby."""
    THEY_CLOSE_IN = auto()
    WE_FACE_FIRE = auto()
    """Our share, times their fire on the hex."""
    THEY_FACE_FIRE = auto()
    OUR_TAKER_HURT = auto()
    """Our share, times the health that our capturer loses in the rollouts."""
    THEIR_TAKER_HURT = auto()
    FORCE_AT_OURS = auto()
    """Our lead in force nearby, while it is ours."""
    FORCE_AT_THEIRS = auto()
    FORCE_AT_NEUTRAL = auto()
    WE_OCCUPY = auto()
    THEY_OCCUPY = auto()
    TAKEN_IN_REPLY = auto()
    TAKEN_IN_ANSWER = auto()
    OUR_PROGRESS = auto()
    """Of a capture, after the rollouts."""
    THEIR_PROGRESS = auto()


class SiteFactor(Numbered):
    """Each feature of a building has a weight for each thing that a building can be good for."""

    ANY = auto()
    """Good for any of the others."""
    INCOME = auto()
    BUILDS = auto()
    KEY = auto()
    HEADQUARTERS = auto()


class SideFeature(Numbered):
    """A fact about the camps as wholes."""

    OUR_FUNDS = auto()
    OUR_HOARD = auto()
    """Funds beyond what a turn usually spends."""
    THEIR_FUNDS = auto()
    THEIR_HOARD = auto()
    REPAIR_FUNDS = auto()
    """Our lead in funds that can buy only repairs."""
    BOTH_INCOMES = auto()
    BUILDERS = auto()
    CAPTURERS = auto()
    OUR_CHARGE = auto()
    THEIR_CHARGE = auto()
    BAD_EXCHANGE = auto()
    """What we lose on balance by both rollouts, if we do."""
    BAD_REPLY = auto()
    """The same, counting half of our answer."""
    HEAVY_REPLY = auto()
    """What we lose on balance in the reply, beyond about one unit."""
    HEAVY_EXCHANGE = auto()
    """The same by both rollouts, beyond half a unit."""
    UNANSWERED_THREAT = auto()
    """All the value that they could take off us, beyond all that our answer could."""
    HAVING_MOVED = auto()
    BOTH_ARMIES = auto()
    """The network also reads this and the rest, which are shares of both armies."""
    ARMY_LEAD = auto()
    WE_LOSE_IN_REPLY = auto()
    THEY_LOSE_IN_REPLY = auto()
    WE_LOSE_IN_ANSWER = auto()
    THEY_LOSE_IN_ANSWER = auto()
    WE_RISK = auto()
    """What they could take off us, if every blow on offer fell."""
    THEY_RISK = auto()


class RaceFeature(Numbered):
    """A fact about the race for the win. Its weight is in log-odds, whatever the armies' size."""

    TO_WAIT = auto()
    TO_WAIT_AMID_KEYS = auto()
    WIN_IN_REPLY = auto()
    WIN_IN_ANSWER = auto()
    OUR_HQ_IN_DANGER = auto()
    THEIR_HQ_IN_DANGER = auto()
    OUR_HQ_UNRELIEVED = auto()
    """A raider would take it before any unit could come back, and none can be bought."""
    THEIR_HQ_UNRELIEVED = auto()
    OUR_HQ_FALLING = auto()
    """After the rollouts, a capturer is on it that needs one more turn."""
    THEIR_HQ_FALLING = auto()
    WE_CANNOT_CAPTURE = auto()
    THEY_CANNOT_CAPTURE = auto()
    WE_ARE_UNANSWERED = auto()
    """The share of our army that they have hardly any weapon against."""
    THEY_ARE_UNANSWERED = auto()
    SHARE_NOW = auto()
    """Our lead as a share of both armies, if none can be bought; then after each rollout."""
    SHARE_AFTER_REPLY = auto()
    SHARE_AFTER_ANSWER = auto()
    WE_END_THE_ROUND = auto()
    POINTS = auto()
    OUR_NEARNESS = auto()
    """To a win on points."""
    THEIR_NEARNESS = auto()
    KEYS_NOW = auto()
    KEYS_AFTER_REPLY = auto()
    KEYS_AFTER_ANSWER = auto()
    KEYS_EXPECTED = auto()
    """How much sooner we can expect to win on points than they can, from -1 to 1."""
    FORCE_AT_KEYS = auto()
    LATE_KEYS_NOW = auto()
    """This and the next three count for more as either camp nears a win on points."""
    LATE_KEYS_AFTER_ANSWER = auto()
    LATE_KEYS_EXPECTED = auto()
    LATE_FORCE_AT_KEYS = auto()
    WE_ARE_SCORING = auto()
    """How near our win on points is, at the rate at which we can expect to score."""
    THEY_ARE_SCORING = auto()
    WE_ARE_FINISHING = auto()
    """The same, with the nearness squared."""
    THEY_ARE_FINISHING = auto()


class SizeFeature(Numbered):
    """A fact about a battle's size. Their sum is the lead, in cost, that makes one log-odds."""

    ANY = auto()
    ARMIES = auto()
    LARGE_ARMIES = auto()
    INCOMES = auto()
    AMID_KEYS = auto()
    LATE_AMID_KEYS = auto()
    """An army counts for less when points are about to end the game."""
    LEAD_AT_RISK = auto()
    """The lead itself, times the square of how near the other camp is to winning on points."""


UNIT_FEATURES, SITE_FEATURES, SITE_FACTORS = len(UnitFeature), len(SiteFeature), len(SiteFactor)
FIRST_SITE = UNIT_FEATURES * len(UnitFactor)
FIRST_SIDE = FIRST_SITE + SITE_FEATURES * SITE_FACTORS
FIRST_RACE = FIRST_SIDE + len(SideFeature)
FIRST_SIZE = FIRST_RACE + len(RaceFeature)
FIRST_PRICE = FIRST_SIZE + len(SizeFeature)
"""The vector has a row of unit features for each factor, then such rows for the buildings, then
the other features in the order above. It ends with our lead in each of the rule set's kinds."""

NEURONS, TRAITS = 32, len(Trait)
FIRST_BATTLE_INPUT = FIRST_SIDE + SideFeature.BOTH_ARMIES
BATTLE_INPUTS = FIRST_RACE - FIRST_BATTLE_INPUT


class NetworkRow(IntEnum):
    """Where each part of the network's weights begins. A row has a weight for each neuron."""

    FEATURES = 0
    TRAITS = UNIT_FEATURES
    BATTLE = UNIT_FEATURES + len(Trait)
    BIAS = UNIT_FEATURES + len(Trait) + BATTLE_INPUTS
    BY_COST = auto()
    """This and the next are the output: what each neuron adds to a unit's worth."""
    FLAT = auto()


NETWORK_ROWS = tuple(
    each.name.lower()
    for each in (*UnitFeature, *Trait, *list(SideFeature)[-BATTLE_INPUTS:], *list(NetworkRow)[-3:])
)
"""The name of each row in a profile."""
