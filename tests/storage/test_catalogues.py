"""Translations: what gettext's tools write, which files are chosen, and what is faulty."""

import json
import os
import plistlib
import shutil
import subprocess

import pytest

from hexfront.authoring.text_positions import write_as_map
from hexfront.paths import user_data
from hexfront.storage import catalogues
from hexfront.storage.catalogues import (
    folders_of,
    folders_translating,
    language_for,
    speak,
    tr_data_in,
)
from hexfront.text.translation import tr, tr_data
from tests.support import hexfront

DAWN = "We cross at dawn."
WORDS = {
    "de": 'Über den "Fluß",\nim Morgengrauen \\303.',
    "ru": "Переправа.",
    "zh_Hans": "黎明渡河。",
}
HEADER = (
    'msgid ""\nmsgstr ""\n"POT-Creation-Date: 2024-05-01 10:30 UTC\\n"\n'
    '"Content-Type: text/plain; charset=UTF-8\\n"\n\n'
)
OTHERS = """
msgctxt "a poem"
msgid "We cross at dawn."
msgstr "Wrong"

#, fuzzy
#| msgid "Dawn"
msgid "Dusk"
msgstr "Wrong"

msgid "ford"
msgid_plural "fords"
msgstr[0] "Wrong"
msgstr[1] "Wrong"

#, fuzzy
#~| msgid "Hold the ford."
#~ msgid "Hold the bridge."
#~ msgstr "Wrong"
"""

needs_gettext = pytest.mark.skipif(not shutil.which("msgconv"), reason="gettext is not installed")


@pytest.fixture(autouse=True)
def back_to_english():
    yield
    speak("en")


def entry(words, text=DAWN):
    return f'msgid "{text}"\nmsgstr {json.dumps(words, ensure_ascii=False)}\n'


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    return file


@needs_gettext
@pytest.mark.parametrize("style", ["--strict", "--indent", "--width=60", "--sort-output"])
@pytest.mark.parametrize(
    ("code", "charset"),
    [
        *(("de", each) for each in ("UTF-8", "ISO-8859-1", "CP850")),
        *(("ru", each) for each in ("CP1251", "KOI8-R", "ISO-8859-5")),
        *(("zh_Hans", each) for each in ("GBK", "BIG5")),
    ],
)
def test_what_gettext_writes_is_read(tmp_path, code, charset, style):
    source = put(tmp_path / "source.pot", HEADER + entry(WORDS[code]) + OTHERS)
    command = ["msgconv", style, "-t", charset, source, "-o", tmp_path / f"{code}.po"]
    subprocess.run(command, check=True)
    assert speak(code, [tmp_path]) == []
    assert tr_data(DAWN) == WORDS[code]
    assert "Wrong" not in map(tr_data, ("Dusk", "ford", "Hold the bridge."))


@pytest.mark.parametrize("header", ["", HEADER, HEADER.replace("UTF-8", "ISO-8859-1")])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_one_typed_by_hand_is_read_but_cannot_reword_the_game(tmp_path, encoding, header):
    text = '#mine\nmsgid "Dawn"\nmsgstr "Frühe # {x.y}" # ok\n\nmsgid "Cancel"\nmsgstr "Los"\n#'
    (tmp_path / "de.po").write_text(header + text, encoding, newline="\r\n")
    assert speak("de", [tmp_path]) == []
    assert (tr_data("Dawn"), tr("Cancel")) == ("Frühe # {x.y}", "Abbrechen")


@pytest.mark.parametrize(
    "line",
    [
        'msgstr "Los.',
        "msgstr Los.",
        "msgstr “Los.”",
        'msgstr "A "B" C"',
        'msgstring "Los."',
        r'msgstr "\303\234ber"',
        "Los.",
    ],
)
def test_a_broken_line_is_named(tmp_path, line):
    put(tmp_path / "de.po", f'\nmsgid "{DAWN}"\n{line}\n')
    (problem,) = speak("de", [tmp_path])
    assert "de.po" in problem and "line 3" in problem
    assert (tr_data(DAWN), tr_data("tank")) == (DAWN, "Panzer")


