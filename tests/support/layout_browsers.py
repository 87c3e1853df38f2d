"""Measures the layout of every screen in Chromium, Firefox and WebKit."""

import argparse
import os
import shutil
import sys
from contextlib import contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory

from browsing import launch
from layouts import LANGUAGES, SIZE, SIZES, PlaywrightWindow, Survey
from playwright.sync_api import sync_playwright
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait
from serving import Server


class DriverWindow:
    """Playwright cannot drive the system's Firefox and WebKit, but WebDriver can."""

    def __init__(self, driver):
        self.driver = driver
        self.open = driver.get

    def run(self, function, argument=None):
        return self.driver.execute_script(f"return (\n{function}\n)(arguments[0])", argument)

    def save(self, path):
        self.driver.save_screenshot(path)


class FirefoxWindow(DriverWindow):
    def resize(self, width, height):
        self.driver.browsing_context.set_viewport(
            context=self.driver.current_window_handle, viewport={"width": width, "height": height}
        )


class WebKitWindow(DriverWindow):
    def resize(self, width, height):
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.driver.set_window_size(width + frame[0], height + frame[1])
        # The page learns of its new size a moment later.
        with suppress(TimeoutException):
            WebDriverWait(self, 5, 0.02).until(lambda _: self.run(SIZE) == [width, height])


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or sys.exit(f"{names[0]} is not on the PATH. See docs/architecture.md.")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield PlaywrightWindow(launch(playwright).new_page(reduced_motion="reduce"))


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.enable_bidi = True
    options.add_argument("-headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    options.set_preference("devtools.jsonview.enabled", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield FirefoxWindow(driver)


@contextmanager
def webkit():
    with TemporaryDirectory() as settings:
        # The browser's toolbar is else wider than a small phone.
        style = Path(settings, "gtk-3.0", "gtk.css")
        style.parent.mkdir()
        style.write_text("* { min-width: 0; padding: 0; margin: 0; font-size: 4px; }", "utf-8")
        environment = os.environ | {"XDG_CONFIG_HOME": settings}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield WebKitWindow(driver)


BROWSERS = {"chromium": chromium, "firefox": firefox, "webkit": webkit}


def size(text):
    width, height = text.split("x")
    return int(width), int(height)


def main():
    parser = argparse.ArgumentParser("scripts/layouts", description=__doc__)
    parser.add_argument("--browsers", nargs="+", choices=BROWSERS, default=list(BROWSERS))
    parser.add_argument("--screens", nargs="+", default=["*"], help="such as home or 'wizard-*'")
    parser.add_argument("--sizes", nargs="+", type=size, default=SIZES, help="such as 320x568")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=LANGUAGES)
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots")
    asked = parser.parse_args()
    failed = False
    for browser in asked.browsers:
        pictures = asked.pictures and asked.pictures / browser
        if pictures:
            pictures.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory() as home, Server(home) as server, BROWSERS[browser]() as window:
            os.environ["KIBITZ_HOME"] = home
            survey = Survey(window, server, asked.sizes, asked.languages, pictures)
            for name, measure in survey.screens().items():
                if any(fnmatch(name, pattern) for pattern in asked.screens):
                    known = len(survey.faults)
                    measure()
                    for fault in survey.faults[known:]:
                        print(browser, fault, flush=True)
        print(f"{browser}: {survey.measured} layouts, {len(survey.faults)} faults", flush=True)
        failed |= bool(survey.faults) or not survey.measured
    sys.exit(failed)


if __name__ == "__main__":
    main()
