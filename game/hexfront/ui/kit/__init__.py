"""What every screen is made of: drawing, widgets, dialogs, keys and the window."""
