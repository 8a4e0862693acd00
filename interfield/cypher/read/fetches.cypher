MATCH (source:Source {id: $id}) WHERE source.fetches IS NOT NULL
RETURN source.fetches
