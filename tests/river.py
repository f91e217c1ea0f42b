"""The manual's campaign, on maps that are each won by one shot from 0,0 at 1,0."""

from PIL import Image

from hexfront.authoring.text_positions import read_draft
from hexfront.authoring.tiled.writer import write_map
from hexfront.rules.commands import Order
from hexfront.storage.rulesets import load_rules
from tests.support import unit_at
from tests.test_docs import example

_FIELD = """
    ......
    ......
    blue infantry 1,0 hp=1 name=Sentry
    blue infantry 5,1
    objective 2,1 text="Destroy the sentry" when="no Sentry"
    set rules=frontline players=human,idle funds=3 par=2
"""
_MAPS = {
    "ford": """
        red tank 0,0 name=Holt rank=1
        red infantry 0,1
        region 1,1 name=depot
        objective 3,1 name=supplies text="Reach the depot" when="red unit in depot" bonus
    """,
    "village": "red tank 0,0 group=veterans\nred infantry 0,1",
    "keep": "red tank 0,0 group=veterans\nred infantry 0,1\nset rules=marsh.toml",
}


def write_river(folder, campaign=None, **additions):
    """Returns the campaign's file. `additions` are more lines for a map, by its name."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, pieces in _MAPS.items():
        draft = read_draft(f"{_FIELD}{pieces}\n{additions.get(name, '')}")
        write_map(folder / f"{name}.tmx", draft, load_rules("frontline"), overwrite=True)
    (folder / "marsh.toml").write_text(example("own-content.md", "toml"))
    for name in ("walker.png", "mine.png"):
        Image.new("RGBA", (8, 8), "grey").save(folder / name)
    (folder / "campaign.toml").write_text(campaign or example("campaigns.md", "toml"))
    return folder / "campaign.toml"


def winning_orders(state, bonus=False):
    cell = state.board.cell
    fetch = [Order(unit_at(state, 0, 1).id, cell((1, 1)))] if bonus else []
    return [*fetch, Order(unit_at(state, 0, 0).id, cell((0, 0)), "attack", cell((1, 0)))]
