"""Load, apply, commit: the one way that anything changes.

A step is an async function of a `Work`. It may run several times, so it has no effect but through that `Work`.
Nothing here sends a message: a step changes documents and posts letters, and the painter does the rest.
"""

from .core import Service
from .work import Work

__all__ = ["Service", "Work"]
