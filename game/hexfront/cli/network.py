"""What `host`, `join` and `serve` share."""

import logging
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from hexfront.cli.terminal import complain, say, say_json
from hexfront.errors import WrongUsage
from hexfront.net import limits
from hexfront.rules.scenario import SIDE_NAMES
from hexfront.rules.state import state_hash
from hexfront.session.record import MatchRecord
from hexfront.text.objectives import cause, verdict

KEY_VARIABLE = "HEXFRONT_KEY"
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600}
_SWITCH_SECONDS = 0.0005

Port = Annotated[
    int, typer.Option("--port", metavar="N", min=0, max=65535, help="0 picks a free one.")
]
Listen = Annotated[
    str,
    typer.Option("--listen", metavar="IP", help="0.0.0.0 lets other machines in, by TLS."),
]
Certificate = Annotated[
    Path | None, typer.Option("--cert", metavar="FILE", help="A PEM certificate of your own.")
]
CertificateKey = Annotated[
    Path | None,
    typer.Option("--cert-key", metavar="FILE", help="Its private key, if that is a second file."),
]
Name = Annotated[str, typer.Option("--name", metavar="NAME", help="What the others see.")]


def given_key() -> str:
    """Not an option, since other users of a machine can read its command lines."""
    return os.environ.get(KEY_VARIABLE, "").strip()


def require_certificate(certificate: Path | None, key: Path | None) -> None:
    if key and not certificate:
        raise WrongUsage("--cert-key needs --cert")


def parse_clock(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,8}) *([smhd])", text.strip().lower())
    seconds = int(found[1]) * _UNITS[found[2]] if found else 0
    if not 0 < seconds <= limits.LONGEST_CLOCK:
        raise WrongUsage("--clock takes a time such as 90s, 5m, 12h or 2d, of at most 30d")
    return seconds


def prepare_to_serve(level: int) -> None:
    """For a process with no window."""
    # By default a thinking bot would keep the interpreter from every other game for 5 ms a time.
    sys.setswitchinterval(_SWITCH_SECONDS)
    log = logging.getLogger("hexfront.server")
    log.setLevel(level)
    log.handlers = [_Complainer()]


class _Complainer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        complain(self.format(record))


def report_end(record: MatchRecord, save: Path | None, json: bool) -> None:
    state = record.present
    assert state.outcome
    winners = [SIDE_NAMES[side] for side in state.outcome.winners]
    if json:
        say_json(
            {
                "winner": next(iter(winners), None),
                "winners": winners,
                "reason": state.outcome.reason,
                "rounds": state.round - record.start.round + 1,
                "state_hash": state_hash(state),
                "save": save and str(save),
            }
        )
    else:
        say(f"{verdict(state.outcome)} in round {state.round}. {cause(state)}")
        if save:
            say(f"The replay is {save}")
