"""A game is played from the home page to its result in Debian's Firefox and WebKit, which Playwright can't drive.

`make test-browsers` runs this file. Its name keeps it out of the other suites, which lack these programs.
"""

import json
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.web.browsing import AXE, MOST_TAPS, NEXT_TAP, PATIENCE_MS, STATE, serious

# As if the form had been sent before: one round, with quick bots and no pauses.
BRISK_GAME = {
    "cardtable.plan.manillen.1": json.dumps({"pace": "fast", "changes": {"maxRounds": 1}}),
    "cardtable.pauses": "false",
    "cardtable.tapGuard": "false",
}
MOST_TABS = 80
# These browsers animate, and a click that is aimed at a gliding card would miss it.
AT_REST = "!document.querySelector('.fan')?.getAnimations({subtree: true}).length"
RUN_AXE = "axe.run({resultTypes: ['violations']}).then((found) => arguments[0](found.violations))"
NOTE_ERRORS = """window.errors = [];
addEventListener('error', (event) => errors.push(event.message));
addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));"""


def program(name):
    path = shutil.which(name)
    assert path, f"Install {name}, as docs/web.md says."
    return path


def firefox(_):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # so that it calls nobody
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit(stack):
    """It has no headless mode, and so gets a screen of its own."""
    screen = stack.enter_context(subprocess.Popen([program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE))
    stack.callback(screen.terminate)
    env = os.environ | {"DISPLAY": f":{int(screen.stdout.readline())}", "LANGUAGE": "en"}
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
    )


@pytest.fixture(params=[firefox, webkit])
def driver(request):
    with ExitStack() as stack:
        started = request.param(stack)
        stack.callback(started.quit)
        started.set_script_timeout(PATIENCE_MS / 1000)
        started.set_window_size(500, 800)
        yield started


def until(driver, function):
    return WebDriverWait(driver, PATIENCE_MS / 1000, 0.1).until(
        lambda _: driver.execute_script(f"return ({function})()")
    )


def click(driver, selector):
    until(driver, f"() => document.querySelector({selector!r})").click()


def press(driver, selector):
    until(driver, f"() => document.querySelector({selector!r})")
    for _ in range(MOST_TABS):
        if driver.execute_script("return document.activeElement.matches(arguments[0])", selector):
            return ActionChains(driver).send_keys(Keys.ENTER).perform()
        ActionChains(driver).send_keys(Keys.TAB).perform()
    raise AssertionError(f"Tab does not reach {selector}")


def faults_of(driver, name):
    if folder := os.environ.get("CARDTABLE_SCREENSHOTS"):
        driver.save_screenshot(f"{folder}/{driver.name}-{name}.png")
    driver.execute_script(AXE.read_text())
    return serious(driver.execute_async_script(RUN_AXE)) + driver.execute_script("return errors")


@pytest.mark.parametrize("way", ["pointer", "keyboard", "large-text"])
def test_a_game_is_played_through(driver, node, way):
    choose = press if way == "keyboard" else click
    driver.get(node.url)
    driver.execute_script(NOTE_ERRORS)
    driver.execute_script("Object.assign(localStorage, arguments[0])", BRISK_GAME)
    if way == "large-text":
        driver.execute_script("document.documentElement.style.fontSize = '200%'")
    choose(driver, "a[href='#/new/manillen']")
    until(driver, "() => document.querySelector('.setup')")
    faults = faults_of(driver, f"{way}-form")
    choose(driver, ".setup .primary")
    for taps in range(MOST_TAPS):
        step = until(driver, f"() => {AT_REST} && ({NEXT_TAP.replace('STATE', STATE)})()")
        if step == "over":
            break
        if taps == 2:
            faults += faults_of(driver, f"{way}-table")
        if way == "keyboard":
            press(driver, ".card.playable, .move:not(.quiet, .foul)")
        else:
            actions = ActionChains(driver, duration=0)
            actions.w3c_actions.pointer_action.move_to_location(*map(int, step["point"])).click()
            actions.perform()
        until(driver, f"() => ({STATE})() !== {step['state']!r}")
    assert len(driver.find_elements(By.CSS_SELECTOR, ".outcome li")) == 4
    assert taps >= 8
    assert faults + faults_of(driver, f"{way}-result") == []
