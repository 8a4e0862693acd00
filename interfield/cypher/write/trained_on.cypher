// A digest of what training read, and a revision that the model fits.
MATCH (:Interfield {role: 'state'})-[live:ANSWERS_WITH]->(model:Model {kind: 'topics'})
SET live.learned_from = coalesce(live.learned_from, $digest), model.data_revision = $revision
