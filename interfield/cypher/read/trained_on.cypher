MATCH (:Interfield {role: 'state'})-[live:ANSWERS_WITH]->(model:Model {kind: 'topics'}) WHERE model.format <= $format
RETURN live.trained_on AS digest, [(model)-[:HAS_PART]->(part {name: 'rankers.json'}) | part.bytes][0] AS rankers
