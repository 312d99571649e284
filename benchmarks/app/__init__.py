"""The drawn table, measured beside the chat."""
