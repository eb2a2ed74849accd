"""The full-screen game, on Textual."""

import os

# Textual paints at its next frame, which at the default 60 a second makes a key wait up to 17 ms. Frames
# are only drawn when something has changed, so a high rate costs nothing while idle.
os.environ.setdefault("TEXTUAL_FPS", "1000")
