"""Drawing a view of a battle: ground, pieces, marks and motion."""
