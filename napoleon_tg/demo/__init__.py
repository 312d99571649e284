"""The unchanged bot, the sandbox as its Telegram, and a web page as the players' phones."""

from .launch import demo_settings, run_demo

__all__ = ["demo_settings", "run_demo"]
