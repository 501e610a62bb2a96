"""Looking after a home: making it, checking it, backing it up, and the GM's terminal."""
