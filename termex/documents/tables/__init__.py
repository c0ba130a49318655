"""Raw rows of cells become clean grids, in which a cell is found by its row and column."""
