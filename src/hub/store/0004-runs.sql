-- What the parts of one run have in common: its id, less the attempt on GitHub. See runKeyOf().
ALTER TABLE runParts ADD COLUMN runKey TEXT NOT NULL DEFAULT '';
UPDATE runParts SET runKey = iif(
  runId GLOB 'github-[0-9]*-[0-9]*' AND substr(runId, 8) NOT GLOB '*[^0-9-]*' AND runId NOT GLOB 'github-*-*-*',
  rtrim(rtrim(runId, '0123456789'), '-'),
  runId
);
DROP INDEX runPartsByTime;
CREATE INDEX runPartsByRun ON runParts (project, runKey, endedAt);
