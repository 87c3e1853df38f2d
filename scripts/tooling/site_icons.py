"""Draws the page's `icon.svg` as a PNG, which home screens need. It knows what that file uses."""

import re
import struct
import zlib
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

from tooling.environment import SetUpError

Points = NDArray[np.complex128]
SAMPLES = 2
# A home screen may cut a round icon out of the square.
MARGIN = 0.06


def icon_png(svg: bytes, size: int) -> bytes:
    """An opaque square, as each system rounds the corners in its own way."""
    root = ElementTree.fromstring(svg)
    width = _numbers(root.attrib["viewBox"])[2]
    steps = np.linspace(-MARGIN * width, (1 + MARGIN) * width, size * SAMPLES)
    picture = np.full((len(steps), len(steps), 3), _colour(root[0]), np.uint8)
    _draw(root, steps[None, :] + 1j * steps[:, None], picture)
    pixels = picture.reshape(size, SAMPLES, size, SAMPLES, 3).mean(axis=(1, 3)).astype(np.uint8)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", size, size, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels), 9),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _draw(element: ElementTree.Element, points: Points, picture: NDArray[np.uint8]) -> None:
    kind, given = element.tag.rpartition("}")[2], element.attrib
    if given.get("transform", "").startswith("rotate("):
        degrees, x, y = _numbers(given["transform"])
        points = (points - complex(x, y)) * np.exp(-1j * np.radians(degrees)) + complex(x, y)
    if kind in ("svg", "g"):
        for part in element:
            _draw(part, points, picture)
    elif kind == "rect":
        x, y, width, height, radius = (
            float(given.get(name, 0)) for name in ("x", "y", "width", "height", "rx")
        )
        across = np.maximum(abs(points.real - x - width / 2) - width / 2 + radius, 0)
        down = np.maximum(abs(points.imag - y - height / 2) - height / 2 + radius, 0)
        picture[np.hypot(across, down) <= radius] = _colour(element)
    elif kind == "path" and re.fullmatch(r"M[\d .-]+l[\d .-]+z", given["d"]):
        corners = np.array(_numbers(given["d"])).view(np.complex128).cumsum()
        edges = zip(corners, np.roll(corners, -1), strict=True)
        inside = [((points - start) / (end - start)).imag >= 0 for start, end in edges]
        picture[np.all(inside, axis=0)] = _colour(element)  # It is convex, and runs clockwise.
    else:
        raise SetUpError(f"icon.svg has a <{kind}> that {__name__} cannot draw")


def _numbers(text: str) -> list[float]:
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def _colour(element: ElementTree.Element) -> list[int]:
    return list(bytes.fromhex(element.attrib["fill"].removeprefix("#")))
