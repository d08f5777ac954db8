"""WebKit, the engine of every iPhone's browser, driven through WebDriver. Playwright can drive only its own build."""

import os
import subprocess
from base64 import b64decode
from contextlib import contextmanager

from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

# The page may be loading, or htmx may be replacing the element.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementNotInteractableException,
    exceptions.JavascriptException,
)
FIND = """
    const [selector, name] = arguments;
    const tidy = (text) => text?.replace(/\\s+/g, " ").trim();
    const names = (each) => [
      each.getAttribute("aria-label"), ...[...(each.labels ?? []), each].map((holder) => holder.textContent),
    ];
    const shown = [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const found = shown.find((each) => names(each).some((text) => new RegExp(`^(${name})$`).test(tidy(text))));
    found?.scrollIntoView({ block: "center" });
    return document.readyState === "complete" && found;
"""
FETCH = """
    const [control, done] = arguments;
    const query = control.form ? new URLSearchParams(new FormData(control.form, control)) : "";
    const reader = new FileReader();
    reader.onload = () => done(reader.result.split(",")[1]);
    fetch(control.href ?? `${control.form.action}?${query}`)
      .then(async (response) => reader.readAsDataURL(await response.blob()));
"""


class Window:
    """Finds what is shown by its label or its words, which are given as a regular expression for the whole."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, 30, 0.1, NOT_YET).until(lambda _: condition())
        except exceptions.TimeoutException:
            raise AssertionError(f"No {what!r} at {self.driver.current_url}, which reads:\n{self.text}") from None

    @property
    def text(self):
        return " ".join(self.driver.execute_script("return document.body.innerText").split())

    def find(self, selector, name):
        return self.until(lambda: self.driver.execute_script(FIND, selector, name), name)

    def box(self, label):
        return self.find("input, textarea, select", label)

    def control(self, name):
        return self.find("a, button, summary, label, [role=tab]", name)

    def press(self, name):
        self.until(lambda: self.control(name).click() is None, name)

    def fill(self, label, text):
        box = self.box(label)
        box.clear()
        box.send_keys(text)

    def shows(self, words):
        self.until(lambda: words in self.text, words)

    def file_behind(self, name):
        """WebDriver has no downloads, so the page fetches what the control asks for."""
        return b64decode(self.driver.execute_async_script(FETCH, self.control(name)))


@contextmanager
def _screen():
    """WebKit has no headless mode. Xvfb chooses a free display, and prints its number once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit_window(width):
    """With its own cookies. This browser has no updates or telemetry, and fetches only what it is sent to."""
    with _screen() as display:
        variables = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(env=os.environ | variables)
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_size(width, 950)
            yield Window(driver)
