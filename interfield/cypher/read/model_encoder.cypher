MATCH (:Interfield {role: 'state'})-[:ANSWERS_WITH]->(:Model {kind: 'topics'})-[:HAS_PART]->(part {name: 'encoder.json'})
RETURN part.name AS name, part.bytes AS bytes
