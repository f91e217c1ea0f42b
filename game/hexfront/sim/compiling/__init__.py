"""Compiling kernels with numba, and the tables of records that they work on."""
