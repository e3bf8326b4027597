"""What drawings are made on: PDF pages and SVG."""
