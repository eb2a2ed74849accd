"""`python -m minewise`."""

from minewise.cli import main

if __name__ == "__main__":
    main()
