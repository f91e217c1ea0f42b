"""The game itself: no files, no window, no AI."""
