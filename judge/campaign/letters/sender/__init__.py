"""Who wrote a letter, and how one that is not proven is confirmed. `admission.py` starts it."""
