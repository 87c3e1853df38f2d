"""Lays out the static site: the page, what only the site has, and the runtime."""

import json
import re
from hashlib import sha256
from pathlib import Path

from kibitz.page.files import page_files, page_html, page_policy
from kibitz.site.answers import WEB, first_answers
from tooling.site_folder import files_in, replacing
from tooling.site_icons import icon_png
from tooling.site_runtime import add_runtime

SERVICE_WORKER = "sw.js"
MANIFEST = "manifest.json"
IOS_ICON = 180
ICONS = [192, 512]


def build(folder: Path) -> None:
    with replacing(folder) as fresh:
        runtime = json.dumps(add_runtime(fresh)).encode()
        add_page(fresh, static_files() | {"site/runtime.json": runtime})


def static_files() -> dict[str, bytes]:
    page = {name: file.content for name, file in page_files().items()}
    own = {path.name: path.read_bytes() for path in sorted(WEB.iterdir())}
    own |= {f"answers/{name}": answer for name, answer in first_answers().items()}
    own |= {f"icon-{size}.png": icon_png(page["icon.svg"], size) for size in (IOS_ICON, *ICONS)}
    return page | {f"site/{name}": content for name, content in own.items()}


def add_page(folder: Path, files: dict[str, bytes]) -> None:
    """The runtime is there already, as the service worker lists it."""
    edition = sha256(b"".join(files.values())).hexdigest()[:12]
    static = f"./static/{edition}"
    for name, content in files.items():
        if name != f"site/{SERVICE_WORKER}":
            (folder / static / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / static / name).write_bytes(content)
    html = page_html(static, "site/main.js", _head(static))
    (folder / MANIFEST).write_bytes(json.dumps(_manifest(static, html), indent=1).encode())
    kept = {
        name: {"hash": sha256(content).hexdigest(), "bytes": len(content)}
        for name in files_in(folder)
        if not name.startswith("licences/")
        for content in [(folder / name).read_bytes()]
    }
    version = json.dumps({"edition": edition, "html": html, "files": kept}).encode()
    worker = files[f"site/{SERVICE_WORKER}"].replace(b'JSON.parse("{}")', version)
    (folder / SERVICE_WORKER).write_bytes(worker)
    (folder / "index.html").write_bytes(html.encode())


def _head(static: str) -> str:
    policy = f"{page_policy(static)}; manifest-src 'self'; worker-src 'self'"
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="manifest" href="./{MANIFEST}">\n'
        f'<link rel="apple-touch-icon" href="{static}/site/icon-{IOS_ICON}.png">\n'
        f'<link rel="stylesheet" href="{static}/site/site.css">\n'
    )


def _manifest(static: str, html: str) -> dict[str, object]:
    [colour] = re.findall(r'name="theme-color" content="(.*?)"', html)
    return {
        "name": "Kibitz",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": colour,
        "background_color": colour,
        "icons": [
            {
                "src": f"{static}/site/icon-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size in ICONS
            for purpose in ("any", "maskable")
        ],
    }
