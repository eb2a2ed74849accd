"""The replay files of the desktop programs, one module per format. Each gives a `Recording`."""
