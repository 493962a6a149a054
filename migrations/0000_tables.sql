CREATE TABLE `forgotten` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`item` text NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `forgotten_waiting` ON `forgotten` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `forgotten_by_item` ON `forgotten` (`item`,`created_at`);--> statement-breakpoint
CREATE TABLE `insights` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`category` text NOT NULL,
	`content` text NOT NULL,
	`spec_path` text NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `insights_waiting` ON `insights` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `insights_by_page` ON `insights` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `insights_by_item` ON `insights` (`item`,`created_at`);--> statement-breakpoint
CREATE TABLE `notes` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `page_model` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`role` text NOT NULL,
	`name` text NOT NULL,
	`selector` text NOT NULL,
	`fingerprint` text NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `page_model_waiting` ON `page_model` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `page_model_by_page` ON `page_model` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `page_model_by_item` ON `page_model` (`item`,`created_at`);--> statement-breakpoint
CREATE TABLE `page_transitions` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`to_page` text NOT NULL,
	`triggered_by` text NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `page_transitions_waiting` ON `page_transitions` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `page_transitions_by_page` ON `page_transitions` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `page_transitions_by_item` ON `page_transitions` (`item`,`created_at`);--> statement-breakpoint
CREATE TABLE `resolutions` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`kind` text NOT NULL,
	`wording` text NOT NULL,
	`steps` text NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `resolutions_waiting` ON `resolutions` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `resolutions_by_page` ON `resolutions` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `resolutions_by_item` ON `resolutions` (`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `resolutions_by_wording` ON `resolutions` (`domain`,`wording`);--> statement-breakpoint
CREATE TABLE `selector_history` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`target` text NOT NULL,
	`selector` text NOT NULL,
	`succeeded` integer NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `selector_history_waiting` ON `selector_history` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `selector_history_by_page` ON `selector_history` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `selector_history_by_item` ON `selector_history` (`item`,`created_at`);--> statement-breakpoint
CREATE TABLE `spend` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`kind` text NOT NULL,
	`test_id` text NOT NULL,
	`spec_path` text NOT NULL,
	`domain` text NOT NULL,
	`agent` text NOT NULL,
	`input_tokens` integer,
	`output_tokens` integer,
	`cache_read_tokens` integer,
	`cache_write_tokens` integer,
	`model` text NOT NULL,
	`cost_micros` integer,
	`agent_lines` integer NOT NULL,
	`spared_lines` integer NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `spend_waiting` ON `spend` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `spend_by_time` ON `spend` (`created_at`);--> statement-breakpoint
CREATE TABLE `spend_totals` (
	`kind` text NOT NULL,
	`test_id` text NOT NULL,
	`spec_path` text NOT NULL,
	`domain` text NOT NULL,
	`agent` text NOT NULL,
	`model` text NOT NULL,
	`known` integer NOT NULL,
	`sessions` integer NOT NULL,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`cache_read_tokens` integer NOT NULL,
	`cache_write_tokens` integer NOT NULL,
	`cost_micros` integer NOT NULL,
	`agent_lines` integer NOT NULL,
	`spared_lines` integer NOT NULL,
	PRIMARY KEY(`kind`, `test_id`, `spec_path`, `domain`, `agent`, `model`, `known`)
);
--> statement-breakpoint
CREATE TABLE `test_runs` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`kind` text NOT NULL,
	`test_id` text NOT NULL,
	`spec_path` text NOT NULL,
	`domain` text NOT NULL,
	`agent` text NOT NULL,
	`input_tokens` integer,
	`output_tokens` integer,
	`cache_read_tokens` integer,
	`cache_write_tokens` integer,
	`run_id` text NOT NULL,
	`status` text NOT NULL,
	`passed` integer NOT NULL,
	`duration_ms` integer NOT NULL,
	`recording_lines` integer NOT NULL,
	`rules_lines` integer NOT NULL,
	`memory_lines` integer NOT NULL,
	`agent_lines` integer NOT NULL,
	`healed_lines` integer NOT NULL,
	`checks_passed` integer NOT NULL,
	`checks_failed` integer NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `test_runs_waiting` ON `test_runs` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `test_runs_by_time` ON `test_runs` (`created_at`);--> statement-breakpoint
CREATE INDEX `test_runs_by_test` ON `test_runs` (`test_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `test_runs_by_domain` ON `test_runs` (`domain`,`created_at`);--> statement-breakpoint
CREATE TABLE `waits` (
	`id` text PRIMARY KEY NOT NULL,
	`created_at` text NOT NULL,
	`session_id` text NOT NULL,
	`domain` text NOT NULL,
	`page` text NOT NULL,
	`item` text NOT NULL,
	`waited_after` text NOT NULL,
	`duration_ms` integer NOT NULL,
	`standing` text NOT NULL
);
--> statement-breakpoint
CREATE INDEX `waits_waiting` ON `waits` (`standing`) WHERE standing = 'waiting';--> statement-breakpoint
CREATE INDEX `waits_by_page` ON `waits` (`domain`,`page`,`item`,`created_at`);--> statement-breakpoint
CREATE INDEX `waits_by_item` ON `waits` (`item`,`created_at`);