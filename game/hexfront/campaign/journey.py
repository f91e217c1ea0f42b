"""The player's way through a campaign, kept at every step. Each function may raise BadFile."""

from collections.abc import Callable

from msgspec.structs import replace

from hexfront.campaign.reading import Campaign
from hexfront.campaign.schema import Answer
from hexfront.campaign.sequels import reopened
from hexfront.campaign.stages import after_victory, first_stage, onward
from hexfront.errors import BadFile
from hexfront.session.record import MatchRecord
from hexfront.storage.journeys import Journey, Stage, change_journey, read_journey
from hexfront.storage.progress import Win


def journey_of(campaign: Campaign) -> Journey:
    """It always has a stage, and one of the campaign's difficulties."""
    return _begun(campaign, read_journey(campaign.path))


def lost_mission(campaign: Campaign) -> str | None:
    """The one that the player had come to, if the campaign no longer has it."""
    last = read_journey(campaign.path).stages[-1:]
    return next((each.mission for each in last if each.mission not in campaign.missions), None)


def set_difficulty(campaign: Campaign, difficulty: str) -> Journey:
    return _change(campaign, lambda journey: replace(journey, difficulty=difficulty))


def keep_army(campaign: Campaign, former: Stage, stage: Stage) -> Journey:
    """What was done to the army before the battle that is due."""

    def change(journey: Journey) -> Journey:
        if journey.stages[-1] != former:
            raise BadFile("The campaign has gone on in another window. Open it again.")
        return replace(journey, stages=(*journey.stages[:-1], stage))

    return _change(campaign, change)


def go_on(campaign: Campaign, stage: Stage, choice: Answer | None) -> Journey:
    """From after a battle, unless another window has already done so."""

    def change(journey: Journey) -> Journey:
        if journey.stages[-1] != stage:
            return journey
        following = onward(campaign, stage, journey.difficulty, choice)
        return replace(journey, stages=(*journey.stages[:-1], following))

    return _change(campaign, change)


def go_back(campaign: Campaign, place: int) -> Journey:
    """To before an earlier battle. What came after is forgotten, but for its medals."""
    return _change(campaign, lambda journey: replace(journey, stages=journey.stages[: place + 1]))


def record_victory(campaign: Campaign, finished: MatchRecord, win: Win) -> tuple[Win | None, bool]:
    """Returns the best win before it, and whether the campaign goes on from it.

    It does if this is the battle that is due, or that one again before the player has gone on.
    """
    battle = finished.campaign
    assert battle
    former, counts = None, False

    def change(journey: Journey) -> Journey:
        nonlocal former, counts
        medals = journey.best.get(battle.difficulty, {})
        former = medals.get(battle.mission)
        best = journey.best | {battle.difficulty: medals | {battle.mission: win.or_better(former)}}
        stages = journey.stages[: -1 if journey.stages[-1].phase == "after" else None]
        counts = bool(stages) and stages[-1].fingerprint == battle.stage
        counts &= battle.mission in campaign.missions
        if not counts:
            return replace(journey, best=best)
        won = after_victory(campaign, stages[-1], battle.difficulty, finished)
        return replace(journey, best=best, stages=(*stages, won))

    _change(campaign, change)
    return former, counts


def _change(campaign: Campaign, change: Callable[[Journey], Journey]) -> Journey:
    kept = change_journey(campaign.path, lambda stored: change(_begun(campaign, stored)))
    return _begun(campaign, kept)


def _begun(campaign: Campaign, stored: Journey) -> Journey:
    """Fitted to the campaign as it now is, which may have lost missions or gained some."""
    stages = tuple(stage for stage in stored.stages if stage.mission in campaign.missions)
    if stages and stages[-1].phase == "ended":
        stages = (*stages[:-1], reopened(campaign, stages[-1]))
    known = stored.difficulty in campaign.difficulties
    return replace(
        stored,
        difficulty=stored.difficulty if known else campaign.difficulty(),
        stages=stages or (first_stage(campaign),),
    )
