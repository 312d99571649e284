"""The settings: where they are read from, what they may be, and warnings about those that look like mistakes."""

from .settings import Settings as Settings
from .settings import load_settings as load_settings
