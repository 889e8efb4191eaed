"""The page in Chromium and in Firefox, on a desktop and, where its name says so, on a phone."""

from xml.etree import ElementTree

import pytest
from web.browsers import Keys, Page, chromium, firefox

DESKTOP, PHONE = (1280, 900), (390, 700)
FISH = "goal s\nfish : np | np\\s"
LFG = """T E CONFIG (1.0) ROOTCAT S. ---- T E RULES (1.0) S --> N: (^ SUBJ)=!; V. ----
T E LEXICON (1.0) dogs N * (^ PRED)='dog' (^ NUM)=pl (^ A_LONG_NAME WITH_A_LONGER_ONE_IN_IT AND_A_THIRD)=plus.
bark V * (^ PRED)='bark<(^ SUBJ)>'. barks V * (^ PRED)='bark<(^ SUBJ)>' (^ SUBJ NUM)=sg. ----"""


@pytest.fixture(scope="session", params=[chromium, firefox])
def browser(request, server, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with request.param(downloads) as driver:
        page = Page(driver, server, downloads)
        driver.get(server)
        yield page


@pytest.fixture
def page(browser, request):
    browser.resize(*PHONE if "phone" in request.node.name else DESKTOP)
    browser.run("sessionStorage.clear()")
    browser.reload(browser.url)
    browser.errors.clear()
    yield browser
    assert browser.errors == [] and browser.fits()


def test_a_sentence_is_parsed_and_pinned_by_keys_alone(page):
    page.wait(lambda: page.has_focus("#sentence textarea"))
    page.press("Ada leest boeken.", Keys.ENTER)
    page.shows(".words", "leest np ─obj1→ np ─su→ smain")
    assert "Ada leest boeken ⊢ smain" in page.text(".picture")
    page.tab_to("[data-word='1']", Keys.ENTER)
    page.shows("#alternatives", "%")
    page.paste("#own-type input", "np -predc-> np -su-> smain")
    page.press(Keys.ENTER)
    page.shows(".pinned", "leest np ─predc→ np ─su→ smain")
    assert page.has_focus("[data-word='1']")
    page.driver.back()
    page.shows(".words", "─obj1→")
    assert not page.text(".pinned")


def test_a_paragraph_has_analyses_with_meanings_and_keeps_its_pins(page):
    page.go(lang="en", text="Every student reads a book. A dog barks. It is big.", kind="drs")
    page.shows(".title", "3. It is big.")
    assert page.text(".badge").split() == ["proved"] * 4
    first = page.text("#analyses > :first-child .facts")
    assert all(part in first for part in ("Meaningall x1.(student(x1)", "Other scopesexists", "Confidence0."))
    assert "dog(x1)" in page.text("#analyses > :nth-child(2) .picture")
    assert "big(" in page.text("#analyses > :last-child .picture")
    page.click(".kinds label", "Proof")
    page.shows(".picture", "meaning:")
    overhang = "it.lastElementChild.getBoundingClientRect().right - it.getBoundingClientRect().right"
    assert page.ask(".picture svg", overhang) <= 1
    page.click(".word-box", "barks")
    page.click("#alternatives button")
    page.shows(".pinned", "barks")
    page.paste("#sentence textarea", "A dog barks. Cats sleep.")
    page.press(Keys.ENTER)
    page.shows(".title", "2. Cats sleep.")
    assert "barks" in page.text("#analyses > :first-child .pinned")


def test_a_long_text_is_shown_in_pages(page):
    page.go(lang="en", text="Dogs bark. " * 10 + "Cats sleep.")
    page.shows("#sentences", "Sentences 1–10 of 11")
    page.click("#sentences .next")
    page.shows(".title", "11. Cats sleep.")


def test_french_and_polish(page):
    for lang, text, shown in (("fr", "Marie lit un livre.", "np\\s"), ("pl", "Kot śpi.", "PRED")):
        page.go(lang=lang, text=text)
        page.shows(".picture", shown)


def test_a_pin_that_fails_is_named_in_view_on_a_phone(page):
    page.go(lang="en", text="Ada reads books.")
    page.click(".word-box", "reads")
    page.shows("#alternatives", "%")
    for type_, cause in (("(s\\np)/np", "knows only"), ("np ->", "column")):
        page.paste("#own-type input", type_)
        page.press(Keys.ENTER)
        page.shows("#type-error", f"“reads” cannot be pinned to {type_}")
        assert cause in page.text("#type-error") and page.in_view("#type-error")
    page.go(lang="en", text="Ada reads books.", pin1="NP")
    page.shows(".blame", "“reads” to NP")
    assert page.text(".badge") == "glued" and "pieces were joined" in page.text(".gloss")
    page.click(".unpin-all")
    page.shows(".badge", "proved")


def test_an_entailment_is_explained_on_a_phone(page):
    pytest.importorskip("z3", reason="the extra entail is not installed")
    page.click("nav a", "Entailment")
    page.click(".examples button", "by logic")
    page.shows("#verdict", "entailment")
    assert "Premiseall x" in page.text("#evidence") and "Therefore" in page.text("#evidence")
    page.paste("[name=hypothesis]", "Ada sings.")
    page.press(Keys.ENTER)
    page.shows("#evidence", "Unsupportedsing")


def test_readings_pictures_copying_and_sharing(page):
    page.go(tool="sequent", logic="L", text=r"s/(np\s), (np\s)/np, (s/np)\s => s")
    page.shows(".pager", "Reading 1 of 2")
    first = page.text(".facts")
    page.click(".next")
    page.shows(".pager", "Reading 2 of 2")
    assert page.text(".facts") != first and page.has_focus(".next")
    page.tab_to(".kinds input", Keys.RIGHT)
    page.shows(".picture", "Ax")
    page.press(Keys.RIGHT)
    page.shows(".picture", "⊢ goal")
    assert "tikzpicture" in page.copied(".copy-latex")
    page.click(".download-svg")
    page.wait(lambda: [file.name for file in page.downloads.iterdir() if file.stat().st_size] == ["net.svg"])
    assert "⊢ goal" in "".join(ElementTree.parse(page.downloads / "net.svg").getroot().itertext())
    page.reload(page.copied(".copy-link"))
    page.shows(".pager", "Reading 2 of 2")
    assert "⊢ goal" in page.text(".picture")


def test_many_readings_are_counted_and_quick_clicks_all_count(page):
    page.go(tool="sequent", logic="NL", text=f"a{', a -> a' * 5} => a")
    page.shows(".pager", "Reading 1 of the first 100")
    assert page.text(".reason") == "the first 100 of 120 readings"
    page.ask(".next", "[it.click(), it.click(), it.click()]")
    page.shows(".pager", "Reading 4 of")


def test_an_edit_marks_the_result_as_old_and_is_in_the_link(page):
    page.go(tool="sequent", logic="NL", text="a/b, b/c => a/c")
    page.shows(".badge", "failed")
    assert not page.text("#old")
    page.tab_to("#sequent select", "L", Keys.TAB)
    page.shows("#old", "old")
    page.reload(page.copied(".copy-link"))
    page.shows(".badge", "proved")
    assert not page.text("#old")


def test_a_typed_grammar_is_never_lost(page):
    def grammar():
        return page.ask("#grammar textarea", "it.value")

    page.go(tool="grammar", grammar=FISH, text="fish fish")
    page.shows(".badge", "proved")
    page.paste("#grammar textarea", edited := f"{FISH}\nswim : np\\s")
    page.reload()
    page.shows("#old", "old")
    assert grammar() == edited
    for link in ("Sequent", "API", "Back to the page", "Grammar"):
        page.click("nav a", link)
        page.wait(lambda: page.text("main button"))
    page.shows(".badge", "proved")
    assert grammar() == edited
    for example, shown in (("scope", "student("), ("Grail", "like(")):
        page.click(".examples button", example)
        page.shows(".facts", shown)
    page.click(".bring-back")
    assert grammar() == edited and not page.text(".bring-back")


def test_typed_postulates_can_be_brought_back(page):
    page.go(tool="sequent", logic="own", postulates="include L", text="a/b, b/c => a/c")
    page.shows(".badge", "proved")
    page.click(".examples button", "a postulate")
    page.click(".bring-back")
    assert page.ask("[name=postulates]", "it.value") == "include L"


def test_a_faulty_line_is_marked_and_lfg_is_recognised_on_a_phone(page):
    page.go(tool="grammar", grammar="a : np\n" * 31 + "b : np/\n" + "c : np\n" * 20, text="a")
    page.shows("#error", "line 32, column 8")
    assert page.text(".gutter mark") == "32\n" and page.in_view("#error")
    shown = "it.offsetTop - it.parentNode.scrollTop"
    assert 0 < page.ask(".gutter mark", shown) < page.ask("#grammar textarea", "it.clientHeight")
    page.go(tool="grammar", grammar=LFG, formalism="categorial", text="dogs barks")
    page.click("#cure", "Switch to LFG")
    page.shows(".reason", "NUM")
    assert page.text(".badge") == "failed" and "barks" in page.text(".picture")
    page.paste("#grammar input", "dogs bark")
    page.press(Keys.ENTER)
    page.shows(".scrolls", "scroll")


def test_pictures_fold_again_in_a_narrower_window(page):
    page.go(tool="sequent", logic="NL", text="np/n, n/n, n, (np\\s)/np, np/n, n/n, n, s\\s => s")
    page.shows(".badge", "proved")
    wide = page.ask(".picture svg", "it.clientWidth")
    assert wide > PHONE[0] and not page.text(".scrolls")
    page.resize(*PHONE)
    page.wait(lambda: page.ask(".picture svg", "it.clientWidth") < wide)


def test_a_search_leads_to_an_analysis_and_back_on_a_phone(page):
    page.go(tool="search", text="?a -> ?a -> smain", by="id")
    page.shows("#counts", "31 words in 31 of 32 sentences")
    is_cut = "(cell) => cell.scrollWidth > cell.offsetWidth + 1"
    assert not page.ask("#concordance", f"[...it.querySelectorAll('td')].some({is_cut})")
    page.click("#values .next")
    page.shows("#values", "Values 21–31 of 31")
    page.click("#concordance button", "<b>odd</b>")
    page.shows(".hit", "leest")
    assert page.text(".title") == "Sentence <b>odd</b>" and page.in_view(".title") and page.in_view(".word-box")
    assert "<img/src=x>" in page.text(".picture") and not page.ask("main img", "true")
    page.tab_to(".back", Keys.ENTER)
    page.wait(lambda: page.has_focus("#concordance tr:first-child button"))
    assert page.in_view(":focus") and not page.text("#analyses")
    page.click("#lines .next")
    page.shows("#lines", "21–31")
    for query, cause in (("np -mod- np", "an arrow is written"), ("order>=", "a number"), ("status:proven", "proved")):
        page.go(tool="search", text=query)
        page.shows("#error", cause)


def test_each_tool_has_help_and_names_its_controls_on_a_phone(page):
    nameless = """return [...document.querySelectorAll("input, select, textarea, button")].filter((it) =>
        it.checkVisibility() && !(it.labels.length || it.ariaLabel || it.textContent)).length"""
    for tool in ("sentence", "entail", "sequent", "grammar", "search"):
        page.go(tool=tool)
        page.click(f"#{tool} summary")
        assert page.text(f"#{tool} dd") and page.fits() and not page.run(nameless)


def test_the_api_can_be_tried_on_a_phone(page):
    page.click("nav a", "API")
    page.click("[id='/api/prove'] button")
    page.shows("pre", '\n  "status": "proved"')
    assert "Why there is no whole analysis" in page.text("[id='/api/prove'] td")
    page.run("window.fetch = () => Promise.reject(new TypeError())")
    page.click("[id='/api/prove'] button")
    page.shows("pre", "does not answer")
    assert "proved" not in page.text("pre")
