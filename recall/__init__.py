"""What comes out: match, rank, gate and block. Import the module you need; this one stays empty for a fast start."""
