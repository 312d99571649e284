"""The screens that teach: the rules, lessons, hints, the Review and the coach's verdict."""
