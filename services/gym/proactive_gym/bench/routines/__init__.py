"""Planning and perception on recorded cooking."""
