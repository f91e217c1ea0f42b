"""Expeditions: runs of generated battles, fought with one army on a campaign's stages."""
