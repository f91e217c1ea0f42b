"""A battlefield as an author writes it, in any format, and its way to and from a State."""
