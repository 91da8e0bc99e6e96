"""Arranging a fork server's memory, so that a runner's new objects lie close together.

The first write to each page costs a runner a page fault, and these take a third of its time.
"""

import ctypes

HUGE_PAGE = 2 << 20
SERVERS_ROOM = 32 << 10  # for what the server itself still allocates
UNBROKEN_ROW = 6000  # bytes
MAX_GAPS = 20_000  # of one size
_MADV_HUGEPAGE = 14

_libc = ctypes.PyDLL(None)
_malloc, _python_malloc = _libc["malloc"], ctypes.pythonapi["PyObject_Malloc"]
_malloc.restype = _python_malloc.restype = ctypes.c_size_t
_malloc.argtypes = _python_malloc.argtypes = [ctypes.c_size_t]


def prepare_for_forks() -> None:
    _fill_pythons_gaps()
    if hasattr(_libc, "gnu_get_libc_version"):
        _fill_mallocs_gaps()
        _continue_in_a_huge_page()


def _end_of_the_heap() -> int:
    """A block this large fits no gap. The heap keeps its room when it is freed."""
    for _ in range(2):  # malloc maps the first block apart, and puts the next in the heap
        block: int = _malloc(2 * (HUGE_PAGE + SERVERS_ROOM))
        _libc.free(ctypes.c_void_p(block))
    return block


def _fill_pythons_gaps() -> None:
    """Takes the free blocks of each size, until they come in an unbroken row."""
    for size in range(512, 0, -16):
        first = last = 0
        for _ in range(MAX_GAPS):
            block = _python_malloc(size)
            first, last = first if block == last + size else block, block
            if last - first > UNBROKEN_ROW:
                break


def _fill_mallocs_gaps() -> None:
    end = _end_of_the_heap()
    for size in [*(1 << bits for bits in range(16, 10, -1)), *range(1032, 8, -16)]:
        for _ in range(MAX_GAPS):
            if _malloc(size) >= end:
                break


def _continue_in_a_huge_page() -> None:
    """One fault then gives a runner room for its first arrays, in place of 512 faults."""
    end = _end_of_the_heap()
    page = (end + SERVERS_ROOM + HUGE_PAGE) // HUGE_PAGE * HUGE_PAGE
    _libc.madvise(ctypes.c_void_p(page), ctypes.c_size_t(HUGE_PAGE), _MADV_HUGEPAGE)
    _malloc(page - end - SERVERS_ROOM)
