"""The one LMS that staff registered, and our own key."""

import re
import threading
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

from jwcrypto.jwk import JWK
from pylti1p3.registration import Registration
from pylti1p3.tool_config.dict import ToolConfDict

from grader.gradebook import lti
from grader.gradebook.store import Gradebook
from grader.integrations.lti import members
from grader.practice.sending import is_loopback
from grader.report.files import replacing
from grader.service.refusals import Refusal

# Strict, so that every parser of addresses agrees on the host, and a header can hold it.
_ORIGIN = re.compile(r"(https?)://([a-z0-9.-]+)(:\d{1,5})?(?:[/?]\S*)?", re.IGNORECASE | re.ASCII)
_MAKING_KEY = threading.Lock()


def origin_of(url: str) -> str:
    """Empty unless the address is https, or is on this machine."""
    if not (found := _ORIGIN.fullmatch(url)):
        return ""
    scheme, host, port = (each.lower() for each in found.groups(""))
    if scheme == "https":
        return f"https://{host}{'' if port == ':443' else port}"
    return f"http://{host}{port}" if is_loopback(host) else ""


@dataclass(frozen=True)
class Platform:
    addresses: str  # where people open it and its services are, with spaces between
    issuer: str
    client_id: str
    deployment_id: str
    login_url: str
    token_url: str
    keys_url: str
    audience: str = ""  # of a request for a token, where that is not `token_url`
    course: str = ""  # the id of the linked course

    @property
    def urls(self) -> list[str]:
        return [*self.addresses.split(), self.login_url, self.token_url, self.keys_url]

    @property
    def origins(self) -> set[str]:
        return set(map(origin_of, self.urls))


def registered(book: Gradebook) -> Platform | None:
    fields = lti.setting(book, "platform")
    return Platform(**fields) if fields else None


def register(book: Gradebook, platform: Platform | None) -> None:
    """None disconnects the LMS. The caller holds a transaction."""
    if platform:
        _check(platform)
    old = registered(book)
    if not (old and platform and (old.issuer, old.course) == (platform.issuer, platform.course)):
        for member in lti.members(book).values():
            members.depart(book, member)
        for name in ("services", "launched", "columns", "roster"):
            lti.remember(book, name, {})
    if not (old and platform and old.issuer == platform.issuer):
        lti.forget_members(book)  # another LMS may give the same ids to other people
    lti.remember(book, "platform", asdict(platform) if platform else {})
    lti.forget_failures(book)


def _check(platform: Platform) -> None:
    if not all([platform.addresses, platform.issuer, platform.client_id, platform.deployment_id]):
        raise Refusal("Give the LMS's address, the issuer, the client id and the deployment id.")
    for url in platform.urls:
        if not origin_of(url):
            raise Refusal(f"{url[:200]!r} is not a whole address that starts with https://.")


def _private_key(book: Gradebook) -> str:
    """Made on first use. It is not in the gradebook, so that a backup lets nobody post marks."""
    path = book.path.with_name(f"{book.path.name}-lti-key")
    with _MAKING_KEY:
        if not path.exists() or not path.stat().st_size:
            with replacing(path) as new:
                new.write_bytes(JWK.generate(kty="RSA", size=2048).export_to_pem(True, None))
    return path.read_text(encoding="ascii")


@cache
def _public_half(private_key: str) -> str:
    return str(JWK.from_pem(private_key.encode()).export_to_pem().decode())


def public_key(book: Gradebook) -> str:
    return _public_half(_private_key(book))


def key_set(book: Gradebook) -> dict[str, Any]:
    return {"keys": [Registration.get_jwk(public_key(book))]}


def tool_config(book: Gradebook, platform: Platform) -> ToolConfDict:
    settings: Any = {
        "client_id": platform.client_id,
        "deployment_ids": [platform.deployment_id],
        "auth_login_url": platform.login_url,
        "auth_token_url": platform.token_url,
        "auth_audience": platform.audience,
        "key_set_url": platform.keys_url,
    }
    config = ToolConfDict({platform.issuer: settings})
    config.set_public_key(platform.issuer, public_key(book))
    config.set_private_key(platform.issuer, _private_key(book))
    return config
