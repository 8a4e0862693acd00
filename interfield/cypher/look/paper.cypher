MATCH (paper:Paper {id: $id})
RETURN paper {
         .id, .title, .year, .cited_by, abstract: coalesce(paper.abstract, ''), doi: coalesce(paper.doi, ''),
         retraction: coalesce(paper.retraction, ''), keywords: coalesce(paper.keywords, []),
         venue: coalesce(head([(paper)-[:PUBLISHED_IN]->(venue) | venue.name]), ''),
         domains: COLLECT { MATCH (paper)-[:IN_DOMAIN]->(domain) RETURN domain.name ORDER BY domain.name }
       } AS fields,
       COLLECT {
         MATCH (paper)<-[wrote:WROTE]-(author) RETURN author {.id, .name} ORDER BY wrote.position
       } AS authors,
       COLLECT {
         MATCH (paper)-[edge:ABOUT]->(topic:Topic {model: $model})
         RETURN topic {.id, .label, .domain, score: edge.weight}
         ORDER BY edge.weight DESC, topic.id
       } AS topics
