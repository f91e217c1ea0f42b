"""`hexfront test`: putting stored positions to a player."""

from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli import options
from hexfront.cli.opening import bot_seats
from hexfront.cli.preparing import prepare_player
from hexfront.cli.terminal import say, say_json
from hexfront.errors import BadFile, HexfrontError
from hexfront.players.explanation import Json
from hexfront.players.guard import BotFault
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.puzzles.files import own_tests_folder, read_situation, seat_for, situation_files
from hexfront.puzzles.marking import mark
from hexfront.puzzles.puzzles import BUNDLED_PUZZLES


def command(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[FOLDER|FILE.toml]...", help="Your own tests if none is given; or `puzzles`."
        ),
    ] = None,
    ai: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Who answers: each test's own, or else veteran."),
    ] = None,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="It must be right with each.")
    ] = 1,
    as_json: options.Json = False,
) -> None:
    """Check a player against positions with known answers. The exit status is 1 if any fails."""
    seat = None if ai is None else bot_seats([ai])[0]
    files = [file for path in paths or [own_tests_folder()] for file in _files(path)]
    if seat:
        prepare_player(seat.name, make_player(seat))
    results = []
    for file in files:
        results.append(result := _result(file, seat, seeds))
        if not as_json:
            _print(result)
    passed = sum(result["passed"] for result in results)
    players = {seat.name} if seat else {each["player"] for each in results} - {None}
    player = players.pop() if len(players) == 1 else None
    if as_json:
        say_json({"player": player, "passed": passed, "tests": results})
    else:
        who = f"{player} passed" if player else "Passed"
        say(f"{who} {passed} of {len(results)}.", "bold")
    raise typer.Exit(int(passed < len(results)))


def _files(path: Path) -> list[Path]:
    path = BUNDLED_PUZZLES if path == Path("puzzles") and not path.exists() else path
    if path.is_file():
        return [path]
    if files := situation_files(path):
        return files
    raise BadFile(f"{path} holds no tests. The inspector stores one, or write a .toml file.")


def _result(file: Path, asked: Seat | None, seeds: int) -> Json:
    """A file with a mistake fails, and the others are still run."""
    result: Json = {"file": str(file), "passed": False, "about": "", "right": [], "error": None}
    result |= {"wrong": [], "player": asked and asked.name, "answer": None, "seed": None}
    try:
        situation = read_situation(file)
        result |= {"about": situation.about, "right": situation.right, "wrong": situation.wrong}
        seat = asked or seat_for(situation, file)
        result["player"] = seat.name
        for seed in range(seeds):
            prepare_player(seat.name, player := make_player(seat))
            passed, answer, _ = mark(situation, player, seed)
            result |= {"passed": passed, "answer": answer, "seed": seed}
            if not passed:
                break
    except BotFault as fault:
        result |= {"passed": False, "error": f"{file}: {result['player']} {fault}"}
    except HexfrontError as error:
        result |= {"passed": False, "error": str(error)}
    return result


def _print(result: Json) -> None:
    name = Path(result["file"]).name
    if result["error"]:
        say(f"ERROR {result['error']}", "red")
    elif result["passed"]:
        say(f"ok    {name}")
    else:
        say(f"FAIL  {name}  {result['about']}", "red")
        for key in ("right", "wrong"):
            if result[key]:
                say(f"      {key}: {' or '.join(result[key])}")
        say(f"      {result['player']}, with seed {result['seed']}: {result['answer']}")
