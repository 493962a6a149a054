-- The index of a project's hosted memory. Its blobs are files.
CREATE TABLE memoryIndexes (
  project TEXT PRIMARY KEY REFERENCES projects,
  version TEXT NOT NULL,
  text TEXT NOT NULL
) STRICT;
