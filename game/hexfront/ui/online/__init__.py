"""Network games in the window: hosting, joining, the list of games, and the table in a battle."""
