CREATE TABLE projects (
  name TEXT PRIMARY KEY,
  createdAt TEXT NOT NULL
) STRICT;

CREATE TABLE users (
  project TEXT NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  role TEXT NOT NULL,
  createdAt TEXT NOT NULL,
  PRIMARY KEY (project, name)
) STRICT;

-- Revoking a token deletes it, and with it the logins that it approved.
CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  project TEXT NOT NULL,
  user TEXT NOT NULL,
  role TEXT NOT NULL,
  kind TEXT NOT NULL,
  label TEXT NOT NULL,
  parent TEXT REFERENCES tokens ON DELETE CASCADE,
  createdAt TEXT NOT NULL,
  expiresAt TEXT,
  FOREIGN KEY (project, user) REFERENCES users ON DELETE CASCADE
) STRICT;
CREATE INDEX tokensByParent ON tokens (parent);

CREATE TABLE cases (
  id TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects,
  path TEXT NOT NULL,
  isDeleted INTEGER NOT NULL DEFAULT 0,
  UNIQUE (project, path)
) STRICT;

CREATE TABLE caseVersions (
  caseId TEXT NOT NULL REFERENCES cases,
  version INTEGER NOT NULL,
  title TEXT NOT NULL,
  pushedBy TEXT NOT NULL,
  pushedAt TEXT NOT NULL,
  files TEXT NOT NULL,
  PRIMARY KEY (caseId, version)
) STRICT;

CREATE TABLE executions (
  id TEXT PRIMARY KEY,
  project TEXT NOT NULL REFERENCES projects,
  name TEXT NOT NULL,
  createdBy TEXT NOT NULL,
  createdAt TEXT NOT NULL
) STRICT;

CREATE TABLE executionCases (
  execution TEXT NOT NULL REFERENCES executions,
  caseId TEXT NOT NULL,
  version INTEGER NOT NULL,
  PRIMARY KEY (execution, caseId),
  FOREIGN KEY (caseId, version) REFERENCES caseVersions
) STRICT;

-- What one `zibby test` reported. The shards of a run are its parts.
CREATE TABLE runParts (
  project TEXT NOT NULL REFERENCES projects,
  runId TEXT NOT NULL,
  id TEXT NOT NULL,
  execution TEXT REFERENCES executions,
  endedAt TEXT NOT NULL,
  uploadedBy TEXT NOT NULL,
  part TEXT NOT NULL,
  PRIMARY KEY (project, runId, id)
) STRICT;
CREATE INDEX runPartsByExecution ON runParts (execution);
CREATE INDEX runPartsByTime ON runParts (project, endedAt, runId);
