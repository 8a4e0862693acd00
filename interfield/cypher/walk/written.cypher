MATCH (:Interfield {role: 'state'})-[:ANSWERS_WITH]->(model:Model {kind: 'topics'})
RETURN model.trained_at.epochMillis AS time
