"""Composes a hex's picture from its terrain and its neighbours.

Terrain (128x112 flat-top, 112x128 pointy-top)
    plain, road, bridge, forest, hill, mountain, river, beach, sea
"""
