"""The edge toward Telegram. No other package imports python-telegram-bot."""
