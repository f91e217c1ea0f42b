"""What is stored or sent: saves, rule sets, settings and progress."""
