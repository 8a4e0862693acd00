UNWIND $ids AS id
MATCH (paper:Paper {id: id})
RETURN id, paper.title, coalesce(paper.abstract, ''), coalesce(paper.keywords, [])
