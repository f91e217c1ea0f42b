"""Writing to the terminal. Text from a file is only ever shown as text."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

import typer
from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table

INTERRUPTED = 130
"""The exit status after Ctrl-C."""

# Control characters, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDTH_OF_A_PIPE = 160


def plain(text: object) -> str:
    """The text with whatever a terminal would obey spelt out."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def console(*, stderr: bool = False) -> Console:
    """One that reads no markup. Pass text from files through `plain` as well."""
    width = None if (sys.stderr if stderr else sys.stdout).isatty() else _WIDTH_OF_A_PIPE
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False, width=width)


def say(text: object = "", style: str | None = None) -> None:
    console().print(plain(text), style=style, soft_wrap=True)


def complain(text: object) -> None:
    console(stderr=True).print(plain(text), soft_wrap=True)


def say_json(data: object) -> None:
    """One line of ASCII, as bytes, so that neither the locale nor the system changes it."""
    typer.echo(json.dumps(data).encode())


def say_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A column whose heading starts with > is set to the right."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in columns:
        heading = plain(column.removeprefix(">"))
        table.add_column(heading, justify="right" if column[:1] == ">" else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(plain, row))
    if title:
        say(title, "bold")
    console().print(table)
    say()


@contextmanager
def counting(unit: str, total: int, note: str = "") -> Iterator[Callable[..., None]]:
    """A `progress` bar. It gives a function that counts so many more, and may change the note."""
    with progress(unit) as bar:
        task = bar.add_task(note, total=total)
        yield lambda more=1, note=None: bar.update(
            task, advance=more, description=note, refresh=True
        )


def progress(unit: str) -> Progress:
    """A bar on standard error, if that is a terminal. It is drawn only when asked to refresh."""
    screen = console(stderr=True)
    # No refreshing thread: it would be running when workers are forked.
    return Progress(
        *(BarColumn(), MofNCompleteColumn(), unit, TextColumn("{task.description}", markup=False)),
        TimeRemainingColumn(),
        console=screen,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not screen.is_terminal,
    )
