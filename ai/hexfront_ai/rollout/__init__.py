"""Quick, greedy turns in the simulation: the model of a reply, and of our answer to it."""
