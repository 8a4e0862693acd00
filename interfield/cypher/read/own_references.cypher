// The works that are not loaded, and that no other paper cites.
MATCH (paper:Paper)-[:CITES]->(work:Reference) WHERE paper.id IN $ids
WITH work, count(*) AS citers WHERE citers = COUNT { (work)<-[:CITES]-() }
RETURN collect(work.id)
