"""Show expressions in their text: as a page, in a terminal or in a notebook."""
