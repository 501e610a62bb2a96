"""The SQLite database: its rows, its transactions and its migrations."""
