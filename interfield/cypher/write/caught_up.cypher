// Folding in only adds edges. So the model still fits what it fitted before, unless it has lost edges since.
MATCH (:Interfield {role: 'state'})-[live:ANSWERS_WITH]->(model:Model {kind: 'topics'})
SET live.learned_before = CASE WHEN model.incomplete IS NULL
                          THEN coalesce(live.learned_before, []) + live.learned_from END
SET live.learned_from = $digest, model.data_revision = $revision
REMOVE model.incomplete
