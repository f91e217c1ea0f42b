"""The screens on which a battle is played or replayed."""
