"""What a letter says: commands, orders, answers and talk. `whole_letter.py` starts it."""
