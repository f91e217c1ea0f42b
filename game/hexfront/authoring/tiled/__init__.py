"""Tiled's files. Reading goes from `files` through `prepare` and `document` to `to_draft`."""

import logging
import os

# pytmx complains on import that pygame, which it does not need, is missing.
logging.getLogger("pytmx").setLevel(logging.CRITICAL)

# pytmx imports pygame if that is installed, whose greeting would spoil a command's JSON.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
