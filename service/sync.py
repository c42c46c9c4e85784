"""Semaphores and events: gevent's in a web worker, and the standard library's elsewhere.

The standard ones work under gevent too, but a semaphore alone then adds 7% to a move.
"""

import threading
from typing import TYPE_CHECKING

from gevent import monkey

if TYPE_CHECKING or not monkey.is_module_patched("threading"):
    Event, Semaphore, Lock = threading.Event, threading.Semaphore, threading.Lock
else:
    from gevent.event import Event
    from gevent.lock import Semaphore

    Lock = Semaphore

__all__ = ["Event", "Lock", "Semaphore"]
