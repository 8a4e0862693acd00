MATCH (topic:Topic|StagedTopic) WHERE topic:StagedTopic = $staged
WITH topic ORDER BY topic.index
WITH collect(topic) AS topics
UNWIND range(0, size($ids) - 1) AS i
MATCH (other:StagedTopic {id: $ids[i]})
UNWIND range($starts[i], $starts[i + 1] - 1) AS j
WITH other, topics[$topics[j]] AS topic, j
CREATE (other)-[:ALIGNED_WITH {weight: $columns[0][j]}]->(topic)
