"""Carries the source's messages into the gettext catalogues."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).resolve().parents[2] / "src" / "kibitz"

KEYWORDS = {"_": ("message",), "_n": ("message", "plural"), "_c": ("context", "message")}
_STRING = r'("(?:[^"\\]|\\.)*")'
PAGE_MESSAGE = re.compile(rf"\b_\(\s*{_STRING}|\b_n\(\s*{_STRING},\s*{_STRING}")
LANGUAGES = {
    "de": ("German", "nplurals=2; plural=(n != 1);"),
    "cs": ("Czech", "nplurals=3; plural=(n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 2);"),
}
HEADER = r"""# {name} texts of Kibitz, under the same MIT licence.
# These translations are machine-made and open to correction.
# Keep every {{placeholder}} as it is. scripts/translations brings in new messages.
msgid ""
msgstr ""
"Project-Id-Version: Kibitz\n"
"Language: {language}\n"
"Plural-Forms: {plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def catalogue_path(language: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "kibitz.po"


def read_catalogue(language: str) -> Catalog:
    path = catalogue_path(language)
    content = path.read_bytes() if path.exists() else _header(language)
    return read_po(BytesIO(content), abort_invalid=True)


def extract(package: Path = PACKAGE) -> Catalog:
    """Every message, by file and then by place. Raises ValueError for one that is no literal."""
    template = Catalog()
    for path in sorted([*package.rglob("*.py"), *package.rglob("*.js")], key=Path.as_posix):
        for parts in _messages_in(path) if path.suffix == ".py" else _messages_in_page(path):
            message = parts["message"]
            template.add(
                (message, parts["plural"]) if "plural" in parts else message,
                context=parts.get("context"),
                locations=[(path.relative_to(package).as_posix(), 0)],
            )
    return template


def update(language: str, template: Catalog) -> int:
    """Rewrite a language's .po and .mo files, and count the messages that await translation."""
    known = read_catalogue(language)
    catalogue = read_po(BytesIO(_header(language)))
    waiting = 0
    for message in template:
        if not message.id:
            continue
        blank = ("",) * catalogue.num_plurals if message.pluralizable else ""
        entry = catalogue.add(message.id, blank, message.locations, context=message.context)
        # Babel takes "5% of" for a C format. Our placeholders are all in braces.
        entry.flags.discard("python-format")
        old = known.get(message.id, message.context)
        if old is not None and old.pluralizable == message.pluralizable:
            entry.string, entry.user_comments = old.string, old.user_comments
            entry.flags |= old.flags & {"fuzzy"}
        forms = entry.string if isinstance(entry.string, list | tuple) else [entry.string]
        waiting += entry.fuzzy or not all(forms)

    body = BytesIO()
    write_po(body, catalogue, width=100, omit_header=True, include_lineno=False)
    path = catalogue_path(language)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes((_header(language) + body.getvalue()).rstrip() + b"\n")
    with path.with_suffix(".mo").open("wb") as compiled:
        write_mo(compiled, catalogue)
    return waiting


def _header(language: str) -> bytes:
    name, plural_forms = LANGUAGES[language]
    return HEADER.format(name=name, language=language, plural_forms=plural_forms).encode()


def _messages_in(path: Path) -> Iterator[dict[str, str]]:
    # The syntax tree also shows a message inside another's arguments, wherever it stands.
    tree = ast.parse(path.read_bytes(), path)
    calls = [node for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (roles := KEYWORDS.get(call.func.id)):
            texts = [
                argument.value
                for argument in call.args[: len(roles)]
                if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
            ]
            if len(texts) < len(roles):
                raise ValueError(f"{path}:{call.lineno}: a message must be a string literal")
            yield dict(zip(roles, texts, strict=True))


def _messages_in_page(path: Path) -> Iterator[dict[str, str]]:
    for literals in PAGE_MESSAGE.findall(path.read_text(encoding="utf-8")):
        yield dict(zip(KEYWORDS["_n"], map(json.loads, filter(None, literals)), strict=False))


def main() -> None:
    try:
        template = extract()
    except ValueError as error:
        sys.exit(str(error))
    for language in LANGUAGES:
        waiting = update(language, template)
        print(f"{catalogue_path(language)}: {len(template)} messages, {waiting} to translate")


if __name__ == "__main__":
    main()
