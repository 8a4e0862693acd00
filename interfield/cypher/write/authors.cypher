// Authors come last first, so that the co-authors to whom they own a tie are there.
UNWIND $stale AS id
MATCH (author:Author {id: id})
REMOVE author.names, author.email_year, author.country  // A row has them only if they have a value.
WITH author
MATCH (author)-[old:WORKS_IN|AFFILIATED_WITH]->()
DELETE old;

UNWIND $untied AS row
MATCH (:Author {id: row[0]})-[old:COAUTHOR]->(other) WHERE other.id IN row[1]
DELETE old;

UNWIND $rows AS row
MERGE (author:Author {id: row.id})
SET author += row.properties, author.digest = row.digest
WITH collect([author, row]) AS written  // All of them, before the first tie.
UNWIND written AS pair
WITH pair[0] AS author, pair[1] AS row
CALL (author, row) {
  UNWIND row.domains AS work
  MATCH (domain:Domain {name: work[0]})
  CREATE (author)-[:WORKS_IN {papers: work[1], home: work[2]}]->(domain)
}
CALL (author, row) {
  UNWIND row.institutions AS post
  MATCH (institution:Institution {id: post[0]})
  CREATE (author)-[:AFFILIATED_WITH {first_year: post[1], last_year: post[2]}]->(institution)
}
CALL (author, row) {
  UNWIND row.coauthors AS tie
  MATCH (other:Author {id: tie[0]})
  CREATE (author)-[:COAUTHOR {papers: tie[1], first_year: tie[2], last_year: tie[3]}]->(other)
};
