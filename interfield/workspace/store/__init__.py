"""What a workspace keeps and caches, and how it is read and changed."""
