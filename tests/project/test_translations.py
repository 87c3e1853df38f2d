"""Every message of the source reaches German and Czech players whole."""

import runpy
from string import Formatter

import pytest
from places import ROOT

from kibitz.base.text import LANGUAGES, Message

TOOL = runpy.run_path(str(ROOT / "scripts" / "tooling" / "messages.py"))
each_language = pytest.mark.parametrize("language", sorted(set(LANGUAGES) - {"en"}))


@pytest.fixture(scope="module")
def messages():
    return [message for message in TOOL["extract"]() if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


def entries(language):
    return [entry for entry in TOOL["read_catalogue"](language) if entry.id]


def test_extraction_finds_plurals_contexts_and_nested_messages(tmp_path):
    source = '_("{a}!", a=_n("card", "cards", 2, b=_c("suit", "bells")), c=f"{_(\'end\')}")'
    (tmp_path / "module.py").write_text(source)
    found = [(message.context, message.id) for message in TOOL["extract"](tmp_path) if message.id]
    assert set(found) == {
        (None, "{a}!"),
        (None, ("card", "cards")),
        ("suit", "bells"),
        (None, "end"),
    }


def test_extraction_refuses_a_message_that_is_put_together(tmp_path):
    (tmp_path / "module.py").write_text('\n_(f"{count} cards")')
    with pytest.raises(ValueError, match=r"module\.py:2"):
        TOOL["extract"](tmp_path)


@each_language
def test_the_catalogue_lists_the_messages_of_the_source(language, messages):
    listed = {(entry.context, *forms(entry.id)) for entry in entries(language)}
    used = {(message.context, *forms(message.id)) for message in messages}
    assert listed == used, "run scripts/translations"


@each_language
def test_every_message_is_translated(language):
    waiting = [e.id for e in entries(language) if e.fuzzy or not all(forms(e.string))]
    assert waiting == []


@each_language
def test_translations_keep_their_placeholders(language):
    def keeps_them(entry):
        english = placeholders(forms(entry.id)[-1])
        translated = [placeholders(form) for form in forms(entry.string)]
        if not entry.pluralizable:
            return translated == [english]
        # The form for one may spell its number out, and any form may add the count.
        one, *many = translated
        return one | {"n"} == english | {"n"} and all(
            english <= form <= english | {"n"} for form in many
        )

    assert [entry.id for entry in entries(language) if not keeps_them(entry)] == []


@each_language
def test_the_built_catalogue_says_what_its_source_says(language):
    singular = [entry for entry in entries(language) if not entry.pluralizable]
    said = [Message(e.id, {}, context=e.context or "").template(language) for e in singular]
    assert singular
    assert said == [entry.string for entry in singular]


@pytest.mark.parametrize(
    ("language", "form_by_count"),
    [("de", {0: 1, 1: 0, 2: 1, 5: 1}), ("cs", {0: 2, 1: 0, 2: 1, 4: 1, 5: 2, 11: 2, 22: 2})],
)
def test_a_count_picks_its_plural_form(language, form_by_count):
    plurals = [entry for entry in entries(language) if entry.pluralizable]
    distinct = max(form_by_count.values()) + 1
    assert any(len(set(entry.string)) == distinct for entry in plurals)
    for entry in plurals:
        for count, form in form_by_count.items():
            message = Message(entry.id[0], {"n": count}, plural=entry.id[1])
            assert message.template(language) == entry.string[form]


@each_language
def test_the_catalogue_says_that_it_is_machine_made(language):
    assert "machine-made and open to correction" in TOOL["read_catalogue"](language).header_comment
