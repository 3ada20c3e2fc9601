"""Keeps a delegation's lease, from a thread, so that a busy event loop cannot lose it."""

import logging
import threading
from dataclasses import replace

from . import _routes as routes
from ._caller import Caller
from ._errors import SkillholdError, Unavailable
from ._transport import block

log = logging.getLogger("skillhold")


def keep(caller: Caller, delegation: str, seconds: int, stop: threading.Event) -> None:
    """Sends three heartbeats in each lease, until `stop` is set or the delegation has ended."""
    interval = seconds / 3
    # A heartbeat that hangs must not hold up the next one.
    caller = replace(caller, retries=0, timeout=min(caller.timeout, interval))

    def beat() -> None:
        pause = interval
        while not stop.wait(pause):
            try:
                block(caller.call(routes.HEARTBEAT, id=delegation))
                pause = interval
            except Unavailable as error:
                if pause == interval:
                    log.warning("A heartbeat of %s failed, and is retried. %s", delegation, error)
                pause = min(interval / 4, 1)
            except SkillholdError:
                # The worker gets the same refusal at its next call, or when its block ends.
                return

    threading.Thread(target=beat, name=f"skillhold-lease-{delegation}", daemon=True).start()
