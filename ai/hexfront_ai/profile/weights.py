"""The weights and switches of the pipeline. `wedge.toml` says what each one means."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta, Struct

from hexfront.sim.compiling.records import Record
from hexfront_ai.profile.features import (
    NETWORK_ROWS,
    NEURONS,
    RaceFeature,
    SideFeature,
    SiteFeature,
    SizeFeature,
    UnitFeature,
)

Role = Literal["capturer", "line", "artillery", "anti_air", "scout", "carrier"]
Personality = Literal[
    "balanced",
    "aggressive",
    "defensive",
    "footslogger",
    "drilled",
    "acquisitive",
    "gunner",
    "raider",
]

Weight = Annotated[float, Meta(ge=-1000, le=1000)]
Factor = Annotated[float, Meta(ge=0, le=1000)]
Positive = Annotated[float, Meta(ge=0.001, le=1000)]
Exponent = Annotated[float, Meta(ge=0, le=8)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=200)]
Several = Annotated[int, Meta(ge=1, le=200)]

MOST_PHASES = 12

if TYPE_CHECKING:
    _UnitKey = str
    _SiteKey = str
    _SideKey = str
    _RaceKey = str
    _SizeKey = str
    _NetworkKey = str
else:
    _UnitKey, _SiteKey, _SideKey, _RaceKey, _SizeKey = (
        Literal[tuple(each.name.lower() for each in names)]
        for names in (UnitFeature, SiteFeature, SideFeature, RaceFeature, SizeFeature)
    )
    _NetworkKey = Literal[NETWORK_ROWS]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GoalWeights(_Table, frozen=True):
    building: Factor
    headquarters: Factor
    key: Factor
    priced: Exponent
    contest: Factor
    repair: Factor
    repair_at_hp: Count
    repair_until: Count
    defend: Factor
    siege: Factor
    enemy_cost: Exponent
    enemy_power: Factor
    wounded: Factor
    capturing: Factor
    intruder: Factor
    vip: Factor
    orders: Factor
    objective: Factor
    escort: Exponent
    escort_reach: Positive
    overseas: Factor
    marker: Share
    claimed: Share
    friends_make_way: bool
    garrison: bool
    scouting: bool


class GeographyWeights(_Table, frozen=True):
    peak: Factor
    expanding: Factor


class RiskWeights(_Table, frozen=True):
    in_value: bool
    scarcity: Exponent
    full_loss: Positive
    kill: Factor
    saturation: Literal["none", "even", "best"]
    sharpness: Exponent
    after_action: bool
    when_acting: Factor
    marker: Share
    screen: Share
    horizon: Count
    vip: Positive
    vip_caution: Factor
    vip_wear: Factor
    vip_exposure: Factor
    vip_margin: Factor
    turns_to_rearm: Count


class AttackWeights(_Table, frozen=True):
    dealt: Factor
    taken: Factor
    kill: Weight
    kill_cost: Weight
    dying: Weight
    capturing: Weight
    capturing_hq: Weight
    objectives: bool
    judged: bool
    threshold: Weight
    veto: Weight
    free_caution: Weight
    veto_caution: Positive
    gang_size: Several
    gang_share: Factor
    gang_thrift: Exponent
    overkill: Factor
    artillery_first: Weight


class CaptureWeights(_Table, frozen=True):
    building: Weight
    headquarters: Weight
    key: Weight
    progress: Share
    finishing: Factor


class PlaceWeights(_Table, frozen=True):
    cover: Weight
    repair: Weight
    repair_value: Weight
    repair_below_hp: Count
    guard: Weight
    guard_hq: Weight
    blockade: Weight
    make_way: Weight
    make_way_hq: Factor
    make_way_factory: Factor
    make_way_exit: Factor
    right_of_way: Factor
    allies: Factor
    allies_target: Factor
    weak_hp: Count
    support: Weight
    cohesion: Weight
    battery: Weight
    unseen: Weight
    screen: Weight
    rest: Weight
    whim: Factor
    exits: bool


class RoleWeights(_Table, frozen=True):
    attack: Weight
    caution: Factor
    purchase: Weight


class TempoWeights(_Table, frozen=True):
    enabled: bool
    caution: Factor
    press: Factor
    short_of_time: Factor
    hurry: Exponent
    holding: Factor
    patience: Count
    fade: Share
    late_round: Count
    late_fade: Share
    least_caution: Factor
    contact: Count
    rounds_to_find: Count
    richer: Factor


class FogWeights(_Table, frozen=True):
    estimate: bool
    belief: Share
    pace: Factor
    gap: Factor
    company: Share
    patience: Count
    spread: Positive
    stride: Factor
    fire: Factor
    marked: Factor
    strangers: Share
    scouting: Factor
    followers: Several
    concealment: Factor
    support: Factor
    caution: Factor


class TransportWeights(_Table, frozen=True):
    enabled: bool
    board: Weight
    unload: Weight
    walk_turns: Factor


class PurchaseWeights(_Table, frozen=True):
    searched: bool
    counters: bool
    thrift: Exponent
    toughness: Exponent
    speed: Exponent
    unanswered: Exponent
    spare_funds: Factor
    usual_cost: Positive
    usual_harm: Positive
    usual_move: Positive
    range: Factor
    answer_floor: Positive
    blind_guess: Factor
    remembered: Share
    stranded: Share
    distance: Factor
    most_turns: Factor
    capturers: Factor
    capturers_kept: Count
    neutrals_each: Positive
    most_extra_capturers: Factor
    ferry: Factor
    threshold: Share
    saving_turns: Count
    whim: Factor


class EffectWeights(_Table, frozen=True):
    kills: Factor
    damage: Factor
    capture: Factor


class LookaheadWeights(_Table, frozen=True):
    depth: Annotated[int, Meta(ge=0, le=3)]
    width: Several
    enemies: Several
    discounts: tuple[Factor, Factor, Factor]
    weight: Factor
    replaces: Share
    replaced_terms: tuple[str, ...]
    answer: Factor
    ground: Factor
    all_in: Factor
    stand_off: Factor
    moods: tuple[Factor, ...]
    score_leaves_only: bool
    hopeless: Factor
    top_targets: Several
    merge_equivalent_moves: bool
    force_free_attacks: bool
    drop_useless_attackers: bool
    ours: EffectWeights
    theirs: EffectWeights


class ObjectiveWeights(_Table, frozen=True):
    weight: Factor
    race: Factor
    peril: Share
    horizon: Factor
    alarm: Factor


class AbilityWeights(_Table, frozen=True):
    enabled: bool
    gain: Factor
    enemy: Factor
    ground: Factor


class SearchSettings(_Table, frozen=True):
    budget: Annotated[int, Meta(ge=0, le=100_000)]
    phases: Annotated[int, Meta(ge=1, le=MOST_PHASES)]
    replies: Share
    revisions: Annotated[int, Meta(ge=0, le=MOST_PHASES)]
    trust: Share
    ease: Share
    powers: bool
    friends: Several
    enemies: Several
    sites: Several


class EvaluationWeights(_Table, Record, frozen=True):
    """The parts of the evaluation that are not fitted. Compiled code reads these too."""

    reply: Share
    answer: Share
    heat: Factor
    temper: Exponent
    desperation: Share
    urge: Factor
    approach: Factor
    capturer_approach: Factor
    orders: Factor
    threat: Factor
    raid: Factor
    building: Factor
    exit: Factor
    vip: Factor
    vip_pursuit: Share
    script: Factor
    deadline: Factor
    abilities: Factor
    condition: Factor
    mines: Factor


class FittedValue(_Table, frozen=True):
    """The weights that `hexfront train` fits. `features.py` says what each one weighs."""

    units: dict[_UnitKey, tuple[Weight, Weight, Weight, Weight]]
    buildings: dict[_SiteKey, tuple[Weight, Weight, Weight, Weight, Weight]]
    sides: dict[_SideKey, Weight]
    race: dict[_RaceKey, Weight]
    size: dict[_SizeKey, Factor]
    prices: dict[str, Weight]
    network: dict[
        _NetworkKey, Annotated[tuple[Weight, ...], Meta(min_length=NEURONS, max_length=NEURONS)]
    ]

    def __post_init__(self) -> None:
        if not self.size["any"]:
            raise ValueError("value.size.any must be above 0")


class Profile(_Table, frozen=True):
    personality: Personality
    kind: str
    method: Literal["wedge", "squads", "search"]
    squad_size: Count
    goals: GoalWeights
    geography: GeographyWeights
    risk: RiskWeights
    attack: AttackWeights
    capture: CaptureWeights
    place: PlaceWeights
    roles: dict[Role, RoleWeights]
    tempo: TempoWeights
    fog: FogWeights
    transport: TransportWeights
    purchases: PurchaseWeights
    lookahead: LookaheadWeights
    objectives: ObjectiveWeights
    abilities: AbilityWeights
    search: SearchSettings
    evaluation: EvaluationWeights
    value: FittedValue
