MATCH (:Interfield {role: $role})-[:HAS_PART]->(old:Part)
DETACH DELETE old;

MERGE (document:Interfield {role: $role})
FOREACH (properties IN $parts | CREATE (document)-[:HAS_PART]->(part:Part) SET part = properties);
