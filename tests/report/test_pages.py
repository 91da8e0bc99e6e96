"""The HTML reports, in Chromium."""

import io
import shlex
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright
from pypdf import PdfReader

from tests.office import BACKWARDS, BAYES, MARKUP, NOISY, RIGHT, STUB, UNNAMED, Office
from tests.support import gradebox

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="There is no chromium on PATH.")
NAMES = ["张三", "Bob Early", "Cy Twin", "Di Twin", MARKUP, "Fay Torn", "Gus Away", "Hal Zero"]


@pytest.fixture(scope="module")
def report(tmp_path_factory, known_results):
    office = Office(tmp_path_factory.mktemp("pages"))
    shutil.copy(known_results, office.gradebook)
    roster = "id,name\n" + "".join(f"s0{n},{name}\n" for n, name in enumerate(NAMES, 1))
    texts = [BACKWARDS, BACKWARDS, UNNAMED, UNNAMED, NOISY, RIGHT]
    files = {f"s0{n}": text for n, text in enumerate(texts, 1)}
    files |= {"s06/returns_final.py": BACKWARDS, "s08": STUB}
    office.grade(files, "--roster", office.roster(roster))
    office.run("override", "s02", "returns", 10, "--reason", "staff-reason", "--comment", MARKUP)
    with closing(sqlite3.connect(office.gradebook)) as db:
        db.executescript("UPDATE results SET body = json_set(body, '$.fault', 'staff-fault')")
    office.run("report", "--format", "html", "--out", office.folder / "report")
    return office.folder / "report"


@pytest.fixture(scope="module")
def tab():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_page(viewport={"width": 360, "height": 740})
        browser.close()


@pytest.fixture
def visit(tab, report):
    """Opens a page, and fails the test if any page errs or asks for another file."""
    troubles, opened = [], set()
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "console": lambda message: troubles.append(message.text),
        "request": lambda request: request.url in opened or troubles.append(request.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)

    def go(name):
        opened.add((report / name).as_uri())
        tab.goto((report / name).as_uri())
        return tab

    yield go
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert not troubles


def listed(page):
    return page.locator("#students tbody tr:visible td:first-child").all_inner_texts()


def test_the_class_page_sums_up_the_class(visit):
    page = visit("index.html")
    assert page.locator(".tiles b").all_inner_texts() == ["6", "70%", "1", "1"]
    assert "s06 Fay Torn" in page.inner_text("#look")
    assert "2 students left the returns backwards" in page.inner_text("#mistakes")
    assert page.locator("#answers .returned").all_inner_texts() == ["77"]
    assert page.locator("#parts .figure").all_inner_texts() == ["83%", "50%", "33%"]
    heights = page.locator(".histogram .column").all_inner_texts()
    assert heights == ["1", "", "", "", "", "", "", "4", "", "1"]


def test_the_class_list_can_be_searched_filtered_and_sorted(visit):
    page = visit("index.html")
    page.fill("#search", "twin")
    assert listed(page) == ["s03", "s04"]
    page.click("#mistakes .who")
    assert listed(page) == ["s01", "s02"]
    page.click("#everyone")
    page.click("th >> text=Total")
    assert listed(page) == ["s08", "s01", "s03", "s04", "s05", "s02", "s06", "s07"]
    page.click("th >> text=Total")
    assert listed(page) == ["s02", "s01", "s03", "s04", "s05", "s08", "s06", "s07"]
    assert page.get_attribute("tbody a", "href") == "students/s02.html"


def test_feedback_shows_the_mistake_the_failing_call_and_the_code(visit):
    page = visit("students/s01.html")
    assert page.inner_text(".total") == "7 / 10"
    assert "left the returns backwards" in page.inner_text(".mistake")
    assert "returns_to_go(" in page.inner_text(".call")
    assert page.inner_text(".returned") != page.inner_text(".expected")
    assert page.text_content(".source .python") == BACKWARDS.rstrip()
    assert page.locator(".source .python .keyword").first.text_content() == "from"


@pytest.mark.parametrize("name", ["index.html", "students/s02.html", "students/s05.html"])
def test_markup_stays_text_and_pages_fit_a_phone(visit, name):
    page = visit(name)
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert MARKUP in page.text_content("main")
    assert "\x1b" not in page.content()
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [
        None,
        1,
        0,
    ]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_phone_shows_each_total_without_swiping(visit):
    page = visit("index.html")
    table, total = (page.locator(each).bounding_box() for each in (".scroll", "th:nth-child(3)"))
    assert total["x"] + total["width"] <= table["x"] + table["width"]


def test_feedback_holds_nothing_of_staff_or_classmates(report):
    pages = {path.stem: path.read_text(encoding="utf-8") for path in report.glob("students/*")}
    assert len(pages) == len(NAMES)
    for (student, text), name in zip(sorted(pages.items()), NAMES, strict=True):
        others = {*pages, *NAMES, "staff-reason", "staff-fault", "index.html"} - {student, name}
        assert not [word for word in others if word in text]
    assert "No file for this exercise" in pages["s07"]
    assert "Staff need to look" in pages["s06"]


