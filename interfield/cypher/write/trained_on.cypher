// A digest of what training read, and the revision that holds just that.
MATCH (:Interfield {role: 'state'})-[live:ANSWERS_WITH]->(model:Model {kind: 'topics'})
SET live.learned_from = $digest, model.data_revision = $revision
