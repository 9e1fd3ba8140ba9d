"""What a court figure wears."""
