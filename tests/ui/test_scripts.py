"""Text in scripts that our own font lacks."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def write_font(path, letters):
    """Each letter is a solid square."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((0, 0))
    for corner in ((0, 800), (1000, 800), (1000, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "square": pen.glyph()}
    builder.setupGlyphOrder([*glyphs])
    builder.setupCharacterMap(dict.fromkeys(map(ord, letters), "square"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Squares", "styleName": "Regular"})
    builder.setupPost()
    builder.save(path)


@pytest.fixture
def lettering(app, tmp_path, monkeypatch):
    """On a system with one damaged font, and one of a few Chinese letters."""
    from hexfront.ui.kit.drawing import lettering, typefaces

    write_font(tmp_path / "squares.ttf", "甲乙丙丁。")
    (tmp_path / "a-sans.ttf").write_text("not a font")
    monkeypatch.setattr(typefaces, "_system_files", lambda: sorted(tmp_path.glob("*.ttf")))
    typefaces._file_for.cache_clear()
    yield lettering
    typefaces._file_for.cache_clear()


def test_a_system_font_draws_what_ours_lacks(lettering):
    latin = lettering.text_width("A", 20)
    assert lettering.text_width("A甲乙", 20) == latin + 40
    assert lettering.lettering("A甲乙", 20).image.getpixel((latin + 30, 12))[3] == 255


def test_chinese_wraps_between_letters_but_not_before_a_full_stop(lettering):
    assert lettering.wrap("I 甲乙丙丁甲乙。丙", 20, False, 75, 9) == ("I 甲乙丙", "丁甲", "乙。丙")


def test_a_font_that_is_missing_is_named_once(driver, lettering):
    for told in (True, False):
        driver.battle("..\nred tank 0,0 name=ᏣᎳᎩ\nblue tank 1,0")
        driver.frame()
        driver.tick()
        assert ("Install Noto Sans Cherokee" in driver.text) == told
