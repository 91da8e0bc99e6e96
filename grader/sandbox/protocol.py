"""The messages between judge and runner: a length, a one-letter kind and a body."""

import struct

MAX_ANSWER_BYTES = 4 << 20
HEADER = struct.Struct("<Ic")

# Judge to runner.
LOAD, CALL, CALL_AFRESH = b"L", b"C", b"A"
# Runner to judge. RETURNED and RAISED also answer a CALLBACK.
READY, STATEMENT, LOADED, PRINTED, CALLBACK = b"Y", b"S", b"D", b"P", b"B"
RETURNED, RAISED = b"R", b"E"


def frame(kind: bytes, body: bytes = b"") -> bytes:
    return HEADER.pack(len(body), kind) + body
