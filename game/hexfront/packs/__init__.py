"""Packs: a folder of maps and campaigns as one file, to send and to install."""
