"""The one error that is meant for whoever runs the program."""


class Fatal(Exception):
    """The program cannot go on. The message is one line that says what to do, and holds no secret."""
