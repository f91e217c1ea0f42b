"""An explanation as people read it. It is made from the JSON, so that the two cannot differ."""

from collections.abc import Iterator, Sequence

from hexfront.cli.terminal import say, say_table
from hexfront.players.explanation import Json
from hexfront.players.wording import figure

_BEST_HEXES = 5


def print_explanation(explanation: Json, every_hex: bool) -> None:
    say("Round {round}, {side} to move, played by {player}\n".format_map(explanation))
    decisions = list(explanation["decisions"])
    if power := explanation.get("power"):
        decisions.insert(power["after_decisions"], power)
    for decision in decisions:
        say(decision["text"], "bold")
        course = () if decision is power else _course(decision)
        _say_lines([*course, *_tree(decision["reasons"])])
        if decision.get("ratings"):
            _print_ratings(decision, every_hex)
    for purchase in explanation["purchases"]:
        say(f"{purchase['text']}, for {purchase['cost']}", "bold")
        _say_lines(list(_tree(purchase["reasons"])))
    if not every_hex:
        say("end the turn" if explanation["ends_turn"] else "that ends the battle", "bold")
        _say_lines(list(_tree(explanation["reasons"])))


def _say_lines(lines: Sequence[str]) -> None:
    say("".join(f"  {line}\n" for line in lines))


def _hex(at: Sequence[int]) -> str:
    return f"{at[0]},{at[1]}"


def _goal(goal: Json) -> str:
    return f"{goal['kind']} at {_hex(goal['at'])} (score {figure(goal['score'])})"


def _course(decision: Json) -> Iterator[str]:
    if decision["why"]:
        yield decision["why"]
    if decision["goal"]:
        yield f"Goal: {_goal(decision['goal'])}"
    if decision["noted"]:
        yield f"Also noted: {'; '.join(map(_goal, decision['noted']))}"
    if decision["path"]:
        yield f"Path: {' > '.join(map(_hex, decision['path']))}"
    if decision["waypoint"]:
        yield f"Waypoint: {_hex(decision['waypoint'])}"
    riskiest = min(decision["ratings"], key=lambda rating: rating["R"], default=None)
    if riskiest and riskiest["R"] < 0:
        risk, shown = figure(riskiest["R"]), riskiest["shown"]["R"]
        yield f"Lowest R: {risk} at {_hex(riskiest['at'])}, shown as {shown}"


def _tree(reasons: Sequence[Json], depth: int = 0) -> Iterator[str]:
    for reason in reasons:
        value = "" if reason["value"] is None else f": {figure(reason['value'])}"
        status = f" [{reason['status']}]" if reason["status"] else ""
        yield f"{'  ' * depth}- {reason['label']}{value}{status}"
        yield from _tree(reason["children"], depth + 1)


def _print_ratings(decision: Json, every_hex: bool) -> None:
    move = decision["move"]
    ranked = sorted(decision["ratings"], key=lambda rating: (rating["at"] != move, -rating["T"]))
    shown = ranked if every_hex else ranked[:_BEST_HEXES]
    whole_list = len(shown) == len(ranked)
    say_table(
        "" if whole_list else f"  The best {len(shown)} of {len(ranked)} hexes; --unit lists all",
        ("", "Hex", ">G", ">R", ">T", "Other terms of T", "Each enemy's part in R"),
        (
            (
                "*" if rating["at"] == move else "",
                _hex(rating["at"]),
                *(figure(rating[name]) for name in "GRT"),
                "\n".join(f"{name} {figure(value)}" for name, value in rating["terms"].items()),
                "\n".join(threat["text"] for threat in rating["threats"]),
            )
            for rating in shown
        ),
    )
