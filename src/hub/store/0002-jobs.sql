CREATE TABLE workflows (
  uuid TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  env TEXT NOT NULL DEFAULT '{}',
  UNIQUE (project, name)
) STRICT;

CREATE TABLE workflowVersions (
  uuid TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
  version INTEGER NOT NULL,
  description TEXT NOT NULL,
  timeoutSeconds INTEGER NOT NULL,
  deployedBy TEXT NOT NULL,
  deployedAt TEXT NOT NULL,
  secrets TEXT NOT NULL,
  files TEXT NOT NULL,
  PRIMARY KEY (uuid, version)
) STRICT;

-- A job outlasts its workflow, so uuid is no foreign key.
CREATE TABLE jobs (
  id TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects,
  uuid TEXT NOT NULL,
  workflow TEXT NOT NULL,
  version INTEGER NOT NULL,
  idempotencyKey TEXT,
  status TEXT NOT NULL DEFAULT 'queued',
  reason TEXT,
  triggeredBy TEXT NOT NULL,
  createdAt TEXT NOT NULL,
  startedAt TEXT,
  endedAt TEXT,
  sessions TEXT NOT NULL DEFAULT '[]',
  input TEXT NOT NULL,
  state TEXT,
  UNIQUE (uuid, idempotencyKey)
) STRICT;
CREATE INDEX jobsByProject ON jobs (project);
CREATE INDEX jobsByStatus ON jobs (status);
