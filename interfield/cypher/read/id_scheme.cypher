MATCH (state:Interfield {role: 'state'})
WHERE state.merge_rules = $rules AND state.id_scheme_of = state.revision AND NOT state.loading
RETURN state.id_scheme
