MATCH (model:Model {kind: 'topics'})
SET model.folded_at = datetime(), model.settings = $settings
