"""Sends messages: it decides what each chat should get, in which order, and at which pace."""
