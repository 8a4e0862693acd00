MATCH (store:Interfield)-[:HAS_PART]->(part:Part {name: 'vectors'})
WHERE store.encoder = coalesce($encoder, store.encoder) AND part.bytes IS NOT NULL
RETURN elementId(part) AS id, store.dimensions AS dimensions, part.bytes AS bytes
