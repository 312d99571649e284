"""What the drawn table is sent: a view of its own type, and the words of its page."""
