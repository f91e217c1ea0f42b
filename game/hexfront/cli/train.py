"""`hexfront train`: teaching the AI what a position is worth, by self-play."""

from collections.abc import Callable
from math import ceil
from typing import Annotated

import typer

from hexfront.arena.executors import Workers
from hexfront.arena.training.battles import Battles
from hexfront.arena.training.run import GAMES_A_GENERATION, Training
from hexfront.cli import options
from hexfront.cli.generations import play_generations
from hexfront.cli.opening import bot_seats, open_for_bots
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import say, say_json
from hexfront.errors import WrongUsage
from hexfront.storage.rulesets import load_rules


def command(
    out: options.Profile,
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE]...", help="Maps to play on as well.")
    ] = None,
    games: Annotated[int, typer.Option(min=1, metavar="N", help="In all.")] = 1440,
    generated: Annotated[
        float,
        typer.Option(min=0, max=1, metavar="SHARE", help="With maps: the games on generated ones."),
    ] = 0.5,
    budget: Annotated[
        int, typer.Option(min=1, max=1000, metavar="N", help="Plans tried for each unit.")
    ] = 16,
    player: Annotated[
        str, typer.Option(metavar="NAME=FILE.toml", help="Whose weights to begin from.")
    ] = "marshal",
    afresh: Annotated[
        bool, typer.Option("--afresh", help="Begin from a first guess, and not from its weights.")
    ] = False,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    rules: options.Rules = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Fit the AI's evaluation to self-play, and write it as a profile."""
    (seat,) = bot_seats([player])
    maps = {file: open_for_bots(file, rules, 0, False).match.state for file in files or ()}
    for file, state in maps.items():
        if len({state.scenario.teams[side] for side in state.scenario.sides}) != 2:
            raise WrongUsage(f"{file}: training needs maps for two teams")
    rule_set = load_rules(rules) if rules else next((each.rules for each in maps.values()), None)
    if not rules and rule_set == load_rules():
        rule_set = None
    training = Training(
        seat, Battles(maps, generated if maps else 1, rule_set, seed or 0), out, afresh
    )
    prepare_seats([seat])

    def advance(pool: Workers, count: Callable[[int], object]) -> str:
        return f"the log-loss is {training.advance(pool, budget, count).loss:.4f}."

    last = ceil(games / GAMES_A_GENERATION)
    play_generations(advance, training.generations, last, GAMES_A_GENERATION, jobs, scheduler)
    training.write_profile()
    if as_json:
        losses = [each.loss for each in training.generations]
        say_json({"profile": str(out), "games": len(losses) * GAMES_A_GENERATION, "losses": losses})
        return
    say(f"Wrote {out}. Test it on maps that training never saw:")
    ruled = f' --rules "{rules}"' if rules else ""
    say(f'  hexfront arena --generated{ruled} --sequential --players "{seat.name}={out},{player}"')
