"""The settings: where they are read from, what they may be, and warnings about those that look like a slip."""

from .settings import Settings, load_settings
