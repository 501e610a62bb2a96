"""The map of a rules file, for the editor: what its page draws, and what each act there changes."""
