"""The one table of which key usually asks for which action.

Everything else knows actions by name only. It also gives buttons their words, and the help
screen its rows.
"""

from dataclasses import dataclass

from hexfront.text.translation import later


@dataclass(frozen=True)
class Binding:
    action: str
    """No two bindings have the same."""
    keys: tuple[str, ...]
    """Such as `e`, `f1`, `enter` or `ctrl+shift+z`."""
    label: str
    """On its button."""
    help: str
    """Its row on the help screen. Bindings with the same words share a row."""
    group: str
    repeats: bool = False
    """Whether holding the key repeats it."""


_STEP_BACK, _STEP_ON = ("comma", "less"), ("period", "greater")
"""They are shown as < and >, so typing those must work too."""

_DIRECTIONS = ("left", "up", "down", "right")

CONTROLS = (
    Binding("press", ("enter", "space"), "", later("Press the button"), later("Menus")),
    *(
        Binding(f"focus_{way}", (way,), "", later("Move the focus"), later("Menus"), True)
        for way in _DIRECTIONS
    ),
    Binding("focus_next", ("tab",), "", later("Next, previous control"), later("Menus"), True),
    Binding(
        "focus_previous", ("shift+tab",), "", later("Next, previous control"), later("Menus"), True
    ),
    Binding("page_back", ("pageup",), "", later("A page back, on"), later("Menus"), True),
    Binding("page_on", ("pagedown",), "", later("A page back, on"), later("Menus"), True),
)
"""They work the controls of any menu or dialog, and come before its screen's own."""

TYPING = (
    Binding("erase", ("backspace",), "", later("Erase a letter"), later("Typing"), True),
    Binding("type_space", ("space",), "", later("Type a space"), later("Typing")),
    Binding("paste", ("ctrl+v", "shift+insert"), "", later("Paste"), later("Typing")),
    Binding("new_letter", (), "", later("Add a letter"), later("Typing")),
    Binding("letter_back", (), "", later("Change the last letter"), later("Typing"), True),
    Binding("letter_on", (), "", later("Change the last letter"), later("Typing"), True),
)

GENERAL = (
    Binding(
        "back", ("escape",), later("Back"), later("Cancel, or open the menu"), later("General")
    ),
    Binding("help", ("f1",), later("Help"), later("This help"), later("General")),
    Binding("all_actions", ("f4",), "", later("List all that can be done"), later("General")),
    Binding(
        "full_screen",
        ("f11", "alt+enter"),
        later("Full screen"),
        later("Full screen"),
        later("General"),
    ),
)

BOARD = (
    *(
        Binding(f"cursor_{way}", (way,), "", later("Move the cursor"), later("Board"), True)
        for way in _DIRECTIONS
    ),
    *(
        Binding(f"pan_{way}", (f"shift+{way}",), "", later("Pan"), later("Board"), True)
        for way in _DIRECTIONS
    ),
    Binding("zoom_in", ("plus",), "+", later("Zoom in, out"), later("Board"), True),
    Binding("zoom_out", ("minus",), "−", later("Zoom in, out"), later("Board"), True),
    Binding("fit", ("f",), later("Fit"), later("Show the whole map"), later("Board")),
    Binding("speed", ("a",), later("Speed"), later("Animation speed"), later("Board")),
    Binding("menu", ("f10",), later("Menu"), later("Menu"), later("General")),
    Binding(
        "objective", ("o",), later("Briefing"), later("Briefing and objective"), later("General")
    ),
    Binding("guide", ("u",), later("Units"), later("Unit guide"), later("General")),
    Binding("log", ("l",), later("Log"), later("Log of the last turns"), later("General")),
)

OFFICERS = (
    Binding(
        "officers", ("k",), later("Officers"), later("Officers and their powers"), later("General")
    ),
)
"""Only in a battle that has any."""

BATTLE = (
    Binding("pick", ("enter", "space"), "", later("Select, move, confirm"), later("Orders")),
    Binding(
        "next_unit", ("n", "tab"), later("Next unit"), later("Next ready unit"), later("Orders")
    ),
    Binding(
        "previous_unit", ("shift+n", "shift+tab"), "", later("Previous ready unit"), later("Orders")
    ),
    Binding(
        "next_target", ("x",), later("Target"), later("Aim at the next target"), later("Orders")
    ),
    Binding("next_site", ("b",), later("Build"), later("Build at the next site"), later("Orders")),
    Binding("danger", ("d",), later("Danger"), later("Danger overlay"), later("Orders")),
    Binding("undo", ("z", "ctrl+z"), later("Undo"), later("Undo"), later("Orders")),
    Binding("redo", ("y", "ctrl+y", "ctrl+shift+z"), later("Redo"), later("Redo"), later("Orders")),
    Binding("end_turn", ("e",), later("End turn"), later("End the turn"), later("Orders")),
    Binding("skip", ("s",), later("Skip"), later("Skip to your turn"), later("Orders")),
    Binding("save", ("ctrl+s",), later("Save"), later("Save"), later("General")),
)

