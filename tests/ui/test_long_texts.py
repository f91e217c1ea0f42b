"""A map's or a campaign's text can be read to its end, however long it is."""

import re

import pytest

from hexfront.rules.script import Effect

WORDS = [f"word{number}" for number in range(400)]
LONG = " ".join(WORDS)
FIELD = "........\n........\nred tank 0,0\nblue tank 7,1\n"


def shown(driver):
    """The words that are drawn. Behind a dialog, the log may repeat its first few."""
    panels = driver.screen.surface.lines[-1 if driver.screen.dialogs else 0 :]
    return re.findall(r"word\d+", " ".join(line for panel in panels for line, _ in panel))


@pytest.mark.parametrize(
    "line", [f'set briefing="{LONG}"', f'step 0,0 text="{LONG}"'], ids=["briefing", "step"]
)
def test_a_long_briefing_or_step_has_pages(driver, line):
    driver.battle(FIELD + line)
    read = []
    for page in range(1, 1 + (pages := int(re.search(r"Page 1 of (\d+)", driver.text)[1]))):
        driver.choose("Page", f"Page {page} of {pages}")
        read += shown(driver)
    assert read == WORDS


def read_by_clicking(driver, button):
    read = []
    while driver.screen.dialogs:
        read += shown(driver)
        driver.click(button)
    return read


def test_ok_turns_the_pages_of_a_long_message_before_it_closes(driver):
    driver.battle(FIELD + f'message 0,0 round=1 text="{LONG}"')
    assert read_by_clicking(driver, "OK") == WORDS


def test_next_turns_the_pages_of_each_long_speech_in_a_story(driver):
    from hexfront.ui.campaign.dialogs import StoryDialog

    screen, speech = driver.battle(FIELD), Effect("say", speech=LONG)
    screen.open(StoryDialog(screen, [speech, speech], driver.state.rules, 0, lambda: None))
    driver.frame()
    assert read_by_clicking(driver, "Next") == 2 * WORDS
