"""An LMS on loopback. `lti1p3platform` does the protocol. This file adds its pages and storage."""

import threading
from contextlib import contextmanager
from functools import cache

from flask import Flask, jsonify, redirect, render_template_string, request
from jwcrypto.jwk import JWK
from lti1p3platform.ltiplatform import LTI1P3PlatformConfAbstract
from lti1p3platform.membership import Context
from lti1p3platform.message_launch import LTIAdvantageMessageLaunchAbstract
from lti1p3platform.oidc_login import OIDCLoginAbstract
from lti1p3platform.registration import Registration
from lti1p3platform.request import Request
from lti1p3platform.response import generate_next_link
from lti1p3platform.score import UpdateScoreStatus
from lti1p3platform.service_connector import (
    AssignmentsGradesService,
    NamesRoleProvisioningService,
)
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"
LEARNER, INSTRUCTOR = f"{VOCABULARY}membership#Learner", f"{VOCABULARY}membership#Instructor"
TA = f"{VOCABULARY}membership/Instructor#TeachingAssistant"
FORM = """<form method="post" action="{{ launch_url }}"><input name="state" value="{{ state }}">
<input name="id_token" value="{{ id_token }}"></form><script>document.forms[0].submit()</script>"""


@cache
def key(name):
    return JWK.generate(kty="RSA", size=2048)


class LoadedRegistration(Registration):
    """Reading a private key from its text takes longer than all the rest of a launch."""

    def get_platform_private_key(self):
        return key("lms").get_op_key("sign")

    def get_kid(self):
        return self.get_jwks()[0]["kid"]


class Config(LTI1P3PlatformConfAbstract):
    def init_platform_config(self, url, tool):
        self._registration = (
            LoadedRegistration()
            .set_iss(url)
            .set_client_id("client")
            .set_deployment_id("deployment")
            .set_oidc_login_url(f"{tool}/lti/login")
            .set_launch_url(f"{tool}/lti/launch")
            .set_deeplink_launch_url(f"{tool}/lti/launch?choose=1")
            .set_tool_key_set_url(f"{tool}/lti/keys")
            .set_platform_public_key(key("lms").export_to_pem().decode())
        )

    def get_registration_by_params(self):
        return self._registration


class Asked(Request):
    def build_metadata(self, sent):
        fields = {"method": sent.method, "headers": sent.headers, "get_data": sent.args.to_dict()}
        return fields | {"json": sent.get_json(silent=True)}


class Login(OIDCLoginAbstract):
    def set_lti_message_hint(self, hint):
        self._lti_message_hint = hint

    def get_redirect(self, url):
        return redirect(url)


class Message(LTIAdvantageMessageLaunchAbstract):
    def render_launch_form(self, launch_data):
        return launch_data


def page_of(items, page, size):
    end = int(page) * size
    return {"content": items[end - size : end], "has_next": end < len(items)}


class Members(NamesRoleProvisioningService):
    def get_context_by_id(self):
        return Context("ai", "AI", "Artificial Intelligence")

    def get_member_data_page(self, page=1):
        return page_of([*self.lms.people.values()], page, self.lms.page_size)


class Grades(AssignmentsGradesService):
    find_lineitem = create_lineitem = update_lineitem = delete_lineitem = get_results = None

    def find_lineitems(self, page=1):
        return page_of(self.lms.columns, page, 1)

    def update_score(self, line_item_id, score):
        """Keeps whatever comes last, so that the order is the tool's to get right."""
        self.lms.received.append(score | {"column": int(line_item_id)})
        return UpdateScoreStatus.SUCCESS


