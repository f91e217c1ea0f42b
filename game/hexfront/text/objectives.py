"""How a battle can be won, and how it was."""

from hexfront.rules.state import Outcome, State
from hexfront.rules.victory import sides_in, teams_with_objectives, victors
from hexfront.text.grammar import plural
from hexfront.text.names import capital, noun, side_title, sides_title
from hexfront.text.script import GoalLine, goal_lines, scripted_cautions, scripted_ways
from hexfront.text.translation import tr, tr_noop, trn

_WINS_BY = {
    "hq": tr_noop("The headquarters has fallen."),
    "rout": tr_noop("The last army against them is destroyed."),
    "vip": tr_noop("The losing side's crowned unit has fallen."),
    "exit": tr_noop("The escort has reached the exit."),
    "survive": tr_noop("They held out to the end."),
    "forfeit": tr_noop("A bot broke the rules and forfeits."),
    "surrender": tr_noop("The last side against them has surrendered."),
    "called_off": tr_noop("The game has grown too long for the server."),
    "story": tr_noop("The battle has been decided."),
    "objectives": tr_noop("Every main objective is met."),
    "failed": tr_noop("An objective has failed."),
    "points": tr_noop("They held the key buildings longest."),
    "round_limit": tr_noop("Time is up: points decide, then buildings, then army value."),
}


def verdict(outcome: Outcome) -> str:
    if not (names := sides_title(outcome.winners)):
        return tr("A draw")
    one, more = tr("{names} wins", names=names), tr("{names} win", names=names)
    return plural(len(outcome.winners), one, more)


def battle_result(state: State) -> str:
    """The verdict of a finished battle, without the allies that were out by then."""
    return verdict(Outcome(victors(state), ""))


def cause(state: State) -> str:
    """Why a finished battle ended."""
    reason = state.outcome.reason if state.outcome else ""
    tasked = {state.scenario.teams[side] for side in victors(state)} & teams_with_objectives(state)
    if reason == "round_limit" and teams_with_objectives(state) and not tasked:
        return tr("Time is up, and a main objective has not been met.")
    return tr(_WINS_BY.get(reason, ""))


def ways_to_win(view: State, side: int) -> list[str]:
    """Any one is enough. The most particular come first."""
    scenario, victory, goals = view.scenario, view.rules.victory, view.scenario.objectives
    friends, foes = _camps(view, side)
    ways = scripted_ways(view, side)
    ways += [
        tr("bring the crowned {kind} to an exit", kind=kind)
        if leaver == side
        else tr("see {side}'s crowned {kind} to an exit", side=side_title(leaver), kind=kind)
        for leaver in _leavers(view, friends)
        for kind in [_crowned(view, leaver)]
    ]
    ways += [
        tr("survive round {last}", last=last)
        if who == side
        else tr("keep {side} in for round {last}", side=side_title(who), last=last)
        for who, last in goals.survive
        if who in friends
    ]
    if foes and all(_crowned(view, foe) for foe in foes):
        one = tr("destroy the crowned {kind}", kind=_crowned(view, foes[0]))
        ways.append(plural(len(foes), one, tr("destroy a crowned unit of each enemy")))
    if needed := points_needed(view):
        ways.append(
            trn(
                "hold the most starred buildings for {number} round",
                "hold the most starred buildings for {number} rounds",
                needed,
            )
        )
    if foes and all(homes := [_headquarters(view, foe) for foe in foes]):
        ways.append(plural(sum(homes), tr("capture the enemy HQ"), tr("capture every enemy HQ")))
    ways += [plural(len(foes) or 1, tr("rout the enemy"), tr("rout every enemy"))] * victory.rout
    limit = scenario.round_limit
    if limit and not any(last <= limit for who, last in goals.survive if not view.sides[who].out):
        tasked = teams_with_objectives(view)
        if scenario.teams[side] not in tasked:
            unrivalled = bool(foes) and all(scenario.teams[foe] in tasked for foe in foes)
            ahead = tr("be ahead after round {limit}", limit=limit)
            ways.append(tr("survive round {last}", last=limit) if unrivalled else ahead)
    return ways


