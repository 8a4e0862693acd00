MATCH (topic:Topic|StagedTopic) WHERE topic:StagedTopic = $staged
WITH topic ORDER BY topic.index
WITH collect(topic) AS topics
UNWIND range(0, size($ids) - 1) AS i
MATCH (paper:Paper {id: $ids[i]})
UNWIND range($starts[i], $starts[i + 1] - 1) AS j
WITH paper, topics[$topics[j]] AS topic, j
CREATE (paper)-[:ABOUT {weight: $columns[0][j]}]->(topic)
