"""Two configurations on the same simulated people."""
