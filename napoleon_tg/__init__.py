"""Napoleon for Telegram.

The public Python names are those in each package's `__all__`, with their arguments, and the sandbox's API. Deeper
modules are internal, and may change. "What stays the same" in the README lists the rest of what is public.
"""
