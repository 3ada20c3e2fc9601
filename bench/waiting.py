"""Waits for a condition. The deadline is only there so that nothing hangs."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
GUARD = 60


def until(condition: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + GUARD
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited {GUARD} s in vain until {what}"
        time.sleep(0.02)
    return value
