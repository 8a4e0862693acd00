UNWIND $rows AS row
MATCH (:Author {id: row.id})-[old:WORKS_IN]->()
DELETE old;

UNWIND $rows AS row
MATCH (author:Author {id: row.id})
SET author.digest = row.digest
WITH author, row
UNWIND row.domains AS work
MATCH (domain:Domain {name: work[0]})
CREATE (author)-[:WORKS_IN {papers: work[1], home: work[2]}]->(domain);
