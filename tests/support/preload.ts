// Runs before the tests, by bunfig.toml.
import { afterAll, afterEach } from "bun:test";
import { guardSpawning, rethrowRefusal } from "./tiers";

guardSpawning();
afterEach(rethrowRefusal);
afterAll(rethrowRefusal);
