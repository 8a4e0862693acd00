"""Work that outlives the request for it: a queue on disk, and a process for each job."""
