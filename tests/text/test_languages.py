"""The catalogues are whole, and what is stored stays English."""

import re

import pytest
from babel.messages.pofile import read_po

from assets.source.phrases import game_template, story_template
from hexfront.storage.catalogues import LANGUAGES, speak
from hexfront.text.grammar import counted
from hexfront.text.names import own_name, title

CODES = ["de", "es", "ru", "zh_Hans"]


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak("en")


def read_catalogue(file):
    with file.open("rb") as data:
        return read_po(data, abort_invalid=True)


def phrases(catalogue):
    return {each.id for each in catalogue if each.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


@pytest.mark.parametrize(("name", "make"), [("game", game_template), ("story", story_template)])
@pytest.mark.slow
def test_the_template_has_every_phrase(name, make):
    assert phrases(read_catalogue(LANGUAGES / f"{name}.pot")) == phrases(make())


@pytest.mark.parametrize("name", ["game", "story"])
@pytest.mark.parametrize("code", CODES)
def test_a_language_is_whole_and_keeps_every_placeholder(code, name):
    catalogue = read_catalogue(LANGUAGES / code / f"{name}.po")
    assert phrases(catalogue) == phrases(read_catalogue(LANGUAGES / f"{name}.pot"))
    assert "Model-translated" in catalogue.header_comment
    for each in (each for each in catalogue if each.id):
        wanted = set(re.findall(r"\{[^}]*\}?", forms(each.id)[0]))
        assert len(forms(each.string)) == (catalogue.num_plurals if each.pluralizable else 1)
        for text in forms(each.string):
            assert text and not each.fuzzy, each.id
            assert set(re.findall(r"\{[^}]*\}?", text)) == wanted, each.id


def test_plurals_are_the_languages_own():
    speak("ru")
    words = [counted(n, "round").split()[1] for n in (1, 2, 5, 11, 21)]
    assert words == ["раунд", "раунда", "раундов", "раундов", "раунд"]


def test_names_are_translated_and_unknown_ones_kept():
    speak("de")
    assert [title("tank"), title("war_dog")] == ["Panzer", "War dog"]
    assert [own_name("2nd Tank"), own_name("2nd Wind")] == ["Panzer Nr. 2", "2nd Wind"]
