"""The screens of an expedition: setting out, choosing a route, and what came of it."""