def test_check_and_pack_name_the_line_and_a_file_that_is_never_shown(tmp_path):
    file = put(tmp_path / "bay/de.po", f'msgid "{DAWN}"\nmsgstr "Los.\n')
    put(tmp_path / "bay/german.po", entry("Los."))
    write_as_map(path := tmp_path / "bay/bay.tmx", "..\nred tank 0,0\nblue tank 1,0")
    told = json.loads(hexfront("check", path, "--json").stdout)["problems"]
    assert (
        "de.po: line 2" in told[0]["message"] and "german.po is never shown" in told[1]["message"]
    )
    for command in (["check", file], ["pack", file.parent, "--out", tmp_path / "bay.hexpack"]):
        result = hexfront(*command)
        assert result.exit_code == 1 and "line 2" in result.output
    shutil.rmtree(file.parent / "kit/extensions")  # which no pack may hold
    pack = shutil.make_archive(tmp_path / "old", "zip", file.parent)
    assert "line 2" in hexfront("check", shutil.move(pack, tmp_path / "old.hexpack")).output


@pytest.mark.parametrize(
    ("code", "names"),
    [
        ("de", ["de_AT.po", "de_DE.po", "de.po"]),
        ("de", ["DE-de.PO"]),
        ("zh_Hans", ["zh_TW.po", "zh_CN.po", "zh_Hans.po"]),
    ],
)
def test_the_nearest_name_wins(tmp_path, code, names):
    put(tmp_path / "dev.po", entry("Wrong"))
    for name in names:
        put(tmp_path / name, entry(name))
        assert (speak(code, [tmp_path]), tr_data(DAWN)) == ([], name)


@pytest.mark.parametrize(
    ("system", "code"),
    [
        *(("de_AT.UTF-8", "de"), ("de_DE@euro", "de"), ("zh_CN.UTF-8", "zh_Hans")),
        *(("uk:ru:en", "ru"), ("en_GB:de", "en"), ("ru_DE", "ru"), ("zh-Hans-US", "zh_Hans")),
        *(("fr_FR", "en"), ("C", "en"), (" DE ", "de"), ("?", "en")),
    ],
)
def test_it_follows_the_system(monkeypatch, system, code):
    monkeypatch.setenv("LANGUAGE", system)
    assert (language_for(""), language_for("es-MX")) == (code, "es")


def test_a_packs_translation_applies_to_that_pack_alone():
    maps = user_data() / "maps"
    put(maps / "ferry/de.po", entry("Fähre"))
    put(maps / "railway/de.po", entry("Bahn") + entry("Halt!", "All aboard!"))
    speak("de", folders_of(maps / "ferry/battles/bay.tmx"))
    assert (tr_data(DAWN), tr_data("All aboard!")) == ("Fähre", "All aboard!")
    assert tr_data_in(folders_of(maps / "railway/bay.tmx"), DAWN) == "Bahn"
    assert [folders_translating(each) for each in (DAWN, "All aboard!")] == [[], [maps / "railway"]]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ('msgid "Cancel"\nmsgstr "Los', "line 2"),
        (HEADER + entry("Runde {runde}", "Round {round}"), "line 6"),
        (
            'msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"',
            "Plural-Forms",
        ),
    ],
)
def test_a_fault_in_the_games_own_phrases_is_named_and_leaves_english(
    tmp_path, monkeypatch, text, place
):
    monkeypatch.setattr(catalogues, "LANGUAGES", tmp_path)
    put(tmp_path / "fr/game.po", text)
    (problem,) = speak("fr")
    assert f"game.po: {place}" in problem and tr("Round {round}", round=2) == "Round 2"


@pytest.mark.skipif(os.name == "nt", reason="Windows is asked for its language.")
def test_started_from_finder_it_follows_the_mac_s_languages(tmp_path, monkeypatch):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert language_for("") == "en"
    file = put(tmp_path / "Library/Preferences/.GlobalPreferences.plist", "")
    file.write_bytes(plistlib.dumps({"AppleLanguages": ["fr-FR", "zh-Hans-CN", "en-US"]}))
    assert language_for("") == "zh_Hans"
