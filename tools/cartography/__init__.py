"""Makes the outlines that maps are drawn from, which lie beside the scenarios as KEY.geometry.json.

To change them, edit a sketch in tools/sketches/, whose keys are in sketch.py, and run:

    atlas=$(mktemp -d)
    npm pack world-atlas@2.0.2 --pack-destination "$atlas"
    tar -xzf "$atlas"/*.tgz -C "$atlas"
    python -m tools.cartography "$atlas/package" tools/sketches/*.toml

It lists each border that differs from the sketch's scenario, and then exits with 1.
`python -m tools.europe "$atlas/package"` makes those of The Napoleonic Wars from its scenario.
"""
