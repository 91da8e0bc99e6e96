"""A student's week and an instructor's in Chromium, against the installed command."""

import re

import pytest
from playwright.sync_api import expect

from tests.office import MARKUP, NOISY, RIGHT
from tests.support import reference
from tests.web.visitors import PHONE, ROSTER, everyones_links, links_of, running

DESKTOP = {"viewport": {"width": 1366, "height": 800}, "timezone_id": "Asia/Tokyo"}
SLIP = RIGHT.replace("returns[::-1]", "returns[::1]")


def by_keyboard(page, text):
    """Tabs to the control with this text, and presses Enter on it."""
    page.wait_for_load_state()
    for _ in range(80):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.innerText || ''").startswith(text):
            return page.keyboard.press("Enter")
    raise AssertionError(f"The keyboard does not reach {text}.")


@pytest.mark.full
def test_a_student_works_and_hands_in_on_a_phone(office, open_link):
    everyones_links(office)
    office.run("assign", "hw1", "returns")
    with running(office) as (_, address):
        page = open_link(links_of(office, url=address)["s1"], color_scheme="dark", **PHONE)
        page.get_by_text("Discounted returns").tap()
        page.get_by_label("Your code").fill(NOISY)
        expect(page.locator("#saved")).to_have_text("Draft saved")
        page.tap("#check")
        expect(page.locator("#output")).to_contain_text(MARKUP)
        assert page.evaluate("[window.ran, window.monaco]") == [None, None]
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        page.tap("#hand-in")
        expect(page.locator("h1")).to_contain_text("Handed in")
        assert page.text_content(".python") == NOISY.rstrip()


@pytest.mark.full
def test_a_students_week_by_keyboard(office, open_link):
    everyones_links(office)
    office.run(
        "assign", "hw1", "returns", "kmeans=0", "--due", "2099-03-01 12:00", "--timezone", "UTC"
    )
    with running(office) as (_, address):
        page = open_link(links_of(office, url=address)["s1"], **DESKTOP)
        expect(page.locator("time")).to_contain_text("09:00 PM GMT+9")
        by_keyboard(page, "Discounted returns")
        page.wait_for_selector(".monaco-editor .view-line")
        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        other_tab.wait_for_selector(".monaco-editor .view-line")

        def write(tab, text):
            tab.evaluate("text => monaco.editor.getEditors()[0].setValue(text)", text)
            tab.evaluate("monaco.editor.getEditors()[0].focus()")

        write(page, SLIP)
        page.keyboard.press("Control+Enter")
        expect(page.locator("#output mark")).to_contain_text("returns[::1]")
        expect(page.locator(".monaco-editor .slip")).to_have_count(1)
        page.locator("#output").get_by_role("button", name="Hint").first.click()
        expect(page.locator(".hints details[open]")).to_have_count(1)

        write(other_tab, "# an older tab")
        expect(other_tab.locator("#conflict")).to_be_visible()
        other_tab.click("#take-theirs")
        expect(other_tab.locator("#saved")).to_have_text("Draft saved")
        assert other_tab.evaluate("monaco.editor.getEditors()[0].getValue()") == SLIP

        write(page, RIGHT)
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        expect(page.locator("#summary")).to_have_text("3 of 3 parts pass the public tests")
        by_keyboard(page, "Hand in")
        expect(page.locator(".receipt")).to_contain_text("attempt 1")

        other_tab.goto(f"{address}/exercises/kmeans/")
        other_tab.wait_for_selector(".monaco-editor .view-line")
        write(other_tab, reference("kmeans"))
        other_tab.click("#plot")
        expect(other_tab.locator("#output img")).to_be_visible()

        office.run("assign", "hw1", "--marks", "released")
        page.reload()
        by_keyboard(page, "See the feedback")
        expect(page.locator(".total")).to_have_text("10 / 10")
        page.get_by_label("Say why").fill("I would like 11.")
        page.keyboard.press("Control+Enter")
        expect(page.locator(".thread")).to_contain_text("with staff")


@pytest.mark.full
def test_an_instructors_week_needs_no_terminal(office, open_link):
    links_of(office, "--instructor", "Ida")
    with running(office) as (_, address):
        page = open_link(links_of(office, "--instructor", "Ida", url=address)["Ida"], **DESKTOP)
        by_keyboard(page, "Uploads")
        page.get_by_label("The roster").set_input_files(office.roster(ROSTER))
        by_keyboard(page, "Add the students")
        with page.expect_download() as download:
            page.get_by_text("Download links for those with none").click()
        links = re.findall(r"http\S+", download.value.path().read_text("utf-8-sig"))

        page.get_by_role("link", name="Assignments").click()
        page.get_by_text("New assignment").click()
        page.get_by_label("Name", exact=True).fill("hw1")
        page.locator('details:has([value="returns"]) summary').click()
        page.check('[name="exercise"][value="returns"]')
        page.get_by_label("To mark by hand").fill("report.style=5")
        page.get_by_label("Late penalty").fill("10")
        page.keyboard.press("Enter")
        expect(page.get_by_role("alert")).to_contain_text("needs a deadline")
        page.get_by_label("Due", exact=True).fill("2099-03-01T23:59")
        page.keyboard.press("Enter")
        expect(page.locator("main")).to_contain_text("Due 2099-03-01 23:59 Asia/Tokyo")

        page.get_by_role("link", name="Live").click()
        students = [open_link(link, **PHONE) for link in links[:2]]
        for student in students:
            file = {"name": "returns.py", "mimeType": "text/plain", "buffer": RIGHT.encode()}
            student.get_by_text("Discounted returns").tap()
            student.set_input_files("[name=file]", file)
            student.get_by_text("Hand in this file").tap()
            expect(student.locator("h1")).to_contain_text("Handed in")
        expect(page.locator(".counts")).to_contain_text("2 handed in")  # with no reload

        by_keyboard(page, "Marking")
        page.wait_for_url("**/marking")
        by_keyboard(page, "Mark the next")
        for name, keys in (("Ann Aiko", "j"), ("Bob Early", "4\n"), ("Ann Aiko", "5\n")):
            expect(page.locator("h1")).to_have_text(name)
            page.wait_for_load_state()
            expect(page.locator("[autofocus]")).to_be_focused()
            page.keyboard.type(keys)
        expect(page.locator("main")).to_contain_text("2 of 2 hand-ins marked")

        page.get_by_role("link", name="Assignments").click()
        page.get_by_text("Release the marks").click()
        expect(page.locator(".flash")).to_contain_text("released")
        students[1].goto(address)
        expect(students[1].locator("main")).to_contain_text("14 / 15")
        page.get_by_role("link", name="Marks", exact=True).click()
        page.get_by_role("link", name="s1", exact=True).click()
        page.get_by_text("View the site as this student").click()
        expect(page.locator("main")).to_contain_text("15 / 15")
