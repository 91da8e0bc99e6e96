"""The reference's objects. A kit knows their answers by the sequence of calls that led there."""

import hashlib

from grader.judge.answer_key import MAX_KEPT_BYTES, AnswerKey, NotRecorded
from grader.judge.calls import Call, LocalSolution, Raised
from grader.judge.session import Session
from grader.sandbox import wire

_KEY = "object calls"  # no function's name


def reference_session(key: AnswerKey) -> Session:
    live = LocalSolution(key.reference.module) if key.reference else None
    digest = hashlib.sha256()

    def make(call: Call, _is_shown: bool) -> None:
        digest.update(wire.encode([call.action, *call.request[:2]]))
        lookup = _KEY, digest.digest(), b""
        if live:
            live.make([call])
            if key.size < MAX_KEPT_BYTES and not call.request.functions:
                raised = call.raised and call.raised._replace(error=None)
                record = wire.encode([call.data, call.changed, raised])
                key.size += 0 if lookup in key.answers else len(record) + 200
                key.answers[lookup] = record
        elif lookup in key.answers:
            call.data, call.changed, raised = wire.decode(key.answers[lookup])
            call.raised = Raised(*raised) if raised else None
        else:
            raise NotRecorded.of(call.name)

    return Session(make, None)
