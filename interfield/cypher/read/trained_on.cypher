MATCH (:Interfield {role: 'state'})-[live:ANSWERS_WITH]->(model:Model {kind: 'topics'}) WHERE model.format <= $format
RETURN coalesce(coalesce(live.learned_before, []) + live.learned_from, []) AS digests,
       [(model)-[:HAS_PART]->(part {name: 'rankers.json'}) | part.bytes][0] AS rankers
