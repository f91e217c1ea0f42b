"""The Python side of the search: it lays a battle out as tables, and reads the results."""
