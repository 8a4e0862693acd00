MATCH (author:Author {id: $id})
RETURN COLLECT {
         MATCH (author)-[post:AFFILIATED_WITH]->(institution)
         RETURN institution {.id, .name, first_year: post.first_year, last_year: post.last_year}
         ORDER BY coalesce(post.last_year, 0) DESC, institution.id
       } AS institutions,
       COLLECT {
         MATCH (author)-[:WROTE]->(paper)
         RETURN paper {.id, .title, .year}
         ORDER BY coalesce(paper.year, 0) DESC, paper.id
       } AS works,
       COLLECT {
         MATCH (author)-[edge:INTERESTED_IN]->(topic:Topic {model: $model})
         RETURN topic {.id, .label, .domain, score: edge.weight}
         ORDER BY edge.weight DESC, topic.id
       } AS interests,
       COLLECT {
         MATCH (author)-[:WROTE]->(paper)<-[:WROTE]-(other)
         WHERE paper.retraction IS NULL AND COUNT { (paper)<-[:WROTE]-() } <= $largest_team
         WITH other, paper ORDER BY coalesce(paper.year, 0) DESC, paper.id
         WITH other, collect(paper.id) AS papers
         RETURN other {.id, .name, papers: papers}
         ORDER BY size(papers) DESC, other.id
       } AS coauthors
