"""When the kernel took in a socket's latest bytes. A busy table reads them later than that."""

import socket
import struct
import sys
import time

_COARSE_CLOCK = 6
"""Linux's CLOCK_MONOTONIC_COARSE, which has the tick that TCP counts in."""
_LAST_DATA_RECV = struct.Struct("52xI")
"""That field of Linux's `tcp_info`, in milliseconds."""


def seconds_since_arrival(link: socket.socket | None) -> float:
    """At least so long ago. Only Linux says; elsewhere, and for a closed socket, it is 0."""
    if sys.platform != "linux" or link is None:
        return 0.0
    try:
        info = link.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECV.size)
        milliseconds: int = _LAST_DATA_RECV.unpack(info)[0]
        return max(0.0, milliseconds / 1000 - time.clock_getres(_COARSE_CLOCK))
    except (OSError, struct.error):
        return 0.0
