"""Pictures, and the batches that put them on the screen. Here y points down, as in Tiled."""
