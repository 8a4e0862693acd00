MATCH (source:Source) WHERE source.digest IS NOT NULL AND ($replaced_too OR source.replaced IS NULL)
RETURN source.id AS id, source.name AS name, source.records AS records,
       toString(source.loaded_at) AS loaded_at, coalesce(source.notes, []) AS notes,
       coalesce(source.path, '') AS path
ORDER BY name, id
