"""The page in headless Chromium. Apart from one test with the mouse, everything is done with keys alone."""

import os
import shutil
from xml.etree import ElementTree

import pytest

webdriver = pytest.importorskip("selenium.webdriver", reason="selenium is not installed")
WebDriverWait = pytest.importorskip("selenium.webdriver.support.wait").WebDriverWait
Keys = webdriver.Keys
CHROMIUM, DRIVER = shutil.which("chromium"), shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="chromium and chromedriver are not installed")
FLAGS = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"


class Page:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self.downloads = driver, url, downloads

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.wait(lambda: self.run("return !!document.querySelector('form:not([hidden]) button')"))

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def wait(self, condition):
        return WebDriverWait(self.driver, 120, 0.05).until(lambda _: condition())

    def text(self, selector):
        """What is visible of an element."""
        script = "const it = document.querySelector(arguments[0]); return it?.checkVisibility() ? it.textContent : ''"
        return self.run(script, selector)

    def shows(self, selector, text):
        self.wait(lambda: self.run("return document.querySelector('main').ariaBusy") != "true")
        self.wait(lambda: text in self.text(selector))

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def has_focus(self, selector):
        return self.run("return document.activeElement.matches(arguments[0])", selector)

    def tab_to(self, selector, *keys):
        """Press Tab until the focus is there, and then the keys."""
        for _ in range(120):
            if self.has_focus(selector):
                return self.press(*keys) if keys else None
            self.press(Keys.TAB)
        pytest.fail(f"{selector} cannot be reached with Tab")


@pytest.fixture(scope="module")
def browser(server, tmp_path_factory):
    options, downloads = webdriver.ChromeOptions(), tmp_path_factory.mktemp("downloads")
    options.binary_location = CHROMIUM
    as_root = ["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for flag in [*FLAGS.split(), *as_root, "disable-sync", "disable-dev-shm-usage", "window-size=1280,900"]:
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"]
        driver.execute_cdp_cmd("Browser.grantPermissions", {"permissions": permissions})
        yield Page(driver, server, downloads)


@pytest.fixture
def page(browser):
    browser.open(browser.url)
    yield browser
    assert [entry["message"] for entry in browser.driver.get_log("browser") if "422" not in entry["message"]] == []


def test_a_sentence_is_parsed_and_a_type_is_pinned(page):
    page.wait(lambda: page.has_focus("#sentence input"))
    page.press("Ada leest boeken.", Keys.ENTER)
    page.shows("#words", "leest np ─obj1→ np ─su→ smain")
    assert "Ada leest boeken ⊢ smain" in page.text("#picture")
    page.tab_to("[data-word='1']", Keys.ENTER)
    page.shows("#alternatives", "%")
    page.tab_to("#own-type input", "np -predc-> np -su->", Keys.ENTER)
    page.shows("#type-error", "expected a type")
    page.press(" smain", Keys.ENTER)
    page.shows(".pinned", "leest np ─predc→ np ─su→ smain")
    assert page.has_focus("[data-word='1']")
    page.driver.back()
    page.shows("#words", "─obj1→")
    assert not page.text(".pinned")


@pytest.mark.parametrize(
    ("language", "sentence", "shown"),
    [
        ("French", "Marie lit un livre.", "np\\s"),
        ("English", "Ada reads a book.", "S[dcl]"),
        ("Polish", "Kot śpi.", "PRED"),
    ],
)
def test_the_other_languages(page, language, sentence, shown):
    page.tab_to("#sentence select", language)
    page.tab_to("#sentence input", sentence, Keys.ENTER)
    page.shows("#picture", shown)


def test_readings_pictures_copying_and_sharing(page):
    page.tab_to("[data-tool=sequent]", Keys.ENTER)
    page.tab_to("#sequent select", "L")
    page.tab_to("#sequent input", r"s/(np\s), (np\s)/np, (s/np)\s => s", Keys.ENTER)
    page.shows("#position", "Reading 1 of 2")
    first = page.text("#facts")
    page.tab_to("#next", Keys.ENTER)
    page.shows("#position", "Reading 2 of 2")
    assert page.text("#facts") != first and page.has_focus("#next")
    page.tab_to("#kinds input", Keys.RIGHT)
    page.shows("#picture", "Ax")
    page.press(Keys.RIGHT)
    page.shows("#picture", "⊢ goal")

    page.tab_to("#copy-latex", Keys.ENTER)
    page.shows("#message", "LaTeX")
    assert "tikzpicture" in page.run("return navigator.clipboard.readText()")
    page.tab_to("#download-svg", Keys.ENTER)
    page.wait((page.downloads / "net.svg").exists)
    assert "⊢ goal" in "".join(ElementTree.parse(page.downloads / "net.svg").getroot().itertext())
    page.tab_to("#copy-link", Keys.SPACE)
    page.shows("#message", "link")
    page.open(page.run("return navigator.clipboard.readText()"))
    page.shows("#position", "Reading 2 of 2")
    assert "⊢ goal" in page.text("#picture")


def test_a_written_grammar_and_its_faults(page):
    page.tab_to("[data-tool=grammar]", Keys.ENTER)
    page.tab_to("#grammar textarea", "fish : np | np\\s/")
    page.tab_to("#grammar input", "fish fish", Keys.ENTER)
    page.shows("#error", "line 1, column 17")
    page.tab_to("#grammar textarea", Keys.END, Keys.BACKSPACE)
    page.tab_to("#grammar .primary", Keys.ENTER)
    page.shows("#status", "proved")
    page.tab_to("[data-word='1']", Keys.ENTER)
    page.shows("#alternatives", "50.0%")
    page.press(Keys.ENTER)
    page.shows("#status", "failed")
    page.tab_to("#unpin-all", Keys.ENTER)
    page.shows("#status", "proved")


def test_a_search_leads_to_an_analysis_and_text_stays_text(page):
    page.tab_to("[data-tool=search]", Keys.ENTER)
    page.tab_to("#search input", "?a -> ?a -> smain", Keys.ENTER)
    page.shows("#counts", "31 words in 31 of 32 sentences")
    page.tab_to("#concordance button", Keys.ENTER)
    page.shows("#words .hit", "leest")
    assert page.has_focus("#analysis") and not page.run("return document.querySelector('main img')")
    assert "<b>odd</b>" in page.text("#concordance") and "<img/src=x>" in page.text("#picture")
    page.tab_to("#later", Keys.ENTER)
    page.shows("#page", "21–31")


def test_the_mouse_works_too_and_every_control_has_a_name(page):
    page.driver.find_element("link text", "Grammar").click()
    page.driver.find_element("xpath", "//button[.='scope']").click()
    page.shows("#facts", "student(")
    page.driver.find_element("css selector", "[data-word='0']").click()
    page.shows("#chooser", "every")
    page.press(Keys.ESCAPE)
    controls = page.driver.find_elements(
        "css selector", "#grammar :is(input, select, textarea), #analysis :is(input, button)"
    )
    assert all(control.accessible_name for control in controls if control.is_displayed())


def test_the_api_can_be_tried_on_its_page(page):
    page.open(f"{page.url}docs")
    page.tab_to("section:nth-of-type(4) button", Keys.ENTER)
    page.shows("section:nth-of-type(4) pre", '"status":"proved"')
