"""From one stage of a campaign to the next. Nothing here touches a file or a window."""

from collections.abc import Mapping

from msgspec.structs import replace

from hexfront.authoring.battlefield.carried import flags_set_by
from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import END, Answer, Reward
from hexfront.campaign.veterans import after_battle, enlisted
from hexfront.rules.script import name_key
from hexfront.rules.scripting.facts import goal_status
from hexfront.rules.state import State
from hexfront.script_parser.conditions import parse_flag_condition
from hexfront.session.record import MatchRecord
from hexfront.spelling import fold
from hexfront.storage.journeys import Finish, Stage, Veteran


def first_stage(campaign: Campaign) -> Stage:
    return Stage(next(iter(campaign.missions)))


def played_flag(mission: str) -> str:
    return name_key(f"{mission} played")


def routed_flag(mission: str) -> str:
    return name_key(f"{mission} routed")


def flags_at(stage: Stage, difficulty: str) -> dict[str, int]:
    return stage.flags | stage.battle_flags | {name_key(difficulty): 1}


def is_met(when: str, flags: Mapping[str, int]) -> bool:
    """No condition is always met."""
    alternatives = parse_flag_condition(when).alternatives
    return not alternatives or any(
        all((flags.get(fact.flag, 0) >= fact.least) != fact.negated for fact in facts)
        for facts in alternatives
    )


def after_victory(campaign: Campaign, stage: Stage, difficulty: str, battle: MatchRecord) -> Stage:
    """With what the battle leaves, and the rewards that it earned."""
    carry, side, end = campaign.carry, campaign.side, battle.present
    script = end.scenario.script
    left = {name: end.flags.get(name, 0) for name in sorted(flags_set_by(script))}
    left |= {g.flag: 1 for g in script.goals if goal_status(end, g) == "done"}
    won = after_battle(passed(stage), battle, side, carry.veterans)
    funds = min(end.sides[side].funds * carry.funds_percent // 100, carry.most_funds)
    funds += stage.funds + campaign.army.pay if campaign.army else 0
    routed = {routed_flag(stage.mission): 1} if _skipped_the_task(end, side) else {}
    won = replace(won, funds=funds, battle_flags=left, flags=won.flags | routed)
    rewards, flags = campaign.missions[stage.mission].rewards, flags_at(won, difficulty)
    earned = tuple(place for place, each in enumerate(rewards) if is_met(each.when, flags))
    for place in earned:
        won = _given(won, rewards[place], end.scenario.story.title)
    return replace(won, rewards=earned)


def _skipped_the_task(end: State, side: int) -> bool:
    """Whether a rout won it, and the last blow did not also meet its objectives."""
    tasks = [g for g in end.scenario.script.goals if end.allied(g.side, side) and not g.bonus]
    met = tasks and all(goal_status(end, each) == "done" for each in tasks)
    return bool(end.outcome and end.outcome.reason == "rout" and not met)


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
    """From after one battle to before the next, or to the end."""
    stage = _given(stage, choice or Reward())
    if (mission := following(campaign, stage, difficulty, choice)) != END:
        return before(campaign, stage, mission)
    finish = Finish(difficulty, choice.text if choice else "")
    ended = before(campaign, stage, stage.mission)
    return replace(ended, phase="ended", battle_flags=stage.battle_flags, finish=finish)


def following(campaign: Campaign, stage: Stage, difficulty: str, choice: Answer | None) -> str:
    """The mission after this stage's, or END. None is played twice, so every campaign ends."""
    mission, flags = campaign.missions[stage.mission], flags_at(stage, difficulty)
    ways = [choice.next] if choice and choice.next else []
    ways += [each.next for each in mission.branches if is_met(each.when, flags)]
    return next((way for way in (*ways, mission.next) if _is_new(way, stage)), END)


def before(campaign: Campaign, stage: Stage, mission: str) -> Stage:
    """The stage before that mission, with what is kept from this one."""
    kept = stage.flags | (stage.battle_flags if campaign.carry.flags else {})
    flags = {name: count for name, count in kept.items() if count}
    cleared = replace(stage, battle_flags={}, fallen=(), rewards=(), finish=None)
    return replace(cleared, mission=mission, phase="before", flags=flags)


def _is_new(mission: str, stage: Stage) -> bool:
    return played_flag(mission) not in stage.flags


def _given(stage: Stage, reward: Reward, battle: str = "") -> Stage:
    recruits = (Veteran(" ".join(u.name.split()), fold(u.kind), u.rank) for u in reward.units)
    flags = dict.fromkeys(map(name_key, reward.flags), 1)
    return replace(
        enlisted(stage, recruits, battle),
        funds=max(0, stage.funds + reward.funds),
        flags=stage.flags | flags,
        battle_flags={name: n for name, n in stage.battle_flags.items() if name not in flags},
        officer=fold(reward.officer) or stage.officer,
    )
