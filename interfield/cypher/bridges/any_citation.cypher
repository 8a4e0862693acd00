RETURN EXISTS { ()-[edge:CITES]->() WHERE edge[$property] IS NOT NULL }
