"""Cards as SVG, and a sheet of them to print."""
