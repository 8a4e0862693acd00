// Which references influenced a paper most, and in which sentence?
// $paper: Its id, DOI or title.
// $category = drill_down: The kind of citation.
// $top = 10: How many rows.
MATCH (paper:Paper) WHERE $paper IN [paper.id, paper.doi, paper.title]
MATCH (paper)-[citation:CITES {category: $category}]->(work)
// `learned_influence` is the model's own estimate. With the built-in model, `influence` is a formula set by judgement.
RETURN coalesce(work.title, work.text, work.id) AS title, citation.influence AS influence,
       coalesce(citation.sentence, head(citation.contexts)) AS sentence,
       citation.learned_influence AS learned_influence
ORDER BY coalesce(influence, 0) DESC, title LIMIT $top
