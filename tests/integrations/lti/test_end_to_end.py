"""The installed command, with the LMS on another site."""

import random
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests
from flask import request
from playwright.sync_api import expect, sync_playwright

from grader.gradebook import lti
from grader.gradebook.store import open_gradebook
from grader.integrations.lti.registration import Platform, register
from tests.integrations.lti.conftest import ROSTER
from tests.office import BACKWARDS, RIGHT
from tests.web.conftest import CHROMIUM, QUIET
from tests.web.visitors import links_of, running, until

pytestmark = pytest.mark.full


@pytest.fixture
def new_page():
    """Each is another person's browser, and none keeps a cookie in another site's frame."""
    if not CHROMIUM:
        pytest.skip("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        options = [*QUIET, "--test-third-party-cookie-phaseout"]
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=options)
        yield lambda: browser.new_context().new_page()
        browser.close()


def press_in_frame(control):
    """By key, since Chromium can give a click on another site's new frame to the outer page."""
    control.press("Enter")


def open_from_course(page, lms, user):
    page.goto(f"{lms.url}/course?user={user}&to=open")
    with page.context.expect_page() as opened:
        press_in_frame(page.frame_locator("iframe").get_by_text("Open in a new tab"))
    return opened.value


def test_set_up_deep_link_launch_roster_and_grade_in_a_browser(office, lms, new_page):
    links_of(office, "--roster", office.roster(ROSTER))
    office.run("assign", "hw1", "returns=20")
    lms.add("new", "New Comer", number="s9")
    with lms.listening(), running(office) as (_, lms.tool):
        ida = new_page()
        ida.goto(links_of(office, "--instructor", "Ida", url=lms.tool)["Ida"])
        ida.get_by_role("link", name="LMS", exact=True).click()
        expect(ida.get_by_label("Login URL")).to_have_value(f"{lms.tool}/lti/login")
        for name, value in (lms.settings() | {"course": ""}).items():
            ida.fill(f"[name={name}]", value)
        ida.get_by_role("button", name="Save").click()
        expect(ida.get_by_text("No course is linked yet")).to_be_visible()
        prof = new_page()
        expect(open_from_course(prof, lms, "prof").get_by_text("gradebox: ai")).to_be_visible()
        ida.fill("[name=course]", "ai")
        ida.get_by_role("button", name="Save").click()
        expect(ida.get_by_text("Open gradebox once")).to_be_visible()

        prof.goto(f"{lms.url}/course?user=prof&to=choose")
        add = prof.frame_locator("iframe").get_by_role("button", name="Add hw1")
        assert add.evaluate("document.cookie = 'a=1; SameSite=None; Secure', document.cookie") == ""
        expect(add).to_be_visible()
        press_in_frame(add)
        expect(prof.frame_locator("iframe").get_by_text("The link was added")).to_be_visible()
        assert lms.columns[0]["scoreMaximum"] == 20

        ann = open_from_course(new_page(), lms, "ann")
        expect(ann.locator(":target")).to_contain_text("hw1")
        expect(ann.locator(".me")).to_contain_text("Ann Aiko")
        ann.set_viewport_size({"width": 360, "height": 740})  # for the plain text box
        ann.get_by_text("Discounted returns").click()
        ann.get_by_label("Your code").fill(BACKWARDS)
        ann.click("#hand-in")
        expect(ann.locator("h1")).to_contain_text("Handed in")
        ann.goto(f"{lms.tool}/staff")
        expect(ann.get_by_text("Your role does not allow that")).to_be_visible()

        staff = open_from_course(prof, lms, "prof")
        staff.get_by_role("link", name="Assignments").click()
        assert not lms.received
        staff.on("dialog", lambda dialog: dialog.accept())
        staff.get_by_role("button", name="Release").click()
        until(lambda: lms.marks(0) == {"ann": 14})
        staff.get_by_role("link", name="LMS", exact=True).click()
        staff.get_by_text("Joined: 4").click()
        expect(staff.get_by_text("s9 New Comer")).to_be_visible()
        staff.get_by_text("See each").click()
        expect(staff.get_by_text("Sent 14 / 20")).to_be_visible()


def test_300_marks_arrive_though_the_lms_goes_down_and_the_server_is_killed(office, lms):
    rng, students = random.Random(0), [f"u{number}" for number in range(300)]
    roster = office.roster("id\n" + "\n".join(students))
    work = {each: rng.choice([RIGHT, BACKWARDS]) for each in students}
    office.grade(work, "-e", "returns", "--roster", roster)
    office.run("assign", "hw1", "returns")
    lms.page_size, lms.people = 50, {"prof": lms.people["prof"]}
    for each in students:
        lms.add(each, f"Student {each}", number=each)

    def rule_on_some():
        for each in rng.sample(sorted(lms.marks(0)), 3):
            office.run("override", each, "returns", rng.randrange(7), "--reason", "appeal")

    def pause():
        with open_gradebook(office.gradebook) as book:
            return lti.setting(book, "pause")

    def kill_during_a_score():
        if request.path.endswith("scores") and len(lms.received) >= 200:
            server.kill()

    with running(office) as (server, lms.tool):
        with lms.listening():
            with open_gradebook(office.gradebook) as book, book.transaction():
                register(book, Platform(**lms.settings()))
            lms.add_column(tag="gradebox:hw1")
            lms.tool_keys = requests.get(f"{lms.tool}/lti/keys").json()
            start = requests.get(f"{lms.url}/start?user=prof&to=choose", allow_redirects=False)
            sent = requests.get(start.headers["Location"], allow_redirects=False)
            form = lms.message(dict(parse_qsl(urlsplit(sent.headers["Location"]).query)))
            assert requests.post(form["launch_url"], form).ok
            office.run("assign", "hw1", "--marks", "released")
            lms.interfere = lambda: time.sleep(0.01)
            until(lambda: len(lms.received) >= 80)
        assert "did not answer" in until(pause)["error"]
        assert len(lms.received) < 200
        rule_on_some()
        lms.interfere = kill_during_a_score
        with lms.listening():
            assert server.wait(300) == -9
    assert len(lms.marks(0)) < 300
    rule_on_some()
    lms.interfere, ours = lambda: None, office.marks()
    with lms.listening(), running(office):
        until(lambda: lms.marks(0) == ours, 300)
    assert len(ours) == 300 and len(lms.received) <= 300 + 6 + 2
