"""Napoleon for Telegram. Every module is internal: the public surface is the command line and the settings."""