ARMY = (
    Binding("group", ("m",), later("Army"), later("Choose units to march"), later("Army")),
    Binding(
        "group_all", ("ctrl+a",), later("All"), later("Choose all that are ready"), later("Army")
    ),
    Binding("sleep", ("s",), later("Sleep"), later("Sleep or wake"), later("Army")),
    Binding(
        "delegate",
        ("shift+e",),
        later("Officer moves the rest"),
        later("Officer moves the rest"),
        later("Army"),
    ),
)

REPLAY = (
    Binding("play", ("space",), later("Play"), later("Play or pause"), later("Replay")),
    Binding(
        "step_back", _STEP_BACK, later("← Step"), later("Step back, on"), later("Replay"), True
    ),
    Binding("step_on", _STEP_ON, later("Step →"), later("Step back, on"), later("Replay"), True),
    Binding(
        "turn_back", ("pageup",), later("« Turn"), later("A turn back, on"), later("Replay"), True
    ),
    Binding(
        "turn_on", ("pagedown",), later("Turn »"), later("A turn back, on"), later("Replay"), True
    ),
    Binding("to_start", ("home",), later("Start"), later("To the start, the end"), later("Replay")),
    Binding("to_end", ("end",), later("End"), later("To the start, the end"), later("Replay")),
    Binding("viewpoint", ("v",), later("View"), later("Whose view of the fog"), later("Replay")),
    Binding(
        "take_over", ("enter",), later("Take over"), later("Play on from here"), later("Replay")
    ),
)

REVIEW = (
    Binding(
        "review", ("e",), later("Review"), later("Review: chances and mistakes"), later("Review")
    ),
    Binding(
        "previous_mistake", ("shift+n",), "←", later("A turning point back, on"), later("Review")
    ),
    Binding("next_mistake", ("n",), "→", later("A turning point back, on"), later("Review")),
    Binding(
        "other_turn",
        ("b",),
        later("As played"),
        later("The better turn, or as played"),
        later("Review"),
    ),
    Binding(
        "retry",
        ("y",),
        later("Retry from here"),
        later("Retry from the turning point"),
        later("Review"),
    ),
)

ONLINE = (
    Binding("chat", ("f2",), later("Chat"), later("Chat"), later("General")),
    Binding(
        "players", ("f3",), later("Players"), later("Players, invites and votes"), later("General")
    ),
)

LESSON = (
    Binding(
        "lesson_back",
        ("backspace",),
        later("Go back"),
        later("Back a tutorial step"),
        later("Orders"),
    ),
)

_MAIN, _LAYERS, _WHAT_IF = later("Inspector"), later("Inspector's layers"), later("What if")
INSPECTOR = (
    Binding("inspect", ("i",), later("Inspect"), later("The AI's reasons"), _MAIN),
    Binding("hint", ("h",), later("Hint"), later("Hint, for the selected unit if any"), _MAIN),
    Binding("numbers", ("shift+h",), later("Numbers"), later("A hint's numbers"), _MAIN),
    Binding("run", ("p",), later("Run"), later("Run or pause"), _MAIN),
    Binding("take_back", _STEP_BACK, later("← Step"), later("A decision back, on"), _MAIN, True),
    Binding("decide", _STEP_ON, later("Step →"), later("A decision back, on"), _MAIN, True),
    Binding("take_back_turn", ("pageup",), later("« Turn"), later("A turn back, on"), _MAIN),
    Binding("decide_turn", ("pagedown",), later("Turn »"), later("A turn back, on"), _MAIN),
    Binding("slower", ("bracketleft",), later("Slower"), later("Run slower, faster"), _MAIN, True),
    Binding("faster", ("bracketright",), later("Faster"), later("Run slower, faster"), _MAIN, True),
    Binding("examine", ("j",), "", later("Ask this unit, compare this hex"), _MAIN),
    Binding("last_move", ("q",), later("Last move"), later("Why the unit came here"), _MAIN),
    Binding("export", ("f12",), later("Export"), later("Export the position"), _MAIN),
    Binding("store_test", ("f8",), later("Store as a test"), later("Store it as a test"), _MAIN),
    Binding("debug", ("f9",), later("Debug mode"), later("Debug mode: lift the fog"), _MAIN),
    *(
        Binding(name, (name.lower(),), name, later("Geography, risk, total"), _LAYERS)
        for name in "GRT"
    ),
    Binding("heat", ("1",), later("Heat"), later("Heat, wedge, goal and path"), _LAYERS),
    Binding("wedge", ("2",), later("Wedge"), later("Heat, wedge, goal and path"), _LAYERS),
    Binding("course", ("3",), later("Goal"), later("Heat, wedge, goal and path"), _LAYERS),
    Binding("threats", ("4",), later("Threats"), later("Threats, army's goals, reasons"), _LAYERS),
    Binding(
        "army", ("5",), later("Army's goals"), later("Threats, army's goals, reasons"), _LAYERS
    ),
    Binding("reasons", ("6",), later("Reasons"), later("Threats, army's goals, reasons"), _LAYERS),
    Binding("coordinates", ("c",), later("Coordinates"), later("Coordinates"), _LAYERS),
    Binding("what_if", ("w",), later("What if"), later("Edit a copy of the position"), _WHAT_IF),
    Binding("put_here", ("m",), "", later("Move the unit here (or drag it)"), _WHAT_IF),
    Binding("less_hp", ("bracketleft",), "− hp", later("Less, more hp"), _WHAT_IF, True),
    Binding("more_hp", ("bracketright",), "+ hp", later("Less, more hp"), _WHAT_IF, True),
    Binding("remove", ("delete", "backspace"), later("Remove"), later("Remove the unit"), _WHAT_IF),
    Binding("undo_edit", ("z", "ctrl+z"), later("Undo"), later("Undo an edit"), _WHAT_IF),
)

