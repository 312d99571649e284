"""Sets aside work that has failed: it is logged and counted, and everything else goes on."""

import logging

from ..metrics import FAULTS
from ..store.documents import Unreadable

log = logging.getLogger(__name__)


def set_aside(what: str, error: Exception) -> None:
    if isinstance(error, Unreadable):
        FAULTS.labels("unreadable").inc()
        log.error("Set aside %s: %s", what, error)
    else:
        FAULTS.labels("bug").inc()
        log.error("Set aside %s", what, exc_info=error)
