"""Making battlefields: Tiled maps, text positions, the generator, and their checks."""
