MATCH (state:Interfield {role: 'state'})
OPTIONAL MATCH (state)-[:ANSWERS_WITH]->(model:Model {kind: 'topics'})
RETURN state.database AS database, state.schema AS schema, state.revision AS revision,
       state.loading AS loading, coalesce(state.statements, '') AS statements, model.id AS model,
       coalesce(model.folded_at, model.trained_at).epochMillis AS written, coalesce(model.losses, 0) AS losses,
       coalesce(model.data_revision = state.revision AND model.incomplete IS NULL, false) AS model_is_current
