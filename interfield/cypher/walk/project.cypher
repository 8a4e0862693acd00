// The undirected graph that a method walks. `models/walk/random_walk.py` builds the same one as a matrix.
// $freshness maps each year to what a paper of that year weighs.
CALL () {
  MATCH (source:Author|Topic)
  RETURN source, null AS target, null AS weight

  UNION ALL
  MATCH (source:Author)-[:COAUTHOR]->(target:Author) WHERE $memory IS NULL
  RETURN source, target, 1.0 AS weight

  UNION ALL  // An edge for each joint paper. Parallel edges add up.
  MATCH (paper:Paper) WHERE $memory IS NOT NULL AND paper.retraction IS NULL
  WITH paper, COUNT { (paper)<-[:WROTE]-() } AS team WHERE 1 < team <= $largest_team
  MATCH (source)-[first:WROTE]->(paper)<-[second:WROTE]-(target) WHERE first.position < second.position
  RETURN source, target, $freshness[toString(coalesce(paper.year, 0))] / (team - 1) AS weight

  UNION ALL  // An author sends a fixed share of their weight to their topics.
  MATCH (source:Author) WHERE $topics <> 'none'
  WITH source, CASE
    WHEN $memory IS NOT NULL THEN reduce(
      total = 0.0, year IN [(source)-[:WROTE]->(paper) WHERE paper.retraction IS NULL | coalesce(paper.year, 0)] |
      total + $freshness[toString(year)]
    )
    WHEN EXISTS { (source)-[:COAUTHOR]-() } THEN COUNT { (source)-[:COAUTHOR]-() }
    ELSE 1
  END AS output
  MATCH (source)-[interest:INTERESTED_IN]->(target:Topic)
  WHERE $topics = 'home' OR target.collaborative
  WITH source, target, output, CASE $topics WHEN 'home' THEN interest.home_weight ELSE interest.weight END AS theta
  WHERE theta > 0
  RETURN source, target, theta * output * $topic_share / (1 - $topic_share) AS weight

  UNION ALL
  MATCH (source:Topic)-[aligned:ALIGNED_WITH]->(target:Topic) WHERE $topics = 'collaborative'
  RETURN source, target, $alignment_weight * aligned.weight AS weight

  UNION ALL  // Eq. 2 is a sum of two terms. Each becomes an edge.
  MATCH (topic:Topic) WHERE $topics = 'home'
  WITH topic.domain AS name, collect(topic) AS targets
  MATCH (source:Topic)-[reach:REACHES]->(:Domain {name: name})
  UNWIND targets AS target
  RETURN source, target, reach.weight / (2 * size(targets)) AS weight
}
WITH gds.graph.project(
  $name, source, target,
  CASE WHEN target IS NULL THEN {} ELSE {relationshipProperties: {weight: weight}} END,
  {undirectedRelationshipTypes: ['*']}
) AS projection
RETURN projection.nodeCount
