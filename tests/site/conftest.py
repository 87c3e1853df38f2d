import os

import pytest
from browsing import chromium_path, launch
from filelock import FileLock
from playwright.sync_api import sync_playwright
from static_host import StaticHost, build_site
from systems import UNDER_WINE


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """Built once, however many processes run the tests."""
    if UNDER_WINE:
        pytest.skip("Wine lacks Chromium.")
    if not chromium_path():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs Chromium")
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            build_site(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """Its address is `url`. It is shared, so a test that stops a host makes one of its own."""
    with StaticHost(site_folder) as host:
        yield host


@pytest.fixture(scope="module")
def browser(site_folder):
    """It ends with its module: Playwright's event loop would upset other tests."""
    with sync_playwright() as playwright:
        yield launch(playwright)
