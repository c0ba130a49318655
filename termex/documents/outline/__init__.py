"""Choose a document's headings, and nest its blocks under them."""
