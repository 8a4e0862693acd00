MATCH (source:Source {id: $id})
SET source.fetches = $properties.fetches, source.path = $properties.path
