"""The seccomp allow-list: compute, read files, talk on an open descriptor, and nothing else."""

import contextlib
import errno
import fcntl
import os
import termios

_ALLOWED = """
    read write readv writev pread64 lseek close close_range dup dup2 dup3
    fstat newfstatat stat lstat statx access faccessat faccessat2 readlink readlinkat
    getdents64 getcwd mmap munmap mremap mprotect madvise brk futex rseq set_robust_list
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall exit exit_group
    nanosleep clock_nanosleep select pselect6 poll ppoll pause sched_yield sched_getaffinity
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit getrandom uname sysinfo
    setitimer getitimer alarm
    getpid gettid getppid getuid geteuid getgid getegid
"""
_CLONE_THREAD, _CLONE_VFORK = 0x10000, 0x4000
_ACCESS_MODE = 3
# libseccomp 2.4 does not know these names. Calls this new have one number on every architecture.
_NUMBERS = {"clone3": 435, "close_range": 436, "faccessat2": 439}


def compile_filter(*, landlocked: bool, also: tuple[str, ...] = ()) -> bytes:
    """The filter as BPF. Without Landlock, nothing may be opened for writing at all."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    with contextlib.suppress(OSError):  # libseccomp 2.5 can sort the rules, which loads faster
        rules.set_attr(seccomp.Attr.CTL_OPTIMIZE, 2)

    def allow(name: str, *conditions: object) -> None:
        rules.add_rule(seccomp.ALLOW, _NUMBERS.get(name, name), *conditions)

    for name in [*_ALLOWED.split(), *also]:
        allow(name)
    # Landlock ABI 1 checks neither O_TRUNC on a read-only open nor access mode 3.
    changes = _ACCESS_MODE | os.O_TRUNC | os.O_CREAT
    for name, flags in [("open", 1), ("openat", 2)]:
        allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, changes, os.O_RDONLY))
        for mode in (os.O_WRONLY, os.O_RDWR) if landlocked else ():
            allow(name, seccomp.Arg(flags, seccomp.MASKED_EQ, _ACCESS_MODE, mode))
    # Other fcntl and ioctl commands can send signals or change a file's attributes.
    for command in (fcntl.F_GETFD, fcntl.F_SETFD, fcntl.F_GETFL, fcntl.F_DUPFD_CLOEXEC):
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))
    for command in (fcntl.F_GETLK, fcntl.F_SETLK, fcntl.F_SETLKW) if "flock" in also else ():
        allow("fcntl", seccomp.Arg(1, seccomp.EQ, command))  # the other way to lock a file
    for command in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX):
        allow("ioctl", seccomp.Arg(1, seccomp.EQ, command))
    allow("prlimit64", seccomp.Arg(0, seccomp.EQ, 0), seccomp.Arg(2, seccomp.EQ, 0))
    # Threads, but no processes. clone3 hides its flags; on ENOSYS, libc falls back to clone.
    # A thread that waits on a vfork would seem to be waiting for the machine, not sleeping.
    allow("clone", seccomp.Arg(0, seccomp.MASKED_EQ, _CLONE_THREAD | _CLONE_VFORK, _CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), _NUMBERS["clone3"])

    # A pipe holds twice the longest filter. conda's Python has no `os.memfd_create`.
    reading, writing = os.pipe()
    with open(reading, "rb") as exported:
        with open(writing, "wb") as target:
            rules.export_bpf(target)
        return exported.read()
