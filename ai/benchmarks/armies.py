"""Whether the armies of `theatre` are evenly matched, and have a use for every kind.

Run `python -m ai.benchmarks.armies` from the checkout. With `marshal` it takes an hour, so each
game is kept in a journal: stop it at any time, and the next run goes on from there. `--help` lists
the options.
"""

import random
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from itertools import combinations, islice
from pathlib import Path
from typing import Annotated

import msgspec
import typer
from msgspec import Struct
from msgspec.structs import replace

from hexfront.arena.executors import all_cores, workers
from hexfront.arena.summary import rate
from hexfront.authoring.battlefield.assemble import assemble
from hexfront.authoring.battlefield.problems import Problems
from hexfront.authoring.generator import Features, random_draft
from hexfront.authoring.generator.suite import MEASURING_SEEDS
from hexfront.authoring.library import find_map
from hexfront.authoring.maps import read_map
from hexfront.players.chronicle import Chronicle
from hexfront.players.quick import make_quick_games, make_quick_player
from hexfront.players.registry import make_player
from hexfront.players.seat import Seat
from hexfront.rules.opening import begin_battle, with_armies
from hexfront.rules.ruleset import RuleSet
from hexfront.rules.state import State
from hexfront.session.match import Match, player_seed
from hexfront.storage.rulesets import THEATRE, load_rules

from .conceded import ROUNDS, play_out
from .targets import require

FAIR, SPENDING = (0.45, 0.55), (0.03, 0.35)
QUICK = "quick"
JOURNAL = Path("armies.jsonl")
MAPS = "hedgehog-gap", "twin-isles", "windmill-downs", "owl-wood"
_ROTA = tuple(each for name in MAPS for each in (name, "inland", "coast", "strait"))
"""The maps, which seeds take in turn."""
HEAD_START = 8
"""For the second side of a generated map. Without it most pairs of games would end one each."""


class Trial(Struct, frozen=True):
    """One game to play."""

    rules: str
    fingerprint: str
    """Of the rules, so that a journal's games under other numbers are not counted."""
    player: str
    settings: str
    seed: int
    armies: tuple[str, str]


class Entry(Struct, frozen=True):
    """A game in the journal. Its lists follow the sides."""

    trial: Trial
    winner: str | None
    spent: list[dict[str, int]]
    """By kind, at its price."""


def trials(model: Trial) -> Iterator[Trial]:
    """Without end. On each map every pairing plays twice, with the sides swapped."""
    pairs = list(combinations(load_rules(model.rules).armies, 2))
    for seed in range(model.seed, sys.maxsize):
        for pair in pairs:
            yield from (replace(model, seed=seed, armies=each) for each in (pair, pair[::-1]))


def map_of(seed: int) -> str:
    return _ROTA[seed % len(_ROTA)]


@lru_cache(1)
def _unbegun(rule_set: str, seed: int) -> State:
    rules, name = load_rules(rule_set), map_of(seed)
    if name in MAPS:
        no_armies = {"army_red": "", "army_blue": ""}
        start = read_map(find_map(name), rules, seed, no_armies).contents.unbegun
        assert start
        return start
    start = _generated(name, seed, rules)
    return start.with_side(1, funds=start.sides[1].funds + HEAD_START)


def _generated(name: str, seed: int, rules: RuleSet) -> State:
    """`inland` has only factories, `coast` all else too, and `strait` has sea for its rivers."""
    chance, full = random.Random(f"armies {seed}"), name != "inland"
    while True:
        size = chance.randint(18, 22), chance.randint(12, 15)
        features = Features(2, False, sea=full, air=full, keys=full, army=chance.randint(6, 8))
        draft = random_draft(size, seed, features, factories=True)
        if name == "strait":
            rivers = [at for at, ground in draft.terrain.items() if ground in ("river", "bridge")]
            draft.terrain |= dict.fromkeys(rivers, "sea")
        if start := assemble(draft, rules, seed, Problems()).unbegun:
            return start
        seed = chance.choice(MEASURING_SEEDS)


def play(trial: Trial) -> Entry:
    unbegun = _unbegun(trial.rules, trial.seed)
    start = begin_battle(with_armies(unbegun, dict(enumerate(trial.armies))))
    games = make_quick_games(start) if trial.player == QUICK else None
    chronicle = games.play(start, trial.seed, ROUNDS) if games else _in_full(trial, start)
    spent: list[dict[str, int]] = [{}, {}]
    for (side, kind), count in chronicle.bought.items():
        spent[side][kind] = count * start.kinds(side)[kind].cost
    winners = chronicle.outcome.winners if chronicle.outcome else ()
    return Entry(trial, trial.armies[winners[0]] if winners else None, spent)


