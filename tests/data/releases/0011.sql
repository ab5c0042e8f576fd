BEGIN;
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
CREATE TABLE installation ( "key" TEXT NOT NULL, value TEXT NOT NULL, CONSTRAINT pk_installation PRIMARY KEY ("key") );
CREATE TABLE workspaces ( id TEXT NOT NULL, name TEXT NOT NULL, is_sample BOOLEAN NOT NULL, created_at DATETIME NOT NULL, CONSTRAINT pk_workspaces PRIMARY KEY (id), CONSTRAINT uq_workspaces_name UNIQUE (name) );
CREATE TABLE audit_entries ( id INTEGER NOT NULL, trace_id TEXT NOT NULL, user_id TEXT, action TEXT NOT NULL, subject_id TEXT NOT NULL, detail JSON NOT NULL, at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_audit_entries PRIMARY KEY (id), CONSTRAINT fk_audit_entries_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_audit_entries_subject_id ON audit_entries (subject_id);
CREATE INDEX ix_audit_entries_trace_id ON audit_entries (trace_id);
CREATE INDEX ix_audit_entries_workspace_id ON audit_entries (workspace_id);
CREATE TABLE model_calls ( id TEXT NOT NULL, connection_id TEXT NOT NULL, model TEXT NOT NULL, purpose TEXT NOT NULL, trace_id TEXT NOT NULL, outcome TEXT NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, milliseconds INTEGER NOT NULL, at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_model_calls PRIMARY KEY (id), CONSTRAINT fk_model_calls_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_model_calls_at ON model_calls (at);
CREATE INDEX ix_model_calls_trace_id ON model_calls (trace_id);
CREATE INDEX ix_model_calls_workspace_id ON model_calls (workspace_id);
CREATE TABLE outbox ( id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, queue VARCHAR(40) NOT NULL, payload JSON NOT NULL, trace_id TEXT NOT NULL, mock_now DATETIME, status VARCHAR(40) NOT NULL, run_at DATETIME NOT NULL, ordering_key TEXT, timer TEXT, attempts INTEGER NOT NULL, lease TEXT, last_error TEXT, created_at DATETIME NOT NULL, finished_at DATETIME, workspace_id TEXT NOT NULL, owner TEXT, CONSTRAINT fk_outbox_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_outbox_ordering_key_status ON outbox (ordering_key, status);
CREATE INDEX ix_outbox_status_run_at ON outbox (status, run_at);
CREATE INDEX ix_outbox_timer_status ON outbox (timer, status);
CREATE INDEX ix_outbox_trace_id ON outbox (trace_id);
CREATE INDEX ix_outbox_workspace_id ON outbox (workspace_id);
CREATE UNIQUE INDEX uq_outbox_running_ordering_key ON outbox (ordering_key) WHERE status = 'running';
CREATE TABLE outside_servers ( id TEXT NOT NULL, name TEXT NOT NULL, prefix TEXT NOT NULL, encrypted_url TEXT NOT NULL, header TEXT, encrypted_token TEXT, trusted BOOLEAN NOT NULL, timeout_ms INTEGER NOT NULL, project_ids JSON NOT NULL, tools JSON NOT NULL, listed_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_outside_servers PRIMARY KEY (id), CONSTRAINT fk_outside_servers_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_outside_servers_workspace_id_prefix UNIQUE (workspace_id, prefix) );
CREATE INDEX ix_outside_servers_workspace_id ON outside_servers (workspace_id);
CREATE TABLE spaces ( id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_spaces PRIMARY KEY (id), CONSTRAINT fk_spaces_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_spaces_workspace_id ON spaces (workspace_id);
CREATE TABLE tool_catalogs ( id TEXT NOT NULL, number INTEGER NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_tool_catalogs PRIMARY KEY (id), CONSTRAINT fk_tool_catalogs_id FOREIGN KEY(id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_tool_catalogs_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_tool_catalogs_workspace_id ON tool_catalogs (workspace_id);
CREATE TABLE feishu_recalls ( bot_id TEXT NOT NULL, message_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_recalls PRIMARY KEY (bot_id, message_id), CONSTRAINT fk_feishu_recalls_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_recalls_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_recalls_workspace_id ON feishu_recalls (workspace_id);
CREATE TABLE heartbeat_plans ( id TEXT NOT NULL, name TEXT NOT NULL, project_ids JSON NOT NULL, weekday INTEGER, at TIME NOT NULL, timezone TEXT NOT NULL, window_days INTEGER NOT NULL, retention_days INTEGER NOT NULL, mode VARCHAR(40) NOT NULL, next_run_at DATETIME, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_heartbeat_plans PRIMARY KEY (id), CONSTRAINT fk_heartbeat_plans_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_heartbeat_plans_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_heartbeat_plans_space_id ON heartbeat_plans (space_id);
CREATE INDEX ix_heartbeat_plans_workspace_id ON heartbeat_plans (workspace_id);
CREATE TABLE imported_calendars ( id TEXT NOT NULL, name TEXT NOT NULL, imported_at DATETIME NOT NULL, timetable BOOLEAN NOT NULL, subscribed BOOLEAN NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, courses JSON, originals JSON, version INTEGER DEFAULT '1' NOT NULL, CONSTRAINT pk_imported_calendars PRIMARY KEY (id), CONSTRAINT fk_imported_calendars_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_imported_calendars_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_imported_calendars_space_id ON imported_calendars (space_id);
CREATE INDEX ix_imported_calendars_workspace_id ON imported_calendars (workspace_id);
CREATE TABLE preferences ( id TEXT NOT NULL, text TEXT NOT NULL, source_message_ids JSON NOT NULL, evidence_id TEXT, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_preferences PRIMARY KEY (id), CONSTRAINT fk_preferences_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_preferences_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_preferences_space_id ON preferences (space_id);
CREATE INDEX ix_preferences_workspace_id ON preferences (workspace_id);
CREATE TABLE projects ( id TEXT NOT NULL, name TEXT NOT NULL, created_at DATETIME NOT NULL, archived_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_projects PRIMARY KEY (id), CONSTRAINT fk_projects_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_projects_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_projects_workspace_id ON projects (workspace_id);
CREATE TABLE story_batches ( id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, review_id TEXT NOT NULL, made_by TEXT NOT NULL, saved_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT fk_story_batches_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_batches_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_batches_review_id ON story_batches (review_id);
CREATE INDEX ix_story_batches_space_id ON story_batches (space_id);
CREATE INDEX ix_story_batches_workspace_id ON story_batches (workspace_id);
CREATE TABLE story_entities ( id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, "key" TEXT, text TEXT NOT NULL, due_at DATETIME, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_entities PRIMARY KEY (id), CONSTRAINT fk_story_entities_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_entities_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_story_entities_space_id_key UNIQUE (space_id, "key") );
CREATE INDEX ix_story_entities_space_id ON story_entities (space_id);
CREATE INDEX ix_story_entities_workspace_id ON story_entities (workspace_id);
CREATE TABLE story_publications ( space_id TEXT NOT NULL, last_batch INTEGER NOT NULL, recorded_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_publications PRIMARY KEY (space_id, last_batch), CONSTRAINT fk_story_publications_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_publications_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_publications_workspace_id ON story_publications (workspace_id);
CREATE TABLE api_tokens ( id TEXT NOT NULL, user_id TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL, hint TEXT NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_api_tokens PRIMARY KEY (id), CONSTRAINT fk_api_tokens_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_api_tokens_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_api_tokens_digest UNIQUE (digest) );
CREATE INDEX ix_api_tokens_user_id ON api_tokens (user_id);
CREATE INDEX ix_api_tokens_workspace_id ON api_tokens (workspace_id);
CREATE TABLE avoided_times ( preference_id TEXT NOT NULL, user_id TEXT NOT NULL, weekdays TEXT NOT NULL, start TIME, "end" TIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_avoided_times PRIMARY KEY (preference_id), CONSTRAINT fk_avoided_times_preference_id FOREIGN KEY(preference_id) REFERENCES preferences (id) ON DELETE CASCADE, CONSTRAINT fk_avoided_times_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_avoided_times_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_avoided_times_user_id ON avoided_times (user_id);
CREATE INDEX ix_avoided_times_workspace_id ON avoided_times (workspace_id);
CREATE TABLE calendar_feeds ( user_id TEXT NOT NULL, key_hash TEXT NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_calendar_feeds PRIMARY KEY (user_id), CONSTRAINT fk_calendar_feeds_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_calendar_feeds_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_calendar_feeds_key_hash UNIQUE (key_hash) );
CREATE INDEX ix_calendar_feeds_workspace_id ON calendar_feeds (workspace_id);
CREATE TABLE calendar_subscriptions ( id TEXT NOT NULL, encrypted_url TEXT NOT NULL, masked_url TEXT NOT NULL, etag TEXT, last_modified TEXT, refreshed_at DATETIME NOT NULL, tried_at DATETIME NOT NULL, problem TEXT, unread INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_calendar_subscriptions PRIMARY KEY (id), CONSTRAINT fk_calendar_subscriptions_id FOREIGN KEY(id) REFERENCES imported_calendars (id) ON DELETE CASCADE, CONSTRAINT fk_calendar_subscriptions_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_calendar_subscriptions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_calendar_subscriptions_space_id ON calendar_subscriptions (space_id);
CREATE INDEX ix_calendar_subscriptions_workspace_id ON calendar_subscriptions (workspace_id);
CREATE TABLE conversations ( id TEXT NOT NULL, title TEXT NOT NULL, source_system TEXT NOT NULL, channel_ref TEXT, revision INTEGER NOT NULL, state_version INTEGER NOT NULL, created_at DATETIME NOT NULL, active_at DATETIME NOT NULL, started_by TEXT, archived_at DATETIME, uses_story_graph BOOLEAN NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_conversations PRIMARY KEY (id), CONSTRAINT fk_conversations_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_conversations_started_by FOREIGN KEY(started_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_conversations_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_conversations_space_id_source_system_channel_ref UNIQUE (space_id, source_system, channel_ref) );
CREATE INDEX ix_conversations_latest ON conversations (space_id, archived_at, active_at, id);
CREATE INDEX ix_conversations_space_id ON conversations (space_id);
CREATE INDEX ix_conversations_started_by ON conversations (started_by);
CREATE INDEX ix_conversations_workspace_id ON conversations (workspace_id);
CREATE TABLE day_settings ( user_id TEXT NOT NULL, bells TEXT, hours TEXT, workdays TEXT, holidays TEXT, term_start DATE, urgent_hours INTEGER, quiet_start TIME, quiet_end TIME, buffer_minutes INTEGER, daily_limit INTEGER, workspace_id TEXT NOT NULL, CONSTRAINT pk_day_settings PRIMARY KEY (user_id), CONSTRAINT fk_day_settings_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_day_settings_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_day_settings_workspace_id ON day_settings (workspace_id);
CREATE TABLE event_alarms ( user_id TEXT NOT NULL, due_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_event_alarms PRIMARY KEY (user_id), CONSTRAINT fk_event_alarms_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_event_alarms_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_event_alarms_workspace_id ON event_alarms (workspace_id);
CREATE TABLE feishu_people ( id TEXT NOT NULL, bot_id TEXT NOT NULL, open_id TEXT NOT NULL, name TEXT NOT NULL, user_id TEXT, wrong_codes INTEGER NOT NULL, wrong_code_at DATETIME, workspace_id TEXT NOT NULL, former_app_id TEXT, CONSTRAINT pk_feishu_people PRIMARY KEY (id), CONSTRAINT fk_feishu_people_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_people_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_people_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_people_bot_id_open_id UNIQUE (bot_id, open_id) );
CREATE INDEX ix_feishu_people_user_id ON feishu_people (user_id);
CREATE INDEX ix_feishu_people_workspace_id ON feishu_people (workspace_id);
CREATE TABLE feishu_tickets ( id TEXT NOT NULL, user_id TEXT NOT NULL, purpose VARCHAR(40) NOT NULL, digest TEXT NOT NULL, expires_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_tickets PRIMARY KEY (id), CONSTRAINT fk_feishu_tickets_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_tickets_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_tickets_digest ON feishu_tickets (digest);
CREATE INDEX ix_feishu_tickets_user_id ON feishu_tickets (user_id);
CREATE INDEX ix_feishu_tickets_workspace_id ON feishu_tickets (workspace_id);
CREATE TABLE feishu_webhooks ( user_id TEXT NOT NULL, encrypted_url TEXT NOT NULL, encrypted_secret TEXT, enabled BOOLEAN NOT NULL, last_test_status TEXT, last_test_error TEXT, last_test_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_webhooks PRIMARY KEY (user_id), CONSTRAINT fk_feishu_webhooks_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_webhooks_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_webhooks_workspace_id ON feishu_webhooks (workspace_id);
CREATE TABLE invitations ( id TEXT NOT NULL, digest TEXT NOT NULL, role VARCHAR(40) NOT NULL, invited_by TEXT NOT NULL, expires_at DATETIME NOT NULL, used_at DATETIME, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_invitations PRIMARY KEY (id), CONSTRAINT fk_invitations_invited_by FOREIGN KEY(invited_by) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_invitations_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_invitations_digest UNIQUE (digest) );
CREATE INDEX ix_invitations_invited_by ON invitations (invited_by);
CREATE INDEX ix_invitations_workspace_id ON invitations (workspace_id);
CREATE TABLE knowledge_entries ( id TEXT NOT NULL, space_id TEXT NOT NULL, title TEXT NOT NULL, body TEXT NOT NULL, version INTEGER NOT NULL, edited_by TEXT, created_at DATETIME NOT NULL, edited_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_knowledge_entries PRIMARY KEY (id), CONSTRAINT fk_knowledge_entries_edited_by FOREIGN KEY(edited_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_knowledge_entries_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_knowledge_entries_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_knowledge_entries_edited_by ON knowledge_entries (edited_by);
CREATE INDEX ix_knowledge_entries_newest ON knowledge_entries (space_id, id);
CREATE INDEX ix_knowledge_entries_workspace_id ON knowledge_entries (workspace_id);
CREATE TABLE marked_days ( user_id TEXT NOT NULL, day DATE NOT NULL, follows DATE, workspace_id TEXT NOT NULL, CONSTRAINT pk_marked_days PRIMARY KEY (user_id, day), CONSTRAINT fk_marked_days_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_marked_days_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_marked_days_workspace_id ON marked_days (workspace_id);
CREATE TABLE memberships ( user_id TEXT NOT NULL, project_id TEXT NOT NULL, skills JSON NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_memberships PRIMARY KEY (user_id, project_id), CONSTRAINT fk_memberships_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, CONSTRAINT fk_memberships_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_memberships_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_memberships_project_id ON memberships (project_id);
CREATE INDEX ix_memberships_workspace_id ON memberships (workspace_id);
CREATE TABLE morning_digests ( user_id TEXT NOT NULL, enabled BOOLEAN NOT NULL, at TIME NOT NULL, settled_until DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_morning_digests PRIMARY KEY (user_id), CONSTRAINT fk_morning_digests_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_morning_digests_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_morning_digests_workspace_id ON morning_digests (workspace_id);
CREATE TABLE notification_records ( id TEXT NOT NULL, user_id TEXT NOT NULL, subject_id TEXT NOT NULL, event TEXT NOT NULL, title TEXT NOT NULL, summary TEXT NOT NULL, action_text TEXT NOT NULL, action_path TEXT NOT NULL, trace_id TEXT NOT NULL, created_at DATETIME NOT NULL, expires_at DATETIME, status VARCHAR(40) NOT NULL, attempt_count INTEGER NOT NULL, last_error TEXT, sent_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_notification_records PRIMARY KEY (id), CONSTRAINT fk_notification_records_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_notification_records_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_notification_records_subject_id UNIQUE (subject_id) );
CREATE INDEX ix_notification_records_user_id ON notification_records (user_id);
CREATE INDEX ix_notification_records_workspace_id ON notification_records (workspace_id);
CREATE TABLE plans ( id TEXT NOT NULL, owner_id TEXT, title TEXT NOT NULL, deadline_at DATETIME, source_message_ids JSON NOT NULL, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_plans PRIMARY KEY (id), CONSTRAINT fk_plans_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_plans_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_plans_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_plans_newest ON plans (space_id, id);
CREATE INDEX ix_plans_owner_id ON plans (owner_id);
CREATE INDEX ix_plans_space_id ON plans (space_id);
CREATE INDEX ix_plans_workspace_id ON plans (workspace_id);
CREATE TABLE reviews ( id TEXT NOT NULL, cause VARCHAR(40) NOT NULL, heartbeat_id TEXT, scope JSON NOT NULL, afresh BOOLEAN NOT NULL, status VARCHAR(40) NOT NULL, stage VARCHAR(40) NOT NULL, stopping VARCHAR(40), busy_for TEXT, attempts INTEGER NOT NULL, encrypted_connection TEXT, made_by TEXT NOT NULL, cursor JSON, to_read INTEGER NOT NULL, read INTEGER NOT NULL, batches INTEGER NOT NULL, found INTEGER NOT NULL, model_calls INTEGER NOT NULL, dropped_quotes INTEGER NOT NULL, omitted INTEGER NOT NULL, missed_spaces JSON NOT NULL, marks_before JSON, marks JSON, error TEXT, error_detail TEXT, suggestion_error TEXT, created_at DATETIME NOT NULL, finished_at DATETIME, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_reviews PRIMARY KEY (id), CONSTRAINT fk_reviews_heartbeat_id FOREIGN KEY(heartbeat_id) REFERENCES heartbeat_plans (id) ON DELETE SET NULL, CONSTRAINT fk_reviews_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_reviews_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_reviews_busy_for UNIQUE (busy_for) );
CREATE INDEX ix_reviews_heartbeat_id ON reviews (heartbeat_id);
CREATE INDEX ix_reviews_newest ON reviews (space_id, id);
CREATE INDEX ix_reviews_space_id ON reviews (space_id);
CREATE INDEX ix_reviews_workspace_id ON reviews (workspace_id);
CREATE TABLE story_corrections ( id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, action VARCHAR(40) NOT NULL, target_id TEXT NOT NULL, value TEXT, user_id TEXT, recorded_at DATETIME NOT NULL, undone_at DATETIME, undone_by TEXT, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT fk_story_corrections_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_corrections_undone_by FOREIGN KEY(undone_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_story_corrections_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_story_corrections_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_corrections_space_id ON story_corrections (space_id);
CREATE INDEX ix_story_corrections_target_id ON story_corrections (target_id);
CREATE INDEX ix_story_corrections_undone_by ON story_corrections (undone_by);
CREATE INDEX ix_story_corrections_user_id ON story_corrections (user_id);
CREATE INDEX ix_story_corrections_workspace_id ON story_corrections (workspace_id);
CREATE TABLE story_events ( id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, text TEXT NOT NULL, speaker TEXT NOT NULL, occurred_at DATETIME NOT NULL, entity_id TEXT NOT NULL, subject_id TEXT, batch_id INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_events PRIMARY KEY (id), CONSTRAINT fk_story_events_batch_id FOREIGN KEY(batch_id) REFERENCES story_batches (id) ON DELETE CASCADE, CONSTRAINT fk_story_events_entity_id FOREIGN KEY(entity_id) REFERENCES story_entities (id) ON DELETE CASCADE, CONSTRAINT fk_story_events_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_events_subject_id FOREIGN KEY(subject_id) REFERENCES story_entities (id) ON DELETE SET NULL, CONSTRAINT fk_story_events_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_events_batch_id ON story_events (batch_id);
CREATE INDEX ix_story_events_by_entity ON story_events (entity_id, kind, occurred_at);
CREATE INDEX ix_story_events_by_kind ON story_events (space_id, kind, occurred_at, id);
CREATE INDEX ix_story_events_in_time ON story_events (space_id, occurred_at, id);
CREATE INDEX ix_story_events_space_id ON story_events (space_id);
CREATE INDEX ix_story_events_subject_id ON story_events (subject_id);
CREATE INDEX ix_story_events_workspace_id ON story_events (workspace_id);
CREATE TABLE story_readings ( source_id TEXT NOT NULL, version INTEGER NOT NULL, batch_id INTEGER NOT NULL, conversation_id TEXT, read_to INTEGER NOT NULL, is_whole BOOLEAN NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_readings PRIMARY KEY (source_id, version, batch_id), CONSTRAINT fk_story_readings_batch_id FOREIGN KEY(batch_id) REFERENCES story_batches (id) ON DELETE CASCADE, CONSTRAINT fk_story_readings_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_readings_batch_id ON story_readings (batch_id);
CREATE INDEX ix_story_readings_conversation_id ON story_readings (conversation_id);
CREATE INDEX ix_story_readings_workspace_id ON story_readings (workspace_id);
CREATE TABLE supervisor_settings ( user_id TEXT NOT NULL, enabled BOOLEAN NOT NULL, watched JSON, connection_id TEXT, batch_lines INTEGER NOT NULL, batch_characters INTEGER NOT NULL, feedback VARCHAR(40) NOT NULL, pinned_id TEXT, workspace_id TEXT NOT NULL, CONSTRAINT pk_supervisor_settings PRIMARY KEY (user_id), CONSTRAINT fk_supervisor_settings_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_supervisor_settings_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_supervisor_settings_workspace_id ON supervisor_settings (workspace_id);
CREATE TABLE tool_calls ( id TEXT NOT NULL, user_id TEXT NOT NULL, conversation_id TEXT, tool TEXT NOT NULL, agent TEXT NOT NULL, outcome VARCHAR(40) NOT NULL, catalog_version TEXT NOT NULL, catalog_digest TEXT NOT NULL, trace_id TEXT NOT NULL, milliseconds INTEGER NOT NULL, at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_tool_calls PRIMARY KEY (id), CONSTRAINT fk_tool_calls_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_tool_calls_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_tool_calls_trace_id ON tool_calls (trace_id);
CREATE INDEX ix_tool_calls_user_id ON tool_calls (user_id);
CREATE INDEX ix_tool_calls_workspace_id ON tool_calls (workspace_id);
CREATE TABLE knowledge_versions ( entry_id TEXT NOT NULL, version INTEGER NOT NULL, title TEXT NOT NULL, body TEXT NOT NULL, edited_by TEXT, edited_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_knowledge_versions PRIMARY KEY (entry_id, version), CONSTRAINT fk_knowledge_versions_edited_by FOREIGN KEY(edited_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_knowledge_versions_entry_id FOREIGN KEY(entry_id) REFERENCES knowledge_entries (id) ON DELETE CASCADE, CONSTRAINT fk_knowledge_versions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_knowledge_versions_edited_by ON knowledge_versions (edited_by);
CREATE INDEX ix_knowledge_versions_workspace_id ON knowledge_versions (workspace_id);
CREATE TABLE messages ( id TEXT NOT NULL, space_id TEXT NOT NULL, conversation_id TEXT NOT NULL, position INTEGER NOT NULL, revision INTEGER NOT NULL, kind VARCHAR(40) NOT NULL, text TEXT NOT NULL, version INTEGER NOT NULL, trace_id TEXT NOT NULL, source_system TEXT NOT NULL, source_message_id TEXT NOT NULL, thread_key TEXT, reply_to TEXT, sender_id TEXT, sender_ref TEXT, sender_name TEXT, mentions JSON NOT NULL, attachments JSON NOT NULL, raw_payload JSON, sent_at DATETIME NOT NULL, recalled_at DATETIME, card_type TEXT, card_ref TEXT, waits_for TEXT, waits_until DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_messages PRIMARY KEY (id), CONSTRAINT fk_messages_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_messages_sender_id FOREIGN KEY(sender_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_messages_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_messages_waits_for FOREIGN KEY(waits_for) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_messages_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_messages_conversation_id_position UNIQUE (conversation_id, position), CONSTRAINT uq_messages_conversation_id_source_message_id UNIQUE (conversation_id, source_message_id) );
CREATE INDEX ix_messages_by_source ON messages (workspace_id, source_system, sent_at);
CREATE INDEX ix_messages_card_ref ON messages (card_ref);
CREATE INDEX ix_messages_conversation_id_revision ON messages (conversation_id, revision);
CREATE INDEX ix_messages_in_time ON messages (space_id, sent_at, position);
CREATE INDEX ix_messages_sender_id ON messages (sender_id);
CREATE INDEX ix_messages_waits_for ON messages (waits_for);
CREATE INDEX ix_messages_workspace_id ON messages (workspace_id);
CREATE TABLE proposals ( id TEXT NOT NULL, command TEXT NOT NULL, args JSON NOT NULL, alternatives JSON NOT NULL, seen JSON, draft JSON, decider_id TEXT NOT NULL, admins_decide BOOLEAN NOT NULL, conversation_id TEXT, source_message_ids JSON NOT NULL, trace_id TEXT NOT NULL, created_at DATETIME NOT NULL, expires_at DATETIME NOT NULL, status VARCHAR(40) NOT NULL, decided_by TEXT, decided_at DATETIME, idempotency_key TEXT, applied_args JSON, apply_id TEXT, result JSON, stale_reason TEXT, stale_message TEXT, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, erased_at DATETIME, CONSTRAINT pk_proposals PRIMARY KEY (id), CONSTRAINT fk_proposals_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_proposals_decided_by FOREIGN KEY(decided_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_proposals_decider_id FOREIGN KEY(decider_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_proposals_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_proposals_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_proposals_conversation_id ON proposals (conversation_id);
CREATE INDEX ix_proposals_decided_by ON proposals (decided_by);
CREATE INDEX ix_proposals_decider_id ON proposals (decider_id);
CREATE INDEX ix_proposals_space_id ON proposals (space_id);
CREATE INDEX ix_proposals_status ON proposals (status);
CREATE INDEX ix_proposals_workspace_id ON proposals (workspace_id);
CREATE TABLE query_tasks ( id TEXT NOT NULL, conversation_id TEXT NOT NULL, active_in TEXT, tool TEXT NOT NULL, conditions JSON NOT NULL, active_result_ref TEXT, version INTEGER NOT NULL, updated_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_query_tasks PRIMARY KEY (id), CONSTRAINT fk_query_tasks_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_query_tasks_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_query_tasks_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_query_tasks_active_in UNIQUE (active_in) );
CREATE INDEX ix_query_tasks_conversation_id ON query_tasks (conversation_id);
CREATE INDEX ix_query_tasks_space_id ON query_tasks (space_id);
CREATE INDEX ix_query_tasks_workspace_id ON query_tasks (workspace_id);
CREATE TABLE story_changes ( event_id TEXT NOT NULL, entity_id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, occurred_at DATETIME NOT NULL, batch_id INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_changes PRIMARY KEY (event_id, entity_id), CONSTRAINT fk_story_changes_batch_id FOREIGN KEY(batch_id) REFERENCES story_batches (id) ON DELETE CASCADE, CONSTRAINT fk_story_changes_entity_id FOREIGN KEY(entity_id) REFERENCES story_entities (id) ON DELETE CASCADE, CONSTRAINT fk_story_changes_event_id FOREIGN KEY(event_id) REFERENCES story_events (id) ON DELETE CASCADE, CONSTRAINT fk_story_changes_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_changes_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_changes_batch_id ON story_changes (batch_id);
CREATE INDEX ix_story_changes_in_time ON story_changes (entity_id, occurred_at, event_id);
CREATE INDEX ix_story_changes_space_id ON story_changes (space_id);
CREATE INDEX ix_story_changes_workspace_id ON story_changes (workspace_id);
CREATE TABLE story_evidence ( id TEXT NOT NULL, event_id TEXT NOT NULL, rank INTEGER NOT NULL, source_kind VARCHAR(40) NOT NULL, source_id TEXT NOT NULL, source_ref TEXT NOT NULL, conversation_id TEXT, version INTEGER NOT NULL, start INTEGER NOT NULL, "end" INTEGER NOT NULL, quote TEXT NOT NULL, speaker TEXT NOT NULL, said_at DATETIME NOT NULL, recalled_at DATETIME, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_evidence PRIMARY KEY (id), CONSTRAINT fk_story_evidence_event_id FOREIGN KEY(event_id) REFERENCES story_events (id) ON DELETE CASCADE, CONSTRAINT fk_story_evidence_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_evidence_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_evidence_conversation_id ON story_evidence (conversation_id);
CREATE INDEX ix_story_evidence_event_id ON story_evidence (event_id);
CREATE INDEX ix_story_evidence_recalled ON story_evidence (space_id, recalled_at);
CREATE INDEX ix_story_evidence_source_id ON story_evidence (source_id);
CREATE INDEX ix_story_evidence_space_id ON story_evidence (space_id);
CREATE INDEX ix_story_evidence_workspace_id ON story_evidence (workspace_id);
CREATE TABLE story_relations ( id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, source_id TEXT NOT NULL, target_id TEXT NOT NULL, event_id TEXT NOT NULL, occurred_at DATETIME NOT NULL, batch_id INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_relations PRIMARY KEY (id), CONSTRAINT fk_story_relations_batch_id FOREIGN KEY(batch_id) REFERENCES story_batches (id) ON DELETE CASCADE, CONSTRAINT fk_story_relations_event_id FOREIGN KEY(event_id) REFERENCES story_events (id) ON DELETE CASCADE, CONSTRAINT fk_story_relations_source_id FOREIGN KEY(source_id) REFERENCES story_entities (id) ON DELETE CASCADE, CONSTRAINT fk_story_relations_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_relations_target_id FOREIGN KEY(target_id) REFERENCES story_entities (id) ON DELETE CASCADE, CONSTRAINT fk_story_relations_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_relations_batch_id ON story_relations (batch_id);
CREATE INDEX ix_story_relations_event_id ON story_relations (event_id);
CREATE INDEX ix_story_relations_source_id ON story_relations (source_id);
CREATE INDEX ix_story_relations_space_id ON story_relations (space_id);
CREATE INDEX ix_story_relations_target_id ON story_relations (target_id);
CREATE INDEX ix_story_relations_workspace_id ON story_relations (workspace_id);
CREATE TABLE suggestions ( id TEXT NOT NULL, review_id TEXT, kind VARCHAR(40) NOT NULL, text TEXT NOT NULL, confidence DOUBLE NOT NULL, salience DOUBLE NOT NULL, event_id TEXT NOT NULL, verdict VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_suggestions PRIMARY KEY (id), CONSTRAINT fk_suggestions_event_id FOREIGN KEY(event_id) REFERENCES story_events (id) ON DELETE CASCADE, CONSTRAINT fk_suggestions_review_id FOREIGN KEY(review_id) REFERENCES reviews (id) ON DELETE SET NULL, CONSTRAINT fk_suggestions_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_suggestions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_suggestions_space_id_kind_event_id UNIQUE (space_id, kind, event_id) );
CREATE INDEX ix_suggestions_event_id ON suggestions (event_id);
CREATE INDEX ix_suggestions_review_id ON suggestions (review_id);
CREATE INDEX ix_suggestions_space_id ON suggestions (space_id);
CREATE INDEX ix_suggestions_workspace_id ON suggestions (workspace_id);
CREATE TABLE tasks ( id TEXT NOT NULL, owner_id TEXT, title TEXT NOT NULL, priority SMALLINT NOT NULL, deadline_at DATETIME, remind_at DATETIME, estimated_sections SMALLINT NOT NULL, splittable BOOLEAN NOT NULL, plan_id TEXT, position INTEGER NOT NULL, source_message_ids JSON NOT NULL, created_at DATETIME NOT NULL, open_status VARCHAR(40) NOT NULL, completed_at DATETIME, deleted_at DATETIME, set_aside_version INTEGER, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, total_sections INTEGER DEFAULT '1' NOT NULL, done_sections INTEGER DEFAULT '0' NOT NULL, counted_until DATETIME, description TEXT DEFAULT '' NOT NULL, blocked_reason TEXT DEFAULT '' NOT NULL, depends_on JSON DEFAULT '[]' NOT NULL, CONSTRAINT pk_tasks PRIMARY KEY (id), CONSTRAINT fk_tasks_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_tasks_plan_id FOREIGN KEY(plan_id) REFERENCES plans (id) ON DELETE SET NULL, CONSTRAINT fk_tasks_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_tasks_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_tasks_by_deadline ON tasks (space_id, deadline_at);
CREATE INDEX ix_tasks_by_state ON tasks (space_id, completed_at, deadline_at);
CREATE INDEX ix_tasks_owner_id ON tasks (owner_id);
CREATE INDEX ix_tasks_plan_id ON tasks (plan_id);
CREATE INDEX ix_tasks_space_id ON tasks (space_id);
CREATE INDEX ix_tasks_workspace_id ON tasks (workspace_id);
CREATE TABLE active_schedule_triggers ( id TEXT NOT NULL, trigger_type VARCHAR(40) NOT NULL, target_type VARCHAR(40) NOT NULL, target_id TEXT, task_id TEXT, task_version INTEGER NOT NULL, task_terms TEXT NOT NULL, open_for TEXT, facts JSON, source VARCHAR(40) NOT NULL, status VARCHAR(40) NOT NULL, decision VARCHAR(40), finding VARCHAR(40), answered BOOLEAN NOT NULL, conversation_id TEXT, preview_id TEXT, trace_id TEXT NOT NULL, mocked BOOLEAN NOT NULL, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_active_schedule_triggers PRIMARY KEY (id), CONSTRAINT fk_active_schedule_triggers_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_active_schedule_triggers_preview_id FOREIGN KEY(preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_active_schedule_triggers_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_triggers_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_triggers_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_active_schedule_triggers_open_for UNIQUE (open_for) );
CREATE INDEX ix_active_schedule_triggers_conversation_id ON active_schedule_triggers (conversation_id);
CREATE INDEX ix_active_schedule_triggers_preview_id ON active_schedule_triggers (preview_id);
CREATE INDEX ix_active_schedule_triggers_space_id ON active_schedule_triggers (space_id);
CREATE INDEX ix_active_schedule_triggers_task_id ON active_schedule_triggers (task_id);
CREATE INDEX ix_active_schedule_triggers_workspace_id ON active_schedule_triggers (workspace_id);
CREATE TABLE drafts ( id TEXT NOT NULL, conversation_id TEXT NOT NULL, user_id TEXT NOT NULL, content JSON NOT NULL, proposal_id TEXT, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_drafts PRIMARY KEY (id), CONSTRAINT fk_drafts_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_drafts_proposal_id FOREIGN KEY(proposal_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_drafts_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_drafts_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_drafts_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_drafts_conversation_id ON drafts (conversation_id);
CREATE INDEX ix_drafts_proposal_id ON drafts (proposal_id);
CREATE INDEX ix_drafts_space_id ON drafts (space_id);
CREATE INDEX ix_drafts_user_id ON drafts (user_id);
CREATE INDEX ix_drafts_workspace_id ON drafts (workspace_id);
CREATE TABLE feishu_copies ( entry_id TEXT NOT NULL, bot_id TEXT NOT NULL, feishu_message_id TEXT NOT NULL, workspace_id TEXT NOT NULL, position INTEGER DEFAULT '0' NOT NULL, CONSTRAINT pk_feishu_copies PRIMARY KEY (entry_id), CONSTRAINT fk_feishu_copies_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_copies_entry_id FOREIGN KEY(entry_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_copies_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_copies_bot_id ON feishu_copies (bot_id);
CREATE INDEX ix_feishu_copies_feishu_message_id ON feishu_copies (feishu_message_id);
CREATE INDEX ix_feishu_copies_workspace_id ON feishu_copies (workspace_id);
CREATE TABLE feishu_seats ( chat_id TEXT NOT NULL, person_id TEXT NOT NULL, taken BOOLEAN NOT NULL, changed_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_seats PRIMARY KEY (chat_id, person_id), CONSTRAINT fk_feishu_seats_chat_id FOREIGN KEY(chat_id) REFERENCES feishu_chats (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_seats_person_id FOREIGN KEY(person_id) REFERENCES feishu_people (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_seats_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_seats_person_id ON feishu_seats (person_id);
CREATE INDEX ix_feishu_seats_workspace_id ON feishu_seats (workspace_id);
CREATE TABLE knowledge_insights ( id TEXT NOT NULL, entry_id TEXT NOT NULL, version INTEGER NOT NULL, proposal_id TEXT, "key" TEXT NOT NULL, digest TEXT NOT NULL, origin JSON NOT NULL, echoes JSON NOT NULL, kept_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_knowledge_insights PRIMARY KEY (id), CONSTRAINT fk_knowledge_insights_entry_id FOREIGN KEY(entry_id) REFERENCES knowledge_entries (id) ON DELETE CASCADE, CONSTRAINT fk_knowledge_insights_proposal_id FOREIGN KEY(proposal_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_knowledge_insights_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_knowledge_insights_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_knowledge_insights_space_id_digest UNIQUE (space_id, digest) );
CREATE INDEX ix_knowledge_insights_entry_id ON knowledge_insights (entry_id);
CREATE INDEX ix_knowledge_insights_key ON knowledge_insights ("key");
CREATE INDEX ix_knowledge_insights_proposal_id ON knowledge_insights (proposal_id);
CREATE INDEX ix_knowledge_insights_space_id ON knowledge_insights (space_id);
CREATE INDEX ix_knowledge_insights_workspace_id ON knowledge_insights (workspace_id);
CREATE TABLE message_versions ( message_id TEXT NOT NULL, version INTEGER NOT NULL, text TEXT NOT NULL, replaced_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_message_versions PRIMARY KEY (message_id, version), CONSTRAINT fk_message_versions_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_message_versions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_message_versions_workspace_id ON message_versions (workspace_id);
CREATE TABLE reminders ( id TEXT NOT NULL, task_id TEXT, subject_id TEXT NOT NULL, title TEXT NOT NULL, due_at DATETIME NOT NULL, starts_at DATETIME, given_at DATETIME NOT NULL, answer VARCHAR(40), snoozed_until DATETIME, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_reminders PRIMARY KEY (id), CONSTRAINT fk_reminders_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_reminders_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_reminders_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_reminders_space_id ON reminders (space_id);
CREATE INDEX ix_reminders_subject_id_due_at ON reminders (subject_id, due_at);
CREATE INDEX ix_reminders_task_id ON reminders (task_id);
CREATE INDEX ix_reminders_workspace_id ON reminders (workspace_id);
CREATE TABLE result_snapshots ( result_ref TEXT NOT NULL, result_version INTEGER NOT NULL, result_type TEXT NOT NULL, project_id TEXT, conversation_id TEXT NOT NULL, task_id TEXT NOT NULL, subject TEXT, result_json JSON NOT NULL, source_tool_call_id TEXT NOT NULL, trace_id TEXT NOT NULL, expires_at DATETIME NOT NULL, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_result_snapshots PRIMARY KEY (result_ref), CONSTRAINT fk_result_snapshots_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_result_snapshots_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_result_snapshots_task_id FOREIGN KEY(task_id) REFERENCES query_tasks (id) ON DELETE CASCADE, CONSTRAINT fk_result_snapshots_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_result_snapshots_conversation_id ON result_snapshots (conversation_id);
CREATE INDEX ix_result_snapshots_space_id ON result_snapshots (space_id);
CREATE INDEX ix_result_snapshots_task_id ON result_snapshots (task_id);
CREATE INDEX ix_result_snapshots_trace_id ON result_snapshots (trace_id);
CREATE INDEX ix_result_snapshots_workspace_id ON result_snapshots (workspace_id);
CREATE TABLE schedule_events ( id TEXT NOT NULL, title TEXT NOT NULL, location TEXT NOT NULL, start DATETIME NOT NULL, "end" DATETIME NOT NULL, all_day BOOLEAN NOT NULL, busy BOOLEAN NOT NULL, earliest DATETIME NOT NULL, latest DATETIME NOT NULL, remind_before INTEGER, series TEXT, skipped JSON NOT NULL, detached_from TEXT, calendar_id TEXT, uid TEXT, fingerprint TEXT, task_id TEXT, task_source_type TEXT, makeup_for_event_id TEXT, active_preview_id TEXT, pinned BOOLEAN NOT NULL, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, amendments JSON, on_workdays BOOLEAN DEFAULT 0 NOT NULL, detached_key TEXT, outcome VARCHAR(40), habit_id TEXT, CONSTRAINT pk_schedule_events PRIMARY KEY (id), CONSTRAINT fk_schedule_events_active_preview_id FOREIGN KEY(active_preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_calendar_id FOREIGN KEY(calendar_id) REFERENCES imported_calendars (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_detached_from FOREIGN KEY(detached_from) REFERENCES schedule_events (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_makeup_for_event_id FOREIGN KEY(makeup_for_event_id) REFERENCES schedule_events (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_schedule_events_active_preview_id ON schedule_events (active_preview_id);
CREATE INDEX ix_schedule_events_calendar_id ON schedule_events (calendar_id);
CREATE INDEX ix_schedule_events_detached_from ON schedule_events (detached_from);
CREATE INDEX ix_schedule_events_makeup_for_event_id ON schedule_events (makeup_for_event_id);
CREATE INDEX ix_schedule_events_space_id ON schedule_events (space_id);
CREATE INDEX ix_schedule_events_space_id_latest ON schedule_events (space_id, latest);
CREATE INDEX ix_schedule_events_task_id ON schedule_events (task_id);
CREATE INDEX ix_schedule_events_workspace_id ON schedule_events (workspace_id);
CREATE TABLE story_ties ( task_id TEXT NOT NULL, decision_id TEXT NOT NULL, is_tied BOOLEAN NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_story_ties PRIMARY KEY (task_id, decision_id), CONSTRAINT fk_story_ties_decision_id FOREIGN KEY(decision_id) REFERENCES story_entities (id) ON DELETE CASCADE, CONSTRAINT fk_story_ties_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_story_ties_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_ties_decision_id ON story_ties (decision_id);
CREATE INDEX ix_story_ties_workspace_id ON story_ties (workspace_id);
CREATE TABLE active_schedule_previews ( id TEXT NOT NULL, trigger_id TEXT NOT NULL, why_now TEXT NOT NULL, explanation TEXT NOT NULL, candidates JSON NOT NULL, selected_candidate_id TEXT NOT NULL, selected_by TEXT NOT NULL, fallback_used BOOLEAN NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_active_schedule_previews PRIMARY KEY (id), CONSTRAINT fk_active_schedule_previews_id FOREIGN KEY(id) REFERENCES proposals (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_previews_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_previews_trigger_id FOREIGN KEY(trigger_id) REFERENCES active_schedule_triggers (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_previews_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_active_schedule_previews_space_id ON active_schedule_previews (space_id);
CREATE INDEX ix_active_schedule_previews_trigger_id ON active_schedule_previews (trigger_id);
CREATE INDEX ix_active_schedule_previews_workspace_id ON active_schedule_previews (workspace_id);
CREATE TABLE active_schedule_sessions ( id TEXT NOT NULL, conversation_id TEXT NOT NULL, trigger_id TEXT NOT NULL, current_preview_id TEXT, status VARCHAR(40) NOT NULL, state_json JSON NOT NULL, created_at DATETIME NOT NULL, updated_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_active_schedule_sessions PRIMARY KEY (id), CONSTRAINT fk_active_schedule_sessions_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_sessions_current_preview_id FOREIGN KEY(current_preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_active_schedule_sessions_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_sessions_trigger_id FOREIGN KEY(trigger_id) REFERENCES active_schedule_triggers (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_sessions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_active_schedule_sessions_trigger_id UNIQUE (trigger_id) );
CREATE INDEX ix_active_schedule_sessions_conversation_id ON active_schedule_sessions (conversation_id);
CREATE INDEX ix_active_schedule_sessions_current_preview_id ON active_schedule_sessions (current_preview_id);
CREATE INDEX ix_active_schedule_sessions_space_id ON active_schedule_sessions (space_id);
CREATE INDEX ix_active_schedule_sessions_workspace_id ON active_schedule_sessions (workspace_id);
CREATE TABLE active_schedule_trigger_keys ( user_id TEXT NOT NULL, "key" TEXT NOT NULL, trigger_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_active_schedule_trigger_keys PRIMARY KEY (user_id, "key"), CONSTRAINT fk_active_schedule_trigger_keys_trigger_id FOREIGN KEY(trigger_id) REFERENCES active_schedule_triggers (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_trigger_keys_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_active_schedule_trigger_keys_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_active_schedule_trigger_keys_trigger_id ON active_schedule_trigger_keys (trigger_id);
CREATE INDEX ix_active_schedule_trigger_keys_workspace_id ON active_schedule_trigger_keys (workspace_id);
CREATE TABLE topics ( id TEXT NOT NULL, conversation_id TEXT NOT NULL, thread_key TEXT NOT NULL, user_id TEXT, title TEXT NOT NULL, mode VARCHAR(40) NOT NULL, stage VARCHAR(40), readiness DOUBLE NOT NULL, draft_id TEXT, plan_id TEXT, state JSON NOT NULL, updated_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_topics PRIMARY KEY (id), CONSTRAINT fk_topics_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_topics_draft_id FOREIGN KEY(draft_id) REFERENCES drafts (id) ON DELETE SET NULL, CONSTRAINT fk_topics_plan_id FOREIGN KEY(plan_id) REFERENCES plans (id) ON DELETE SET NULL, CONSTRAINT fk_topics_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_topics_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_topics_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_topics_by_stage ON topics (user_id, stage, updated_at, id);
CREATE INDEX ix_topics_conversation_id_thread_key ON topics (conversation_id, thread_key);
CREATE INDEX ix_topics_draft_id ON topics (draft_id);
CREATE INDEX ix_topics_latest ON topics (workspace_id, updated_at);
CREATE INDEX ix_topics_plan_id ON topics (plan_id);
CREATE INDEX ix_topics_space_id ON topics (space_id);
CREATE INDEX ix_topics_user_id ON topics (user_id);
CREATE INDEX ix_topics_workspace_id ON topics (workspace_id);
CREATE TABLE runs ( id TEXT NOT NULL, conversation_id TEXT NOT NULL, message_id TEXT NOT NULL, user_id TEXT NOT NULL, trace_id TEXT NOT NULL, holds_session BOOLEAN NOT NULL, status VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, topic_id TEXT, trigger_reason TEXT, mode VARCHAR(40), intent TEXT, answered_by TEXT, fallback_used BOOLEAN NOT NULL, context JSON NOT NULL, steps JSON NOT NULL, catalog_version TEXT, catalog_digest TEXT, result_refs JSON NOT NULL, reply_id TEXT, proposal_id TEXT, finished_at DATETIME, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_runs PRIMARY KEY (id), CONSTRAINT fk_runs_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_runs_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_runs_proposal_id FOREIGN KEY(proposal_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_runs_reply_id FOREIGN KEY(reply_id) REFERENCES messages (id) ON DELETE SET NULL, CONSTRAINT fk_runs_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_runs_topic_id FOREIGN KEY(topic_id) REFERENCES topics (id) ON DELETE SET NULL, CONSTRAINT fk_runs_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_runs_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_runs_message_id UNIQUE (message_id) );
CREATE INDEX ix_runs_by_status ON runs (conversation_id, status, id);
CREATE INDEX ix_runs_conversation_id ON runs (conversation_id);
CREATE INDEX ix_runs_in_topic ON runs (topic_id, id);
CREATE INDEX ix_runs_newest ON runs (workspace_id, id);
CREATE INDEX ix_runs_proposal_id ON runs (proposal_id);
CREATE INDEX ix_runs_reply_id ON runs (reply_id);
CREATE INDEX ix_runs_space_id ON runs (space_id);
CREATE INDEX ix_runs_topic_id ON runs (topic_id);
CREATE INDEX ix_runs_user_id ON runs (user_id);
CREATE INDEX ix_runs_workspace_id ON runs (workspace_id);
CREATE TABLE search_entries ( id INTEGER NOT NULL, kind TEXT NOT NULL, row_id TEXT NOT NULL, space_id TEXT NOT NULL, tokens TEXT NOT NULL, CONSTRAINT pk_search_entries PRIMARY KEY (id), CONSTRAINT uq_search_entries_kind_row_id UNIQUE (kind, row_id) );
CREATE VIRTUAL TABLE search_words USING fts5(tokens, content=search_entries, content_rowid=id, tokenize=ascii, columnsize=0);
CREATE TRIGGER search_insert AFTER insert ON search_entries BEGIN INSERT INTO search_words (rowid, tokens) VALUES (new.id, new.tokens); END;
CREATE TRIGGER search_delete AFTER delete ON search_entries BEGIN INSERT INTO search_words (search_words, rowid, tokens) VALUES ('delete', old.id, old.tokens); END;
CREATE TRIGGER search_update AFTER update ON search_entries BEGIN INSERT INTO search_words (search_words, rowid, tokens) VALUES ('delete', old.id, old.tokens);INSERT INTO search_words (rowid, tokens) VALUES (new.id, new.tokens); END;
CREATE TRIGGER search_erase_message AFTER DELETE ON messages BEGIN DELETE FROM search_entries WHERE kind = 'message' AND row_id = old.id; END;
CREATE TRIGGER search_erase_conversation AFTER DELETE ON conversations BEGIN DELETE FROM search_entries WHERE kind = 'conversation' AND row_id = old.id; END;
CREATE TRIGGER search_erase_knowledge AFTER DELETE ON knowledge_entries BEGIN DELETE FROM search_entries WHERE kind = 'knowledge' AND row_id = old.id; END;
CREATE TRIGGER search_erase_entity AFTER DELETE ON story_entities BEGIN DELETE FROM search_entries WHERE kind = 'entity' AND row_id = old.id; END;
CREATE TABLE sign_ins ( digest TEXT NOT NULL, user_id TEXT NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_sign_ins PRIMARY KEY (digest), CONSTRAINT fk_sign_ins_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_sign_ins_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_sign_ins_user_id ON sign_ins (user_id);
CREATE INDEX ix_sign_ins_workspace_id ON sign_ins (workspace_id);
CREATE TABLE "users" ( id TEXT NOT NULL, name TEXT NOT NULL, display_name TEXT NOT NULL, password_hash TEXT, role VARCHAR(40) NOT NULL, locale TEXT NOT NULL, timezone TEXT NOT NULL, day VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, removed_at DATETIME, CONSTRAINT pk_users PRIMARY KEY (id), CONSTRAINT fk_users_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_users_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT uq_users_name UNIQUE (name) );
CREATE INDEX ix_users_workspace_id ON users (workspace_id);
CREATE TABLE "model_connections" ( id TEXT NOT NULL, name TEXT NOT NULL, kind VARCHAR(40) NOT NULL, base_url TEXT NOT NULL, encrypted_key TEXT, model TEXT NOT NULL, extra_body JSON NOT NULL, is_default BOOLEAN NOT NULL, trusted BOOLEAN NOT NULL, mcp_token_digest TEXT, gate JSON, workspace_id TEXT NOT NULL, context_tokens INTEGER NOT NULL, seconds INTEGER NOT NULL, sees_pictures BOOLEAN NOT NULL, reviews BOOLEAN NOT NULL, adjustments JSON NOT NULL, CONSTRAINT pk_model_connections PRIMARY KEY (id), CONSTRAINT fk_model_connections_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_model_connections_mcp_token_digest UNIQUE (mcp_token_digest) );
CREATE INDEX ix_model_connections_workspace_id ON model_connections (workspace_id);
CREATE TABLE freed_blocks ( id TEXT NOT NULL, title TEXT, location TEXT NOT NULL, start DATETIME NOT NULL, "end" DATETIME NOT NULL, all_day BOOLEAN NOT NULL, busy BOOLEAN NOT NULL, pinned BOOLEAN NOT NULL, remind_before INTEGER, task_source_type TEXT, version INTEGER NOT NULL, shared_with JSON NOT NULL, task_id TEXT NOT NULL, makeup_for_event_id TEXT, active_preview_id TEXT, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_freed_blocks PRIMARY KEY (id), CONSTRAINT fk_freed_blocks_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_freed_blocks_makeup_for_event_id FOREIGN KEY(makeup_for_event_id) REFERENCES schedule_events (id) ON DELETE SET NULL, CONSTRAINT fk_freed_blocks_active_preview_id FOREIGN KEY(active_preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_freed_blocks_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_freed_blocks_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_freed_blocks_task_id ON freed_blocks (task_id);
CREATE INDEX ix_freed_blocks_makeup_for_event_id ON freed_blocks (makeup_for_event_id);
CREATE INDEX ix_freed_blocks_active_preview_id ON freed_blocks (active_preview_id);
CREATE INDEX ix_freed_blocks_space_id ON freed_blocks (space_id);
CREATE INDEX ix_freed_blocks_workspace_id ON freed_blocks (workspace_id);
CREATE TABLE message_provenance ( source_id TEXT NOT NULL, copy_id TEXT NOT NULL, conversation_id TEXT, workspace_id TEXT NOT NULL, CONSTRAINT pk_message_provenance PRIMARY KEY (source_id, copy_id), CONSTRAINT fk_message_provenance_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE CASCADE, CONSTRAINT fk_message_provenance_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_message_provenance_copy_id ON message_provenance (copy_id);
CREATE INDEX ix_message_provenance_conversation_id ON message_provenance (conversation_id);
CREATE INDEX ix_message_provenance_workspace_id ON message_provenance (workspace_id);
CREATE TABLE "feishu_bots" ( id TEXT NOT NULL, app_id TEXT NOT NULL, encrypted_secret TEXT NOT NULL, encrypted_verification_token TEXT, encrypted_encrypt_key TEXT, mode VARCHAR(40) NOT NULL, base_url TEXT NOT NULL, trusted BOOLEAN NOT NULL, revision INTEGER NOT NULL, open_id TEXT, name TEXT, tenant_key TEXT, health VARCHAR(40) NOT NULL, last_error TEXT, holder TEXT, held_until DATETIME, heard_at DATETIME, workspace_id TEXT NOT NULL, disconnected_at DATETIME, CONSTRAINT pk_feishu_bots PRIMARY KEY (id), CONSTRAINT uq_feishu_bots_workspace_id UNIQUE (workspace_id), CONSTRAINT fk_feishu_bots_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_bots_workspace_id ON feishu_bots (workspace_id);
CREATE UNIQUE INDEX uq_feishu_bots_connected_app_id ON feishu_bots (app_id) WHERE disconnected_at IS NULL;
CREATE TABLE "feishu_chats" ( id TEXT NOT NULL, bot_id TEXT NOT NULL, chat_id TEXT NOT NULL, project_id TEXT, conversation_id TEXT, paused BOOLEAN NOT NULL, greeted BOOLEAN NOT NULL, name TEXT, ended_at DATETIME, purged_at DATETIME, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, pauses JSON NOT NULL, CONSTRAINT pk_feishu_chats PRIMARY KEY (id), CONSTRAINT uq_feishu_chats_bot_id_chat_id UNIQUE (bot_id, chat_id), CONSTRAINT fk_feishu_chats_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_chats_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_chats_workspace_id ON feishu_chats (workspace_id);
CREATE INDEX ix_feishu_chats_conversation_id ON feishu_chats (conversation_id);
CREATE INDEX ix_feishu_chats_project_id ON feishu_chats (project_id);
CREATE INDEX ix_feishu_copies_order ON feishu_copies (bot_id, position);
CREATE INDEX ix_schedule_events_amended ON schedule_events (space_id) WHERE amendments IS NOT NULL;
CREATE TABLE message_pictures ( id TEXT NOT NULL, message_id TEXT NOT NULL, jpeg BLOB NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_message_pictures PRIMARY KEY (id), CONSTRAINT fk_message_pictures_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_message_pictures_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_message_pictures_message_id ON message_pictures (message_id);
CREATE INDEX ix_message_pictures_workspace_id ON message_pictures (workspace_id);
CREATE TABLE habits ( id TEXT NOT NULL, title TEXT NOT NULL, times_per_week INTEGER NOT NULL, sections INTEGER NOT NULL, weekdays TEXT, earliest TEXT, latest TEXT, created_at DATETIME NOT NULL, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_habits PRIMARY KEY (id), CONSTRAINT fk_habits_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_habits_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_habits_space_id ON habits (space_id);
CREATE INDEX ix_habits_workspace_id ON habits (workspace_id);
CREATE INDEX ix_schedule_events_habit_id ON schedule_events (habit_id);
INSERT INTO "active_schedule_previews" VALUES('prp_064c001b94618972a5ed8f0e49','trg_064c001b9190ce0a4bae879a48','It is due Tue 3 Mar 23:59, and not on your calendar yet.','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.','[{"candidate_id": "slot-20260302T0215Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 10:15\u201311:55", "changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T0815Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 16:15\u201317:55", "changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T1100Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 19:00\u201320:40", "changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}]','slot-20260302T0215Z','rules',0,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_previews" VALUES('prp_064c001bc0a54c1aba96a019dc','trg_064c001bba208c3d664fd51b15','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','The blocks can move with the deadline, and nothing else changes.','[{"candidate_id": "along", "candidate_type": "repair", "summary": "Move 1 block", "changes": [{"op": "move", "task_id": "tsk_064c001b69e84fce33007dc6ff", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b6a1aaf74f9da2d8a0b"}], "dimensions": null}, {"candidate_id": "least", "candidate_type": "repair", "summary": "Change only the deadline", "changes": [], "dimensions": null}]','along','rules',0,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001b951c533170111969e6','cnv_064c001b93ca318f44b5d5fa45','trg_064c001b9190ce0a4bae879a48','prp_064c001b94618972a5ed8f0e49','ready_preview','{"expires_at": "2026-03-02T02:00:06.684268Z", "last_candidate_id": "slot-20260302T0215Z", "last_notification_id": "ntf_064c001b94e2bb7f64822c27c8", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:06.734575','2026-03-02 01:00:06.734597','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001bc0f3163db63b585fe3','cnv_064c001bc035d71eefd8442e3d','trg_064c001bba208c3d664fd51b15','prp_064c001bc0a54c1aba96a019dc','ready_preview','{"expires_at": "2026-03-09T01:00:09.585092Z", "last_candidate_id": "along", "last_notification_id": "ntf_064c001bc0ec74889abfece925", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:09.605224','2026-03-02 01:00:09.605233','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b5c5c58fd09dcd3e265','watch:tsk_064c001b637046a4e2ae21ccee:after:none','trg_064c001b9190ce0a4bae879a48','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b9190ce0a4bae879a48','important_urgent_task','task_pool','tsk_064c001b637046a4e2ae21ccee','tsk_064c001b637046a4e2ae21ccee',1,'2 by 2026-03-03 15:59:00+00:00','tsk_064c001b637046a4e2ae21ccee',NULL,'worker','preview_generated','select_candidate','needs_time',0,'cnv_064c001b93ca318f44b5d5fa45','prp_064c001b94618972a5ed8f0e49','trc_064c001b91911cf27c804d7ef8',0,'2026-03-02 01:00:06.505877','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001bba208c3d664fd51b15','decision_changed','decision','ent_064c001b9dfd1c1994ee5a0a0c','tsk_064c001b69e84fce33007dc6ff',1,'2 by 2026-03-05 14:00:00+00:00','usr_064c001b5c5c58fd09dcd3e265:ent_064c001b9dfd1c1994ee5a0a0c','{"target_id": "ent_064c001b9dfd1c1994ee5a0a0c", "clashes": [], "shifts": [{"task_id": "tsk_064c001b69e84fce33007dc6ff", "old_decision_id": "ent_064c001b9d07d165fea3a8fa67", "decision_id": "ent_064c001b9dfd1c1994ee5a0a0c", "before": "2026-03-05T14:00:00Z", "after": "2026-03-10T14:00:00Z", "blocks": [{"id": "evt_064c001b6a1aaf74f9da2d8a0b", "task_id": "tsk_064c001b69e84fce33007dc6ff", "span": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}, "deadline": "2026-03-05T14:00:00Z", "pinned": false, "habit_id": null}]}], "late": []}','worker','preview_generated','select_candidate','needs_repair',0,'cnv_064c001bc035d71eefd8442e3d','prp_064c001bc0a54c1aba96a019dc','trc_064c001bba20d8a964bde6b454',0,'2026-03-02 01:00:09.159540','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "alembic_version" VALUES('0011');
INSERT INTO "api_tokens" VALUES('tok_064c001b7278863338d70e2201','usr_064c001b5c5c58fd09dcd3e265','tests','8f7ea83fee5f7a3d5e488edc6b2d4aa8617547ca78c66fa213e0de8b5c77d8e0','mvmw','2026-03-02 01:00:04.463556','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(1,'trc_064c001b54c6aa92856e6cd146','usr_064c001b54b67cf4e967be24f4','user.created','usr_064c001b54b67cf4e967be24f4','{"role": "operator"}','2026-03-02 01:00:02.515670','wsp_064c001b545fc1086a6bfa779d');
INSERT INTO "audit_entries" VALUES(2,'trc_064c001b55edf9aa9bb41d0842','usr_064c001b54b67cf4e967be24f4','model.saved','llm_064c001b55c15508f58ccd637c','{}','2026-03-02 01:00:02.591272','wsp_064c001b545fc1086a6bfa779d');
INSERT INTO "audit_entries" VALUES(3,'trc_064c001b56247b928c628f60f0','usr_064c001b54b67cf4e967be24f4','model.chosen','llm_064c001b55c15508f58ccd637c','{}','2026-03-02 01:00:02.605225','wsp_064c001b545fc1086a6bfa779d');
INSERT INTO "audit_entries" VALUES(4,'trc_064c001b56767abf87905b7992','usr_064c001b54b67cf4e967be24f4','model.chosen','wsp_064c001b545fc1086a6bfa779d','{}','2026-03-02 01:00:02.626220','wsp_064c001b545fc1086a6bfa779d');
INSERT INTO "audit_entries" VALUES(5,'trc_064c001b5c71657fa4c975433f','usr_064c001b5c5c58fd09dcd3e265','user.created','usr_064c001b5c5c58fd09dcd3e265','{"role": "member"}','2026-03-02 01:00:03.018152','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(6,'trc_064c001b5d5468978d5c5533d5',NULL,'proposal.created','prp_064c001b5d316df85c24b7d4db','{"command": "import_calendar"}','2026-03-02 01:00:03.076234','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(7,'trc_064c001b5d31baad76a3b043e1','usr_064c001b5c5c58fd09dcd3e265','proposal.applied','prp_064c001b5d316df85c24b7d4db','{"command": "import_calendar", "apply_id": "apl_064c001b5d9863ad43aad9893f"}','2026-03-02 01:00:03.234666','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(8,'trc_064c001b66c0ffecf2b2c0fb7e','usr_064c001b5c5c58fd09dcd3e265','project.created','prj_064c001b66a4fc6ba6767daf72','{}','2026-03-02 01:00:03.693858','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(9,'trc_064c001b71556a73cdd2952eaf','usr_064c001b5c5c58fd09dcd3e265','user.password_set','usr_064c001b5c5c58fd09dcd3e265','{}','2026-03-02 01:00:04.387213','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(10,'trc_064c001b71b6c3878c53cfd336','usr_064c001b71b128a9452377ab84','user.created','usr_064c001b71b128a9452377ab84','{"role": "member"}','2026-03-02 01:00:04.412126','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(11,'trc_064c001b7232dcf16319146421','usr_064c001b5c5c58fd09dcd3e265','member.added','prj_064c001b66a4fc6ba6767daf72','{"member": "usr_064c001b71b128a9452377ab84"}','2026-03-02 01:00:04.443906','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(12,'trc_064c001b7281a9f37c4e0e3c4a','usr_064c001b5c5c58fd09dcd3e265','token.issued','tok_064c001b7278863338d70e2201','{}','2026-03-02 01:00:04.464061','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(13,'trc_064c001b72de0ff9d229fed877','usr_064c001b5c5c58fd09dcd3e265','knowledge.added','kno_064c001b72e1b4e1390ebc2418','{"version": 1}','2026-03-02 01:00:04.494950','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(14,'trc_064c001b66a1aa04e21df54d6e',NULL,'proposal.created','prp_064c001b8d215b2435525ea7dd','{"command": "create_task"}','2026-03-02 01:00:06.212982','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(15,'trc_064c001b91911cf27c804d7ef8','usr_064c001b5c5c58fd09dcd3e265','trigger.created','trg_064c001b9190ce0a4bae879a48','{"source": "worker"}','2026-03-02 01:00:06.506975','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(16,'trc_064c001b91911cf27c804d7ef8',NULL,'trigger.decided','trg_064c001b9190ce0a4bae879a48','{"decision": "select_candidate"}','2026-03-02 01:00:06.656584','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(17,'trc_064c001b91911cf27c804d7ef8',NULL,'proposal.created','prp_064c001b94618972a5ed8f0e49','{"command": "active_schedule_preview"}','2026-03-02 01:00:06.691911','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(18,'trc_064c001b91911cf27c804d7ef8',NULL,'notification.skipped','ntf_064c001b94e2bb7f64822c27c8','{}','2026-03-02 01:00:06.834761','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(19,'trc_064c001bba20d8a964bde6b454','usr_064c001b5c5c58fd09dcd3e265','trigger.created','trg_064c001bba208c3d664fd51b15','{"source": "worker"}','2026-03-02 01:00:09.160436','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(20,'trc_064c001bba20d8a964bde6b454',NULL,'trigger.decided','trg_064c001bba208c3d664fd51b15','{"decision": "select_candidate"}','2026-03-02 01:00:09.557597','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(21,'trc_064c001bba20d8a964bde6b454',NULL,'proposal.created','prp_064c001bc0a54c1aba96a019dc','{"command": "active_schedule_repair"}','2026-03-02 01:00:09.588501','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(22,'trc_064c001bba20d8a964bde6b454',NULL,'notification.skipped','ntf_064c001bc0ec74889abfece925','{}','2026-03-02 01:00:09.650987','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "audit_entries" VALUES(23,'trc_064c001bc1fc27d3d2309b1884',NULL,'proposal.created','prp_064c001bc42dbb1977ff28bb67','{"command": "create_task"}','2026-03-02 01:00:09.818667','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "avoided_times" VALUES('prf_064c001b6543540a1b9e85ba86','usr_064c001b5c5c58fd09dcd3e265','0123456','21:40:00.000000','07:00:00.000000','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "conversations" VALUES('cnv_064c001b658334b8db88bb7e9e','What is on my calendar tomorr…','web','usr_064c001b5c5c58fd09dcd3e265:msg_064c001b657965a17be3ab0ffc',5,0,'2026-03-02 01:00:03.621755','2026-03-02 01:00:06.220098','usr_064c001b5c5c58fd09dcd3e265',NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "conversations" VALUES('cnv_064c001b66c7a71ba416c7e12d','Team chat','import',NULL,13,0,'2026-03-02 01:00:03.695848','2026-03-02 01:00:03.885358','usr_064c001b5c5c58fd09dcd3e265',NULL,1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "conversations" VALUES('cnv_064c001b93ca318f44b5d5fa45','Suggestions','scheduling','suggestions',2,1,'2026-03-02 01:00:06.650274','2026-03-02 01:00:06.705850','usr_064c001b5c5c58fd09dcd3e265',NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "conversations" VALUES('cnv_064c001bc035d71eefd8442e3d','Rehearse the demo','scheduling','tsk_064c001b69e84fce33007dc6ff',2,1,'2026-03-02 01:00:09.556851','2026-03-02 01:00:09.594501','usr_064c001b5c5c58fd09dcd3e265',NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "conversations" VALUES('cnv_064c001bc207d027157b533a5e','Remind me to return the books…','web','usr_064c001b5c5c58fd09dcd3e265:msg_064c001bc2026f36abf8e84dc7',3,0,'2026-03-02 01:00:09.676177','2026-03-02 01:00:09.825055','usr_064c001b5c5c58fd09dcd3e265',NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "day_settings" VALUES('usr_064c001b5c5c58fd09dcd3e265',NULL,NULL,NULL,NULL,'2026-02-16',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "habits" VALUES('hab_064c001b62d3578f59ce20b531','Go for a run',3,1,NULL,'07:00','08:00','2026-03-02 01:00:03.451823',1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "imported_calendars" VALUES('cal_064c001b5ee5ee9fdec43b377a','Timetable','2026-03-02 01:00:03.180472',1,0,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685','{"timetable": {"courses": [{"where": "Row 2, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null}, {"where": "Row 3, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null}, {"where": "Row 4, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null}, {"where": "Row 5, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null}, {"where": "Row 6, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null}, {"where": "Row 7, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null}, {"where": "Row 8, \u201cCircuits lab\u201d", "title": "Circuits lab", "place": "E105", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6, 7, 8], "hours": null, "day": null}, {"where": "Row 9, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null}, {"where": "Row 10, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null}, {"where": "Row 11, \u201cData structures\u201d", "title": "Data structures", "place": "B206", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null}], "skipped": [], "starts": {}, "ends": {}, "mondays": []}, "term_start": "2026-02-16"}',NULL,1);
INSERT INTO "knowledge_entries" VALUES('kno_064c001b72e1b4e1390ebc2418','usr_064c001b5c5c58fd09dcd3e265','部署手册','数据库每晚备份。',1,'usr_064c001b5c5c58fd09dcd3e265','2026-03-02 01:00:04.494107','2026-03-02 01:00:04.494127','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "memberships" VALUES('usr_064c001b5c5c58fd09dcd3e265','prj_064c001b66a4fc6ba6767daf72','[]','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "memberships" VALUES('usr_064c001b71b128a9452377ab84','prj_064c001b66a4fc6ba6767daf72','[]','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b65cb94b26cf97ef2b9','cnv_064c001b658334b8db88bb7e9e','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b65cb94b26cf97ef2b9','res_064c001b881dc4707cfbd49ac4','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b65cb94b26cf97ef2b9','qry_064c001b87f79c3f53ac206826','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b65cb94b26cf97ef2b9','msg_064c001b88aae5001232b7b9d1','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b65cb94b26cf97ef2b9','tpc_064c001b88e54e6a1bf9d1fd3c','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b667aadb926477e2cc2','msg_064c001b8d0051a1c10c2c3522','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b667aadb926477e2cc2','prp_064c001b8d215b2435525ea7dd','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001b667aadb926477e2cc2','tpc_064c001b88e54e6a1bf9d1fd3c','cnv_064c001b658334b8db88bb7e9e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('tsk_064c001b637046a4e2ae21ccee','msg_064c001b93f6e6cc324a083e2d','cnv_064c001b93ca318f44b5d5fa45','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('tsk_064c001b69e84fce33007dc6ff','msg_064c001bc03ab83791338b3e0e','cnv_064c001bc035d71eefd8442e3d','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001bc225213b5ff67d5291','cnv_064c001bc207d027157b533a5e','cnv_064c001bc207d027157b533a5e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001bc225213b5ff67d5291','msg_064c001bc3fa622cffb4506ab2','cnv_064c001bc207d027157b533a5e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001bc225213b5ff67d5291','prp_064c001bc42dbb1977ff28bb67','cnv_064c001bc207d027157b533a5e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "message_provenance" VALUES('msg_064c001bc225213b5ff67d5291','tpc_064c001bc45a1e1f187d2b50e3','cnv_064c001bc207d027157b533a5e','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b65cb94b26cf97ef2b9','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e',1,1,'user_text','What is on my calendar tomorrow?',1,'trc_064c001b65d2790afccd6b7784','web','msg_064c001b657965a17be3ab0ffc',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:03.609992',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b667aadb926477e2cc2','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e',2,2,'user_text','Add a task: return the library books',1,'trc_064c001b667c8d8ba2b8e9e52f','web','msg_064c001b664ee44d300f1cb75d',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:03.664629',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b68e94841d8ef584741','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',1,1,'user_text','The tutor liked the idea, so we can start.',1,'trc_064c001b68ea6c2b7e5aff1ea1','import','6-0',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b68efa3da35c65ef11a','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',2,2,'user_text','Let''s use MySQL for the database.',1,'trc_064c001b68f06ae1db2a36ec6a','import','6-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-24 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b6917a39eec085c9df7','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',3,3,'user_text','Agreed.',1,'trc_064c001b6918fc756e3dceffac','import','6-2',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b69259b7432c452ba9c','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',4,4,'user_text','Decided: Kai is responsible for the login page.',1,'trc_064c001b69267fe4de4a0d08fe','import','6-3',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b692b673b876fcc10ec','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',5,5,'user_text','Anyone up for noodles later?',1,'trc_064c001b692c281844b4f8985d','import','6-4',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:42:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b693095ff77522b6347','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',6,6,'user_text','We decided to build the front end with Vue.',1,'trc_064c001b69526a5a0fd6ffe9af','import','3-0',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b69594ce48483ea327b','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',7,7,'user_text','React is also an option for the front end.',1,'trc_064c001b695a3b3291048c6e2d','import','3-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-27 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b695ef1b89569fa6fdd','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',8,8,'user_text','Who pays for the server is still an open question.',1,'trc_064c001b696fadbeda81306cb8','import','3-2',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-27 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b6976759b8c946ba9f3','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',9,9,'user_text','Decided: the demo is on March 6.',1,'trc_064c001b69775262210c734efd','import','3-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b697c14ebb293b7b10d','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',10,10,'user_text','The lab machine has no MySQL, and we may not install it.',1,'trc_064c001b697ccd803fdfb4e521','import','1-0',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b69a129dec337f4f7fa','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',11,11,'user_text','Then we switch the database from MySQL to PostgreSQL.',1,'trc_064c001b69a24a50056141ef3f','import','1-1',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-03-01 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b69a77bb1a464af70ae','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',12,12,'user_text','Agreed.',1,'trc_064c001b69a853b0d71422ded3','import','1-2',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b69ad106af7656ca839','prj_064c001b66a4fc6ba6767daf72','cnv_064c001b66c7a71ba416c7e12d',13,13,'user_text','The demo is moved to March 11.',1,'trc_064c001b69dd5a1cbd31f04528','import','1-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-03-01 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b88aae5001232b7b9d1','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e',3,3,'assistant_text','On your calendar (Tue 3 Mar):
1. Signals and systems (Tue 3 Mar 10:15–11:55 · B310)
2. Probability (Tue 3 Mar 16:15–17:55 · A118)',1,'trc_064c001b664bf548fea3128e4e','canmou','msg_064c001b88aae5001232b7b9d1',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.916430',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b8d0051a1c10c2c3522','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e',4,4,'assistant_text','Add the task “return the library books”? 45 minutes.',1,'trc_064c001b66a1aa04e21df54d6e','canmou','msg_064c001b8d0051a1c10c2c3522',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.200440',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b8d4cda5a7fd1f12eae','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e',5,5,'business_card','New task: return the library books',1,'trc_064c001b66a1aa04e21df54d6e','canmou','msg_064c001b8d4cda5a7fd1f12eae',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.220069',NULL,'proposal','prp_064c001b8d215b2435525ea7dd','usr_064c001b5c5c58fd09dcd3e265','2026-03-03 01:00:06.208920','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b93f6e6cc324a083e2d','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b93ca318f44b5d5fa45',1,1,'assistant_text','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.',1,'trc_064c001b91911cf27c804d7ef8','canmou','msg_064c001b93f6e6cc324a083e2d',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.656785',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001b94b66ab969a5016b59','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b93ca318f44b5d5fa45',2,2,'business_card','It is due Tue 3 Mar 23:59, and not on your calendar yet.',1,'trc_064c001b91911cf27c804d7ef8','canmou','msg_064c001b94b66ab969a5016b59',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.705811',NULL,'active_schedule_preview','prp_064c001b94618972a5ed8f0e49','usr_064c001b5c5c58fd09dcd3e265',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001bc03ab83791338b3e0e','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001bc035d71eefd8442e3d',1,1,'assistant_text','The blocks can move with the deadline, and nothing else changes.',1,'trc_064c001bba20d8a964bde6b454','canmou','msg_064c001bc03ab83791338b3e0e',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.557705',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001bc0ca448ee5e2230d8e','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001bc035d71eefd8442e3d',2,2,'business_card','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.',1,'trc_064c001bba20d8a964bde6b454','canmou','msg_064c001bc0ca448ee5e2230d8e',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.594477',NULL,'active_schedule_preview','prp_064c001bc0a54c1aba96a019dc','usr_064c001b5c5c58fd09dcd3e265',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001bc225213b5ff67d5291','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001bc207d027157b533a5e',1,1,'user_text','Remind me to return the books tomorrow at 3pm',1,'trc_064c001bc1fc27d3d2309b1884','web','msg_064c001bc2026f36abf8e84dc7',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:09.674381',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001bc3fa622cffb4506ab2','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001bc207d027157b533a5e',2,2,'assistant_text','Add the task “return the books”? I will remind you on Tue 3 Mar 15:00.',1,'trc_064c001bc1fc27d3d2309b1884','canmou','msg_064c001bc3fa622cffb4506ab2',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.803399',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "messages" VALUES('msg_064c001bc44ee30c4d6be89b51','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001bc207d027157b533a5e',3,3,'business_card','New task: return the books',1,'trc_064c001bc1fc27d3d2309b1884','canmou','msg_064c001bc44ee30c4d6be89b51',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.825027',NULL,'proposal','prp_064c001bc42dbb1977ff28bb67','usr_064c001b5c5c58fd09dcd3e265','2026-03-03 01:00:09.816616','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "model_connections" VALUES('llm_064c001b55c15508f58ccd637c','Spare','openai','http://127.0.0.1:9/v1','gAAAAABppOESjcjorPGxhfvaNQnelIgZhrwca9uKZ0GYkGK2QiUVSXxrYaW71CKLBDxqEsb4af_-j4F4FfblxFhI-BEwUASYgbR322chXgEeoVLJxz_l6N4=','small','{}',0,1,NULL,NULL,'wsp_064c001b545fc1086a6bfa779d',32768,30,0,0,'{}');
INSERT INTO "notification_records" VALUES('ntf_064c001b94e2bb7f64822c27c8','usr_064c001b5c5c58fd09dcd3e265','trg_064c001b9190ce0a4bae879a48','active_schedule.preview_ready','Time for “Write the lab report”','“Write the lab report”: Mon 2 Mar 10:15–11:55 is free. It is due Tue 3 Mar 23:59, and not on your calendar yet.','Review and confirm','/assistant/cnv_064c001b93ca318f44b5d5fa45','trc_064c001b91911cf27c804d7ef8','2026-03-02 01:00:06.725098','2026-03-02 02:00:06.684268','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "notification_records" VALUES('ntf_064c001bc0ec74889abfece925','usr_064c001b5c5c58fd09dcd3e265','trg_064c001bba208c3d664fd51b15','active_schedule.repair_ready','A decision has changed','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','Review and confirm','/assistant/cnv_064c001bc035d71eefd8442e3d','trc_064c001bba20d8a964bde6b454','2026-03-02 01:00:09.603831','2026-03-09 01:00:09.585092','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "outbox" VALUES(26,'reminder.task','interactive','{"task_id": "tsk_064c001b646078e108a94431c2"}','trc_064c001b646d01e2ac3f5c755e',NULL,'waiting','2026-03-04 01:00:00.000012',NULL,'remind:tsk_064c001b646078e108a94431c2',0,NULL,NULL,'2026-03-02 01:00:03.540605',NULL,'wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(31,'assistant.turn','interactive','{"run_id": "run_064c001b661d6bc7b12215fdbd"}','trc_064c001b664bf548fea3128e4e',NULL,'done','2026-03-02 01:00:35.972255','cnv_064c001b658334b8db88bb7e9e',NULL,1,NULL,NULL,'2026-03-02 01:00:03.663849','2026-03-02 01:00:05.985212','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(32,'assistant.turn','interactive','{"run_id": "run_064c001b667efa607fe0a7e6cf"}','trc_064c001b66a1aa04e21df54d6e',NULL,'done','2026-03-02 01:00:36.246504','cnv_064c001b658334b8db88bb7e9e',NULL,1,NULL,NULL,'2026-03-02 01:00:03.685791','2026-03-02 01:00:06.255007','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(35,'agenda.changed','interactive','{"user_id": "usr_064c001b5c5c58fd09dcd3e265"}','trc_064c001b6a47776e9f0705d798',NULL,'done','2026-03-02 01:00:36.521129','agenda:usr_064c001b5c5c58fd09dcd3e265','agenda:usr_064c001b5c5c58fd09dcd3e265',1,NULL,NULL,'2026-03-02 01:00:03.924324','2026-03-02 01:00:06.542529','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(36,'review.step','review','{"review_id": "rev_064c001b6b2579575184d903af"}','trc_064c001b6b4e330a696f166ea0',NULL,'done','2026-03-02 01:00:38.822712','review:wsp_064c001b5c5446aa68608ec685','review:rev_064c001b6b2579575184d903af',1,NULL,NULL,'2026-03-02 01:00:03.990236','2026-03-02 01:00:08.842596','wsp_064c001b5c5446aa68608ec685','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "outbox" VALUES(37,'query.sweep','review','{"result_ref": "res_064c001b881dc4707cfbd49ac4"}','trc_064c001b664bf548fea3128e4e',NULL,'waiting','2026-03-02 02:00:05.892494',NULL,NULL,0,NULL,NULL,'2026-03-02 01:00:05.892533',NULL,'wsp_064c001b5c5446aa68608ec685','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "outbox" VALUES(38,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b9190ce0a4bae879a48"}','trc_064c001b91911cf27c804d7ef8',NULL,'done','2026-03-02 01:00:36.757929',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.507202','2026-03-02 01:00:06.767990','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(40,'notification.requested','delivery','{"notification_id": "ntf_064c001b94e2bb7f64822c27c8"}','trc_064c001b91911cf27c804d7ef8',NULL,'done','2026-03-02 01:00:36.834944',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.730527','2026-03-02 01:00:06.847796','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(41,'scheduling.watch','interactive','{"user_id": "usr_064c001b5c5c58fd09dcd3e265"}','trc_064c001b91911cf27c804d7ef8',NULL,'waiting','2026-03-02 02:00:06.747517',NULL,'card:tsk_064c001b637046a4e2ae21ccee',0,NULL,NULL,'2026-03-02 01:00:06.747563',NULL,'wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(42,'story.changed','interactive','{"space_id": "prj_064c001b66a4fc6ba6767daf72"}','trc_064c001b6b4e330a696f166ea0',NULL,'done','2026-03-02 01:00:38.890459',NULL,'story:prj_064c001b66a4fc6ba6767daf72',1,NULL,NULL,'2026-03-02 01:00:08.814278','2026-03-02 01:00:08.903792','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "outbox" VALUES(43,'agenda.changed','interactive','{"user_id": "usr_064c001b5c5c58fd09dcd3e265"}','trc_064c001b6b4e330a696f166ea0',NULL,'done','2026-03-02 01:00:39.252891','agenda:usr_064c001b5c5c58fd09dcd3e265','agenda:usr_064c001b5c5c58fd09dcd3e265',1,NULL,NULL,'2026-03-02 01:00:08.879841','2026-03-02 01:00:09.262363','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(44,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001bba208c3d664fd51b15"}','trc_064c001bba20d8a964bde6b454',NULL,'done','2026-03-02 01:00:39.612399',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:09.160597','2026-03-02 01:00:09.624143','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(45,'scheduling.watch','interactive','{"user_id": "usr_064c001b5c5c58fd09dcd3e265"}','trc_064c001b6b4e330a696f166ea0',NULL,'waiting','2026-03-03 10:55:00.000017',NULL,'watch:usr_064c001b5c5c58fd09dcd3e265',0,NULL,NULL,'2026-03-02 01:00:09.250928',NULL,'wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(46,'notification.requested','delivery','{"notification_id": "ntf_064c001bc0ec74889abfece925"}','trc_064c001bba20d8a964bde6b454',NULL,'done','2026-03-02 01:00:39.651144',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:09.604278','2026-03-02 01:00:09.657345','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "outbox" VALUES(47,'assistant.turn','interactive','{"run_id": "run_064c001bc2643521dab45ff1c3"}','trc_064c001bc1fc27d3d2309b1884',NULL,'done','2026-03-02 01:00:39.842519','cnv_064c001bc207d027157b533a5e',NULL,1,NULL,NULL,'2026-03-02 01:00:09.700747','2026-03-02 01:00:09.855692','wsp_064c001b5c5446aa68608ec685','usr_064c001b5c5c58fd09dcd3e265');
INSERT INTO "plans" VALUES('pln_064c001b63ed7502ff06fcbe4f','usr_064c001b5c5c58fd09dcd3e265','Course project','2026-04-01 10:00:00.000000','[]','2026-03-02 01:00:03.517903','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "preferences" VALUES('prf_064c001b6543540a1b9e85ba86','No studying late at night','[]',NULL,'2026-03-02 01:00:03.601739','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "projects" VALUES('prj_064c001b66a4fc6ba6767daf72','Campus swap app','2026-03-02 01:00:03.688143',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "proposals" VALUES('prp_064c001b5d316df85c24b7d4db','import_calendar','{"term_start": "2026-02-16", "calendar": null, "shown": null}','{}',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',0,NULL,'[]','trc_064c001b5d31baad76a3b043e1','2026-03-02 01:00:03.074901','2026-03-02 02:00:03.067335','applied','usr_064c001b5c5c58fd09dcd3e265','2026-03-02 01:00:03.090162',NULL,'{"term_start": "2026-02-16", "calendar": null, "shown": null}','apl_064c001b5d9863ad43aad9893f','{"imported": 10, "added": 10, "updated": 0, "unchanged": 0, "removed": 0, "kept": 0, "name": "Timetable", "undo": {"events": [{"id": "evt_064c001b5f157ca2f8ed84b95c", "before": null, "version": 1}, {"id": "evt_064c001b5f16260fda0f42cdca", "before": null, "version": 1}, {"id": "evt_064c001b5f165b835068cc397d", "before": null, "version": 1}, {"id": "evt_064c001b5f1687833abd0571e8", "before": null, "version": 1}, {"id": "evt_064c001b5f16b1a987d5dca606", "before": null, "version": 1}, {"id": "evt_064c001b5f16da95961249172a", "before": null, "version": 1}, {"id": "evt_064c001b5f1702603311b7fb30", "before": null, "version": 1}, {"id": "evt_064c001b5f172d5b8c59b35535", "before": null, "version": 1}, {"id": "evt_064c001b5f175a225b892bcb52", "before": null, "version": 1}, {"id": "evt_064c001b5f1786fffcb34dbd5e", "before": null, "version": 1}], "calendars": [{"id": "cal_064c001b5ee5ee9fdec43b377a", "before": null, "version": 1}], "term_start": [null, "2026-02-16"]}}',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "proposals" VALUES('prp_064c001b8d215b2435525ea7dd','create_task','{"title": "return the library books", "priority": 2, "deadline_at": null, "remind_at": null, "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',0,'cnv_064c001b658334b8db88bb7e9e','["msg_064c001b667aadb926477e2cc2"]','trc_064c001b66a1aa04e21df54d6e','2026-03-02 01:00:06.209404','2026-03-03 01:00:06.208920','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "proposals" VALUES('prp_064c001b94618972a5ed8f0e49','active_schedule_preview','{"changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}','{"slot-20260302T0215Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}, "slot-20260302T0815Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}]}, "slot-20260302T1100Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b637046a4e2ae21ccee", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}]}}',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',0,'cnv_064c001b93ca318f44b5d5fa45','[]','trc_064c001b91911cf27c804d7ef8','2026-03-02 01:00:06.691227','2026-03-02 02:00:06.684268','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "proposals" VALUES('prp_064c001bc0a54c1aba96a019dc','active_schedule_repair','{"changes": [{"op": "move", "task_id": "tsk_064c001b69e84fce33007dc6ff", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b6a1aaf74f9da2d8a0b"}]}','{"along": {"changes": [{"op": "move", "task_id": "tsk_064c001b69e84fce33007dc6ff", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b6a1aaf74f9da2d8a0b"}]}, "least": {"changes": []}}','{"tasks": {"tsk_064c001b69e84fce33007dc6ff": {"title": "Rehearse the demo", "sections": 2, "blocks": {"evt_064c001b6a1aaf74f9da2d8a0b": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}}, "habit_version": null}}}',NULL,'usr_064c001b5c5c58fd09dcd3e265',0,'cnv_064c001bc035d71eefd8442e3d','[]','trc_064c001bba20d8a964bde6b454','2026-03-02 01:00:09.587843','2026-03-09 01:00:09.585092','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "proposals" VALUES('prp_064c001bc42dbb1977ff28bb67','create_task','{"title": "return the books", "priority": 3, "deadline_at": null, "remind_at": "2026-03-03T15:00:00+08:00", "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265',0,'cnv_064c001bc207d027157b533a5e','["msg_064c001bc225213b5ff67d5291"]','trc_064c001bc1fc27d3d2309b1884','2026-03-02 01:00:09.817111','2026-03-03 01:00:09.816616','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "query_tasks" VALUES('qry_064c001b87f79c3f53ac206826','cnv_064c001b658334b8db88bb7e9e','cnv_064c001b658334b8db88bb7e9e','list_events','{"first_day": "2026-03-03", "last_day": "2026-03-03"}','res_064c001b881dc4707cfbd49ac4',1,'2026-03-02 01:00:05.881933','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "result_snapshots" VALUES('res_064c001b881dc4707cfbd49ac4',1,'list_events',NULL,'cnv_064c001b658334b8db88bb7e9e','qry_064c001b87f79c3f53ac206826',NULL,'{"items": [{"kind": "event", "id": "evt_064c001b5f165b835068cc397d.20260303T021500Z", "title": "Signals and systems", "start": "2026-03-03T02:15:00Z", "end": "2026-03-03T03:55:00Z", "detail": "B310"}, {"kind": "event", "id": "evt_064c001b5f172d5b8c59b35535.20260303T081500Z", "title": "Probability", "start": "2026-03-03T08:15:00Z", "end": "2026-03-03T09:55:00Z", "detail": "A118"}], "has_more": false}','cal_064c001b87aa17ad7bc7a2a7ab','trc_064c001b664bf548fea3128e4e','2026-03-02 01:30:05.880529','2026-03-02 01:00:05.884098','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "reviews" VALUES('rev_064c001b6b2579575184d903af','manual',NULL,'{"is_global": false, "spaces": {"prj_064c001b66a4fc6ba6767daf72": "Campus swap app"}, "sources": ["conversations", "tasks", "knowledge"], "since": null, "until": "2026-03-02T01:00:03.973375Z", "asked": {"project_ids": ["prj_064c001b66a4fc6ba6767daf72"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}, "archived": {}, "omitted_tasks": []}',0,'completed','finished',NULL,NULL,1,NULL,'rules','{"after_batch": 0, "rewinds": 0, "shelf": 1, "mark": null, "altered_at": null}',14,14,2,9,0,0,0,'[]',NULL,'{"prj_064c001b66a4fc6ba6767daf72": 2}',NULL,NULL,NULL,'2026-03-02 01:00:03.983792','2026-03-02 01:00:08.822689','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "runs" VALUES('run_064c001b661d6bc7b12215fdbd','cnv_064c001b658334b8db88bb7e9e','msg_064c001b65cb94b26cf97ef2b9','usr_064c001b5c5c58fd09dcd3e265','trc_064c001b661d8f4a9d8770f3a8',0,'done','2026-03-02 01:00:03.662817','tpc_064c001b88e54e6a1bf9d1fd3c','typed','chat','list_events','rules',0,'{"current_message": ["msg_064c001b65cb94b26cf97ef2b9"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b65cb94b26cf97ef2b9", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b658334b8db88bb7e9e", "output": "current_message", "started_ms": 0.1, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b65cb94b26cf97ef2b9", "output": "has_lookups \u2192 chat", "started_ms": 2.1, "took_ms": 1237.8, "failure": null, "fell_back": false}, {"agent": "inquirer", "input": "list_events", "output": "res_064c001b881dc4707cfbd49ac4", "started_ms": 1263.2, "took_ms": 72.3, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "list_events", "output": "msg_064c001b88aae5001232b7b9d1", "started_ms": 1341.7, "took_ms": 15.0, "failure": null, "fell_back": false}]','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','["res_064c001b881dc4707cfbd49ac4"]','msg_064c001b88aae5001232b7b9d1',NULL,'2026-03-02 01:00:05.963797','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "runs" VALUES('run_064c001b667efa607fe0a7e6cf','cnv_064c001b658334b8db88bb7e9e','msg_064c001b667aadb926477e2cc2','usr_064c001b5c5c58fd09dcd3e265','trc_064c001b667f09b97976d9db30',0,'done','2026-03-02 01:00:03.677310','tpc_064c001b88e54e6a1bf9d1fd3c','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001b667aadb926477e2cc2"], "thread": ["msg_064c001b65cb94b26cf97ef2b9"], "active_topic": ["tpc_064c001b88e54e6a1bf9d1fd3c"], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b667aadb926477e2cc2", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b658334b8db88bb7e9e", "output": "current_message, thread, active_topic", "started_ms": 0.1, "took_ms": 50.0, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b667aadb926477e2cc2", "output": "has_changes \u2192 execute", "started_ms": 57.4, "took_ms": 75.1, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 136.9, "took_ms": 9.1, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001b8d0051a1c10c2c3522, prp_064c001b8d215b2435525ea7dd", "started_ms": 147.5, "took_ms": 26.8, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001b8d0051a1c10c2c3522','prp_064c001b8d215b2435525ea7dd','2026-03-02 01:00:06.232896','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "runs" VALUES('run_064c001bc2643521dab45ff1c3','cnv_064c001bc207d027157b533a5e','msg_064c001bc225213b5ff67d5291','usr_064c001b5c5c58fd09dcd3e265','trc_064c001bc1fc27d3d2309b1884',0,'done','2026-03-02 01:00:09.700060','tpc_064c001bc45a1e1f187d2b50e3','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001bc225213b5ff67d5291"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001bc225213b5ff67d5291", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001bc207d027157b533a5e", "output": "current_message", "started_ms": 0.1, "took_ms": 0.0, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001bc225213b5ff67d5291", "output": "has_changes \u2192 execute", "started_ms": 5.5, "took_ms": 51.1, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 56.8, "took_ms": 3.2, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001bc3fa622cffb4506ab2, prp_064c001bc42dbb1977ff28bb67", "started_ms": 66.0, "took_ms": 24.6, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001bc3fa622cffb4506ab2','prp_064c001bc42dbb1977ff28bb67','2026-03-02 01:00:09.835546','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "schedule_events" VALUES('evt_064c001b5f157ca2f8ed84b95c','Linear algebra','A204','2026-02-16 00:00:00.000000','2026-02-16 01:40:00.000000',0,1,'2026-02-16 00:00:00.000000','2026-06-15 01:40:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Linear algebra
LOCATION:A204
DTSTART;TZID=Asia/Shanghai:20260216T080000
DTEND;TZID=Asia/Shanghai:20260216T094000
RDATE:20260223T000000Z
RDATE:20260302T000000Z
RDATE:20260309T000000Z
RDATE:20260316T000000Z
RDATE:20260323T000000Z
RDATE:20260330T000000Z
RDATE:20260406T000000Z
RDATE:20260413T000000Z
RDATE:20260420T000000Z
RDATE:20260427T000000Z
RDATE:20260504T000000Z
RDATE:20260511T000000Z
RDATE:20260518T000000Z
RDATE:20260525T000000Z
RDATE:20260601T000000Z
RDATE:20260608T000000Z
RDATE:20260615T000000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','4a8b8a896a568cec8b9893dd945df8ae','faeeeb4f4f69a475ae40d24816d655bc',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f16260fda0f42cdca','Linear algebra','A204','2026-02-18 00:00:00.000000','2026-02-18 01:40:00.000000',0,1,'2026-02-18 00:00:00.000000','2026-06-17 01:40:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Linear algebra
LOCATION:A204
DTSTART;TZID=Asia/Shanghai:20260218T080000
DTEND;TZID=Asia/Shanghai:20260218T094000
RDATE:20260225T000000Z
RDATE:20260304T000000Z
RDATE:20260311T000000Z
RDATE:20260318T000000Z
RDATE:20260325T000000Z
RDATE:20260401T000000Z
RDATE:20260408T000000Z
RDATE:20260415T000000Z
RDATE:20260422T000000Z
RDATE:20260429T000000Z
RDATE:20260506T000000Z
RDATE:20260513T000000Z
RDATE:20260520T000000Z
RDATE:20260527T000000Z
RDATE:20260603T000000Z
RDATE:20260610T000000Z
RDATE:20260617T000000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','f35a006b89294cfa1a2dbd21a29b1439','55ce6ea4494774077469fcbf81d3ee2a',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f165b835068cc397d','Signals and systems','B310','2026-02-17 02:15:00.000000','2026-02-17 03:55:00.000000',0,1,'2026-02-17 02:15:00.000000','2026-06-16 03:55:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Signals and systems
LOCATION:B310
DTSTART;TZID=Asia/Shanghai:20260217T101500
DTEND;TZID=Asia/Shanghai:20260217T115500
RDATE:20260224T021500Z
RDATE:20260303T021500Z
RDATE:20260310T021500Z
RDATE:20260317T021500Z
RDATE:20260324T021500Z
RDATE:20260331T021500Z
RDATE:20260407T021500Z
RDATE:20260414T021500Z
RDATE:20260421T021500Z
RDATE:20260428T021500Z
RDATE:20260505T021500Z
RDATE:20260512T021500Z
RDATE:20260519T021500Z
RDATE:20260526T021500Z
RDATE:20260602T021500Z
RDATE:20260609T021500Z
RDATE:20260616T021500Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','9fd4846487efc6f49f1a8386aa407b16','584ff90d6976fb9272770f2202e094a5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f1687833abd0571e8','Signals and systems','B310','2026-02-19 02:15:00.000000','2026-02-19 03:55:00.000000',0,1,'2026-02-19 02:15:00.000000','2026-06-18 03:55:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Signals and systems
LOCATION:B310
DTSTART;TZID=Asia/Shanghai:20260219T101500
DTEND;TZID=Asia/Shanghai:20260219T115500
RDATE:20260226T021500Z
RDATE:20260305T021500Z
RDATE:20260312T021500Z
RDATE:20260319T021500Z
RDATE:20260326T021500Z
RDATE:20260402T021500Z
RDATE:20260409T021500Z
RDATE:20260416T021500Z
RDATE:20260423T021500Z
RDATE:20260430T021500Z
RDATE:20260507T021500Z
RDATE:20260514T021500Z
RDATE:20260521T021500Z
RDATE:20260528T021500Z
RDATE:20260604T021500Z
RDATE:20260611T021500Z
RDATE:20260618T021500Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','f4be0571230e9f8cbbec0325db3c9f06','eeb348bb16132c311645dfaa3e8a55d2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f16b1a987d5dca606','Academic English','C102','2026-02-16 06:00:00.000000','2026-02-16 07:40:00.000000',0,1,'2026-02-16 06:00:00.000000','2026-06-15 07:40:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Academic English
LOCATION:C102
DTSTART;TZID=Asia/Shanghai:20260216T140000
DTEND;TZID=Asia/Shanghai:20260216T154000
RDATE:20260223T060000Z
RDATE:20260302T060000Z
RDATE:20260309T060000Z
RDATE:20260316T060000Z
RDATE:20260323T060000Z
RDATE:20260330T060000Z
RDATE:20260406T060000Z
RDATE:20260413T060000Z
RDATE:20260420T060000Z
RDATE:20260427T060000Z
RDATE:20260504T060000Z
RDATE:20260511T060000Z
RDATE:20260518T060000Z
RDATE:20260525T060000Z
RDATE:20260601T060000Z
RDATE:20260608T060000Z
RDATE:20260615T060000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','efbba15d572f1495330ab45dcf065caa','321c78b62f1ecb59ff98c1c7dd814ca2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f16da95961249172a','Academic English','C102','2026-02-20 06:00:00.000000','2026-02-20 07:40:00.000000',0,1,'2026-02-20 06:00:00.000000','2026-06-19 07:40:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Academic English
LOCATION:C102
DTSTART;TZID=Asia/Shanghai:20260220T140000
DTEND;TZID=Asia/Shanghai:20260220T154000
RDATE:20260227T060000Z
RDATE:20260306T060000Z
RDATE:20260313T060000Z
RDATE:20260320T060000Z
RDATE:20260327T060000Z
RDATE:20260403T060000Z
RDATE:20260410T060000Z
RDATE:20260417T060000Z
RDATE:20260424T060000Z
RDATE:20260501T060000Z
RDATE:20260508T060000Z
RDATE:20260515T060000Z
RDATE:20260522T060000Z
RDATE:20260529T060000Z
RDATE:20260605T060000Z
RDATE:20260612T060000Z
RDATE:20260619T060000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','4273955243f2d4010cf55556855cea12','5742f150a5cffbdd278347844c3bf2a3',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f1702603311b7fb30','Circuits lab','E105','2026-02-18 06:00:00.000000','2026-02-18 09:55:00.000000',0,1,'2026-02-18 06:00:00.000000','2026-06-17 09:55:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Circuits lab
LOCATION:E105
DTSTART;TZID=Asia/Shanghai:20260218T140000
DTEND;TZID=Asia/Shanghai:20260218T175500
RDATE:20260225T060000Z
RDATE:20260304T060000Z
RDATE:20260311T060000Z
RDATE:20260318T060000Z
RDATE:20260325T060000Z
RDATE:20260401T060000Z
RDATE:20260408T060000Z
RDATE:20260415T060000Z
RDATE:20260422T060000Z
RDATE:20260429T060000Z
RDATE:20260506T060000Z
RDATE:20260513T060000Z
RDATE:20260520T060000Z
RDATE:20260527T060000Z
RDATE:20260603T060000Z
RDATE:20260610T060000Z
RDATE:20260617T060000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','039642171935b2d11b08f9afbc7cc08e','8b91bc49e2e1d73433bae67ed0d8905d',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f172d5b8c59b35535','Probability','A118','2026-02-17 08:15:00.000000','2026-02-17 09:55:00.000000',0,1,'2026-02-17 08:15:00.000000','2026-06-16 09:55:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Probability
LOCATION:A118
DTSTART;TZID=Asia/Shanghai:20260217T161500
DTEND;TZID=Asia/Shanghai:20260217T175500
RDATE:20260224T081500Z
RDATE:20260303T081500Z
RDATE:20260310T081500Z
RDATE:20260317T081500Z
RDATE:20260324T081500Z
RDATE:20260331T081500Z
RDATE:20260407T081500Z
RDATE:20260414T081500Z
RDATE:20260421T081500Z
RDATE:20260428T081500Z
RDATE:20260505T081500Z
RDATE:20260512T081500Z
RDATE:20260519T081500Z
RDATE:20260526T081500Z
RDATE:20260602T081500Z
RDATE:20260609T081500Z
RDATE:20260616T081500Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','80bdd7e794748d908309703baac3636f','8a3094338fc422d6340db981a88a2200',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f175a225b892bcb52','Probability','A118','2026-02-19 08:15:00.000000','2026-02-19 09:55:00.000000',0,1,'2026-02-19 08:15:00.000000','2026-06-18 09:55:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Probability
LOCATION:A118
DTSTART;TZID=Asia/Shanghai:20260219T161500
DTEND;TZID=Asia/Shanghai:20260219T175500
RDATE:20260226T081500Z
RDATE:20260305T081500Z
RDATE:20260312T081500Z
RDATE:20260319T081500Z
RDATE:20260326T081500Z
RDATE:20260402T081500Z
RDATE:20260409T081500Z
RDATE:20260416T081500Z
RDATE:20260423T081500Z
RDATE:20260430T081500Z
RDATE:20260507T081500Z
RDATE:20260514T081500Z
RDATE:20260521T081500Z
RDATE:20260528T081500Z
RDATE:20260604T081500Z
RDATE:20260611T081500Z
RDATE:20260618T081500Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','21f7eda942c54c3d992b8d4fa06c8de1','5fbfc7b45735c08c756a9d93726faaa5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5f1786fffcb34dbd5e','Data structures','B206','2026-02-20 00:00:00.000000','2026-02-20 01:40:00.000000',0,1,'2026-02-20 00:00:00.000000','2026-06-19 01:40:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Data structures
LOCATION:B206
DTSTART;TZID=Asia/Shanghai:20260220T080000
DTEND;TZID=Asia/Shanghai:20260220T094000
RDATE:20260227T000000Z
RDATE:20260306T000000Z
RDATE:20260313T000000Z
RDATE:20260320T000000Z
RDATE:20260327T000000Z
RDATE:20260403T000000Z
RDATE:20260410T000000Z
RDATE:20260417T000000Z
RDATE:20260424T000000Z
RDATE:20260501T000000Z
RDATE:20260508T000000Z
RDATE:20260515T000000Z
RDATE:20260522T000000Z
RDATE:20260529T000000Z
RDATE:20260605T000000Z
RDATE:20260612T000000Z
RDATE:20260619T000000Z
END:VEVENT
END:VCALENDAR
','[]',NULL,'cal_064c001b5ee5ee9fdec43b377a','06c664035865918503d5f986e82675f6','5b669aad6e965f5f64d2ee0ab60e3cc4',NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b601fd4e99cddaefad2','Badminton','','2026-03-05 11:00:00.000000','2026-03-05 12:40:00.000000',0,1,'2026-03-05 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Badminton
DTSTART;TZID=Asia/Shanghai:20260305T190000
DTEND;TZID=Asia/Shanghai:20260305T204000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b60939cdcf5c4ad9612','Badminton','','2026-03-07 11:00:00.000000','2026-03-07 12:40:00.000000',0,1,'2026-03-07 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Badminton
DTSTART;TZID=Asia/Shanghai:20260307T190000
DTEND;TZID=Asia/Shanghai:20260307T204000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b60e69936a7626fa6f5','Reading group','','2026-03-08 06:00:00.000000','2026-03-08 07:40:00.000000',0,1,'2026-03-08 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Reading group
DTSTART;TZID=Asia/Shanghai:20260308T140000
DTEND;TZID=Asia/Shanghai:20260308T154000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b620270b0836726f4a4','Write the term paper','','2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',0,1,'2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b6108a04f6dcd855803','task_pool',NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b62664a0f209d87d982','Write the term paper','','2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',0,1,'2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b6108a04f6dcd855803','task_pool',NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b62c7f95f4e8f325600','Write the term paper','','2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',0,1,'2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b6108a04f6dcd855803','task_pool',NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b632669e9f0980e1eed','Go for a run','','2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',0,1,'2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,'hab_064c001b62d3578f59ce20b531');
INSERT INTO "schedule_events" VALUES('evt_064c001b632fa7a60f0c9421c5','Go for a run','','2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',0,1,'2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,'hab_064c001b62d3578f59ce20b531');
INSERT INTO "schedule_events" VALUES('evt_064c001b6365a75c4e82ef8b8f','Go for a run','','2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',0,1,'2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,'hab_064c001b62d3578f59ce20b531');
INSERT INTO "schedule_events" VALUES('evt_064c001b6a1aaf74f9da2d8a0b','Rehearse the demo','','2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',0,1,'2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b69e84fce33007dc6ff','task_pool',NULL,NULL,0,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',NULL,0,NULL,NULL,NULL);
INSERT INTO "search_entries" VALUES(1,'conversation','cnv_064c001b658334b8db88bb7e9e','usr_064c001b5c5c58fd09dcd3e265','what is on my calendar tomorr');
INSERT INTO "search_entries" VALUES(2,'message','msg_064c001b65cb94b26cf97ef2b9','usr_064c001b5c5c58fd09dcd3e265','what is on my calendar tomorrow');
INSERT INTO "search_entries" VALUES(3,'message','msg_064c001b667aadb926477e2cc2','usr_064c001b5c5c58fd09dcd3e265','add a task return the library books');
INSERT INTO "search_entries" VALUES(4,'conversation','cnv_064c001b66c7a71ba416c7e12d','prj_064c001b66a4fc6ba6767daf72','team chat');
INSERT INTO "search_entries" VALUES(5,'message','msg_064c001b68e94841d8ef584741','prj_064c001b66a4fc6ba6767daf72','the tutor liked the idea so we can start');
INSERT INTO "search_entries" VALUES(6,'message','msg_064c001b68efa3da35c65ef11a','prj_064c001b66a4fc6ba6767daf72','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(7,'message','msg_064c001b6917a39eec085c9df7','prj_064c001b66a4fc6ba6767daf72','agreed');
INSERT INTO "search_entries" VALUES(8,'message','msg_064c001b69259b7432c452ba9c','prj_064c001b66a4fc6ba6767daf72','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(9,'message','msg_064c001b692b673b876fcc10ec','prj_064c001b66a4fc6ba6767daf72','anyone up for noodles later');
INSERT INTO "search_entries" VALUES(10,'message','msg_064c001b693095ff77522b6347','prj_064c001b66a4fc6ba6767daf72','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(11,'message','msg_064c001b69594ce48483ea327b','prj_064c001b66a4fc6ba6767daf72','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(12,'message','msg_064c001b695ef1b89569fa6fdd','prj_064c001b66a4fc6ba6767daf72','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(13,'message','msg_064c001b6976759b8c946ba9f3','prj_064c001b66a4fc6ba6767daf72','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(14,'message','msg_064c001b697c14ebb293b7b10d','prj_064c001b66a4fc6ba6767daf72','the lab machine has no mysql and we may not install it');
INSERT INTO "search_entries" VALUES(15,'message','msg_064c001b69a129dec337f4f7fa','prj_064c001b66a4fc6ba6767daf72','then we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(16,'message','msg_064c001b69a77bb1a464af70ae','prj_064c001b66a4fc6ba6767daf72','agreed');
INSERT INTO "search_entries" VALUES(17,'message','msg_064c001b69ad106af7656ca839','prj_064c001b66a4fc6ba6767daf72','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(18,'knowledge','kno_064c001b72e1b4e1390ebc2418','usr_064c001b5c5c58fd09dcd3e265','部 署 手 册 ¦ 数 据 库 每 晚 备 份 ¦');
INSERT INTO "search_entries" VALUES(19,'message','msg_064c001b88aae5001232b7b9d1','usr_064c001b5c5c58fd09dcd3e265','on your calendar tue 3 mar 1 signals and systems tue 3 mar 10 15 11 55 b310 2 probability tue 3 mar 16 15 17 55 a118');
INSERT INTO "search_entries" VALUES(20,'message','msg_064c001b8d0051a1c10c2c3522','usr_064c001b5c5c58fd09dcd3e265','add the task return the library books 45 minutes');
INSERT INTO "search_entries" VALUES(21,'conversation','cnv_064c001b93ca318f44b5d5fa45','usr_064c001b5c5c58fd09dcd3e265','suggestions');
INSERT INTO "search_entries" VALUES(22,'message','msg_064c001b93f6e6cc324a083e2d','usr_064c001b5c5c58fd09dcd3e265','i suggest mon 2 mar 10 15 11 55 for write the lab report it is soon and leaves time to spare');
INSERT INTO "search_entries" VALUES(23,'entity','ent_064c001b9a44f2a593e9f18bbf','prj_064c001b66a4fc6ba6767daf72','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(24,'entity','ent_064c001b9a68b20a2857c82e4c','prj_064c001b66a4fc6ba6767daf72','database');
INSERT INTO "search_entries" VALUES(25,'entity','ent_064c001b9abc256aab81e336c7','prj_064c001b66a4fc6ba6767daf72','mysql');
INSERT INTO "search_entries" VALUES(26,'entity','ent_064c001b9b0545207dfa901d66','prj_064c001b66a4fc6ba6767daf72','kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(27,'entity','ent_064c001b9b0a8abdc9142dd89f','prj_064c001b66a4fc6ba6767daf72','login page');
INSERT INTO "search_entries" VALUES(28,'entity','ent_064c001b9b50ff4728c8969807','prj_064c001b66a4fc6ba6767daf72','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(29,'entity','ent_064c001b9b59bb99b7b6f31fd4','prj_064c001b66a4fc6ba6767daf72','front end');
INSERT INTO "search_entries" VALUES(30,'entity','ent_064c001b9b8ff3a253a54827e8','prj_064c001b66a4fc6ba6767daf72','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(31,'entity','ent_064c001b9cc17656d7370e45a1','prj_064c001b66a4fc6ba6767daf72','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(32,'entity','ent_064c001b9cd7efd8167c56797d','prj_064c001b66a4fc6ba6767daf72','who pays');
INSERT INTO "search_entries" VALUES(33,'entity','ent_064c001b9d07d165fea3a8fa67','prj_064c001b66a4fc6ba6767daf72','the demo is on march 6');
INSERT INTO "search_entries" VALUES(34,'entity','ent_064c001b9d0cb6c7f4af9339f3','prj_064c001b66a4fc6ba6767daf72','demo');
INSERT INTO "search_entries" VALUES(35,'entity','ent_064c001b9d4169018177fa1288','prj_064c001b66a4fc6ba6767daf72','we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(36,'entity','ent_064c001b9d8eadf5642d43e317','prj_064c001b66a4fc6ba6767daf72','postgresql');
INSERT INTO "search_entries" VALUES(37,'entity','ent_064c001b9dfd1c1994ee5a0a0c','prj_064c001b66a4fc6ba6767daf72','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(38,'entity','ent_064c001ba7782d9be1ffc9a8fd','prj_064c001b66a4fc6ba6767daf72','rehearse the demo to do due 2026 03 05 22 00');
INSERT INTO "search_entries" VALUES(39,'conversation','cnv_064c001bc035d71eefd8442e3d','usr_064c001b5c5c58fd09dcd3e265','rehearse the demo');
INSERT INTO "search_entries" VALUES(40,'message','msg_064c001bc03ab83791338b3e0e','usr_064c001b5c5c58fd09dcd3e265','the blocks can move with the deadline and nothing else changes');
INSERT INTO "search_entries" VALUES(41,'conversation','cnv_064c001bc207d027157b533a5e','usr_064c001b5c5c58fd09dcd3e265','remind me to return the books');
INSERT INTO "search_entries" VALUES(42,'message','msg_064c001bc225213b5ff67d5291','usr_064c001b5c5c58fd09dcd3e265','remind me to return the books tomorrow at 3pm');
INSERT INTO "search_entries" VALUES(43,'message','msg_064c001bc3fa622cffb4506ab2','usr_064c001b5c5c58fd09dcd3e265','add the task return the books i will remind you on tue 3 mar 15 00');
INSERT INTO "spaces" VALUES('usr_064c001b54b67cf4e967be24f4','wsp_064c001b545fc1086a6bfa779d');
INSERT INTO "spaces" VALUES('usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "spaces" VALUES('prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "spaces" VALUES('usr_064c001b71b128a9452377ab84','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_batches" VALUES(1,'rev_064c001b6b2579575184d903af','rules','2026-03-02 01:00:07.051390','prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_batches" VALUES(2,'rev_064c001b6b2579575184d903af','rules','2026-03-02 01:00:07.933164','prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9aa42c36c1f19febab','ent_064c001b9a44f2a593e9f18bbf','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9aa42c36c1f19febab','ent_064c001b9a68b20a2857c82e4c','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9aa42c36c1f19febab','ent_064c001b9abc256aab81e336c7','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9b199ab1128b98de66','ent_064c001b9b0545207dfa901d66','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9b199ab1128b98de66','ent_064c001b9b0a8abdc9142dd89f','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9b715bd8f6822214c1','ent_064c001b9b50ff4728c8969807','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9b715bd8f6822214c1','ent_064c001b9b59bb99b7b6f31fd4','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9c2b8e1118421f8147','ent_064c001b9b8ff3a253a54827e8','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9c2b8e1118421f8147','ent_064c001b9b59bb99b7b6f31fd4','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9c2b8e1118421f8147','ent_064c001b9b50ff4728c8969807','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9cdb4d5ebb868771e3','ent_064c001b9cc17656d7370e45a1','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9cdb4d5ebb868771e3','ent_064c001b9cd7efd8167c56797d','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d248a4807e9cde5d8','ent_064c001b9d07d165fea3a8fa67','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d248a4807e9cde5d8','ent_064c001b9d0cb6c7f4af9339f3','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d841fd0678657194c','ent_064c001b9d4169018177fa1288','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d841fd0678657194c','ent_064c001b9a68b20a2857c82e4c','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d841fd0678657194c','ent_064c001b9abc256aab81e336c7','extended','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d841fd0678657194c','ent_064c001b9d8eadf5642d43e317','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9d841fd0678657194c','ent_064c001b9a44f2a593e9f18bbf','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9e3d52df68bfb2b88b','ent_064c001b9dfd1c1994ee5a0a0c','proposed','2026-03-01 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9e3d52df68bfb2b88b','ent_064c001b9d0cb6c7f4af9339f3','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001b9e3d52df68bfb2b88b','ent_064c001b9d07d165fea3a8fa67','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_changes" VALUES('evt_064c001ba77bd3a0c9bdb11644','ent_064c001ba7782d9be1ffc9a8fd','proposed','2026-03-02 01:00:03.901114',2,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9a44f2a593e9f18bbf','decision',NULL,'Let''s use MySQL for the database',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9a68b20a2857c82e4c','subject','database','database',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9abc256aab81e336c7','subject','mysql','MySQL',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9b0545207dfa901d66','decision',NULL,'Kai is responsible for the login page',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9b0a8abdc9142dd89f','subject','loginpage','login page',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9b50ff4728c8969807','decision',NULL,'We decided to build the front end with Vue',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9b59bb99b7b6f31fd4','subject','frontend','front end',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9b8ff3a253a54827e8','option',NULL,'React is also an option for the front end',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9cc17656d7370e45a1','open_item',NULL,'Who pays for the server is still an open question',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9cd7efd8167c56797d','subject','whopays','Who pays',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9d07d165fea3a8fa67','decision',NULL,'The demo is on March 6','2026-03-06 15:59:00.000000','prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9d0cb6c7f4af9339f3','subject','demo','demo',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9d4169018177fa1288','decision',NULL,'We switch the database from MySQL to PostgreSQL',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9d8eadf5642d43e317','subject','postgresql','PostgreSQL',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001b9dfd1c1994ee5a0a0c','decision',NULL,'The demo is moved to March 11','2026-03-11 15:59:00.000000','prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_entities" VALUES('ent_064c001ba7782d9be1ffc9a8fd','task','tsk_064c001b69e84fce33007dc6ff','Rehearse the demo · To do · due 2026-03-05 22:00',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9aa42c36c1f19febab','decision','Let''s use MySQL for the database','Kai','2026-02-24 11:36:00.000000','ent_064c001b9a44f2a593e9f18bbf','ent_064c001b9a68b20a2857c82e4c',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9b199ab1128b98de66','decision','Kai is responsible for the login page','Lin','2026-02-24 11:39:00.000000','ent_064c001b9b0545207dfa901d66','ent_064c001b9b0a8abdc9142dd89f',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9b715bd8f6822214c1','decision','We decided to build the front end with Vue','Noor','2026-02-27 11:30:00.000000','ent_064c001b9b50ff4728c8969807','ent_064c001b9b59bb99b7b6f31fd4',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9c2b8e1118421f8147','option','React is also an option for the front end','Kai','2026-02-27 11:33:00.000000','ent_064c001b9b8ff3a253a54827e8','ent_064c001b9b59bb99b7b6f31fd4',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9cdb4d5ebb868771e3','open_item','Who pays for the server is still an open question','Lin','2026-02-27 11:36:00.000000','ent_064c001b9cc17656d7370e45a1','ent_064c001b9cd7efd8167c56797d',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9d248a4807e9cde5d8','decision','The demo is on March 6','Noor','2026-02-27 11:39:00.000000','ent_064c001b9d07d165fea3a8fa67','ent_064c001b9d0cb6c7f4af9339f3',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9d841fd0678657194c','decision','We switch the database from MySQL to PostgreSQL','Lin','2026-03-01 11:36:00.000000','ent_064c001b9d4169018177fa1288','ent_064c001b9a68b20a2857c82e4c',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001b9e3d52df68bfb2b88b','decision','The demo is moved to March 11','Noor','2026-03-01 11:39:00.000000','ent_064c001b9dfd1c1994ee5a0a0c','ent_064c001b9d0cb6c7f4af9339f3',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_events" VALUES('evt_064c001ba77bd3a0c9bdb11644','task','Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:03.901114','ent_064c001ba7782d9be1ffc9a8fd',NULL,2,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9a01b3abdda69ec4d0','evt_064c001b9aa42c36c1f19febab',0,'message','msg_064c001b68efa3da35c65ef11a','6-1','cnv_064c001b66c7a71ba416c7e12d',1,0,33,'Let''s use MySQL for the database.','Kai','2026-02-24 11:33:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9a022da3d5d0a4e566','evt_064c001b9aa42c36c1f19febab',1,'message','msg_064c001b6917a39eec085c9df7','6-2','cnv_064c001b66c7a71ba416c7e12d',1,0,7,'Agreed.','Noor','2026-02-24 11:36:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9aeea77593789b61b8','evt_064c001b9b199ab1128b98de66',0,'message','msg_064c001b69259b7432c452ba9c','6-3','cnv_064c001b66c7a71ba416c7e12d',1,0,47,'Decided: Kai is responsible for the login page.','Lin','2026-02-24 11:39:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9b33bb9d79b4a42f9e','evt_064c001b9b715bd8f6822214c1',0,'message','msg_064c001b693095ff77522b6347','3-0','cnv_064c001b66c7a71ba416c7e12d',1,0,43,'We decided to build the front end with Vue.','Noor','2026-02-27 11:30:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9b8bd02063dced81ab','evt_064c001b9c2b8e1118421f8147',0,'message','msg_064c001b69594ce48483ea327b','3-1','cnv_064c001b66c7a71ba416c7e12d',1,0,42,'React is also an option for the front end.','Kai','2026-02-27 11:33:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9cbdefa4834c9d2337','evt_064c001b9cdb4d5ebb868771e3',0,'message','msg_064c001b695ef1b89569fa6fdd','3-2','cnv_064c001b66c7a71ba416c7e12d',1,0,50,'Who pays for the server is still an open question.','Lin','2026-02-27 11:36:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9d0441bcea3b60fb21','evt_064c001b9d248a4807e9cde5d8',0,'message','msg_064c001b6976759b8c946ba9f3','3-3','cnv_064c001b66c7a71ba416c7e12d',1,0,32,'Decided: the demo is on March 6.','Noor','2026-02-27 11:39:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9d2e7491e061df6fe5','evt_064c001b9d841fd0678657194c',0,'message','msg_064c001b69a129dec337f4f7fa','1-1','cnv_064c001b66c7a71ba416c7e12d',1,0,53,'Then we switch the database from MySQL to PostgreSQL.','Lin','2026-03-01 11:33:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9d2eb46231f5ce44ed','evt_064c001b9d841fd0678657194c',1,'message','msg_064c001b69a77bb1a464af70ae','1-2','cnv_064c001b66c7a71ba416c7e12d',1,0,7,'Agreed.','Kai','2026-03-01 11:36:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001b9df0b40fce2805c07a','evt_064c001b9e3d52df68bfb2b88b',0,'message','msg_064c001b69ad106af7656ca839','1-3','cnv_064c001b66c7a71ba416c7e12d',1,0,30,'The demo is moved to March 11.','Noor','2026-03-01 11:39:00.000000',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_evidence" VALUES('evd_064c001ba77b71e3046a04635e','evt_064c001ba77bd3a0c9bdb11644',0,'task','tsk_064c001b69e84fce33007dc6ff','tsk_064c001b69e84fce33007dc6ff',NULL,1,0,48,'Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:03.901114',NULL,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_publications" VALUES('prj_064c001b66a4fc6ba6767daf72',2,'2026-03-02 01:00:08.810720','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b68e94841d8ef584741',1,1,'cnv_064c001b66c7a71ba416c7e12d',42,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b68efa3da35c65ef11a',1,1,'cnv_064c001b66c7a71ba416c7e12d',33,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b6917a39eec085c9df7',1,1,'cnv_064c001b66c7a71ba416c7e12d',7,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b69259b7432c452ba9c',1,1,'cnv_064c001b66c7a71ba416c7e12d',47,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b692b673b876fcc10ec',1,1,'cnv_064c001b66c7a71ba416c7e12d',28,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b693095ff77522b6347',1,1,'cnv_064c001b66c7a71ba416c7e12d',43,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b69594ce48483ea327b',1,1,'cnv_064c001b66c7a71ba416c7e12d',42,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b695ef1b89569fa6fdd',1,1,'cnv_064c001b66c7a71ba416c7e12d',50,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b6976759b8c946ba9f3',1,1,'cnv_064c001b66c7a71ba416c7e12d',32,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b697c14ebb293b7b10d',1,1,'cnv_064c001b66c7a71ba416c7e12d',56,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b69a129dec337f4f7fa',1,1,'cnv_064c001b66c7a71ba416c7e12d',53,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b69a77bb1a464af70ae',1,1,'cnv_064c001b66c7a71ba416c7e12d',7,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('msg_064c001b69ad106af7656ca839',1,1,'cnv_064c001b66c7a71ba416c7e12d',30,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_readings" VALUES('tsk_064c001b69e84fce33007dc6ff',1,2,NULL,0,1,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9ad7ad7caab84e6742','about','ent_064c001b9a44f2a593e9f18bbf','ent_064c001b9a68b20a2857c82e4c','evt_064c001b9aa42c36c1f19febab','2026-02-24 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9aecc583a63a7cf1fd','mentions','ent_064c001b9a44f2a593e9f18bbf','ent_064c001b9abc256aab81e336c7','evt_064c001b9aa42c36c1f19febab','2026-02-24 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9b3135c1648473c94e','about','ent_064c001b9b0545207dfa901d66','ent_064c001b9b0a8abdc9142dd89f','evt_064c001b9b199ab1128b98de66','2026-02-24 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9b7a6a8f3db9bfb03e','about','ent_064c001b9b50ff4728c8969807','ent_064c001b9b59bb99b7b6f31fd4','evt_064c001b9b715bd8f6822214c1','2026-02-27 11:30:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9c35c3ca52455b35ec','about','ent_064c001b9b8ff3a253a54827e8','ent_064c001b9b59bb99b7b6f31fd4','evt_064c001b9c2b8e1118421f8147','2026-02-27 11:33:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9c9e633e64c2088424','alternative','ent_064c001b9b8ff3a253a54827e8','ent_064c001b9b50ff4728c8969807','evt_064c001b9c2b8e1118421f8147','2026-02-27 11:33:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9d002033bb5b638311','about','ent_064c001b9cc17656d7370e45a1','ent_064c001b9cd7efd8167c56797d','evt_064c001b9cdb4d5ebb868771e3','2026-02-27 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9d2cd77ac6eeb1e056','about','ent_064c001b9d07d165fea3a8fa67','ent_064c001b9d0cb6c7f4af9339f3','evt_064c001b9d248a4807e9cde5d8','2026-02-27 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9d949490c8f3f1f46f','about','ent_064c001b9d4169018177fa1288','ent_064c001b9a68b20a2857c82e4c','evt_064c001b9d841fd0678657194c','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9d985ab661a5e33eb6','mentions','ent_064c001b9d4169018177fa1288','ent_064c001b9abc256aab81e336c7','evt_064c001b9d841fd0678657194c','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9db2ee478be93f2c81','mentions','ent_064c001b9d4169018177fa1288','ent_064c001b9d8eadf5642d43e317','evt_064c001b9d841fd0678657194c','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9ddc7fe3f74dc819ac','replaces','ent_064c001b9d4169018177fa1288','ent_064c001b9a44f2a593e9f18bbf','evt_064c001b9d841fd0678657194c','2026-03-01 11:36:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9e474d707777c3f992','about','ent_064c001b9dfd1c1994ee5a0a0c','ent_064c001b9d0cb6c7f4af9339f3','evt_064c001b9e3d52df68bfb2b88b','2026-03-01 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "story_relations" VALUES('rel_064c001b9e7f249bf52a0097eb','replaces','ent_064c001b9dfd1c1994ee5a0a0c','ent_064c001b9d07d165fea3a8fa67','evt_064c001b9e3d52df68bfb2b88b','2026-03-01 11:39:00.000000',1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "supervisor_settings" VALUES('usr_064c001b5c5c58fd09dcd3e265',1,'{"project_ids": ["prj_064c001b66a4fc6ba6767daf72"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}',NULL,50,6000,'panel',NULL,'wsp_064c001b5c5446aa68608ec685');
INSERT INTO "tasks" VALUES('tsk_064c001b6108a04f6dcd855803','usr_064c001b5c5c58fd09dcd3e265','Write the term paper',2,'2026-04-06 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:03.321257','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',24,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b637046a4e2ae21ccee','usr_064c001b5c5c58fd09dcd3e265','Write the lab report',1,'2026-03-03 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:03.476973','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b637d8e84b310186011','usr_064c001b5c5c58fd09dcd3e265','Revise for the probability quiz',2,'2026-03-07 15:59:00.000000',NULL,3,0,NULL,0,'[]','2026-03-02 01:00:03.480347','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',3,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b6393a5bbbca6777683','usr_064c001b5c5c58fd09dcd3e265','Draft the scholarship application',2,'2026-03-14 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:03.486298','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b639ee1fae87d99471c','usr_064c001b5c5c58fd09dcd3e265','Collect the parcel',3,'2026-03-03 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:03.488975','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b63d0bcf2977c141a99','usr_064c001b5c5c58fd09dcd3e265','Pay the dormitory fee',3,'2026-03-01 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:03.505178','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b63e6b4c2c786f5de7f','usr_064c001b5c5c58fd09dcd3e265','Sort last term''s notes',4,NULL,NULL,1,0,NULL,0,'[]','2026-03-02 01:00:03.507254','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b641d106e0c16abc1f2','usr_064c001b5c5c58fd09dcd3e265','Choose a topic',2,NULL,NULL,1,0,'pln_064c001b63ed7502ff06fcbe4f',1,'[]','2026-03-02 01:00:03.521461','to_do','2026-03-02 01:00:03.576564',NULL,NULL,2,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b646078e108a94431c2','usr_064c001b5c5c58fd09dcd3e265','Book a time with the tutor',2,NULL,'2026-03-04 01:00:00.000000',1,0,'pln_064c001b63ed7502ff06fcbe4f',2,'[]','2026-03-02 01:00:03.538656','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b64af576a04d10c51fe','usr_064c001b5c5c58fd09dcd3e265','Build a prototype',2,NULL,NULL,4,0,'pln_064c001b63ed7502ff06fcbe4f',3,'[]','2026-03-02 01:00:03.558893','to_do',NULL,NULL,NULL,1,'usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685',4,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b69e84fce33007dc6ff','usr_064c001b5c5c58fd09dcd3e265','Rehearse the demo',2,'2026-03-05 14:00:00.000000',NULL,2,0,NULL,0,'["msg_064c001b6976759b8c946ba9f3"]','2026-03-02 01:00:03.901114','to_do',NULL,NULL,NULL,1,'prj_064c001b66a4fc6ba6767daf72','wsp_064c001b5c5446aa68608ec685',2,0,NULL,'','','[]');
INSERT INTO "tool_calls" VALUES('cal_064c001b87aa17ad7bc7a2a7ab','usr_064c001b5c5c58fd09dcd3e265','cnv_064c001b658334b8db88bb7e9e','list_events','assistant','ok','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','trc_064c001b664bf548fea3128e4e',15,'2026-03-02 01:00:05.859464','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "topics" VALUES('tpc_064c001b88e54e6a1bf9d1fd3c','cnv_064c001b658334b8db88bb7e9e','msg_064c001b657965a17be3ab0ffc','usr_064c001b5c5c58fd09dcd3e265','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b5c5c58fd09dcd3e265": {"at": "2026-03-02T01:00:06.227265Z", "card_id": "prp_064c001b8d215b2435525ea7dd"}}}','2026-03-02 01:00:06.227265','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "topics" VALUES('tpc_064c001bc45a1e1f187d2b50e3','cnv_064c001bc207d027157b533a5e','msg_064c001bc2026f36abf8e84dc7','usr_064c001b5c5c58fd09dcd3e265','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b5c5c58fd09dcd3e265": {"at": "2026-03-02T01:00:09.828819Z", "card_id": "prp_064c001bc42dbb1977ff28bb67"}}}','2026-03-02 01:00:09.828819','usr_064c001b5c5c58fd09dcd3e265','wsp_064c001b5c5446aa68608ec685');
INSERT INTO "users" VALUES('usr_064c001b54b67cf4e967be24f4','olga','olga','scrypt:32768:8:1$qpY3kGADJyb9g09u$fb11c37bc09fbc09a0074c498740f5285fb3bb9ee71ef61bca0c52746538dfb443842fdd60ecd400a7d097af3f8efdc3acece16ecffcb9dc253896f20f3432f5','operator','en','Asia/Shanghai','campus','2026-03-02 01:00:02.514907','wsp_064c001b545fc1086a6bfa779d',NULL);
INSERT INTO "users" VALUES('usr_064c001b5c5c58fd09dcd3e265','demo','demo','scrypt:32768:8:1$WlPd4RjshphU5CkS$9236d7d545fc20daf313f399ca6c45fa28334824764fe9466de6bdae44e9334e131db2fd75188cb45a507d0ad970ed2e02de7a2baea09caaae5f977511ebb483','member','en','Asia/Shanghai','campus','2026-03-02 01:00:03.017638','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "users" VALUES('usr_064c001b71b128a9452377ab84','tom','tom',NULL,'member','zh','Asia/Shanghai','campus','2026-03-02 01:00:04.411779','wsp_064c001b5c5446aa68608ec685',NULL);
INSERT INTO "workspaces" VALUES('wsp_064c001b545fc1086a6bfa779d','Operations',0,'2026-03-02 01:00:02.499564');
INSERT INTO "workspaces" VALUES('wsp_064c001b5c5446aa68608ec685','demo',1,'2026-03-02 01:00:03.011565');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',47);
INSERT INTO "sqlite_sequence" VALUES('story_batches',2);
COMMIT;
