MATCH (topic:Topic {id: $id, model: $model})
RETURN topic {.id, .label, .domain, .words, .collaborative} AS summary,
       COLLECT {
         MATCH (topic)<-[edge:INTERESTED_IN]-(author:Author)
         WITH author, edge.weight AS share, COUNT { (author)-[:WROTE]->(own WHERE own.retraction IS NULL) } AS papers
         WHERE papers > 0
         RETURN author {.id, .name, papers: papers, share: share}
         ORDER BY share * papers DESC, author.id LIMIT $top
       } AS experts,
       COLLECT {
         MATCH (topic)<-[edge:ABOUT]-(paper:Paper) WHERE paper.retraction IS NULL
         RETURN paper {.id, .title, .year}
         // A title alone is too few words to be sure of.
         ORDER BY edge.weight * log(size(paper.title) + size(coalesce(paper.abstract, ''))) DESC, paper.id LIMIT $top
       } AS works,
       COLLECT {
         MATCH (topic)-[edge:ALIGNED_WITH]-(other:Topic)
         RETURN other {.id, .label, .domain, score: edge.weight}
         ORDER BY edge.weight DESC, other.id LIMIT $top
       } AS aligned
