"""Makes this process and its children see a kernel that has no Landlock."""

import errno

import pyseccomp


def refuse_landlock():
    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for name in ("create_ruleset", "add_rule", "restrict_self"):
        rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), f"landlock_{name}")
    rules.load()
