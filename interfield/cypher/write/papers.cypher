UNWIND $stale AS id
MATCH (:Paper {id: id})-[old:WROTE|PUBLISHED_IN|IN_DOMAIN]-()
DELETE old;

UNWIND $rows AS row
MERGE (paper:Paper {id: row.id})
SET paper += row.properties, paper.digest = row.digest,
    paper.retraction = row.properties.retraction, paper.index_terms = row.properties.index_terms
WITH paper, row
CALL (paper, row) {
  UNWIND range(0, size(row.authors) - 1) AS i
  MATCH (author:Author {id: row.authors[i]})
  CREATE (author)-[:WROTE {position: i + 1, institutions: row.institutions[i]}]->(paper)
}
CALL (paper, row) {
  MATCH (venue:Venue {name: row.venue})
  CREATE (paper)-[:PUBLISHED_IN]->(venue)
}
CALL (paper, row) {
  UNWIND row.domains AS name
  MATCH (domain:Domain {name: name})
  CREATE (paper)-[:IN_DOMAIN]->(domain)
};
