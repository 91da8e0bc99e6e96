"""Every request that the server makes to the LMS."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import requests
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.exception import LtiException
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.names_roles import NamesRolesProvisioningService
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector
from urllib3.exceptions import InvalidHeader
from urllib3.util import Retry

from grader.gradebook.lti import Posting
from grader.integrations.lti.members import Account, role_of
from grader.integrations.lti.registration import Platform, origin_of

TIMEOUT_SECONDS = 15
MOST_PAGES = 1000
TAG = "gradebox:"  # with an assignment's name, it marks that assignment's column
# Or Canvas would count each score as a hand-in made just now, and take off its own late penalty.
_NOT_A_HAND_IN = {"https://canvas.instructure.com/lti/submission": {"new_submission": False}}
_SCOPES = ("lineitem", "lineitem.readonly", "score")


class LmsError(Exception):
    """`wait` is the number of seconds that the LMS asked for."""

    def __init__(self, text: str, status: int = 0, wait: float = 0) -> None:
        super().__init__(text)
        self.status, self.wait = status, wait


class LmsSession(requests.Session):
    """Reaches only the registered addresses, follows no redirect, and does not wait for ever."""

    def __init__(self, platform: Platform) -> None:
        super().__init__()
        self._origins = platform.origins
        self.headers["User-Agent"] = "gradebox"

    def send(self, request: requests.PreparedRequest, **options: Any) -> requests.Response:
        url = request.url or ""
        if (origin := origin_of(url)) not in self._origins:
            raise LmsError(
                f"The LMS named {origin or url[:100]}, which is not one of its registered "
                "addresses, so nothing was sent there. If it is the LMS's own, register it."
            )
        options |= {"timeout": TIMEOUT_SECONDS, "allow_redirects": False}
        try:
            response = super().send(request, **options)
        except requests.RequestException as error:
            raise LmsError(f"{origin} did not answer ({type(error).__name__}).") from None
        if (status := response.status_code) >= 300:
            text = f"{url.partition('?')[0]} answered {status}. {response.text[:200]}"
            raise LmsError(text.strip(), status, _asked_wait(response))
        if following := response.links.get("next"):  # the library reads only this spelling
            response.headers["Link"] = f'<{following["url"]}>; rel="next"'
        return response


def _asked_wait(response: requests.Response) -> float:
    try:
        return Retry().parse_retry_after(response.headers.get("Retry-After", "0"))
    except InvalidHeader:
        return 0


class _Connector(ServiceConnector):
    def __init__(self, registration: Registration, session: requests.Session) -> None:
        super().__init__(registration, session)
        self._tokens: dict[str, tuple[str, float]] = {}

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, until = self._tokens.get(scope_key, (None, 0))
        return token if time.monotonic() < until else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self._tokens[scope_key] = access_token, time.monotonic() + 0.9 * float(expires_in)


@contextmanager
def expecting_lti() -> Iterator[None]:
    try:
        yield
    except (LtiException, ValueError, LookupError, TypeError, AttributeError) as error:
        raise LmsError(f"The LMS's answer cannot be used: {str(error)[:200]}") from None


class Services:
    """The linked course's roster and columns. `offered` is what its launches said of them."""

    def __init__(self, session: LmsSession, tool: Registration, offered: dict[str, Any]) -> None:
        connector = _Connector(tool, session)
        scopes = [e for e in offered.get("scope", ()) if e.rpartition("/")[2] in _SCOPES]
        grades: Any = {"scope": scopes, "lineitems": offered.get("lineitems")}
        self._grades = AssignmentsGradesService(connector, grades)
        self._roster = NamesRolesProvisioningService(
            connector, {"context_memberships_url": offered.get("context_memberships_url", "")}
        )

    def accounts(self) -> list[Account]:
        """The active members who have a role here."""
        found = {}
        with expecting_lti():
            for each in _every_page(self._roster.get_members_page):
                if (role := role_of(each["roles"])) and each.get("status", "Active") == "Active":
                    keys = ("user_id", "name", "lis_person_sourcedid", "email")
                    user, *details = (str(each.get(key) or "").strip() for key in keys)
                    found[user] = Account(user, role, *details)
        if not found or "" in found:
            raise LmsError("The LMS's list of members is empty or lacks ids, so it was not used.")
        return list(found.values())

    def columns(self, launched: dict[str, str]) -> dict[str, str]:
        """The address of each line item -> its assignment, by its last launch or else its tag."""
        found = {}
        with expecting_lti():
            for each in _every_page(self._grades.get_lineitems_page):
                url, tag = each["id"], each.get("tag") or ""
                if url in launched or tag.startswith(TAG):
                    found[url] = launched.get(url, tag.removeprefix(TAG))
        return found

    def post(self, posting: Posting) -> None:
        grade = Grade().set_user_id(posting.user).set_timestamp(posting.stamp)
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        grade.set_extra_claims(_NOT_A_HAND_IN)
        with expecting_lti():
            if posting.score is not None and posting.out_of:
                grade.set_score_given(posting.score).set_score_maximum(posting.out_of)
            self._grades.put_grade(grade, LineItem({"id": posting.line_item}))


def _every_page(read: Callable[[str | None], tuple[list[Any], str | None]]) -> Iterator[Any]:
    url = None
    for _ in range(MOST_PAGES):
        items, url = read(url)
        yield from items
        if not url:
            return
    raise LmsError(f"The LMS's list has more than {MOST_PAGES:,} pages.")
