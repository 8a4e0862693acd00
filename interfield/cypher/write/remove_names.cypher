MATCH (unused:Venue|Domain) WHERE NOT EXISTS { (unused)<-[:PUBLISHED_IN|IN_DOMAIN]-() }
DETACH DELETE unused;
