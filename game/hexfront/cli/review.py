"""`hexfront review`: each side's chances through a game, and the turns that cost the most."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli import options
from hexfront.cli.opening import open_save
from hexfront.cli.preparing import prepare_player
from hexfront.cli.terminal import progress, say, say_json, say_table
from hexfront.local.game import Game
from hexfront.players.explanation import Json
from hexfront.players.judge import JUDGE, make_judge
from hexfront.players.wording import describe_command
from hexfront.review.mistakes import Mistake
from hexfront.review.review import Review
from hexfront.review.scoreboards import Scoreboard
from hexfront.rules.commands import EndTurn
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.foresight import legal_moves
from hexfront.text.names import side_title


def command(
    save: options.Save,
    png: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Draw the graphs and the worst mistake.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Find when a game was won and lost, and what would have been better."""
    match = open_save(save, "review")
    review = Review(match.record())
    prepare_player(JUDGE, make_judge())
    with progress("turns") as bar:
        task = bar.add_task("Reviewing")
        for _ in review.work():
            bar.update(task, completed=review.judged, total=review.turns, refresh=True)
    if as_json:
        say_json(_as_data(review))
    else:
        _print(review)
    if png:
        from hexfront.ui.picture import draw_review

        draw_review(png, review, Game.of(match, None).art)


def _print(review: Review) -> None:
    sides = review.record.start.scenario.sides
    columns = [">Round", "After", *(f">{side_title(side)}" for side in sides), ">Army value"]
    rows = (
        [
            each.round,
            side_title(each.side) if each.step else "",
            *(f"{each.chances[side]:.0%}" for side in sides),
            " to ".join(f"{each.army_value[side]:.0f}" for side in sides),
        ]
        for each in review.scoreboards
    )
    say_table("Chances of winning", columns, rows)
    say(review.verdict(), "bold")
    decisive = review.decisive()
    for each in review.mistakes:
        left, better = f"{each.chance:.0%}", f"{each.chance + each.loss:.0%}"
        odds = f" Its chance was {left}, and could have been {better}." * (left != better)
        line = f"Round {each.round}, step {each.step}: {each.text}{odds}"
        say(line, "bold" if each is decisive else None)
    if decisive is None:
        say("No turn was a clear mistake.")
        return
    say(f"\nA better turn for {side_title(decisive.side)} in round {decisive.round}:", "bold")
    for number, order in enumerate(_better_turn(decisive), 1):
        say(f"{number:3}. {order}")


def _better_turn(mistake: Mistake) -> list[str]:
    moves = legal_moves(mistake.view, mistake.better)
    return [describe_command(m.before, m.command) for m in moves if m.command != EndTurn()]


def _as_data(review: Review) -> Json:
    start, *turns = map(_scoreboard, review.scoreboards)
    board, decisive = review.record.start.board, review.decisive()
    mistakes = [
        {
            "round": each.round,
            "side": SIDE_NAMES[each.side],
            "step": each.step,
            "loss": round(each.loss, 4),
            "text": each.text,
            "hexes": [board.at(cell) for cell in each.hexes],
            "better": _better_turn(each),
            "decisive": each is decisive,
        }
        for each in review.mistakes
    ]
    return {"verdict": review.verdict(), "start": start, "turns": turns, "mistakes": mistakes}


def _scoreboard(each: Scoreboard) -> Json:
    def by_name(values: Mapping[int, float]) -> dict[str, float]:
        return {SIDE_NAMES[side]: round(value, 4) for side, value in values.items()}

    return {
        "round": each.round,
        "side": SIDE_NAMES[each.side],
        "step": each.step,
        "chances": by_name(each.chances),
        "army_value": by_name(each.army_value),
        "income": by_name(each.income),
        "points": by_name(each.points),
    }
