"""Asking the server's bots, off the loop."""

import asyncio
from concurrent.futures import Future
from threading import Thread

from hexfront.players.decision import Decision
from hexfront.players.guard import BotFault, describe_crash
from hexfront.players.protocol import Player, View
from hexfront.session.bot_thread import get_ready

_QUICK_SECONDS = 0.25


class Thinkers:
    """Bots take turns, since every thinking thread slows the loop. A slow one is not waited for."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def ask(self, bot: Player, view: View) -> Future[Decision]:
        """The answer, once it is there. Whatever the bot raises is a BotFault."""
        answer: Future[Decision] = Future()
        finished = asyncio.wrap_future(done := Future[None]())
        async with self._turn:
            # A daemon, unlike a pool's threads, lets the server stop while a bot is thinking.
            Thread(target=_think, args=(bot, view, answer, done), name="bot", daemon=True).start()
            await asyncio.wait([finished], timeout=_QUICK_SECONDS)
        await asyncio.wait([finished])
        return answer


def _think(bot: Player, view: View, answer: Future[Decision], done: Future[None]) -> None:
    try:
        if ready := get_ready(bot):
            ready.result()
        answer.set_result(bot.decide(view))
    except BotFault as fault:
        answer.set_exception(fault)
    except Exception as error:
        answer.set_exception(BotFault(describe_crash(error)))
    done.set_result(None)
