"""Card nights: /night, and the words after it."""
