"""`hexfront train`: teaching the AI what a position is worth, by self-play."""

from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from hexfront.arena.executors import Workers, all_cores, workers
from hexfront.arena.training.battles import Battles
from hexfront.arena.training.run import GAMES_A_GENERATION, Training
from hexfront.cli import options
from hexfront.cli.opening import bot_seats, open_for_bots
from hexfront.cli.preparing import prepare_seats
from hexfront.cli.terminal import INTERRUPTED, complain, progress, say, say_json
from hexfront.errors import WrongUsage
from hexfront.storage.rulesets import load_rules


def command(
    out: Annotated[
        Path, typer.Option(metavar="FILE.toml", help="The profile to write. Its run is resumed.")
    ],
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
    maps = {file: open_for_bots(file, rules, 0, False).state for file in files or ()}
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
    last = ceil(games / GAMES_A_GENERATION)
    if training.generations:
        complain(f"Resuming after generation {len(training.generations)}.")
    try:
        with workers(jobs or all_cores(), scheduler) as pool:
            while len(training.generations) < last:
                _advance(training, pool, budget, last)
    except KeyboardInterrupt:
        done = len(training.generations)
        complain(f"Interrupted after generation {done}. The same command resumes the run.")
        raise typer.Exit(INTERRUPTED) from None
    training.write_profile()
    if as_json:
        losses = [each.loss for each in training.generations]
        say_json({"profile": str(out), "games": len(losses) * GAMES_A_GENERATION, "losses": losses})
        return
    say(f"Wrote {out}. Test it on maps that training never saw:")
    ruled = f' --rules "{rules}"' if rules else ""
    say(f'  hexfront arena --generated{ruled} --sequential --players "{seat.name}={out},{player}"')


def _advance(training: Training, pool: Workers, budget: int, last: int) -> None:
    title = f"Generation {len(training.generations) + 1} of {last}"
    with progress("games") as bar:
        task = bar.add_task(title, total=GAMES_A_GENERATION)
        done = training.advance(pool, budget, lambda n: bar.update(task, advance=n, refresh=True))
    complain(f"{title}: the log-loss is {done.loss:.4f}.")
