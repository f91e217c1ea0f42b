"""An explanation as people read it. It is made from the JSON, so that the two cannot differ."""

from collections.abc import Iterator, Sequence

from hexfront.cli.terminal import say, say_table
from hexfront.players.decision import SET_ASIDE
from hexfront.players.explanation import Json
from hexfront.players.wording import figure
from hexfront.text.names import capital

_BEST_HEXES = 5
_MOST_TERMS, _MOST_LINES, _MOST_PARTS = 8, 10, 3


def print_explanation(explanation: Json, every_hex: bool) -> None:
    say("Round {round}, {side} to move, played by {player}\n".format_map(explanation))
    if "worths" in explanation:
        say("What each piece is worth to that side", "bold")
        worths = explanation["worths"]
        return _say_lines(
            list(_with_parts(worths, len(worths))) or ["This player tells no worths."]
        )
    if "why_not" in explanation:
        return _print_why_not(explanation["decisions"][0], explanation["why_not"])
    decisions = list(explanation["decisions"])
    if power := explanation.get("power"):
        decisions.insert(power["after_decisions"], power)
    if answer := explanation.get("answer"):
        say(answer["text"], "bold")
        _say_lines(list(_tree(answer["reasons"])))
    for decision in decisions:
        say(decision["text"], "bold")
        course = () if decision is power else _course(decision)
        _say_lines([*course, *_tree(decision["reasons"])])
        if decision.get("ratings"):
            _print_ratings(decision, every_hex)
    for purchase in explanation["purchases"]:
        say(f"{purchase['text']}, for {purchase['cost']}", "bold")
        _say_lines([*filter(None, [purchase["change"]]), *_tree(purchase["reasons"])])
    if not every_hex:
        say("end the turn" if explanation["ends_turn"] else "that ends the battle", "bold")
        _say_lines(list(_tree(explanation["reasons"])))
    return None


def _print_why_not(decision: Json, answer: Json) -> None:
    say(decision["text"], "bold")
    rating = next((each for each in decision["ratings"] if each["at"] == answer["at"]), None)
    screen = rating and rating["screen"]
    _say_lines([answer["text"], *([screen["text"]] if screen else [])])
    if not answer["plan"]:
        return
    say(f"The best plan that goes to {_hex(answer['at'])}", "bold")
    _say_lines([step["label"] for step in answer["plan"]])
    say(capital(answer["reply_title"]), "bold")
    _say_lines([step["label"] for step in answer["reply"]] or ["No attack, and no capture."])
    say(f"What it gains and loses: {figure(answer['lead'])} in all", "bold")
    _say_lines(list(_with_parts(answer["terms"], _MOST_TERMS)))


def _say_lines(lines: Sequence[str]) -> None:
    say("".join(f"  {line}\n" for line in lines))


def _hex(at: Sequence[int]) -> str:
    return f"{at[0]},{at[1]}"


def _goal(goal: Json) -> str:
    return f"{goal['kind']} at {_hex(goal['at'])} (score {figure(goal['score'])})"


def _course(decision: Json) -> Iterator[str]:
    yield from filter(None, (decision["why"], decision["change"]))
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
    """A long list of numbers is cut to its largest, without their parts. The JSON has them all."""
    numbers = all(each["value"] is not None and not each["status"] for each in reasons)
    if depth and numbers and len(reasons) > _MOST_LINES + 1:
        reasons = [each | {"children": []} for each in _largest(reasons, _MOST_LINES)]
    for reason in reasons:
        yield _line(reason, depth)
        yield from _tree(reason["children"], depth + 1)


def _with_parts(reasons: Sequence[Json], most: int) -> Iterator[str]:
    for reason in _largest(reasons, most):
        yield _line(reason, 0)
        yield from (_line(part, 1) for part in _largest(reason["children"], _MOST_PARTS))


def _line(reason: Json, depth: int) -> str:
    value = "" if reason["value"] is None else f": {figure(reason['value'])}"
    status = f" [{reason['status']}]" if reason["status"] else ""
    return f"{'  ' * depth}- {reason['label']}{value}{status}"


def _largest(reasons: Sequence[Json], most: int) -> Sequence[Json]:
    """So many of them, and then the sum of the others."""
    if len(reasons) <= most + 1:
        return reasons
    ranked = sorted(reasons, key=lambda each: -abs(each["value"] or 0))
    rest = sum(each["value"] or 0 for each in ranked[most:])
    smaller = {"label": f"{len(ranked) - most} smaller", "value": rest}
    return [*ranked[:most], smaller | {"status": None, "children": []}]


def _terms(rating: Json, most: int) -> str:
    """The largest first."""
    terms = [(name, value) for name, value in rating["terms"].items() if name != SET_ASIDE]
    terms.sort(key=lambda term: -abs(term[1]))
    if len(terms) > most + 1:
        terms[most:] = [(f"{len(terms) - most} smaller", sum(value for _, value in terms[most:]))]
    return "\n".join(f"{name} {figure(value)}" for name, value in terms)


def _print_ratings(decision: Json, every_hex: bool) -> None:
    move = decision["move"]
    ranked = sorted(decision["ratings"], key=lambda rating: (rating["at"] != move, -rating["T"]))
    shown = ranked if every_hex else ranked[:_BEST_HEXES]
    whole_list = len(shown) == len(ranked)
    if searched := any(SET_ASIDE in rating["terms"] for rating in ranked):
        say("  T is the plan's gain over staying put. G and R made only its first draft.")
    say_table(
        "" if whole_list else f"  The best {len(shown)} of {len(ranked)} hexes; --unit lists all",
        ("", "Hex", ">G", ">R", ">T", "Other terms of T", "Each enemy's part in R"),
        (
            (
                "*" if rating["at"] == move else "",
                _hex(rating["at"]),
                *(figure(rating[name]) for name in "GRT"),
                _terms(rating, 3 if searched and rating["at"] != move else _MOST_TERMS),
                "\n".join(each["text"] for each in (*rating["threats"], rating["screen"]) if each),
            )
            for rating in shown
        ),
    )
