"""What each command and button does. Handlers run as steps of the service, and never use Telegram's library."""
