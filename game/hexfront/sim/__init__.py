"""The rules as array code, for trying many turns quickly. Tests hold it to `execute`."""
