"""Card nights: their messages and menus."""