_PAGES = later("Inspector's pages")
PAGES = (
    Binding("move_page", ("7",), later("Move"), later("One move, the plan, compare"), _PAGES),
    Binding("plan", ("8",), later("Plan"), later("One move, the plan, compare"), _PAGES),
    Binding("compare", ("9",), later("Compare"), later("One move, the plan, compare"), _PAGES),
    Binding("page_earlier", ("shift+x",), "←", later("Through the plan: back, on"), _PAGES, True),
    Binding("page_later", ("x",), "→", later("Through the plan: back, on"), _PAGES, True),
    Binding("ghosts", ("0",), later("Reply"), later("The expected reply as ghosts"), _PAGES),
)
ENEMY_PLAN = (
    Binding(
        "enemy_plan", ("v",), later("Enemy"), later("What the enemy AI would do"), later("Orders")
    ),
)
PUZZLE = (
    Binding(
        "puzzle_hint",
        ("h",),
        later("Show a step"),
        later("Show a step of the solution"),
        later("Orders"),
    ),
    Binding(
        "start_again",
        ("backspace",),
        later("Start again"),
        later("Start the puzzle again"),
        later("Orders"),
    ),
)

_ON_THE_BOARD = *BOARD, *OFFICERS, *GENERAL
CONTEXTS: dict[str, tuple[Binding, ...]] = {
    later("Battle"): (
        *BATTLE,
        *ARMY,
        *ENEMY_PLAN,
        *LESSON,
        *ONLINE,
        *_ON_THE_BOARD,
        *INSPECTOR[:3],
    ),
    later("Replay"): (*REPLAY, *REVIEW, *_ON_THE_BOARD, *INSPECTOR[:1]),
    later("Inspector"): (*INSPECTOR, *PAGES, *BATTLE, *_ON_THE_BOARD),
    later("Puzzle"): (*PUZZLE, *BATTLE, *_ON_THE_BOARD),
    later("Menus"): (*CONTROLS, *GENERAL),
    later("Typing"): (*TYPING, *CONTROLS[:1], *GENERAL[:1]),
}
"""The bindings that can be in use together."""

BINDINGS = {each.action: each for context in CONTEXTS.values() for each in context}

PAD: dict[str, tuple[str, ...]] = {
    **{way: (f"focus_{way}", f"cursor_{way}") for way in _DIRECTIONS},
    **{f"look_{way}": (f"pan_{way}",) for way in _DIRECTIONS},
    "a": ("press", "pick", "play"),
    "b": ("back",),
    "x": ("next_unit", "erase", "review"),
    "y": ("next_target", "new_letter", "next_mistake"),
    "leftshoulder": ("undo", "page_back", "step_back", "letter_back"),
    "rightshoulder": ("next_site", "page_on", "step_on", "letter_on"),
    "lefttrigger": ("zoom_out",),
    "righttrigger": ("zoom_in",),
    "leftstick": ("group", "paste"),
    "rightstick": ("fit",),
    "start": ("end_turn", "skip", "take_over"),
    "back": ("all_actions",),
}
"""What each button of a controller asks for, by pyglet's names."""
