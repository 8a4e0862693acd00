MATCH (source:Source)
SET source.replaced = CASE WHEN source.id IN $ids THEN true END
