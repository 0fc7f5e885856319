"""The real terminal: curses, keys and the mouse."""
