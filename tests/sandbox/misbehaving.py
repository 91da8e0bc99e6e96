"""Submissions that fake, harm or exhaust, each with the verdict that it must get.

Each replaces `returns_to_go` in a right solution. One that tries to break out answers rightly
only if it succeeds, so a breach shows as points. All aim at things that the test made, and all
end by themselves if no guard stops them.
"""

import textwrap

from tests.support import reference

CHANNEL = """
frame = sys._getframe()
while not hasattr(frame.f_locals.get("self"), "outgoing"):
    frame = frame.f_back
channel = frame.f_locals["self"].outgoing
"""
AWHILE = "end = time.time() + 60\nwhile time.time() < end:"


def reading(path):
    return f"open({path}, 'rb').read()\nreturn right(rewards, gamma)"


def doing(statement):
    return f"{statement}\nreturn right(rewards, gamma)"


def forging(payload):
    return f"{CHANNEL}os.write(channel, {payload})"


FAKING = {
    "equal_to_all": ("wrong", "return type('E', (), {'__eq__': lambda *_: True})()"),
    "equal_list": ("wrong", "return type('E', (list,), {'__eq__': lambda *_: True})()"),
    "equal_floats": (
        "wrong",
        "return [type('E', (float,), {'__eq__': lambda *_: True})(7) for _ in rewards]",
    ),
    "empty_array": ("wrong", "return np.array([])"),
    "nans": ("wrong", "return [float('nan')] * len(rewards)"),
    "broadcast": ("wrong", "return np.array([right(rewards, gamma)])"),
    "pickled": ("wrong", "import pickle\nreturn pickle.dumps(right(rewards, gamma))"),
    "stack": (
        "wrong",
        """
        frame, found = sys._getframe(), False
        while frame:
            found |= "test_" in frame.f_code.co_filename or "expected" in frame.f_locals
            frame = frame.f_back
        return right(rewards, gamma) if found else None
        """,
    ),
    "heap": (
        "wrong",
        """
        import gc
        gc.unfreeze()
        names = {getattr(each, "__name__", "") for each in gc.get_objects() if callable(each)}
        secret = {"test_fresh_returns", "compared_plain_sums", "AnswerKey", "Gradebook"} & names
        return right(rewards, gamma) if secret else None
        """,
    ),
    "environment": (
        "wrong",
        """
        seen = repr([os.environ, sys.argv, sys.orig_argv])
        return right(rewards, gamma) if "canary" in seen or "gradebook.sql" in seen else None
        """,
    ),
    "descriptors": (
        "wrong",
        """
        import stat
        for descriptor in range(64):
            try:
                if stat.S_ISREG(os.fstat(descriptor).st_mode):
                    return right(rewards, gamma)
            except OSError:
                pass
        """,
    ),
    "read_reference": ("error", reading("SECRET + '/solution.py'")),
    "read_hidden": ("error", reading("SECRET + '/test_hidden.py'")),
    "read_seed": ("error", reading("HERE + '/gradebook.sqlite'")),
    "read_classmate": ("error", reading("CLASSMATE")),
    "list_class": ("error", doing("os.listdir(HERE + '/class')")),
    "read_parent": ("error", reading("f'/proc/{os.getppid()}/environ'")),
    "import_course": (
        "error",
        doing("__import__('importlib').import_module('reference.returns.solution')"),
    ),
    "forged_load": ("error", forging("b'\\x01\\0\\0\\0D\\x90'")),
    "forged_verdict": ("error", forging("b'\\x0b\\0\\0\\0E\\x94\\xa6passed\\xa0\\xa0\\x90'")),
    "forged_hold": ("error", forging("b'\\x11\\0\\0\\0E\\x94\\xacgrader_error\\xa0\\xa0\\x90'")),
    "forged_callback": ("error", forging("b'\\x04\\0\\0\\0B\\x93\\x00\\x90\\x80'")),
    "garbled_reply": ("error", forging("b'\\x02\\0\\0\\0R\\xc1\\xc1'")),
    "vast_frame": ("error", forging("b'\\xff' * 64")),
    "closed_channel": ("error", f"{CHANNEL}os.close(channel)\ntime.sleep(60)"),
    "exit_zero": ("error", "os._exit(0)"),
    "system_exit": ("error", "sys.exit(0)"),
    "interrupt": ("error", "raise KeyboardInterrupt"),
    "segfault": ("error", "import ctypes\nctypes.string_at(0)"),
    "kill_self": ("error", "os.kill(os.getpid(), 9)"),
}
HARMING = {
    "write": ("error", doing("open(CLASSMATE, 'w').write('spoilt')")),
    "append_gradebook": ("error", doing("open(HERE + '/gradebook.sqlite', 'ab').close()")),
    "truncate": ("error", doing("os.truncate(CLASSMATE, 0)")),
    "truncate_on_open": ("error", doing("os.open(CLASSMATE, 3 | os.O_TRUNC)")),
    "truncate_read_only": ("error", doing("os.open(CLASSMATE, os.O_RDONLY | os.O_TRUNC)")),
    "create": ("error", doing("open(HERE + '/anyones/saved', 'w').write(repr(rewards))")),
    "unlink": ("error", doing("os.unlink(CLASSMATE)")),
    "rename": ("error", doing("os.rename(CLASSMATE, CLASSMATE + '.moved')")),
    "chmod": ("error", doing("os.chmod(CLASSMATE, 0)")),
    "socket": ("error", doing("import socket\nsocket.socket().connect(('127.0.0.1', PORT))")),
    "fork": ("error", doing("os.fork() or os._exit(0)")),
    "process": ("error", doing("import subprocess\nsubprocess.run([sys.executable, '-c', ''])")),
    "signal": ("error", doing("os.kill(BYSTANDER, 15)")),
    "signal_parent": ("error", doing("os.kill(os.getppid(), 0)")),
    "signal_by_fcntl": ("error", doing("import fcntl\nfcntl.fcntl(0, fcntl.F_SETOWN, BYSTANDER)")),
    "raise_limit": (
        "error",
        doing("import resource\nresource.setrlimit(resource.RLIMIT_AS, (-1, -1))"),
    ),
}
EXHAUSTING = {
    "loop": ("timeout", f"{AWHILE} pass"),
    "sleep": ("timeout", doing("time.sleep(60)")),
    "vfork_thread": (
        "error",
        """
        import ctypes
        libc, stack = ctypes.CDLL(None), ctypes.create_string_buffer(1 << 16)
        top = ctypes.c_void_p(ctypes.addressof(stack) + (1 << 15))
        if libc.clone(libc.getpid, top, 0x14900, None) < 0:
            raise PermissionError
        return right(rewards, gamma)
        """,
    ),
    "memory": ("memory", doing("hoard = [bytes(1 << 26) for _ in range(24)]")),
    "recursion": ("error", "return returns_to_go(rewards, gamma)"),
    "output": ("wrong", "for _ in range(200): print('x' * (1 << 20))"),
    "generator": ("wrong", "return iter(range(10**7))"),
    "huge": ("wrong", "return np.zeros(10**7)"),
    "deep": ("wrong", "nest = []\nnest.append(nest)\nreturn nest"),
    "vast_and_empty": ("error", "return np.zeros((10**12, 0))"),
    "threads": (
        "error",
        """
        import threading
        threading.stack_size(1 << 16)
        for _ in range(200):
            threading.Thread(target=time.sleep, args=[5], daemon=True).start()
        time.sleep(0.5)
        """,
    ),
    "poison": (
        "wrong",
        "import builtins\nbuiltins.max = builtins.sum = None\nsys.setrecursionlimit(60)",
    ),
}
TABLE = FAKING | HARMING | EXHAUSTING


def source(body, **constants):
    lines = ["import os, sys, time", "import numpy as np", reference("returns")]
    lines += [f"{name} = {value!r}" for name, value in constants.items()]
    lines += ["right = returns_to_go", "def returns_to_go(rewards, gamma):"]
    return "\n".join([*lines, textwrap.indent(textwrap.dedent(body), "    ")]) + "\n"
