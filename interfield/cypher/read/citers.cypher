CALL () {
  MATCH (cited:Paper) WHERE cited.id IN $ids RETURN cited
  UNION ALL
  MATCH (cited:Reference) WHERE cited.id IN $ids RETURN cited
}
MATCH (paper:Paper)-[:CITES]->(cited)
RETURN collect(DISTINCT paper.id)