@pytest.fixture(scope="module")
def term(report, tmp_path_factory, known_results):
    """A report on two weighted assignments, in the folder beside the first one's pages."""
    office = Office(tmp_path_factory.mktemp("term"))
    shutil.copy(known_results, office.gradebook)
    due = ["--due", "2027-03-01 23:59", "--timezone", "Asia/Shanghai"]
    office.run("assign", "hw1", "returns=30", *due, "--weight", "60")
    office.run("assign", "hw2", "bayes_diagnosis", "--weight", "40")
    roster = office.roster("id,name\n77,Zoë O’Neil\n2,Bo\n3,Cy\n4,Di\n5,Ed\n")
    long_line = BACKWARDS + "# " + "a long remark " * 20
    files = {"77": long_line, "2": NOISY, "3": NOISY, "4": RIGHT, "4/returns_final.py": BACKWARDS}
    office.grade(files | {"5": RIGHT, "stranger": RIGHT}, "--roster", roster, "-a", "hw1")
    office.grade({"77/bayes_diagnosis.py": BAYES}, "-a", "hw2", into="week2")
    office.run("received", "77", "hw1", "2027-03-01 20:00")
    office.run("override", "2", "returns", 9, "--reason", "appeal")
    office.run("report", "--format", "html", "--out", report / "term")
    return office


def printed(page):
    """The words on A4 paper."""
    text = "".join(
        each.extract_text() for each in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages
    )
    return "".join(text.split())


def test_the_line_is_highlighted_and_long_lines_wrap_on_a_phone(visit, term):
    page = visit("term/students/77.html")
    page.click("#returns .source summary")
    assert [each.strip() for each in page.locator("mark").all_inner_texts()] == [
        "return returns"
    ] * 2
    assert "A small change at this line" in page.inner_text("#returns")
    assert page.evaluate(
        "[...document.querySelectorAll('pre')].every(e => e.scrollWidth <= e.clientWidth)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_weighted_total_adds_up_with_its_dates_and_override(visit, term):
    page = visit("term/students/77.html")
    rows = [
        " ".join(each.split()) for each in page.locator(".subtotal, tfoot tr").all_inner_texts()
    ]
    assert sorted(rows) == ["Total 82 / 100", "hw1 21 / 30 42 / 60", "hw2 10 / 10 40 / 40"]
    dates = "Due 2027-03-01 23:59 Asia/Shanghai. Received 2027-03-01 20:00 Asia/Shanghai."
    assert page.inner_text("#returns .dates") == dates
    assert "It replaces 7 from the tests" in visit("term/students/2.html").inner_text("#returns")


def test_printing_keeps_the_code_every_column_and_the_notes(visit, term):
    assert "defreturns_to_go" in printed(visit("term/students/77.html"))
    page = visit("term/index.html")
    page.evaluate("document.querySelector('#look').remove()")
    for widen in ("", "wide"):
        page.evaluate(f"document.querySelector('table').className = '{widen}'")
        assert "overridden(appeal)" in printed(page)


@pytest.mark.parametrize(
    "typed, found",
    [("zoe", ["77"]), ("７７", ["77"]), ("o'neil", ["77"]), ("82", []), ("APPEAL", ["2"])],
)
def test_search_ignores_accents_widths_and_scores(visit, term, typed, found):
    page = visit("term/index.html")
    page.fill("#search", typed)
    assert listed(page) == found


def test_who_moves_the_focus_and_back_keeps_the_filter(visit, term):
    visit("term/students/2.html")
    page = visit("term/index.html")
    assert "Raised" in page.inner_text("#answers") and "ValueError" in page.inner_text("#answers")
    page.press("#answers .who", "Enter")
    assert page.evaluate("document.activeElement.closest('section').id") == "students"
    page.fill("#search", "bo")
    page.click("#students tbody tr:visible a")
    page.go_back()
    assert (listed(page), page.input_value("#search")) == (["2"], "bo")
    page.fill("#search", "")
    assert listed(page) == ["2", "3"]


def test_the_same_code_stands_side_by_side(visit, term):
    page = visit("term/index.html")
    assert page.inner_text("#similar .tag") == "same as the reference"
    page.set_viewport_size({"width": 1200, "height": 800})
    page.click("#similar .matches summary")
    left, right = page.locator(".copies pre").all()[:2]
    assert left.inner_text() == right.inner_text() and left.inner_text() in RIGHT + BAYES.decode()
    assert left.bounding_box()["y"] == right.bounding_box()["y"]
    page.set_viewport_size({"width": 360, "height": 740})


def test_a_case_shows_the_difference_and_a_command_that_works_anywhere(visit, term, tmp_path):
    page = visit("term/index.html")
    assert page.locator(".tiles b").all_inner_texts()[2] == "2"  # Di, and the stranger's file
    assert "stranger is not on the roster" in page.inner_text("#look")
    assert page.locator(".diff .added").all_inner_texts()[-1].split() == ["+", "return", "returns"]
    command = page.locator(".command", has_text="--file=2").inner_text()
    gradebox(*shlex.split(command)[1:], cwd=tmp_path)
    assert term.marks()["4"] == 7
