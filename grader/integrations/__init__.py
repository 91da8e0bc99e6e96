"""Working with other platforms: nbgrader and Gradescope."""
