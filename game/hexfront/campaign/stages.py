"""From one stage of a campaign to the next. Nothing here touches a file or a window."""

from collections.abc import Mapping
from functools import reduce

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import flags_set_by
from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import END, Answer, Reward
from hexfront.campaign.veterans import after_battle, enlisted, names_lost
from hexfront.rules.script import name_key
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import State
from hexfront.script_parser.conditions import parse_flag_condition
from hexfront.spelling import fold
from hexfront.storage.journeys import Stage, Veteran


def first_stage(campaign: Campaign) -> Stage:
    return Stage(next(iter(campaign.missions)))


def played_flag(mission: str) -> str:
    return name_key(f"{mission} played")


def fallen_flag(veteran: str) -> str:
    return name_key(f"{veteran} fallen")


def flags_at(stage: Stage, difficulty: str) -> dict[str, int]:
    return stage.flags | stage.battle_flags | {name_key(difficulty): 1}


def is_met(when: str, flags: Mapping[str, int]) -> bool:
    """No condition is always met."""
    alternatives = parse_flag_condition(when).alternatives
    return not alternatives or any(
        all((flags.get(fact.flag, 0) >= fact.least) != fact.negated for fact in facts)
        for facts in alternatives
    )


def after_victory(
    campaign: Campaign, stage: Stage, difficulty: str, start: State, end: State
) -> Stage:
    """With what the battle leaves, and the rewards that it earned."""
    carry, side = campaign.carry, campaign.side
    veterans, fallen = after_battle(stage.veterans, start, end, side, carry.veterans)
    script, lost = end.scenario.script, names_lost(start, end, side)
    left = {name: end.flags.get(name, 0) for name in sorted(flags_set_by(script))}
    left |= {g.flag: 1 for g in script.goals if goal_status(end, g) == "done"}
    won = replace(
        passed(stage),
        funds=min(end.sides[side].funds * carry.funds_percent // 100, carry.most_funds),
        veterans=veterans,
        battle_flags=left,
        fallen=fallen,
    )
    won = replace(won, flags=won.flags | dict.fromkeys(map(fallen_flag, lost), 1))
    rewards, flags = campaign.missions[stage.mission].rewards, flags_at(won, difficulty)
    earned = tuple(place for place, each in enumerate(rewards) if is_met(each.when, flags))
    return reduce(_given, (rewards[place] for place in earned), replace(won, rewards=earned))


def passed(stage: Stage) -> Stage:
    """After the battle, with nothing gained or lost. The arena goes on so from a defeat."""
    flags = stage.flags | {played_flag(stage.mission): 1}
    return replace(stage, phase="after", flags=flags, officer="")


def choices_at(campaign: Campaign, stage: Stage, difficulty: str) -> list[Answer]:
    """Those on offer after a battle: none that cannot be paid for, or leads back."""
    flags = flags_at(stage, difficulty)
    return [
        each
        for each in campaign.missions[stage.mission].choices
        if is_met(each.when, flags) and stage.funds + each.funds >= 0 and _is_new(each.next, stage)
    ]


def onward(campaign: Campaign, stage: Stage, difficulty: str, choice: Answer | None) -> Stage:
    """From after one battle to before the next. None is played twice, so every campaign ends."""
    mission, stage = campaign.missions[stage.mission], _given(stage, choice or Reward())
    flags = flags_at(stage, difficulty)
    ways = [choice.next] if choice and choice.next else []
    ways += [each.next for each in mission.branches if is_met(each.when, flags)]
    following = next((way for way in (*ways, mission.next) if _is_new(way, stage)), END)
    kept = stage.flags | (stage.battle_flags if campaign.carry.flags else {})
    return Stage(
        mission.name if following == END else following,
        "ended" if following == END else "before",
        {name: count for name, count in kept.items() if count},
        stage.funds,
        stage.veterans,
        stage.officer,
    )


def _is_new(mission: str, stage: Stage) -> bool:
    return played_flag(mission) not in stage.flags


def _given(stage: Stage, reward: Reward) -> Stage:
    recruits = (Veteran(" ".join(u.name.split()), fold(u.kind), u.rank) for u in reward.units)
    flags = dict.fromkeys(map(name_key, reward.flags), 1)
    return replace(
        stage,
        funds=max(0, stage.funds + reward.funds),
        veterans=enlisted(stage.veterans, recruits, stage.fallen),
        flags=stage.flags | flags,
        battle_flags={name: n for name, n in stage.battle_flags.items() if name not in flags},
        officer=fold(reward.officer) or stage.officer,
    )