def _in_full(trial: Trial, start: State) -> Chronicle:
    """By the rules themselves, for a level, and for the quick player under fog."""
    quick = make_quick_player(start) if trial.player == QUICK else None
    seat = Seat("marshal" if quick else trial.player, tomllib.loads(trial.settings))
    seeds = {side: player_seed(trial.seed, side) for side in (0, 1)}
    return play_out(
        Match(start, dict.fromkeys(seeds, seat), seeds, make_bot=lambda s: quick or make_player(s))
    )


def read_journal(path: Path) -> dict[Trial, Entry]:
    """A line that was cut short is passed over, and its game is played again."""
    entries = {}
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(msgspec.DecodeError):
            entry = msgspec.json.decode(line, type=Entry)
            entries[entry.trial] = entry
    return entries


def verdicts(rules: RuleSet, entries: Sequence[Entry]) -> Iterator[tuple[str, bool]]:
    """It prints the figures behind them."""
    spent = defaultdict[str, Counter[str]](Counter)
    for entry in entries:
        for name, bill in zip(entry.trial.armies, entry.spent, strict=True):
            spent[name].update(bill)
    print("| Army | Games | Undecided | Of the decided, with 95% interval | Spending |")
    print("|---|---|---|---|---|")
    for name in rules.armies:
        winners = [each.winner for each in entries if name in each.trial.armies]
        wins = rate(winners.count(name), len(winners) - winners.count(None))
        kinds = rules.for_sale(name)
        parts = {kind: spent[name][kind] / max(1, spent[name].total()) for kind in kinds}
        listed = ", ".join(f"{kind} {each:.0%}" for kind, each in parts.items())
        print(f"| `{name}` | {len(winners)} | {winners.count(None)} | {wins} | {listed} |")
        yield f"{name} wins {FAIR[0]:.0%} to {FAIR[1]:.0%}", FAIR[0] <= (wins.rate or 0) <= FAIR[1]
        odd = [kind for kind, each in parts.items() if not SPENDING[0] <= each <= SPENDING[1]]
        words = f"{name} spends {SPENDING[0]:.0%} to {SPENDING[1]:.0%} on each kind"
        yield words + f" (not on {', '.join(odd)})" * bool(odd), not odd
    print("\n| Map | Games | Undecided | Won by red, of the decided |\n|---|---|---|---|")
    for name in sorted({map_of(each.trial.seed) for each in entries}):
        games = [each for each in entries if map_of(each.trial.seed) == name]
        red = [each.winner == each.trial.armies[0] for each in games if each.winner]
        print(f"| {name} | {len(games)} | {len(games) - len(red)} | {rate(sum(red), len(red))} |")


def main(
    games: Annotated[int, typer.Option(min=1, help="For each army.")] = 400,
    player: Annotated[str, typer.Option(help=f"A level, or {QUICK} as in `balance`.")] = "marshal",
    settings: Annotated[str, typer.Option(help="TOML, laid over the level's profile.")] = "",
    rules: str = THEATRE,
    first_seed: int = MEASURING_SEEDS[0],
    skip: Annotated[str, typer.Option(help="A map to leave out. Fog is slow to play.")] = "",
    journal: Annotated[Path, typer.Option(help="Delete it if the AI changes.")] = JOURNAL,
    jobs: int = all_cores(),
) -> None:
    known, rule_set = read_journal(journal), load_rules(rules)
    fingerprint = sha256(msgspec.json.encode(rule_set)).hexdigest()[:16]
    model = Trial(rules, fingerprint, player, settings, first_seed, ("", ""))
    chosen = (each for each in trials(model) if map_of(each.seed) != skip)
    wanted = list(islice(chosen, games * len(rule_set.armies) // 2))
    with suppress(KeyboardInterrupt), workers(jobs) as pool, journal.open("ab", 0) as file:
        for _, entry in pool.run(play, [each for each in wanted if each not in known]):
            known[entry.trial] = entry
            file.write(b"\n" + msgspec.json.encode(entry))
    entries = [known[each] for each in wanted if each in known]
    whole = {f"all {len(wanted)} games are played ({len(entries)})": len(entries) == len(wanted)}
    require(dict(verdicts(rule_set, entries)) | whole)


if __name__ == "__main__":
    typer.run(main)
