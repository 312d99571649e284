"""Keeps the bot's process small on a machine with little memory."""

import platform
from importlib.util import find_spec

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3
_LARGE_BYTES = 2**20


def give_back_large_blocks() -> None:
    """Has glibc return every large block to the system as soon as it is freed.

    Left to itself, it raises both thresholds to fit the largest block so far, and so keeps a picture's memory for good.
    """
    if platform.libc_ver()[0] == "glibc" and find_spec("_ctypes"):  # A home-built Python may lack ctypes.
        import ctypes

        for threshold in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(threshold, _LARGE_BYTES)
