"""`hexfront join`: take a seat in someone's game."""

from contextlib import closing
from typing import Annotated

import typer

from hexfront.cli import network
from hexfront.cli.options import Json, Seed
from hexfront.cli.terminal import complain
from hexfront.errors import HexfrontError, WrongUsage
from hexfront.net.client.bookmarks import bookmark_for
from hexfront.net.client.bot_seat import BotSeat
from hexfront.net.client.remote_client import RemoteClient
from hexfront.net.invites import Invite
from hexfront.players.guard import BotFault
from hexfront.players.registry import make_player, parse_seat
from hexfront.ui.launch import run

_PATIENCE_SECONDS = 300


def command(
    invite: Annotated[str, typer.Argument(metavar="INVITE", help="As the host sent it.")],
    player: Annotated[
        str | None,
        typer.Option("--as", metavar="PLAYER", help="A bot plays the seat here, with no window."),
    ] = None,
    name: network.Name = "",
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Join a battle, or come back to it, with an invite."""
    found, seat = Invite.find(invite), parse_seat(player or "human")
    if seat.is_human:
        if json:
            raise WrongUsage("--json needs a bot to play the seat: add --as PLAYER")
        return run(lambda window: window.show_joining(bookmark_for(found), name))
    bot = make_player(seat)
    with closing(RemoteClient(found, name or seat.name, _PATIENCE_SECONDS)) as client:
        try:
            record = BotSeat(client, bot, seed or 0).play()
        except BotFault as fault:
            words = f"the bot {seat.name} {fault}\nThe game waits, and the invite still works."
            raise HexfrontError(words) from fault
        if problem := client.autosave():
            complain(f"The replay could not be saved: {problem}")
    return network.report_end(record, client.replay_file, json)
