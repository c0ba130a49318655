"""One module for each format, with `open_rows(request)`, which returns an `OpenTable`."""
