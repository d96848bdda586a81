"""Lets ``python -m bowers`` run the command."""

from bowers._cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
