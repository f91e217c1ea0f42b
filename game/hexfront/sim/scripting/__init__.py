"""A map's script in the simulation, as tables and kernels."""
