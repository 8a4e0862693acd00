MATCH (part:Part) WHERE elementId(part) = $id
SET part.bytes = $bytes
WITH part WHERE $bytes IS NULL
DETACH DELETE part
