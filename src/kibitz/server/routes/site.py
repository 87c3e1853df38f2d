"""Serves the page. Its files' addresses hold their hash, so none is stale after an upgrade."""

import base64
import gzip
import json
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kibitz.server.routes.routing import Router

WEB = Path(__file__).parents[2] / "page" / "web"

router = Router()

_KINDS = {
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self' 'sha256-{imports}'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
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
            packed = gzip.compress(content, mtime=0)
            files[path.relative_to(WEB).as_posix()] = PageFile(kind, content, packed)
    return files


@cache
def _edition() -> str:
    return sha256(b"".join(file.content for file in page_files().values())).hexdigest()[:12]


@cache
def _page(up: str) -> tuple[str, dict[str, str]]:
    """The page and its headers. Every address is relative, so any path prefix works."""
    static = f"{up}static/{_edition()}"
    modules = {"preact": "preact.mjs", "preact/hooks": "hooks.mjs"}
    imports = json.dumps(
        {"imports": {k: f"{static}/vendor/preact/{v}" for k, v in modules.items()}}
    )
    links = [
        f'<link rel="{"stylesheet" if path.endswith(".css") else "modulepreload"}" '
        f'href="{static}/{path}">'
        for path in page_files()
        if not path.endswith(".svg")
    ]
    template = (WEB / "index.html").read_text(encoding="utf-8")
    digest = base64.b64encode(sha256(imports.encode()).digest()).decode()
    headers = {
        "Content-Security-Policy": _POLICY.format(imports=digest),
        "Cache-Control": "no-cache",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return template.format(static=static, imports=imports, links="\n".join(links)), headers


@router.get("/")
async def home(request: Request) -> Response:
    html, headers = _page("./")
    return Response(html, headers=headers, media_type="text/html")


@router.get("/t/{table}")
async def table_page(request: Request, table: str) -> Response:
    html, headers = _page("../")
    return Response(html, headers=headers, media_type="text/html")


@router.get("/static/{edition}/{path:path}")
async def static_file(request: Request, edition: str, path: str) -> Response:
    file = page_files().get(path)
    if file is None or edition != _edition():
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.packed, 200, headers | {"Content-Encoding": "gzip"}, file.kind)
    return Response(file.content, 200, headers, file.kind)
