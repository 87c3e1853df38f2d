"""Links as pictures."""

import asyncio
import io

import segno
from starlette.responses import Response

from kibitz.server.routes.routing import fresh_response


async def qr_picture(link: str) -> str:
    def draw() -> str:
        picture = io.BytesIO()
        segno.make_qr(link).save(picture, kind="svg", light="#fff", xmldecl=False, omitsize=True)
        return picture.getvalue().decode()

    return await asyncio.to_thread(draw)


async def qr_response(link: str) -> Response:
    return fresh_response(await qr_picture(link), "image/svg+xml")
