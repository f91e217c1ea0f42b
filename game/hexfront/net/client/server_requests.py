"""What a server is asked once, with no seat taken. Each raises NetworkError."""

from hexfront.net import limits
from hexfront.net import messages as m
from hexfront.net.client.link import ask, connected
from hexfront.net.invites import Address, Invite


def create_game(address: Address, key: str, new: m.NewGame) -> m.Created:
    if len(m.encode(new)) > limits.NEW_GAME_BYTES:
        raise m.NetworkError(f"The game is over the limit of {limits.NEW_GAME_BYTES >> 20} MB.")
    with connected(address) as connection:
        ask(connection, m.Create(m.PROTOCOL, m.release(), m.one_line(key, 200)), m.Proceed)
        return ask(connection, new, m.Created)


def peek(invite: Invite) -> m.Summary:
    with connected(invite.address) as connection:
        return ask(connection, m.Peek(m.PROTOCOL, m.release(), invite.token), m.Summary)
