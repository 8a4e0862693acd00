MATCH (model:Model {kind: 'topics'})
SET model.incomplete = true, model.losses = coalesce(model.losses, 0) + 1
