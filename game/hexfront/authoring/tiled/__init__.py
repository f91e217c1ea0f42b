"""Tiled's files. Reading goes from `files` through `prepare` and `document` to `to_draft`."""

import logging

# pytmx complains on import that pygame, which it does not need, is missing.
logging.getLogger("pytmx").setLevel(logging.CRITICAL)
