"""Panels as plain values: a screen describes them afresh whenever something has changed.

Sizes are in points, which are pixels in a 1280x720 window at the usual interface scale.
"""
