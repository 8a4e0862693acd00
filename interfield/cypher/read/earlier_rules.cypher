MATCH (state:Interfield {role: 'state'})
WHERE state.revision <> '' AND NOT state.loading AND coalesce(state.merge_rules, 1) < $rules
RETURN state.revision
