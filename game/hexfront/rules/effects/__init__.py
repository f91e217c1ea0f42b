"""What the shared effects do. Each function adds what happens to `events`."""
