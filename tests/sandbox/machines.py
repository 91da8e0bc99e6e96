"""Commands that run gradebox as it would run on a lesser machine."""

_WITHOUT = """
import errno, os, sys, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for call in CALLS:
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), call)
rules.load()
os.execv(sys.executable, [sys.executable, "-m", "grader", *sys.argv[1:]])
"""
# What macOS and Windows lack, between them.
WITHOUT_FORK = """
import os, select, signal, socket, sys
del os.fork, signal.setitimer, socket.send_fds, select.poll
sys.modules.update(dict.fromkeys(["resource", "landlock", "pyseccomp"]))
"""


def without(python, *calls):
    return [str(python), "-c", _WITHOUT.replace("CALLS", repr(calls))]


def without_landlock(python):
    return without(python, "landlock_create_ruleset", "landlock_add_rule", "landlock_restrict_self")


def without_fork(python):
    return [str(python), "-P", "-c", f"{WITHOUT_FORK}from grader.cli import main; main()"]
