"""`hexfront arena` on a campaign or an expedition."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from hexfront.arena.executors import Workers
from hexfront.arena.expeditions import ExpeditionPlaythrough, outset_for
from hexfront.arena.fixtures import Result, RunSettings
from hexfront.arena.playthrough import CampaignPlaythrough, CampaignReport, Playthrough
from hexfront.campaign.reading import read_campaign
from hexfront.cli.opening import split_names
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import say, say_table
from hexfront.errors import WrongUsage
from hexfront.expedition.tables import tables
from hexfront.players.registry import installed_seat


def begin_playthroughs(
    path: Path, difficulty: str | None, choices: str | None, seeds: range
) -> list[Playthrough]:
    campaign, picks = read_campaign(path), _picks(choices)
    level = campaign.difficulty(difficulty)
    return [CampaignPlaythrough(campaign, level, seed, picks) for seed in seeds]


def begin_expeditions(
    tier: str | None, choices: str | None, seeds: range, armies: str | None, officers: str | None
) -> list[Playthrough]:
    army, officer = (
        "".join(split_names(*each, 1)) for each in (("armies", armies), ("officers", officers))
    )
    outsets, picks = [outset_for(seed, tier, army, officer) for seed in seeds], _picks(choices)
    prepare_seats([installed_seat(tables().tiers[outsets[0].tier].stand_in)])
    return [ExpeditionPlaythrough(outset, picks) for outset in outsets]


def _picks(choices: str | None) -> list[int]:
    words = re.findall(r"[^,\s]+", choices or "")
    if not all(re.fullmatch("[1-9]", word) for word in words):
        raise WrongUsage("--choices takes numbers from 1, as in --choices 2,1")
    return [*map(int, words)]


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
            going[index].go_on(result)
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
