"""Who may use the bot, how often they may ask, and how much they may hold."""
