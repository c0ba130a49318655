"""How any job is run: sources, batches, threads, notes and the spool."""
