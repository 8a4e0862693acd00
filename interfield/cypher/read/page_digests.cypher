// Columns travel many times faster than rows. Grouping keeps each one to a sixteenth of the whole.
MATCH (n:Page)
RETURN left(n.digest, 1) AS share, collect(n.id) AS ids, collect(n.digest) AS digests
