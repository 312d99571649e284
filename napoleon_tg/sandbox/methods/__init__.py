"""The Bot API's methods. Importing a module registers those that it defines."""

from . import lookup, messaging, profile, receiving
from .registry import METHODS, Method

__all__ = ["METHODS", "Method", "lookup", "messaging", "profile", "receiving"]
