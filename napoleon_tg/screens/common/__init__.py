"""What many screens share (buttons, names, phrases and dates), and the screens that belong to no one subject."""
