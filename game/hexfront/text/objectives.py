"""How a battle can be won, and how it was."""

from hexfront.rules.state import Outcome, State
from hexfront.text.grammar import counted, either, plural
from hexfront.text.names import side_title, title

_WINS_BY = {
    "hq": "The headquarters has fallen.",
    "rout": "The last army against them is destroyed.",
    "vip": "A unit that had to survive is lost.",
    "exit": "The escort has reached the exit.",
    "survive": "They held out to the end.",
    "forfeit": "A bot broke the rules and forfeits.",
    "surrender": "The last side against them has surrendered.",
    "points": "They held the key buildings longest.",
    "round_limit": "Time is up: points decide, then buildings, then army value.",
}


def verdict(outcome: Outcome) -> str:
    names = " and ".join(map(side_title, outcome.winners))
    return plural(len(outcome.winners), f"{names} wins", f"{names} win") if names else "A draw"


def cause(outcome: Outcome) -> str:
    return _WINS_BY.get(outcome.reason, "")


def ways_to_win(view: State, side: int) -> list[str]:
    """Any one is enough. The most particular come first."""
    scenario, victory, goals = view.scenario, view.rules.victory, view.scenario.objectives
    ways = []
    if any(scenario.allied(leaver, side) for leaver, _ in goals.exits):
        ways.append("bring the crowned unit to an exit")
    ways += [f"survive round {last}" for who, last in goals.survive if scenario.allied(who, side)]
    if any(not scenario.allied(other, side) for other in _crowned_sides(view)):
        ways.append("destroy the crowned enemy")
    if goals.points_to_win and victory.points:
        ways.append(f"hold the most starred buildings for {counted(goals.points_to_win, 'round')}")
    homes = (view.board.sites[cell].home for cell in scenario.ground.headquarters)
    if victory.hq and any(home is not None and not scenario.allied(home, side) for home in homes):
        ways.append("capture the enemy HQ")
    ways += ["rout the enemy"] * victory.rout
    if scenario.round_limit and not ways:
        ways.append(f"be ahead after round {scenario.round_limit}")
    return ways


def cautions(view: State, side: int) -> list[str]:
    """The ways to lose that are particular to this battle."""
    scenario, goals = view.scenario, view.scenario.objectives
    lines = ["Keep your crowned unit alive."] * (side in _crowned_sides(view))
    if any(not scenario.allied(leaver, side) for leaver, _ in goals.exits):
        lines.append("Keep the enemy from its exit.")
    deadlines = [last for who, last in goals.survive if not scenario.allied(who, side)]
    return lines + [f"Win by the end of round {last}." for last in sorted(deadlines)[:1]]


def objective(view: State, side: int) -> str:
    ways = either(ways_to_win(view, side)) or "hold on"
    return " ".join([f"{title(ways)}.", *cautions(view, side)])


def _crowned_sides(view: State) -> set[int]:
    units = view.army.by_id.values()
    return {u.side for u in units if u.vip or (u.cargo and any(each.vip for each in u.cargo))}
