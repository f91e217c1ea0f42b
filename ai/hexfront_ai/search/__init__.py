"""The compiled search for a turn: simulated annealing over plans."""
