"""Firefox and WebKit, through their own drivers, with real clicks and keys."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.browser.games import STEP
from tests.web.browser.players import FAULTS, SETTLED

pytestmark = pytest.mark.release


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or pytest.skip(f"no {names[0]} on PATH")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program("firefox-esr", "firefox"), True
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        size = {"width": 360, "height": 640}
        driver.browsing_context.set_viewport(context=driver.current_window_handle, viewport=size)
        yield driver


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen([*command, "-nolisten", "tcp"], **pipes) as screen:
        try:
            env = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(path, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_window_size(360, 680)
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.implicitly_wait(60)
        yield driver


def find(driver, selector):
    return driver.find_element(By.CSS_SELECTOR, selector)


def click(driver, selector):
    webdriver.ActionChains(driver).pause(SETTLED / 1000).perform()
    stale = [StaleElementReferenceException]
    WebDriverWait(driver, 60, ignored_exceptions=stale).until(
        lambda _: find(driver, selector).click() or True
    )


def faults(driver, name):
    if folder := os.environ.get("SCREENSHOTS"):
        driver.save_screenshot(Path(folder, f"{driver.name}-{name}.png"))
    return driver.execute_script(f"return (\n{FAULTS})()")


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's WebKit class does
@pytest.mark.parametrize(
    ("where", "game"), [("served", "trumps"), ("served", "quartet"), ("static", "trumps")]
)
def test_a_game_is_made_played_reloaded_and_finished(driver, tables, site, where, game):
    driver.get(tables.url if where == "served" else site)
    find(driver, "[name=name]").clear()
    find(driver, "[name=name]").send_keys("Ann")
    click(driver, f"label:has([data-key='game {game}'])")
    assert faults(driver, "form") == []
    if game == "trumps":
        click(driver, "summary")
        find(driver, "[name=max_rounds]").send_keys("6")
    find(driver, "[name=name]").send_keys(Keys.ENTER)
    click(driver, "[data-key=fill]")
    find(driver, ".stage [data-move]")
    assert faults(driver, f"{game}-turn") == []

    click(driver, "[data-key=pause]")
    click(driver, ".stage [data-move]")
    if game == "quartet":
        find(driver, "dialog [data-move]")
        assert faults(driver, "quartet-ask") == []
        webdriver.ActionChains(driver).send_keys(Keys.ARROW_DOWN, Keys.ENTER).perform()
    find(driver, "[data-screen^='moment 1 1']")
    assert faults(driver, f"{game}-moment") == []

    driver.refresh()
    find(driver, ".board, .result")
    WebDriverWait(driver, 200, poll_frequency=0.02).until(
        lambda _: driver.execute_script(f"return (\n{STEP})()").startswith("result")
    )
    assert "Ann" in find(driver, ".ranking").text and faults(driver, f"{game}-result") == []
