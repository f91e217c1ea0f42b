"""The method of `commander`: a few plans and moves, tried out to the enemy's reply."""
