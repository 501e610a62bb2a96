"""The editor that `judge scenario edit` opens in a browser."""
