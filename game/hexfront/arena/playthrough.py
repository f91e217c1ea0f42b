"""A bot in the player's seat, from a campaign's first battle to its last."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean, median
from typing import NamedTuple, TypeVar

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
from hexfront.rules.state import State
from hexfront.session.record import MatchRecord
from hexfront.storage.journeys import Veteran
from hexfront.storage.progress import Medal
from hexfront.storage.saves.files import decode_save

T = TypeVar("T")


class Engagement(NamedTuple):
    """A playthrough's next battle, seated as it would be for a person."""

    name: str
    start: State
    player: int
    seats: Mapping[int, Seat]
    map_file: str = ""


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


@dataclass(kw_only=True)
class Playthrough(ABC):
    """A bot's way through a row of battles, each of which follows from those before."""

    title: str
    difficulty: str
    missions: Sequence[str]
    """All that it may come to."""
    seed: int
    choices: Sequence[int] = ()
    """Which to take each time, counted from 1. When they run out, the seed chooses."""
    battles: list[BattleRow] = field(default_factory=list)

    @property
    @abstractmethod
    def ended(self) -> bool: ...

    @property
    def completed(self) -> bool:
        return self.ended and all(each.won for each in self.battles)

    @abstractmethod
    def next_battle(self) -> Engagement: ...

    @abstractmethod
    def enter(self, record: MatchRecord, won: bool, rounds: int) -> None:
        """Go on from that battle, and add its row."""

    def fixture(self, seats: list[Seat], named: int, settings: RunSettings) -> Fixture:
        """The next battle. `seats` gains the campaign's own players.

        The first seat is the player's. If two were `named`, the second is every enemy's.
        """
        name, start, player, own_seats, path = self.next_battle()
        places = []
        for side, own in own_seats.items():
            if own.is_human or (named > 1 and not start.allied(side, player)):
                places.append(0 if own.is_human else 1)
                continue
            if own not in seats[named:]:
                seats.append(own)
            places.append(seats.index(own, named))
        settings = replace(settings, seats=tuple(seats), keep_saves=True, fixed_seats=True)
        return next(schedule(name, start, settings, 1, self.seed, path, places))

    def go_on(self, result: Result) -> None:
        record = decode_save(result.save.decode(), "the arena's game")
        self.enter(record, 0 in result.winning_places, result.played.rounds)

    def chosen(self, offered: Sequence[T], mission: str) -> T:
        made = sum(each.choice is not None for each in self.battles)
        if wanted := self.choices[made : made + 1]:
            return offered[min(wanted[0], len(offered)) - 1]
        return Random(f"{self.seed} {mission}").choice(offered)


def in_brief(veterans: Iterable[Veteran]) -> list[Veteran]:
    """For a report, without their histories."""
    return [replace(each, history=()) for each in veterans]


class CampaignPlaythrough(Playthrough):
    """A bot's way through a campaign. It goes on after a defeat, to measure every battle."""

    def __init__(
        self, campaign: Campaign, difficulty: str, seed: int, choices: Sequence[int]
    ) -> None:
        title, missions = campaign.title, [*campaign.missions]
        super().__init__(
            title=title, difficulty=difficulty, missions=missions, seed=seed, choices=choices
        )
        self.campaign, self.stage = campaign, stages.first_stage(campaign)
        self._sent: list[Veteran] = []

    @property
    def ended(self) -> bool:
        return self.stage.phase == "ended"

    def next_battle(self) -> Engagement:
        campaign, stage, difficulty = self.campaign, self.stage, self.difficulty
        bare = load_battle(campaign, stage, difficulty, seed=self.seed)
        manage(muster := muster_for(campaign, stage, bare))
        self.stage, deployment = muster.stage, muster.deployment
        self._sent = in_brief(deployment.sent)
        start = load_battle(campaign, self.stage, difficulty, deployment.posts, self.seed).state
        seats = seats_of(campaign, stage.mission, difficulty, bare)
        path = str(map_file(campaign, stage.mission))
        return Engagement(stage.mission, start, campaign.side, seats, path)

    def enter(self, record: MatchRecord, won: bool, rounds: int) -> None:
        campaign, stage, difficulty = self.campaign, self.stage, self.difficulty
        end, after = record.present, stages.passed(stage)
        if won:
            after = stages.after_victory(campaign, stage, difficulty, record)
        offered = stages.choices_at(campaign, after, difficulty)
        choice = self.chosen(offered, stage.mission) if offered else None
        rewards = campaign.missions[stage.mission].rewards
        self.battles.append(
            BattleRow(
                stage.mission,
                won,
                rounds,
                medal_for(end.round, end.scenario.story.par) if won else None,
                stage.funds,
                self._sent,
                tuple(in_brief(after.fallen)),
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
    runs = [RunRow(p.seed, p.completed, p.battles) for p in playthroughs]
    rows = [
        MissionRow(
            name,
            rate(sum(each.won for each in battles), len(battles)),
            median(each.rounds for each in battles),
            round(mean(len(each.deployed) for each in battles), 1),
            round(mean(len(each.fallen) for each in battles), 1),
            round(mean(each.funds for each in battles), 1),
        )
        for name in first.missions
        if (battles := [each for run in runs for each in run.battles if each.mission == name])
    ]
    completed = rate(sum(run.completed for run in runs), sum(p.ended for p in playthroughs))
    return CampaignReport(first.title, first.difficulty, completed, rows, runs)
