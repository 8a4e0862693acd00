UNWIND $rows AS row
MATCH (:Paper {id: row.id})-[old:IN_DOMAIN]->()
DELETE old;

UNWIND $rows AS row
MATCH (paper:Paper {id: row.id})
SET paper.digest = row.digest
WITH paper, row
UNWIND row.domains AS name
MATCH (domain:Domain {name: name})
CREATE (paper)-[:IN_DOMAIN]->(domain);
