MATCH (document:Interfield {role: $role})
OPTIONAL MATCH (document)-[:HAS_PART]->(part:Part)
DETACH DELETE document, part
