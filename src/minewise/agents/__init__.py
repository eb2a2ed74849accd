"""Other people's solvers. Each runs as a process of its own, which is sent positions and nothing else."""
