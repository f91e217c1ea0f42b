"""`hexfront open`: what a double click on a save, a pack or an invite runs."""

from typing import TYPE_CHECKING, Annotated

import typer

from hexfront.ui.launch import run

if TYPE_CHECKING:
    from hexfront.ui.app import App


def command(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="FILE...", help="Saves, packs or invites.")
    ] = None,
) -> None:
    """Open the menu, and in it a save, a pack or an invite."""

    def show(window: "App") -> None:
        if names:
            window.show_title()
            window.open_each(names)
        else:
            window.show_welcome()

    run(show)
