"""Pictures of steps, and the lessons that are made of them."""
