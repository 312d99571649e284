"""The part of the bot that talks to Telegram. No other package imports python-telegram-bot."""
