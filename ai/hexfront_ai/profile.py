"""The weights and switches of the pipeline. `profiles/wedge.toml` says what each one means."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from hexfront.config.checked import convert, overlay, read_toml
from hexfront.config.validate import fold
from hexfront_ai.roles import Role

_FOLDER = Path(__file__).parent / "profiles"

_PERSONALITIES = _FOLDER / "personalities.toml"

Weight = Annotated[float, Meta(ge=-1000, le=1000)]
Factor = Annotated[float, Meta(ge=0, le=1000)]
Positive = Annotated[float, Meta(ge=0.001, le=1000)]
Exponent = Annotated[float, Meta(ge=0, le=8)]
Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=0, le=200)]
Several = Annotated[int, Meta(ge=1, le=200)]


class _Table(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class GoalWeights(_Table, frozen=True):
    building: Factor
    headquarters: Factor
    key: Factor
    repair: Factor
    repair_at_hp: Count
    defend: Factor
    siege: Factor
    enemy_cost: Exponent
    enemy_power: Factor
    wounded: Factor
    capturing: Factor
    intruder: Factor
    vip: Factor
    escort: Exponent
    marker: Share
    claimed: Share
    friends_make_way: bool
    garrison: bool
    scouting: bool


class GeographyWeights(_Table, frozen=True):
    peak: Factor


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
    horizon: Count
    vip: Positive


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


class PlaceWeights(_Table, frozen=True):
    cover: Weight
    repair: Weight
    repair_value: Weight
    repair_below_hp: Count
    guard: Weight
    guard_hq: Weight
    blockade: Weight
    make_way: Weight
    support: Weight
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
    holding: Factor
    patience: Count
    fade: Share
    late_round: Count
    late_fade: Share
    least_caution: Factor


class TransportWeights(_Table, frozen=True):
    enabled: bool
    board: Weight
    unload: Weight
    walk_turns: Factor


class PurchaseWeights(_Table, frozen=True):
    counters: bool
    thrift: Exponent
    toughness: Exponent
    speed: Exponent
    unanswered: Exponent
    distance: Factor
    capturers: Factor
    capturers_kept: Count
    ferry: Factor
    threshold: Share
    saving_turns: Count
    whim: Factor


class EffectWeights(_Table, frozen=True):
    kills: Factor
    damage: Factor
    capture: Factor

    def weigh(self, kills: float, damage: float, capture: float) -> float:
        return self.kills * kills + self.damage * damage + self.capture * capture


class LookaheadWeights(_Table, frozen=True):
    depth: Annotated[int, Meta(ge=0, le=3)]
    width: Several
    enemies: Several
    discounts: tuple[Factor, Factor, Factor]
    weight: Factor
    replaces: Share
    answer: Factor
    ground: Factor
    all_in: Factor
    stand_off: Factor
    moods: tuple[Factor, ...]
    score_leaves_only: bool
    top_targets: Several
    merge_equivalent_moves: bool
    force_free_attacks: bool
    drop_useless_attackers: bool
    ours: EffectWeights
    theirs: EffectWeights


class Profile(_Table, frozen=True):
    personality: Literal["aggressive", "balanced", "defensive"]
    kind: str
    squad_size: Count
    goals: GoalWeights
    geography: GeographyWeights
    risk: RiskWeights
    attack: AttackWeights
    capture: CaptureWeights
    place: PlaceWeights
    roles: dict[Role, RoleWeights]
    tempo: TempoWeights
    transport: TransportWeights
    purchases: PurchaseWeights
    lookahead: LookaheadWeights


def load_profile(level: str, settings: Mapping[str, Any] | None = None) -> Profile:
    """A level's profile, then its personality, then `settings`. Raises BadFile."""
    bundled, settings = _bundled(level), settings or {}
    name = fold(str(settings.get("personality", bundled["personality"])))
    personality = read_toml(_PERSONALITIES).get(name, {})
    return convert(overlay(overlay(bundled, personality), settings), Profile, f"{level}'s profile")


def profile_files(level: str) -> tuple[Path, ...]:
    """The level's own file, then those that it is based on."""
    path = _FOLDER / f"{level}.toml"
    base = read_toml(path).get("based_on")
    return (path, *profile_files(base)) if base else (path, _PERSONALITIES)


def _bundled(level: str) -> dict[str, Any]:
    table = read_toml(_FOLDER / f"{level}.toml")
    return overlay(_bundled(table.pop("based_on")), table) if "based_on" in table else table
