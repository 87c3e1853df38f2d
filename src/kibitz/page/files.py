"""The page's files. Their addresses hold their hash, so none is stale after an upgrade."""

import base64
import gzip
import json
import re
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

WEB = Path(__file__).parent / "web"

_KINDS = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_DOC_LINE = re.compile(rb"^ */\*\*(?:(?!\*/).)*\*/(?=\r?$)", re.MULTILINE)
"""A line that is all one doc comment. No browser needs the types, and line numbers stay."""
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{imports}'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'"
)


class PageFile(NamedTuple):
    kind: str
    content: bytes
    packed: bytes


@cache
def page_files() -> dict[str, PageFile]:
    files = {}
    for path in sorted(WEB.rglob("*")):
        if kind := _KINDS.get(path.suffix):
            content = path.read_bytes()
            if path.suffix == ".js":
                content = _DOC_LINE.sub(b"", content)
            packed = gzip.compress(content, mtime=0)
            files[path.relative_to(WEB).as_posix()] = PageFile(kind, content, packed)
    return files


@cache
def current_edition() -> str:
    return sha256(b"".join(file.content for file in page_files().values())).hexdigest()[:12]


@cache
def index_page(up: str) -> tuple[str, str]:
    """The HTML and its content security policy. Addresses are relative, so any prefix works."""
    static = f"{up}static/{current_edition()}"
    return page_html(static), f"{page_policy(static)}; frame-ancestors 'none'"


def page_html(static: str, script: str = "js/main.js", head: str = "") -> str:
    """`static` is the address of the page's files."""
    links = [
        f'<link rel="{"stylesheet" if path.endswith(".css") else "modulepreload"}" '
        f'href="{static}/{path}">'
        for path in page_files()
        if not path.endswith(".svg")
    ]
    template = (WEB / "index.html").read_text(encoding="utf-8")
    return template.format(
        static=static, script=script, head=head, imports=_imports(static), links="\n".join(links)
    )


def page_policy(static: str) -> str:
    digest = sha256(_imports(static).encode()).digest()
    return _POLICY.format(imports=base64.b64encode(digest).decode())


def _imports(static: str) -> str:
    modules = {"preact": "preact.mjs", "preact/hooks": "hooks.mjs"}
    return json.dumps({"imports": {k: f"{static}/vendor/preact/{v}" for k, v in modules.items()}})
