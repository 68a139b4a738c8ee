"""Files: one module for each format, and one owner for writing."""
