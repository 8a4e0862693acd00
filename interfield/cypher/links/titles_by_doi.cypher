MATCH (paper:Paper)
WHERE paper.doi IN $dois AND EXISTS { (paper)<-[:WROTE]-() }
RETURN paper.doi AS doi, paper.title AS title
