// Anything but an empty Interfield's own bookkeeping.
MATCH (n) WHERE NOT n:Interfield
RETURN 1 LIMIT 1
