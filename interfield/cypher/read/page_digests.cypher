// Columns travel many times faster than rows. Grouping keeps each one to a sixteenth of the whole.
CALL () {
  MATCH (n:Page) WHERE $ids IS NULL RETURN n
  UNION ALL
  MATCH (n:Page) WHERE n.id IN $ids RETURN n
}
RETURN left(n.digest, 1) AS share, collect(n.id) AS ids, collect(n.digest) AS digests
