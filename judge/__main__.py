"""Starts the `judge` command as a process of its own. `python -m judge` is the same."""

import gc


def start() -> None:
    # Importing makes many objects and frees none, and nothing needs freeing at the exit either.
    # Left as it is, the garbage collector is a large part of a run that finds nothing to do.
    gc.set_threshold(50_000)
    from judge.cli import main

    try:
        main(prog_name="judge")
    finally:
        gc.freeze()


if __name__ == "__main__":
    start()
