"""What the side wants: goals, squads, carriers, tempo and purchases."""
