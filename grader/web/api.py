"""Handing in from a script or from `gradebox submit --to`, with the link's token."""

from flask import Blueprint, Response, jsonify, request

from grader.service import hand_ins
from grader.service.coursework import Coursework
from grader.web.context import arrived, book, person, site

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.post("/exercises/<name>/submissions")
def submit(name: str) -> tuple[Response, int]:
    work = Coursework(site(), book(), person().id, arrived())
    receipt = hand_ins.hand_in(work, name, request.get_data())
    received = receipt.received and receipt.received.isoformat()
    return jsonify(receipt._asdict() | {"student": work.student, "received": received}), 201
