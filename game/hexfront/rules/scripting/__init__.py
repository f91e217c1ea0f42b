"""Running a map's script: judging its facts, firing its triggers and applying their effects."""
