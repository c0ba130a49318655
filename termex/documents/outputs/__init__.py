"""A document as Markdown, as a plain page, and as a view of how it was read."""
