"""The things that a workspace does, such as loading, training and correcting, with a module for each."""
