MERGE (store:Interfield {role: 'vectors of ' + $encoder})
SET store.encoder = $encoder, store.dimensions = $dimensions
CREATE (store)-[:HAS_PART]->(:Part {name: 'vectors', bytes: $bytes})
