"""`hexfront explain --script`: how a map's triggers and objectives stand, fact by fact."""

from typing import Any

from hexfront.cli.terminal import say, say_json
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.match import Match
from hexfront.session.script_log import ScriptLog
from hexfront.session.script_status import FactStatus, script_status


def print_script(match: Match, as_json: bool) -> None:
    (say_json if as_json else _tell)(_as_data(match))


def _as_data(match: Match) -> dict[str, Any]:
    state = match.state
    status = script_status(state, match.now.events)
    return {
        "round": state.round,
        "side": SIDE_NAMES[state.to_move],
        "step": len(match.steps),
        "triggers": [
            {
                "name": each.name,
                "when": each.trigger.when.text,
                "then": [effect.text for effect in each.trigger.then],
                "repeat": each.trigger.repeat,
                "fired": each.fired,
                "facts": _facts(each.facts),
            }
            for each in status.triggers
        ],
        "objectives": [
            {
                "name": each.goal.name,
                "text": each.goal.text,
                "side": SIDE_NAMES[each.goal.side],
                "state": each.state,
                "facts": _facts(each.facts),
                "fails": _facts(each.fails),
                "appears": _facts(each.appears),
            }
            for each in status.goals
        ],
        "flags": status.flags,
        "log": [entry._asdict() for entry in ScriptLog(match).entries()],
    }


def _facts(facts: list[FactStatus]) -> list[dict[str, Any]]:
    return [{"text": each.text, "holds": each.holds, "value": each.value} for each in facts]


def _tell(data: Any) -> None:
    if not (data["triggers"] or data["objectives"]):
        say("This map has no triggers and no objectives.")
        return
    say(f"Round {data['round']}, {data['side']} to move, after {data['step']} steps.")
    for each in data["triggers"]:
        state = ("has fired" if each["fired"] else "waits") + ", and repeats" * each["repeat"]
        say(f"\n{each['name']} ({state}): {each['when']}", "bold")
        _tell_facts(each["facts"])
    for each in data["objectives"]:
        say(f"\nObjective of {each['side']} ({each['state']}): {each['text']}", "bold")
        _tell_facts(each["facts"])
        _tell_facts(each["fails"], "fails if ")
        _tell_facts(each["appears"], "appears if ")
    if data["flags"]:
        say("\nFlags", "bold")
        say("  " + ", ".join(f"{name} = {count}" for name, count in data["flags"].items()))
    if data["log"]:
        say("\nLog", "bold")
    for each in data["log"]:
        what = f"{each['name']}: {each['what']} {each['remark']}".rstrip()
        say(f"  Round {each['round']}, step {each['step']}: {what}")


def _tell_facts(facts: Any, prefix: str = "") -> None:
    for each in facts:
        truth, style = ("true ", "green") if each["holds"] else ("false", "red")
        now = "" if each["value"] is None else f" (now {each['value']})"
        say(f"  {truth}  {prefix}{each['text']}{now}", style)
