MATCH (:Interfield {role: $role})-[:HAS_PART]->(part:Part)
WITH part ORDER BY part.index
RETURN part.name AS name, part.bytes AS bytes
