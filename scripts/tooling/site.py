"""Lays out the static site: the page, what only the site has, and the runtime."""

import json
from hashlib import sha256
from pathlib import Path

from kibitz.page.files import page_files, page_html, page_policy
from tooling.environment import PACKAGE
from tooling.site_folder import replacing
from tooling.site_runtime import add_runtime

WEB = PACKAGE / "site" / "web"


def build(folder: Path) -> None:
    with replacing(folder) as fresh:
        runtime = add_runtime(fresh)
        add_page(fresh, static_files() | {"site/runtime.json": json.dumps(runtime).encode()})


def static_files() -> dict[str, bytes]:
    files = {name: file.content for name, file in page_files().items()}
    return files | {f"site/{path.name}": path.read_bytes() for path in sorted(WEB.glob("*.js"))}


def add_page(folder: Path, files: dict[str, bytes]) -> None:
    static = f"./static/{sha256(b''.join(files.values())).hexdigest()[:12]}"
    for name, content in files.items():
        (folder / static / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / static / name).write_bytes(content)
    head = f'<meta http-equiv="Content-Security-Policy" content="{page_policy(static)}">\n'
    (folder / "index.html").write_bytes(page_html(static, "site/main.js", head).encode())
