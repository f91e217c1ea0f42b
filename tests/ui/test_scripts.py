"""Text in scripts that our own font lacks."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection, TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation


def write_font(path, letters, family="Squares", style="Regular"):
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
    builder.setupNameTable({"familyName": family, "styleName": style})
    builder.setupPost()
    builder.save(path)


@pytest.fixture
def lettering(app, tmp_path, monkeypatch):
    """On a system with one damaged font, and one of a few Chinese letters."""
    from hexfront.ui.kit.drawing import lettering, typefaces

    write_font(tmp_path / "squares.ttf", "甲乙丙丁。")
    (tmp_path / "a-sans.ttf").write_text("not a font")
    monkeypatch.setattr(typefaces, "_system_files", lambda: sorted(tmp_path.glob("*.ttf")))
    caches = typefaces._face_for, typefaces._best_first, typefaces._system_faces
    for each in caches:
        each.cache_clear()
    yield lettering
    for each in caches:
        each.cache_clear()


def test_a_system_font_draws_what_ours_lacks(lettering):
    latin = lettering.text_width("A", 20)
    assert lettering.text_width("A甲乙", 20) == latin + 40
    assert lettering.lettering("A甲乙", 20).image.getpixel((latin + 30, 12))[3] == 255


def test_chinese_is_drawn_in_one_chinese_family_at_the_right_weight(lettering, tmp_path):
    write_font(tmp_path / "malgun.ttf", "甲", "Malgun Gothic")
    faces = [("Noto Sans CJK JP", "Regular")]
    faces += [("Noto Sans CJK SC", style) for style in ("Thin", "Bold", "Regular")]
    collection = TTCollection()
    for number, names in enumerate(faces):
        write_font(tmp_path / f"{number}.face", "甲乙", *names)
        collection.fonts.append(TTFont(tmp_path / f"{number}.face"))
    collection.save(tmp_path / "noto.ttf")
    for bold, style in ((False, "Regular"), (True, "Bold")):
        ((_, face),) = lettering.runs("甲乙", 20, bold)
        assert face.getname() == ("Noto Sans CJK SC", style)


def test_a_variable_font_that_starts_as_a_hairline_gets_its_weight(lettering, tmp_path):
    write_font(path := tmp_path / "noto.ttf", "甲", "Noto Sans SC", "Thin")
    builder = FontBuilder(font=TTFont(path))
    builder.setupFvar([("wght", 100, 100, 900, "Weight")], [])
    wider = [(0, 0)] * 5 + [(800, 0)] + [(0, 0)] * 2  # the sixth point is the letter's advance
    square = builder.font.getBestCmap()[ord("甲")]
    builder.setupGvar({square: [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    builder.save(path)
    assert [lettering.text_width("甲", 100, bold) for bold in (False, True)] == [130, 160]


def test_chinese_wraps_between_letters_but_not_before_a_full_stop(lettering):
    assert lettering.wrap("I 甲乙丙丁甲乙。丙", 20, False, 75, 9) == ("I 甲乙丙", "丁甲", "乙。丙")


def test_a_font_that_is_missing_is_named_once(driver, lettering):
    for told in (True, False):
        driver.battle("..\nred tank 0,0 name=ᏣᎳᎩ\nblue tank 1,0")
        driver.frame()
        driver.tick()
        assert ("Install Noto Sans Cherokee" in driver.text) == told
