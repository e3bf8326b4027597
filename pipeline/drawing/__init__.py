"""Page layout and drawing."""
