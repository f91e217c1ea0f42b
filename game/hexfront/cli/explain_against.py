"""`hexfront explain --against`: where two players differ on one position."""

from hexfront.cli.preparing import prepare_player
from hexfront.cli.terminal import say, say_json, say_table
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.players.explanation import Json
from hexfront.players.guard import BotFault
from hexfront.players.registry import make_player, parse_seat
from hexfront.players.wording import describe_command, figure, seat_title
from hexfront.rules.army import Unit
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.session.comparison import Difference, compare, differing_settings
from hexfront.session.match import Match


def print_comparison(match: Match, against: str, unit: Unit | None, as_json: bool) -> None:
    seat, state = parse_seat(against), match.state
    if seat.is_human:
        raise WrongUsage("--against needs a bot: a human gives no reasons")
    names = [seat_title(match.seats[state.to_move]), seat_title(seat)]
    first, second = match.bots[state.to_move], make_player(seat)
    try:
        for name, player in zip(names, (first, second), strict=True):
            prepare_player(name, player)
        view = match.view(match.now, unit=unit.id if unit else None)
        comparison = compare(view, first.decide, second.decide)
    except BotFault as fault:
        raise HexfrontError(f"{' or '.join(names)} {fault}") from fault
    data = {
        "players": names,
        "side": SIDE_NAMES[state.to_move],
        "round": state.round,
        "decisions": comparison.decisions,
        "same_order": comparison.same_order,
        "differences": [_difference(each) for each in comparison.differences],
        "settings": {name: values for name, *values in differing_settings(first, second)},
    }
    (say_json if as_json else _print)(data)


def _difference(each: Difference) -> Json:
    return {
        "number": each.number,
        "choices": [describe_command(m.before, m.command) for m in (each.first, each.second)],
        "on_one_hex": each.on_one_hex,
        "causes": {cause.term: [cause.first, cause.second] for cause in each.causes},
    }


def _print(data: Json) -> None:
    names, differences = data["players"], data["differences"]
    say(f"Round {data['round']}, {data['side']} to move: {names[0]} against {names[1]}", "bold")
    order = "" if data["same_order"] else " They also take the units in a different order."
    say(f"They differ in {len(differences)} of {data['decisions']} decisions.{order}\n")
    columns = [f">{name}" for name in names]
    for each in differences:
        say(f"Decision {each['number']}", "bold")
        for name, choice in zip(names, each["choices"], strict=True):
            say(f"  {name}: {choice}")
        heading = "Term" if each["on_one_hex"] else "The first choice's lead in"
        rows = [(term, *map(figure, values)) for term, values in each["causes"].items()]
        say_table("", [heading, *columns], rows) if rows else say()
    if settings := data["settings"]:
        say_table("Settings", ["Key", *columns], ((key, *settings[key]) for key in settings))
