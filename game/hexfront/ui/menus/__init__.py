"""The title screen, and the dialogs that are reached from more than one screen."""
