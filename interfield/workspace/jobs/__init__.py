"""What a workspace does, a module for each job."""
