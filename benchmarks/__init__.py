"""Speed and memory, measured beside a peer in the same run. Run them with `scripts/benchmark`."""