def cautions(view: State, side: int) -> list[str]:
    """The ways to lose that are particular to this battle."""
    _, foes = _camps(view, side)
    lines = [
        tr("Keep your crowned {kind} alive.", kind=kind) for kind in [_crowned(view, side)] if kind
    ]
    lines += scripted_cautions(view, side)
    if _leavers(view, foes):
        lines.append(tr("Keep the enemy from its exit."))
    deadlines = [last for who, last in view.scenario.objectives.survive if who in foes]
    if view.scenario.round_limit and view.scenario.teams[side] in teams_with_objectives(view):
        deadlines.append(view.scenario.round_limit)
    return lines + [
        tr("Win by the end of round {last}.", last=last) for last in sorted(deadlines)[:1]
    ]


def small_print(view: State, side: int) -> list[str]:
    """The usual ways to lose, and the ways to put out only some of the enemies."""
    _, foes = _camps(view, side)
    lines = []
    if homes := _headquarters(view, side):
        lines.append(plural(homes, tr("Hold your HQ."), tr("Hold at least one of your HQs.")))
    if view.rules.victory.rout:
        lines.append(tr("You are out if your army is routed."))
    if points_needed(view):
        lines.append(tr("The enemy can win by the starred buildings too."))
    if len(crowned := [foe for foe in foes if _crowned(view, foe)]) < len(foes):
        line = tr_noop("{side} is out if it loses its crowned {kind}.")
        lines += [tr(line, side=side_title(foe), kind=_crowned(view, foe)) for foe in crowned]
    if len(housed := [foe for foe in foes if _headquarters(view, foe)]) < len(foes):
        lines += [tr("{side} is out if it has no HQ left.", side=side_title(foe)) for foe in housed]
    if limit := view.scenario.round_limit:
        lines.append(tr("The battle ends after round {limit}.", limit=limit))
    return lines


def main_goal(view: State, side: int) -> GoalLine | None:
    """The first of a map's objectives that is still to be met."""
    playing = not (view.outcome or view.sides[side].out)
    lines = goal_lines(view, side) if playing else ()
    return next((line for line in lines if line.status == "open" and not line.bonus), None)


def objective(view: State, side: int) -> str:
    """The one thing to do."""
    if view.outcome:
        return tr("The battle is over.")
    if view.sides[side].out:
        return tr("{side} is out of the battle.", side=side_title(side))
    if goal := main_goal(view, side):
        return goal.text.rstrip(".")
    return capital(next(iter(ways_to_win(view, side)), tr("hold on")))


def aside(view: State, side: int) -> str:
    """What goes with the objective: the chief way to lose, and how many other ways win."""
    if view.outcome or view.sides[side].out:
        return ""
    lines, others = cautions(view, side)[:1], len(ways_to_win(view, side)) - 1
    if others > 0:
        lines.append(trn("{number} other way to win.", "{number} other ways to win.", others))
    return " ".join(lines)


def _camps(view: State, side: int) -> tuple[list[int], list[int]]:
    """Its own team and its enemies, of the sides that are still in."""
    playing = sides_in(view)
    friends = [other for other in playing if view.scenario.allied(other, side)]
    return friends, [other for other in playing if other not in friends]


def _crowned(view: State, side: int) -> str:
    """What to call the side's vip, even one that is in fog or yet to arrive. Nothing if none."""
    kinds = [kind for owner, kind in view.scenario.objectives.crowned if owner == side]
    return noun("unit" if kinds[1:] else "".join(kinds))


def _leavers(view: State, sides: list[int]) -> list[int]:
    with_exits = {leaver for leaver, _ in view.scenario.objectives.exits}
    return [side for side in sides if side in with_exits and _crowned(view, side)]


def _headquarters(view: State, side: int) -> int:
    """How many it began with, if losing them would put it out."""
    homes = [view.board.sites[cell].home for cell in view.scenario.ground.headquarters]
    return homes.count(side) if view.rules.victory.hq else 0


def deadline(view: State) -> int | None:
    """The last round that the battle can have."""
    held_out = [last for who, last in view.scenario.objectives.survive if not view.sides[who].out]
    return min(filter(None, [view.scenario.round_limit, *held_out]), default=None)


def points_needed(view: State) -> int | None:
    return view.scenario.objectives.points_to_win if view.rules.victory.points else None
