MATCH (turn:Interfield {role: 'turn', holder: $turn})
RETURN true
