"""`hexfront arena` on a campaign."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hexfront.arena.executors import Workers
from hexfront.arena.fixtures import Result, RunSettings
from hexfront.arena.playthrough import CampaignReport, Playthrough
from hexfront.campaign.reading import read_campaign
from hexfront.campaign.stages import first_stage
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import say, say_table
from hexfront.errors import WrongUsage


def begin_playthroughs(
    path: Path, difficulty: str | None, choices: str | None, seeds: range
) -> list[Playthrough]:
    campaign = read_campaign(path)
    words = re.findall(r"[^,\s]+", choices or "")
    if not all(re.fullmatch("[1-9]", word) for word in words):
        raise WrongUsage("--choices takes numbers from 1, as in --choices 2,1")
    level, start, picks = campaign.difficulty(difficulty), first_stage(campaign), [*map(int, words)]
    return [Playthrough(campaign, level, seed, start, picks) for seed in seeds]


def play_through(
    pool: Workers, playthroughs: Sequence[Playthrough], settings: RunSettings, names: list[str]
) -> Iterator[tuple[int, Result]]:
    """A battle of each at a time. `names` gains the campaign's own players as they are met."""
    seats, named, played = list(settings.seats), len(names), 0
    while going := [each for each in playthroughs if not each.ended]:
        fixtures = [each.fixture(seats, named, settings) for each in going]
        prepare_seats(seats[len(names) :])
        names += [f"{seat.name} (campaign's own)" for seat in seats[len(names) :]]
        for index, result in pool.play(fixtures):
            going[index].enter(result)
            yield played + index, result
        played += len(going)


def print_campaign(report: CampaignReport, player: str) -> None:
    columns = ">Won", ">Win rate (95% interval)", ">Rounds", ">Veterans", ">Fallen", ">Funds"
    rows = (
        (
            *(row.mission, f"{row.wins.count} of {row.wins.of}", row.wins, f"{row.rounds:g}"),
            *(f"{row.deployed:.1f}", f"{row.fallen:.1f}", f"{row.funds:.0f}"),
        )
        for row in report.missions
    )
    say_table(f"{report.title}, on {report.difficulty}", ("Mission", *columns), rows)
    completed = report.completed
    say(f"{player} won every battle in {completed.count} of {completed.of} playthroughs.")
