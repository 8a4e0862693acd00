RETURN COUNT { (:Page) } AS pages,
       head(COLLECT { MATCH (model:Model {id: $model}) RETURN toString(model.trained_at) }) AS trained_at
