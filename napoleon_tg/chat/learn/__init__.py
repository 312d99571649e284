"""The commands and buttons that teach: /learn, the Review and the coach."""
