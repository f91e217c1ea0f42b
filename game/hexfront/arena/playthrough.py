"""A bot in the player's seat, from a campaign's first battle to its last."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median

from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.fixtures import Fixture, Result, RunSettings, schedule
from hexfront.arena.summary import Rate, rate
from hexfront.campaign import stages
from hexfront.campaign.battles import load_battle, map_file, muster_for, seats_of
from hexfront.campaign.course import medal_for
from hexfront.campaign.muster import manage
from hexfront.campaign.reading import Campaign
from hexfront.players.seat import Seat
from hexfront.storage.journeys import Stage, Veteran
from hexfront.storage.progress import Medal
from hexfront.storage.saves.files import decode_save


class BattleRow(Struct, frozen=True):
    """The report of one battle of a playthrough."""

    mission: str
    won: bool
    rounds: int
    medal: Medal | None
    funds: int
    """Brought to it, or left in an own army's purse."""
    deployed: list[Veteran]
    fallen: tuple[Veteran, ...]
    rewards: list[str]
    choice: str | None


@dataclass
class Playthrough:
    """A bot's way through a campaign. It goes on after a defeat, to measure every battle."""

    campaign: Campaign
    difficulty: str
    seed: int
    stage: Stage
    choices: Sequence[int] = ()
    """Which to take each time, counted from 1. When they run out, the seed chooses."""
    battles: list[BattleRow] = field(default_factory=list)
    _sent: list[Veteran] = field(default_factory=list)

    @property
    def ended(self) -> bool:
        return self.stage.phase == "ended"

    def fixture(self, seats: list[Seat], named: int, settings: RunSettings) -> Fixture:
        """The next battle. `seats` gains the campaign's own players.

        The first seat is the player's. If two were `named`, the second is every enemy's.
        """
        campaign, stage, difficulty = self.campaign, self.stage, self.difficulty
        bare = load_battle(campaign, stage, difficulty, seed=self.seed)
        manage(muster := muster_for(campaign, stage, bare))
        self.stage, deployment = muster.stage, muster.deployment
        self._sent = [replace(each, history=()) for each in deployment.sent]
        start = load_battle(campaign, self.stage, difficulty, deployment.posts, self.seed).state
        places = []
        for side, own in seats_of(campaign, stage.mission, difficulty, bare).items():
            if own.is_human or (named > 1 and not start.allied(side, campaign.side)):
                places.append(0 if own.is_human else 1)
                continue
            if own not in seats[named:]:
                seats.append(own)
            places.append(seats.index(own, named))
        settings = replace(settings, seats=tuple(seats), keep_saves=True, fixed_seats=True)
        path = str(map_file(campaign, stage.mission))
        return next(schedule(stage.mission, start, settings, 1, self.seed, path, places))

    def enter(self, result: Result) -> None:
        campaign, stage, difficulty = self.campaign, self.stage, self.difficulty
        record = decode_save(result.save.decode(), "the arena's game")
        end, won = record.present, 0 in result.winning_places
        after = stages.passed(stage)
        if won:
            after = stages.after_victory(campaign, stage, difficulty, record)
        choice = None
        if offered := stages.choices_at(campaign, after, difficulty):
            made = sum(each.choice is not None for each in self.battles)
            wanted = self.choices[made : made + 1]
            chance = Random(f"{self.seed} {stage.mission}")
            choice = offered[min(wanted[0], len(offered)) - 1] if wanted else chance.choice(offered)
        rewards = campaign.missions[stage.mission].rewards
        self.battles.append(
            BattleRow(
                stage.mission,
                won,
                result.played.rounds,
                medal_for(end.round, end.scenario.story.par) if won else None,
                stage.funds,
                self._sent,
                tuple(replace(each, history=()) for each in after.fallen),
                [rewards[place].text for place in after.rewards],
                choice.text if choice else None,
            )
        )
        self.stage = stages.onward(campaign, after, difficulty, choice)


class MissionRow(Struct, frozen=True):
    """The report of one mission, over all runs. `deployed`, `fallen` and `funds` are means."""

    mission: str
    wins: Rate
    rounds: float
    deployed: float
    fallen: float
    funds: float


class RunRow(Struct, frozen=True):
    """The report of one playthrough."""

    seed: int
    completed: bool
    """Whether it won every battle, to the end."""
    battles: list[BattleRow]


class CampaignReport(Struct, frozen=True):
    """The report of all the playthroughs of a campaign."""

    title: str
    difficulty: str
    completed: Rate
    missions: list[MissionRow]
    runs: list[RunRow]


def campaign_report(playthroughs: Sequence[Playthrough]) -> CampaignReport:
    first = playthroughs[0]
    runs = [
        RunRow(p.seed, p.ended and all(b.won for b in p.battles), p.battles) for p in playthroughs
    ]
    rows = [
        MissionRow(
            name,
            rate(sum(each.won for each in battles), len(battles)),
            median(each.rounds for each in battles),
            round(mean(len(each.deployed) for each in battles), 1),
            round(mean(len(each.fallen) for each in battles), 1),
            round(mean(each.funds for each in battles), 1),
        )
        for name in first.campaign.missions
        if (battles := [each for run in runs for each in run.battles if each.mission == name])
    ]
    completed = rate(sum(run.completed for run in runs), sum(p.ended for p in playthroughs))
    return CampaignReport(first.campaign.title, first.difficulty, completed, rows, runs)
