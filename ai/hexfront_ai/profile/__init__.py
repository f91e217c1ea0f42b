"""The weights and switches of each level, and the files that hold them."""
