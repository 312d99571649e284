"""Reading the words after a command. They are read as meant or refused with an example, and never dropped."""


class UnreadWords(Exception):
    """Raised by a command's handler that cannot read its words. The answer is the command's examples."""
