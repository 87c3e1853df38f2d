"""Serves the page."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from kibitz.page.files import current_edition, index_page, page_files
from kibitz.server.routes.routing import Router

router = Router(compressed=True)


@router.get("/")
async def home(request: Request) -> Response:
    return _page("./")


@router.get("/t/{table}")
async def table_page(request: Request, table: str) -> Response:
    return _page("../")


@router.get("/static/{edition}/{path:path}")
async def static_file(request: Request, edition: str, path: str) -> Response:
    file = page_files().get(path)
    if file is None or edition != current_edition():
        raise HTTPException(404)
    headers = {"Cache-Control": "max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(file.packed, 200, headers | {"Content-Encoding": "gzip"}, file.kind)
    return Response(file.content, 200, headers, file.kind)


def _page(up: str) -> Response:
    html, policy = index_page(up)
    headers = {
        "Content-Security-Policy": policy,
        "Cache-Control": "no-cache",
        "Referrer-Policy": "same-origin",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(html, headers=headers, media_type="text/html")
