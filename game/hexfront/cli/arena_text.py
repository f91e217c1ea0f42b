"""The statistics of `hexfront arena`, as tables for people."""

from collections import Counter
from collections.abc import Sequence

from hexfront.arena.ratings import PlayerRating
from hexfront.arena.sequential import Verdict
from hexfront.arena.summary import GameRow, Length, RunSummary
from hexfront.cli.terminal import say, say_table

_MOST_FORFEITS_SHOWN = 10
_VERDICTS = {
    "better": "After {games} games, {first} is shown to be better than {second}.",
    "no better": "After {games} games, {first} is shown to be no better than {second}.",
    "open": "After {games} games, it is still open whether {first} is better than {second}.",
}


def print_verdict(test: Verdict, names: Sequence[str]) -> None:
    say(_VERDICTS[test.verdict].format(games=2 * sum(test.pairs), first=names[0], second=names[1]))
    say(
        f"The log-likelihood ratio is {test.llr:.2f}, for a score of {50 + test.margin:g}% "
        f"against one of 50%. The test stops at {-test.bound:.2f} or {test.bound:.2f}."
    )


def print_ratings(rated: Sequence[PlayerRating]) -> None:
    """The best first. A numbered column holds the score against the player of that rank."""
    order = sorted(range(len(rated)), key=lambda place: -rated[place].rating)
    ranks = [f">v {rank}" for rank in range(1, len(rated) + 1)]
    rows = []
    for rank, row in enumerate((rated[place] for place in order), 1):
        scores = (
            "-" if (score := row.scores[other]) is None else f"{score:.0%}" for other in order
        )
        rows.append((rank, row.player, row.rating, f"{row.low} to {row.high}", *scores))
    say_table("", (">Rank", "Player", ">Rating", ">95% interval", *ranks), rows)


def print_balance(summary: RunSummary, fixed_seats: bool) -> None:
    player = summary.players[0].player
    for row in summary.maps:
        if row.suggested_par:
            say(
                f"{row.map}: {player} won {row.wins[0]} of {row.games}. "
                f"The suggested par is {row.suggested_par}."
            )
        elif fixed_seats:
            say(f"{row.map}: {player} never won, so no par can be suggested.")
        for trigger in row.never_fired:
            say(f'{row.map}: the trigger "{trigger}" never fired.')
        for objective in row.never_done:
            say(f'{row.map}: the objective "{objective}" was never done.')


def print_tables(summary: RunSummary, games: Sequence[GameRow]) -> None:
    say(f"Games: {summary.games}, of which {summary.distinct} distinct")
    say(f"Undecided: {summary.undecided.count}, or {summary.undecided}")
    say(f"Rounds: {_span(summary.rounds)}\n")
    say_table(
        "",
        ("Player", ">Won", ">Lost", ">Forfeited", ">Win rate (95% interval)", ">CPU ms a unit"),
        (
            (row.player, row.wins.count, row.losses, row.forfeits, row.wins, row.ms_a_unit or "-")
            for row in summary.players
        ),
    )
    say_table(
        "",
        ("Map", ">Wins", ">Undecided", ">Distinct", ">First side wins", ">Rounds"),
        (
            (
                *(row.map, "-".join(map(str, row.wins)), row.undecided, row.distinct),
                *(row.first_side_wins, _span(row.rounds)),
            )
            for row in summary.maps
        ),
    )
    say_table(
        "",
        ("Kind", ">Fielded", ">Bought", ">Cost", ">Earned", ">Earned/cost", ">Lost", ">Captures"),
        (
            (
                *(kind, each.fielded, each.bought, f"{each.cost:.0f}", f"{each.earned:.0f}"),
                *(f"{each.earned / each.cost:.2f}", f"{each.lost:.0f}", each.captures),
            )
            for kind, each in summary.kinds.items()
        ),
    )
    forfeits = Counter(
        f"{game.players[game.sides.index(side)]} {why}"
        for game in games
        for side, why in game.forfeits.items()
    )
    for reason, times in forfeits.most_common(_MOST_FORFEITS_SHOWN):
        say(f"Forfeits ({times}): {reason}")
    if len(forfeits) > _MOST_FORFEITS_SHOWN:
        say("--json lists the other forfeits.")


def _span(rounds: Length) -> str:
    return f"{rounds.median:g} ({rounds.shortest} to {rounds.longest})"
