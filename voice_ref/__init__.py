"""A hands-free referee for Not Under My Roof."""
