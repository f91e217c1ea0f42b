"""Reading and writing the files that people type: text, checked TOML, atomic writes."""
