"""Cards as SVG, and what is made of that: a sheet to print, a PDF and PNG files."""
