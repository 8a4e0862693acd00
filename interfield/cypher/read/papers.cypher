CALL () {
  MATCH (paper:Paper) WHERE $ids IS NULL RETURN paper
  UNION ALL
  MATCH (paper:Paper) WHERE paper.id IN $ids RETURN paper
}
RETURN paper.id, paper.title, coalesce(paper.abstract, ''), paper.year, coalesce(paper.doi, ''),
       coalesce(paper.keywords, []), coalesce(paper.aliases, []),
       coalesce(paper.volume, ''), coalesce(paper.page, ''), paper.cited_by, coalesce(paper.retraction, ''),
       coalesce(paper.index_terms, []),
       coalesce(head([(paper)-[:PUBLISHED_IN]->(venue) | venue.name]), '') AS venue,
       [(paper)<-[wrote:WROTE]-(author) | [wrote.position, author.id, wrote.institutions]] AS authors,
       [(paper)-[:IN_DOMAIN]->(domain) | domain.name] AS domains,
       [(paper)-[:CITES]->(cited) | cited.id] AS references
