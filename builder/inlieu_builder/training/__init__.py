"""What makes the learned weights in `data/`. `make train` runs it."""
