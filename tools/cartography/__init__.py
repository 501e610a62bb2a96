"""Makes the outlines that maps are drawn from. `docs/maps.md` says how to run it."""
