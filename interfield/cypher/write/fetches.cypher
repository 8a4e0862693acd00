MATCH (source:Source {id: $id})
SET source.fetches = $fetches
