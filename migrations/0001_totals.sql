-- Keeps spend_totals equal to the sums of spend. The mirror changes a row by deleting and inserting it.
CREATE TRIGGER spend_added AFTER INSERT ON spend BEGIN
  INSERT INTO spend_totals (kind, test_id, spec_path, domain, agent, model, known, sessions,
    input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost_micros, agent_lines, spared_lines)
  VALUES (new.kind, new.test_id, new.spec_path, new.domain, new.agent, new.model,
    1 * (new.input_tokens IS NOT NULL) + 2 * (new.output_tokens IS NOT NULL) + 4 * (new.cache_read_tokens IS NOT NULL) + 8 * (new.cache_write_tokens IS NOT NULL) + 16 * (new.cost_micros IS NOT NULL)
      + 32 * (ifnull(new.input_tokens, 0) + ifnull(new.output_tokens, 0) + ifnull(new.cache_read_tokens, 0) + ifnull(new.cache_write_tokens, 0) > 0),
    1, ifnull(new.input_tokens, 0), ifnull(new.output_tokens, 0), ifnull(new.cache_read_tokens, 0),
    ifnull(new.cache_write_tokens, 0), ifnull(new.cost_micros, 0), new.agent_lines, new.spared_lines)
  ON CONFLICT DO UPDATE SET
    sessions = sessions + 1,
    input_tokens = input_tokens + excluded.input_tokens,
    output_tokens = output_tokens + excluded.output_tokens,
    cache_read_tokens = cache_read_tokens + excluded.cache_read_tokens,
    cache_write_tokens = cache_write_tokens + excluded.cache_write_tokens,
    cost_micros = cost_micros + excluded.cost_micros,
    agent_lines = agent_lines + excluded.agent_lines,
    spared_lines = spared_lines + excluded.spared_lines;
END;
--> statement-breakpoint
CREATE TRIGGER spend_removed AFTER DELETE ON spend BEGIN
  UPDATE spend_totals SET
    sessions = sessions - 1,
    input_tokens = input_tokens - ifnull(old.input_tokens, 0),
    output_tokens = output_tokens - ifnull(old.output_tokens, 0),
    cache_read_tokens = cache_read_tokens - ifnull(old.cache_read_tokens, 0),
    cache_write_tokens = cache_write_tokens - ifnull(old.cache_write_tokens, 0),
    cost_micros = cost_micros - ifnull(old.cost_micros, 0),
    agent_lines = agent_lines - ifnull(old.agent_lines, 0),
    spared_lines = spared_lines - ifnull(old.spared_lines, 0)
  WHERE (kind, test_id, spec_path, domain, agent, model)
    = (old.kind, old.test_id, old.spec_path, old.domain, old.agent, old.model)
    AND known = 1 * (old.input_tokens IS NOT NULL) + 2 * (old.output_tokens IS NOT NULL) + 4 * (old.cache_read_tokens IS NOT NULL) + 8 * (old.cache_write_tokens IS NOT NULL) + 16 * (old.cost_micros IS NOT NULL)
      + 32 * (ifnull(old.input_tokens, 0) + ifnull(old.output_tokens, 0) + ifnull(old.cache_read_tokens, 0) + ifnull(old.cache_write_tokens, 0) > 0);
  DELETE FROM spend_totals WHERE sessions = 0 AND (kind, test_id, spec_path, domain, agent, model)
    = (old.kind, old.test_id, old.spec_path, old.domain, old.agent, old.model);
END;
