"""Headless browsers that use no network of their own accord, and what a user can do in them."""

import os
import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
Keys = webdriver.Keys
PATIENCE = 180  # seconds

CHROMIUM_FLAGS = [
    "headless",
    "disable-gpu",
    "disable-quic",
    "no-first-run",
    "disable-background-networking",
    "disable-sync",
    "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "disable-component-update",
    "disable-dev-shm-usage",
    "disable-back-forward-cache",
]
FIREFOX_SERVICES = [
    "app.normandy.enabled",
    "browser.newtabpage.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.safebrowsing.malware.enabled",
    "browser.safebrowsing.phishing.enabled",
    "browser.search.update",
    "datareporting.healthreport.uploadEnabled",
    "datareporting.policy.dataSubmissionEnabled",
    "dom.push.connection.enabled",
    "extensions.getAddons.cache.enabled",
    "extensions.systemAddon.update.enabled",
    "extensions.update.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
    "network.prefetch-next",
    "toolkit.telemetry.enabled",
]
FIREFOX_PREFERENCES = dict.fromkeys(FIREFOX_SERVICES, False) | {
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "network.dns.disabled": True,  # the tests' server has an address, and needs no name
    "dom.events.testing.asyncClipboard": True,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
    "browser.download.viewableInternally.enabledTypes": "",
    "fission.autostart": False,  # a process for each page costs more than the tests do
    "dom.ipc.processPrelaunch.enabled": False,
}


def found(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = found("chromium")
    as_root = ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in CHROMIUM_FLAGS + as_root:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.enable_bidi = True
    driver = webdriver.Chrome(options, webdriver.ChromeService(found("chromedriver")))
    driver.execute_cdp_cmd(
        "Browser.grantPermissions", {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
    )
    return driver


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = found("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in {**FIREFOX_PREFERENCES, "browser.download.dir": str(downloads)}.items():
        options.set_preference(name, value)
    options.enable_bidi = True
    service = webdriver.FirefoxService(found("geckodriver"), env=os.environ | {"MOZ_CRASHREPORTER_DISABLE": "1"})
    return webdriver.Firefox(options, service)


class Page:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self.downloads, self.errors = driver, url, downloads, []
        driver.command_executor.client_config.websocket_timeout = PATIENCE
        driver.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def resize(self, width, height):
        context = self.driver.current_window_handle
        self.driver.browsing_context.set_viewport(context=context, viewport={"width": width, "height": height})

    def reload(self, url=None):
        """Load the page afresh, at another URL if one is given."""
        self.run("history.replaceState(null, '', arguments[0])", url or self.driver.current_url)
        self.driver.refresh()
        self.wait(lambda: self.text("form:not([hidden]) button"))

    def go(self, **state):
        self.run("location.hash = new URLSearchParams(arguments[0])", state)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def ask(self, selector, expression):
        """The value of an expression about `it`, the first element that a selector finds."""
        return self.run(f"const it = document.querySelector(arguments[0]); return it && ({expression})", selector)

    def wait(self, condition, message=""):
        return WebDriverWait(self.driver, PATIENCE, 0.1).until(lambda _: condition(), message)

    def text(self, selector):
        """The text of the visible elements that a selector finds."""
        script = "return [...document.querySelectorAll(arguments[0])].filter((it) => it.checkVisibility())"
        return "\n".join(self.run(f"{script}.map((it) => it.textContent)", selector))

    def shows(self, selector, text):
        self.wait(lambda: text in self.text(selector) and not self.ask("[aria-busy=true]", "true"), f"no {text!r}")

    def in_view(self, selector):
        within = "box.top >= -1 && box.left >= 0 && box.bottom <= innerHeight + 1 && box.right <= innerWidth"
        return self.ask(selector, f"it.checkVisibility() && ((box) => {within})(it.getBoundingClientRect())")

    def fits(self):
        """Whether the page needs no scrolling sideways."""
        return self.ask("html", "it.scrollWidth <= it.clientWidth")

    def click(self, selector, text=""):
        """With the mouse, on the first visible element that has the text."""
        script = """const it = [...document.querySelectorAll(arguments[0])]
            .find((it) => it.checkVisibility() && it.textContent.includes(arguments[1]));
            it?.scrollIntoView({block: "center"}); return it"""
        self.wait(lambda: self.run(script, selector, text), f"no {selector}").click()

    def paste(self, selector, text):
        script = "const it = document.querySelector(arguments[0]); it.focus(); it.select();"
        self.run(f"{script} document.execCommand('insertText', false, arguments[1])", selector, text)

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def has_focus(self, selector):
        return self.run("return document.activeElement.matches(arguments[0])", selector)

    def tab_to(self, selector, *keys):
        """Press Tab until the focus is there, and then the keys."""
        for _ in range(60):
            if self.has_focus(selector):
                return self.press(*keys) if keys else None
            self.press(Keys.TAB)
        pytest.fail(f"{selector} cannot be reached with Tab")

    def copied(self, selector):
        """What a button puts on the clipboard."""
        self.run("document.getElementById('message').textContent = ''")
        self.click(selector)
        self.shows("#message", "Copied")
        return self.run("return navigator.clipboard.readText()")
