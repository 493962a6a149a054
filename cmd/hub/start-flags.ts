import { LIMITS } from "../../src/hub/limits";
import { data } from "./data-folder";

export const START_FLAGS = {
  data,
  port: { type: "string", valueHint: "n", default: "3850", description: "0 picks a free one" },
  host: { type: "string", valueHint: "address", default: "127.0.0.1", description: "The address to listen on" },
  cert: { type: "string", valueHint: "path", description: "Serve HTTPS with this PEM certificate" },
  key: { type: "string", valueHint: "path", description: "The certificate's private key" },
  "trust-proxy": { type: "boolean", description: "Take a client's address from X-Forwarded-For" },
  "max-upload": {
    type: "string",
    valueHint: "MB",
    default: String(LIMITS.uploadBytes / 1e6),
    description: "The largest session, or blob of memory",
  },
  jobs: {
    type: "string",
    valueHint: "n",
    default: String(LIMITS.jobsAtOnce),
    description: "How many jobs run at once",
  },
  "max-job-time": {
    type: "string",
    valueHint: "seconds",
    default: String(LIMITS.jobSeconds),
    description: "The longest time limit that a workflow may have",
  },
  workflows: {
    type: "boolean",
    default: true,
    description: "Run the code that deployers send",
    negativeDescription: "Take no workflows, and run no jobs",
  },
  json: { type: "boolean", description: "Print one line of JSON when ready" },
} as const;
