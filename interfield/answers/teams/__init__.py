"""Teams that cover some needs. With no trained model they go by words alone."""
