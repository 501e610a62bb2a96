"""What the judge does: reads letters, keeps the clock, runs phases, and checks its own past."""