class Lms:
    def __init__(self):
        self.people, self.columns, self.received, self.links = {}, [], [], []
        self.page_size, self.port, self.tool_keys = 2, 0, None
        self.requests, self.interfere = [], lambda: None
        self.app = app = Flask(__name__)
        app.before_request(lambda: self.requests.append(request.path) or self.interfere())
        app.get("/keys", endpoint="keys")(lambda: self.config().get_jwks())
        app.post("/token", endpoint="token")(lambda: self.config().get_access_token(request.form))
        app.get("/course")(self._course)
        app.get("/start")(self._start)
        app.get("/auth")(self._auth)
        app.post("/chosen")(self._chosen)
        app.get("/members")(self._members)
        app.get("/columns")(self._columns)
        app.post("/columns/<number>/scores")(self._score)

    @contextmanager
    def listening(self):
        """Always on the same port. As `localhost`, it is another site than the tool."""
        server = make_server("127.0.0.1", self.port, self.app, threaded=True)
        self.port, self.url = server.port, f"http://localhost:{server.port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield self
        finally:
            server.shutdown()
            server.server_close()

    def config(self):
        made = Config(url=self.url, tool=self.tool)
        made.get_registration().set_tool_key_set(self.tool_keys)
        return made

    def settings(self):
        urls = {"login_url": "auth", "token_url": "token", "keys_url": "keys"}
        ids = {"client_id": "client", "deployment_id": "deployment", "course": "ai"}
        own = {"addresses": self.url, "issuer": self.url}
        return own | ids | {name: f"{self.url}/{path}" for name, path in urls.items()}

    def add(self, user, name, *roles, number=None, email=None):
        stated = {"name": name, "lis_person_sourcedid": number, "email": email}
        self.people[user] = {"user_id": user, "roles": list(roles or [LEARNER])} | stated

    def add_column(self, **fields):
        self.columns.append({"id": f"{self.url}/columns/{len(self.columns)}"} | fields)
        return len(self.columns) - 1

    def marks(self, column):
        last = {each["userId"]: each for each in self.received if each["column"] == column}
        return {user: each.get("scoreGiven") for user, each in last.items()}

    def message(self, asked, claims=(), lifetime=300):
        """The form that answers the tool's request for a signed message."""
        who, message = self.people[asked["login_hint"]], Message(None, self.config())
        message.get_preflight_response = lambda: asked
        message.set_user_data(who["user_id"], who["roles"], who["name"], who["email"])
        message.set_launch_context_claim("ai")
        message.set_resource_link_claim("link")
        message.set_ags(f"{self.url}/columns", allow_creating_lineitems=False)
        message.set_nrps(f"{self.url}/members")
        if asked["lti_message_hint"] == "choose":
            message.set_dl(f"{self.url}/chosen")
        elif self.links:
            message.set_custom_parameters_claim(self.links[-1]["custom"])
        number = {f"{CLAIM}lis": {"person_sourcedid": who["lis_person_sourcedid"]}}
        message.set_extra_claims(number | dict(claims))
        return message.set_id_token_expiration(lifetime).lti_launch()

    def _course(self):
        return render_template_string(
            '<iframe width="900" height="600" src="/start?{{ query }}"></iframe>',
            query=request.query_string.decode(),
        )

    def _start(self):
        login = Login(None, self.config())
        login.set_lti_message_hint(request.args["to"])
        if request.args["to"] == "choose":
            login.set_deeplinking_launch_url()
        return login.initiate_login(request.args["user"])

    def _auth(self):
        return render_template_string(FORM, **self.message(request.args))

    def _chosen(self):
        [link] = self.config().validate_deeplinking_resp(request.form)
        self.links.append(link)
        self.add_column(**link["lineItem"])
        return "The link was added."

    def _service(self, kind, path):
        service = kind(Asked(request), self.config(), f"{self.url}/{path}")
        service.lms = self
        service.request.get_data["page"] = request.args.get("page", 1, int)
        return service

    def _paged(self, body, has_next):
        following = f"{request.base_url}?page={request.args.get('page', 1, int) + 1}"
        return jsonify(body), {"Link": generate_next_link(following)} if has_next else {}

    def _members(self):
        service = self._service(Members, "members")
        has_next = service.get_member_data_page(**service.request.get_data)["has_next"]
        return self._paged(service.handle_get_members().result, has_next)

    def _columns(self):
        page = self._service(Grades, "columns").handle_get_lineitems().result
        return self._paged(page["content"], page["has_next"])

    def _score(self, number):
        return "", self._service(Grades, "columns").handle_update_score(number).code
