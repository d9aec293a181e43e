"""Record a learner's own search as a tree of positions, and find its first wrong result."""
