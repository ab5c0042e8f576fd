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
CREATE TABLE heartbeat_plans ( id TEXT NOT NULL, name TEXT NOT NULL, project_ids JSON NOT NULL, weekday INTEGER, at TIME NOT NULL, timezone TEXT NOT NULL, window_days INTEGER NOT NULL, retention_days INTEGER NOT NULL, mode VARCHAR(40) NOT NULL, next_run_at DATETIME, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, quiet_minutes INTEGER, CONSTRAINT pk_heartbeat_plans PRIMARY KEY (id), CONSTRAINT fk_heartbeat_plans_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_heartbeat_plans_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_heartbeat_plans_space_id ON heartbeat_plans (space_id);
CREATE INDEX ix_heartbeat_plans_workspace_id ON heartbeat_plans (workspace_id);
CREATE TABLE imported_calendars ( id TEXT NOT NULL, name TEXT NOT NULL, imported_at DATETIME NOT NULL, timetable BOOLEAN NOT NULL, subscribed BOOLEAN NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, courses JSON, originals JSON, version INTEGER DEFAULT '1' NOT NULL, CONSTRAINT pk_imported_calendars PRIMARY KEY (id), CONSTRAINT fk_imported_calendars_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_imported_calendars_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_imported_calendars_space_id ON imported_calendars (space_id);
CREATE INDEX ix_imported_calendars_workspace_id ON imported_calendars (workspace_id);
CREATE TABLE preferences ( id TEXT NOT NULL, text TEXT NOT NULL, source_message_ids JSON NOT NULL, evidence_id TEXT, created_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, reach TEXT, CONSTRAINT pk_preferences PRIMARY KEY (id), CONSTRAINT fk_preferences_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_preferences_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE schedule_events ( id TEXT NOT NULL, title TEXT NOT NULL, location TEXT NOT NULL, start DATETIME NOT NULL, "end" DATETIME NOT NULL, all_day BOOLEAN NOT NULL, busy BOOLEAN NOT NULL, earliest DATETIME NOT NULL, latest DATETIME NOT NULL, remind_before INTEGER, series TEXT, skipped JSON NOT NULL, detached_from TEXT, calendar_id TEXT, uid TEXT, fingerprint TEXT, task_id TEXT, task_source_type TEXT, makeup_for_event_id TEXT, active_preview_id TEXT, pinned BOOLEAN NOT NULL, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, amendments JSON, on_workdays BOOLEAN DEFAULT 0 NOT NULL, detached_key TEXT, outcome VARCHAR(40), habit_id TEXT, meeting_id TEXT, rsvp VARCHAR(40), feishu_role VARCHAR(40), CONSTRAINT pk_schedule_events PRIMARY KEY (id), CONSTRAINT fk_schedule_events_active_preview_id FOREIGN KEY(active_preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_calendar_id FOREIGN KEY(calendar_id) REFERENCES imported_calendars (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_detached_from FOREIGN KEY(detached_from) REFERENCES schedule_events (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_makeup_for_event_id FOREIGN KEY(makeup_for_event_id) REFERENCES schedule_events (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE "users" ( id TEXT NOT NULL, name TEXT NOT NULL, display_name TEXT NOT NULL, password_hash TEXT, role VARCHAR(40) NOT NULL, locale TEXT NOT NULL, timezone TEXT NOT NULL, day VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, removed_at DATETIME, share_busy BOOLEAN, CONSTRAINT pk_users PRIMARY KEY (id), CONSTRAINT fk_users_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_users_name UNIQUE (name), CONSTRAINT fk_users_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE );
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
CREATE TABLE "feishu_bots" ( id TEXT NOT NULL, app_id TEXT NOT NULL, encrypted_secret TEXT NOT NULL, encrypted_verification_token TEXT, encrypted_encrypt_key TEXT, mode VARCHAR(40) NOT NULL, base_url TEXT NOT NULL, trusted BOOLEAN NOT NULL, revision INTEGER NOT NULL, open_id TEXT, name TEXT, tenant_key TEXT, health VARCHAR(40) NOT NULL, last_error TEXT, holder TEXT, held_until DATETIME, heard_at DATETIME, workspace_id TEXT NOT NULL, disconnected_at DATETIME, CONSTRAINT pk_feishu_bots PRIMARY KEY (id), CONSTRAINT fk_feishu_bots_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_bots_workspace_id UNIQUE (workspace_id) );
CREATE INDEX ix_feishu_bots_workspace_id ON feishu_bots (workspace_id);
CREATE UNIQUE INDEX uq_feishu_bots_connected_app_id ON feishu_bots (app_id) WHERE disconnected_at IS NULL;
CREATE TABLE "feishu_chats" ( id TEXT NOT NULL, bot_id TEXT NOT NULL, chat_id TEXT NOT NULL, project_id TEXT, conversation_id TEXT, paused BOOLEAN NOT NULL, greeted BOOLEAN NOT NULL, name TEXT, ended_at DATETIME, purged_at DATETIME, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, pauses JSON NOT NULL, CONSTRAINT pk_feishu_chats PRIMARY KEY (id), CONSTRAINT uq_feishu_chats_bot_id_chat_id UNIQUE (bot_id, chat_id), CONSTRAINT fk_feishu_chats_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_chats_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_chats_project_id ON feishu_chats (project_id);
CREATE INDEX ix_feishu_chats_conversation_id ON feishu_chats (conversation_id);
CREATE INDEX ix_feishu_chats_workspace_id ON feishu_chats (workspace_id);
CREATE INDEX ix_feishu_copies_order ON feishu_copies (bot_id, position);
CREATE INDEX ix_schedule_events_amended ON schedule_events (space_id) WHERE amendments IS NOT NULL;
CREATE TABLE message_pictures ( id TEXT NOT NULL, message_id TEXT NOT NULL, jpeg BLOB NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_message_pictures PRIMARY KEY (id), CONSTRAINT fk_message_pictures_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_message_pictures_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_message_pictures_message_id ON message_pictures (message_id);
CREATE INDEX ix_message_pictures_workspace_id ON message_pictures (workspace_id);
CREATE TABLE habits ( id TEXT NOT NULL, title TEXT NOT NULL, times_per_week INTEGER NOT NULL, sections INTEGER NOT NULL, weekdays TEXT, earliest TEXT, latest TEXT, created_at DATETIME NOT NULL, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_habits PRIMARY KEY (id), CONSTRAINT fk_habits_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_habits_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_habits_space_id ON habits (space_id);
CREATE INDEX ix_habits_workspace_id ON habits (workspace_id);
CREATE INDEX ix_schedule_events_habit_id ON schedule_events (habit_id);
CREATE TABLE task_history ( id TEXT NOT NULL, created_at DATETIME NOT NULL, status VARCHAR(40) NOT NULL, status_before VARCHAR(40), deadline_at DATETIME, deadline_before DATETIME, blocked_reason TEXT NOT NULL, user_id TEXT, owner_id TEXT, owner_before_id TEXT, task_id TEXT NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_task_history PRIMARY KEY (id), CONSTRAINT fk_task_history_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_task_history_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_task_history_owner_before_id FOREIGN KEY(owner_before_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_task_history_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_task_history_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_task_history_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_task_history_user_id ON task_history (user_id);
CREATE INDEX ix_task_history_owner_id ON task_history (owner_id);
CREATE INDEX ix_task_history_owner_before_id ON task_history (owner_before_id);
CREATE INDEX ix_task_history_task_id ON task_history (task_id);
CREATE INDEX ix_task_history_space_id ON task_history (space_id);
CREATE INDEX ix_task_history_workspace_id ON task_history (workspace_id);
CREATE TABLE task_comments ( id TEXT NOT NULL, created_at DATETIME NOT NULL, text TEXT NOT NULL, user_id TEXT, task_id TEXT NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_task_comments PRIMARY KEY (id), CONSTRAINT fk_task_comments_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_task_comments_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_task_comments_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_task_comments_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_task_comments_user_id ON task_comments (user_id);
CREATE INDEX ix_task_comments_task_id ON task_comments (task_id);
CREATE INDEX ix_task_comments_space_id ON task_comments (space_id);
CREATE INDEX ix_task_comments_workspace_id ON task_comments (workspace_id);
CREATE TABLE task_links ( id TEXT NOT NULL, created_at DATETIME NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL, user_id TEXT, task_id TEXT NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_task_links PRIMARY KEY (id), CONSTRAINT fk_task_links_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_task_links_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_task_links_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_task_links_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_task_links_user_id ON task_links (user_id);
CREATE INDEX ix_task_links_task_id ON task_links (task_id);
CREATE INDEX ix_task_links_space_id ON task_links (space_id);
CREATE INDEX ix_task_links_workspace_id ON task_links (workspace_id);
CREATE TABLE feishu_grants ( user_id TEXT NOT NULL, open_id TEXT NOT NULL, encrypted_access_token TEXT NOT NULL, encrypted_refresh_token TEXT NOT NULL, renew_at DATETIME NOT NULL, claimed_until DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_grants PRIMARY KEY (user_id), CONSTRAINT fk_feishu_grants_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_grants_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_grants_workspace_id ON feishu_grants (workspace_id);
CREATE TABLE feishu_usage ( workspace_id TEXT NOT NULL, month DATE NOT NULL, calls INTEGER NOT NULL, spent BOOLEAN NOT NULL, CONSTRAINT pk_feishu_usage PRIMARY KEY (workspace_id, month), CONSTRAINT fk_feishu_usage_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE TABLE meetings ( id TEXT NOT NULL, organiser_id TEXT, title TEXT NOT NULL, location TEXT NOT NULL, start DATETIME NOT NULL, "end" DATETIME NOT NULL, cancelled BOOLEAN NOT NULL, revision INTEGER NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_meetings PRIMARY KEY (id), CONSTRAINT fk_meetings_organiser_id FOREIGN KEY(organiser_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_meetings_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE TABLE meeting_attendees ( meeting_id TEXT NOT NULL, user_id TEXT NOT NULL, position INTEGER NOT NULL, rsvp VARCHAR(40) NOT NULL, invitation_id TEXT, told_revision INTEGER, workspace_id TEXT NOT NULL, feishu_rsvp VARCHAR(40), CONSTRAINT pk_meeting_attendees PRIMARY KEY (meeting_id, user_id), CONSTRAINT fk_meeting_attendees_meeting_id FOREIGN KEY(meeting_id) REFERENCES meetings (id) ON DELETE CASCADE, CONSTRAINT fk_meeting_attendees_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_meeting_attendees_invitation_id FOREIGN KEY(invitation_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_meeting_attendees_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_meetings_organiser_id ON meetings (organiser_id);
CREATE INDEX ix_meetings_workspace_id ON meetings (workspace_id);
CREATE INDEX ix_meeting_attendees_user_id ON meeting_attendees (user_id);
CREATE INDEX ix_meeting_attendees_invitation_id ON meeting_attendees (invitation_id);
CREATE INDEX ix_meeting_attendees_workspace_id ON meeting_attendees (workspace_id);
CREATE INDEX ix_schedule_events_meeting_id ON schedule_events (meeting_id);
CREATE TABLE project_follow_ups ( space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, lead_id TEXT, chase BOOLEAN NOT NULL, report_day INTEGER NOT NULL, report_time TIME NOT NULL, report_by TEXT, report_due_at DATETIME, report_digest TEXT NOT NULL, warned JSON NOT NULL, CONSTRAINT pk_project_follow_ups PRIMARY KEY (space_id), CONSTRAINT fk_project_follow_ups_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_project_follow_ups_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_project_follow_ups_lead_id FOREIGN KEY(lead_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_project_follow_ups_report_by FOREIGN KEY(report_by) REFERENCES users (id) ON DELETE SET NULL );
CREATE TABLE chases ( id TEXT NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, batch_id TEXT NOT NULL, task_id TEXT NOT NULL, asked_by TEXT, deadline_at DATETIME, was_overdue BOOLEAN NOT NULL, was_blocked BOOLEAN NOT NULL, answer VARCHAR(40), created_at DATETIME NOT NULL, CONSTRAINT pk_chases PRIMARY KEY (id), CONSTRAINT fk_chases_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_chases_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT fk_chases_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE CASCADE, CONSTRAINT fk_chases_asked_by FOREIGN KEY(asked_by) REFERENCES users (id) ON DELETE SET NULL );
CREATE INDEX ix_project_follow_ups_workspace_id ON project_follow_ups (workspace_id);
CREATE INDEX ix_project_follow_ups_lead_id ON project_follow_ups (lead_id);
CREATE INDEX ix_project_follow_ups_report_by ON project_follow_ups (report_by);
CREATE INDEX ix_chases_space_id ON chases (space_id);
CREATE INDEX ix_chases_workspace_id ON chases (workspace_id);
CREATE INDEX ix_chases_batch_id ON chases (batch_id);
CREATE INDEX ix_chases_task_id ON chases (task_id);
CREATE INDEX ix_chases_asked_by ON chases (asked_by);
CREATE INDEX ix_story_entities_space_id_due_at ON story_entities (space_id, due_at);
CREATE TABLE feishu_sync_states ( user_id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, remote_id TEXT, subscribed BOOLEAN NOT NULL, cursor TEXT, cues INTEGER NOT NULL, cued_at DATETIME, synced_at DATETIME, problem TEXT, unread JSON NOT NULL, workspace_id TEXT NOT NULL, announced JSON DEFAULT '[]' NOT NULL, sends_own BOOLEAN DEFAULT 0 NOT NULL, CONSTRAINT pk_feishu_sync_states PRIMARY KEY (user_id, kind), CONSTRAINT fk_feishu_sync_states_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_sync_states_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_sync_states_workspace_id ON feishu_sync_states (workspace_id);
CREATE INDEX ix_feishu_sync_states_remote_id ON feishu_sync_states (remote_id);
CREATE TABLE feishu_links ( id TEXT NOT NULL, user_id TEXT NOT NULL, kind VARCHAR(40) NOT NULL, local_id TEXT NOT NULL, remote_id TEXT, born_here BOOLEAN NOT NULL, seen JSON NOT NULL, agreed JSON NOT NULL, remote JSON NOT NULL, changed_at DATETIME NOT NULL, sending JSON, salt TEXT NOT NULL, memo JSON, problem TEXT, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_links PRIMARY KEY (id), CONSTRAINT uq_feishu_links_user_id_kind_local_id UNIQUE (user_id, kind, local_id), CONSTRAINT fk_feishu_links_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_links_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_feishu_links_workspace_id ON feishu_links (workspace_id);
CREATE TABLE message_reactions ( message_id TEXT NOT NULL, sender_ref TEXT NOT NULL, emoji TEXT NOT NULL, sender_id TEXT, sender_name TEXT NOT NULL, is_removed BOOLEAN NOT NULL, changed_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_message_reactions PRIMARY KEY (message_id, sender_ref, emoji), CONSTRAINT fk_message_reactions_message_id FOREIGN KEY(message_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_message_reactions_sender_id FOREIGN KEY(sender_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_message_reactions_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_message_reactions_sender_id ON message_reactions (sender_id);
CREATE INDEX ix_message_reactions_workspace_id ON message_reactions (workspace_id);
CREATE TABLE story_promises ( id TEXT NOT NULL, version INTEGER NOT NULL, start INTEGER NOT NULL, "end" INTEGER NOT NULL, who TEXT NOT NULL, due_at DATETIME NOT NULL, occurred_at DATETIME NOT NULL, request_id TEXT NOT NULL, answer_id TEXT NOT NULL, batch_id INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, offered_at DATETIME, CONSTRAINT pk_story_promises PRIMARY KEY (id), CONSTRAINT fk_story_promises_request_id FOREIGN KEY(request_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_story_promises_answer_id FOREIGN KEY(answer_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_story_promises_batch_id FOREIGN KEY(batch_id) REFERENCES story_batches (id) ON DELETE CASCADE, CONSTRAINT fk_story_promises_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_story_promises_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_story_promises_request_id ON story_promises (request_id);
CREATE INDEX ix_story_promises_answer_id ON story_promises (answer_id);
CREATE INDEX ix_story_promises_batch_id ON story_promises (batch_id);
CREATE INDEX ix_story_promises_space_id ON story_promises (space_id);
CREATE INDEX ix_story_promises_workspace_id ON story_promises (workspace_id);
CREATE INDEX ix_feishu_links_remote_id ON feishu_links (remote_id);
CREATE UNIQUE INDEX uq_feishu_links_task ON feishu_links (local_id) WHERE kind = 'task';
INSERT INTO "active_schedule_previews" VALUES('prp_064c001b8e8439ac3b114f7623','trg_064c001b86ea707366e2457298','It is due Tue 3 Mar 23:59, and not on your calendar yet.','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.','[{"candidate_id": "slot-20260302T0215Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 10:15\u201311:55", "changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T0815Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 16:15\u201317:55", "changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T1100Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 19:00\u201320:40", "changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}]','slot-20260302T0215Z','rules',0,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_previews" VALUES('prp_064c001bc13d0ed2c4b39a356c','trg_064c001bba232d4535f7838064','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','The blocks can move with the deadline, and nothing else changes.','[{"candidate_id": "along", "candidate_type": "repair", "summary": "Move 1 block", "changes": [{"op": "move", "task_id": "tsk_064c001b55e79f4e663f4f15d1", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b561737088e43441ea3"}], "dimensions": null}, {"candidate_id": "least", "candidate_type": "repair", "summary": "Change only the deadline", "changes": [], "dimensions": null}]','along','rules',0,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001b8c0ee9cfb954a4beed','cnv_064c001b8af5a0494ff229f172','trg_064c001b84333d17168e98e10a',NULL,'failed','{"expires_at": null, "last_candidate_id": null, "last_notification_id": "ntf_064c001b8bffd903441ed14473", "failed_reason": "overdue", "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:06.139866','2026-03-02 01:00:06.139875','usr_064c001b56409850100217e8ad','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001b8ed9b75cb9414c3634','cnv_064c001b8e0a69fd1b791c46fe','trg_064c001b86ea707366e2457298','prp_064c001b8e8439ac3b114f7623','ready_preview','{"expires_at": "2026-03-02T02:00:06.299846Z", "last_candidate_id": "slot-20260302T0215Z", "last_notification_id": "ntf_064c001b8ed352fb2db1055fb8", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:06.321920','2026-03-02 01:00:06.321948','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001bc19cab900af48da83e','cnv_064c001bc0d25766b39c2a2bf0','trg_064c001bba232d4535f7838064','prp_064c001bc13d0ed2c4b39a356c','ready_preview','{"expires_at": "2026-03-09T01:00:09.631573Z", "last_candidate_id": "along", "last_notification_id": "ntf_064c001bc18d2228fa05b36604", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:09.648558','2026-03-02 01:00:09.648567','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b56409850100217e8ad','watch:tsk_064c001b586c74624f43b6ac9d:after:none','trg_064c001b84333d17168e98e10a','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b4cc75f406787dce9ca','watch:tsk_064c001b52903ddb1591b090dc:after:none','trg_064c001b86ea707366e2457298','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b84333d17168e98e10a','important_urgent_task','task_pool','tsk_064c001b586c74624f43b6ac9d','tsk_064c001b586c74624f43b6ac9d',2,'1 by 2026-03-01 10:00:00+00:00','tsk_064c001b586c74624f43b6ac9d',NULL,'worker','closed','notify_only','overdue',0,'cnv_064c001b8af5a0494ff229f172',NULL,'trc_064c001b84336b812aaf56629d',0,'2026-03-02 01:00:05.635762','usr_064c001b56409850100217e8ad','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b86ea707366e2457298','important_urgent_task','task_pool','tsk_064c001b52903ddb1591b090dc','tsk_064c001b52903ddb1591b090dc',1,'2 by 2026-03-03 15:59:00+00:00','tsk_064c001b52903ddb1591b090dc',NULL,'worker','preview_generated','select_candidate','needs_time',0,'cnv_064c001b8e0a69fd1b791c46fe','prp_064c001b8e8439ac3b114f7623','trc_064c001b86ea9b17ac1728e516',0,'2026-03-02 01:00:05.803450','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001bba232d4535f7838064','decision_changed','decision','ent_064c001ba4f2e7560df48559a6','tsk_064c001b55e79f4e663f4f15d1',1,'2 by 2026-03-05 14:00:00+00:00','usr_064c001b4cc75f406787dce9ca:ent_064c001ba4f2e7560df48559a6','{"target_id": "ent_064c001ba4f2e7560df48559a6", "clashes": [], "shifts": [{"task_id": "tsk_064c001b55e79f4e663f4f15d1", "old_decision_id": "ent_064c001ba48252d95a5e923af8", "decision_id": "ent_064c001ba4f2e7560df48559a6", "before": "2026-03-05T14:00:00Z", "after": "2026-03-10T14:00:00Z", "blocks": [{"id": "evt_064c001b561737088e43441ea3", "task_id": "tsk_064c001b55e79f4e663f4f15d1", "span": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}, "deadline": "2026-03-05T14:00:00Z", "pinned": false, "habit_id": null}]}], "late": []}','worker','preview_generated','select_candidate','needs_repair',0,'cnv_064c001bc0d25766b39c2a2bf0','prp_064c001bc13d0ed2c4b39a356c','trc_064c001bba2359947a7d64bc58',0,'2026-03-02 01:00:09.159298','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "alembic_version" VALUES('0022');
INSERT INTO "api_tokens" VALUES('tok_064c001b633a3ee566f9e5cf92','usr_064c001b4cc75f406787dce9ca','tests','34de3076a13400d1267d8cdbb89aea8bf05dc485df114a9eee577464386ff436','TB58','2026-03-02 01:00:03.465684','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(1,'trc_064c001b4710fbf14a4da02080','usr_064c001b46f66bad337e3810a3','user.created','usr_064c001b46f66bad337e3810a3','{"role": "operator"}','2026-03-02 01:00:01.617172','wsp_064c001b46d8837e9ca48a89a8');
INSERT INTO "audit_entries" VALUES(2,'trc_064c001b4788c5f7e83f957d2b','usr_064c001b46f66bad337e3810a3','model.saved','llm_064c001b47740c51d6775ea380','{}','2026-03-02 01:00:01.647837','wsp_064c001b46d8837e9ca48a89a8');
INSERT INTO "audit_entries" VALUES(3,'trc_064c001b47a7e314db6b347a63','usr_064c001b46f66bad337e3810a3','model.chosen','llm_064c001b47740c51d6775ea380','{}','2026-03-02 01:00:01.655802','wsp_064c001b46d8837e9ca48a89a8');
INSERT INTO "audit_entries" VALUES(4,'trc_064c001b47cd873638027e04d5','usr_064c001b46f66bad337e3810a3','model.chosen','wsp_064c001b46d8837e9ca48a89a8','{}','2026-03-02 01:00:01.665441','wsp_064c001b46d8837e9ca48a89a8');
INSERT INTO "audit_entries" VALUES(5,'trc_064c001b4ce2c8853d04a78d67','usr_064c001b4cc75f406787dce9ca','user.created','usr_064c001b4cc75f406787dce9ca','{"role": "member"}','2026-03-02 01:00:01.998558','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(6,'trc_064c001b4db902fa4a551ee01a',NULL,'proposal.created','prp_064c001b4d9ad1dc8963da4997','{"command": "import_calendar"}','2026-03-02 01:00:02.053397','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(7,'trc_064c001b4d9b092f5459bc8568','usr_064c001b4cc75f406787dce9ca','proposal.applied','prp_064c001b4d9ad1dc8963da4997','{"command": "import_calendar", "apply_id": "apl_064c001b4dc18c2cb1a9739146"}','2026-03-02 01:00:02.179929','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(8,'trc_064c001b53faa38f05834c6e4e','usr_064c001b4cc75f406787dce9ca','project.created','prj_064c001b53eff7cf6650fb51a1','{}','2026-03-02 01:00:02.463409','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(9,'trc_064c001b564478f45d6df3b95f','usr_064c001b56409850100217e8ad','user.created','usr_064c001b56409850100217e8ad','{"role": "member"}','2026-03-02 01:00:02.613380','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(10,'trc_064c001b56531ea9166fd3c7c6','usr_064c001b4cc75f406787dce9ca','member.added','prj_064c001b53eff7cf6650fb51a1','{"member": "usr_064c001b56409850100217e8ad"}','2026-03-02 01:00:02.617133','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(11,'trc_064c001b5662b15c7e1f731584','usr_064c001b566019590946630e5c','user.created','usr_064c001b566019590946630e5c','{"role": "member"}','2026-03-02 01:00:02.621116','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(12,'trc_064c001b566824304e5e5b730a','usr_064c001b4cc75f406787dce9ca','member.added','prj_064c001b53eff7cf6650fb51a1','{"member": "usr_064c001b566019590946630e5c"}','2026-03-02 01:00:02.622513','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(13,'trc_064c001b62c9ba4af77e09a1ad','usr_064c001b4cc75f406787dce9ca','user.password_set','usr_064c001b4cc75f406787dce9ca','{}','2026-03-02 01:00:03.433945','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(14,'trc_064c001b62efc2685e0a002b1d','usr_064c001b62ec47dabd6e66a7dd','user.created','usr_064c001b62ec47dabd6e66a7dd','{"role": "member"}','2026-03-02 01:00:03.443666','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(15,'trc_064c001b631df5e54345800c85','usr_064c001b4cc75f406787dce9ca','member.added','prj_064c001b53eff7cf6650fb51a1','{"member": "usr_064c001b62ec47dabd6e66a7dd"}','2026-03-02 01:00:03.455503','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(16,'trc_064c001b6347c01d70069ecf40','usr_064c001b4cc75f406787dce9ca','token.issued','tok_064c001b633a3ee566f9e5cf92','{}','2026-03-02 01:00:03.466199','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(17,'trc_064c001b63759b4949ca1a31ec','usr_064c001b4cc75f406787dce9ca','knowledge.added','kno_064c001b6386c391e9e5f3e097','{"version": 1}','2026-03-02 01:00:03.487459','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(18,'trc_064c001b53ee29f0a0c3a2388f',NULL,'proposal.created','prp_064c001b7e23898db857b020a7','{"command": "create_task"}','2026-03-02 01:00:05.238971','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(19,'trc_064c001b84336b812aaf56629d','usr_064c001b56409850100217e8ad','trigger.created','trg_064c001b84333d17168e98e10a','{"source": "worker"}','2026-03-02 01:00:05.639675','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(20,'trc_064c001b86ea9b17ac1728e516','usr_064c001b4cc75f406787dce9ca','trigger.created','trg_064c001b86ea707366e2457298','{"source": "worker"}','2026-03-02 01:00:05.803772','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(21,'trc_064c001b84336b812aaf56629d',NULL,'trigger.decided','trg_064c001b84333d17168e98e10a','{"decision": "notify_only"}','2026-03-02 01:00:06.081747','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(22,'trc_064c001b86ea9b17ac1728e516',NULL,'trigger.decided','trg_064c001b86ea707366e2457298','{"decision": "select_candidate"}','2026-03-02 01:00:06.271867','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(23,'trc_064c001b86ea9b17ac1728e516',NULL,'proposal.created','prp_064c001b8e8439ac3b114f7623','{"command": "active_schedule_preview"}','2026-03-02 01:00:06.305417','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(24,'trc_064c001b58a6481f954fb85adf',NULL,'notification.skipped','ntf_064c001b58a6435ee2861e999c','{}','2026-03-02 01:00:06.405058','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(25,'trc_064c001b59729a9ab9fb98e1f0',NULL,'notification.skipped','ntf_064c001b59729210658f5638e0','{}','2026-03-02 01:00:06.462849','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(26,'trc_064c001b59e18b1a173a6ffcec',NULL,'notification.skipped','ntf_064c001b59e1866c55a93eb514','{}','2026-03-02 01:00:06.535627','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(27,'trc_064c001b5a6d67c9364897f417',NULL,'notification.skipped','ntf_064c001b5a6d62d51e47d00893','{}','2026-03-02 01:00:06.590543','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(28,'trc_064c001b5ad947993ce30b925f',NULL,'notification.skipped','ntf_064c001b5ad941f40c59b105be','{}','2026-03-02 01:00:06.625857','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(29,'trc_064c001b84336b812aaf56629d',NULL,'notification.skipped','ntf_064c001b8bffd903441ed14473','{}','2026-03-02 01:00:06.659909','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(30,'trc_064c001b86ea9b17ac1728e516',NULL,'notification.skipped','ntf_064c001b8ed352fb2db1055fb8','{}','2026-03-02 01:00:06.689520','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(31,'trc_064c001bba2359947a7d64bc58','usr_064c001b4cc75f406787dce9ca','trigger.created','trg_064c001bba232d4535f7838064','{"source": "worker"}','2026-03-02 01:00:09.159701','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(32,'trc_064c001bba2359947a7d64bc58',NULL,'trigger.decided','trg_064c001bba232d4535f7838064','{"decision": "select_candidate"}','2026-03-02 01:00:09.599123','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(33,'trc_064c001bba2359947a7d64bc58',NULL,'proposal.created','prp_064c001bc13d0ed2c4b39a356c','{"command": "active_schedule_repair"}','2026-03-02 01:00:09.633926','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(34,'trc_064c001bba2359947a7d64bc58',NULL,'notification.skipped','ntf_064c001bc18d2228fa05b36604','{}','2026-03-02 01:00:09.678595','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "audit_entries" VALUES(35,'trc_064c001bc652ba64fd19d290fe',NULL,'proposal.created','prp_064c001bc8d153537513577506','{"command": "create_task"}','2026-03-02 01:00:10.135244','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "avoided_times" VALUES('prf_064c001b538a3f5624d0989313','usr_064c001b4cc75f406787dce9ca','0123456','21:40:00.000000','07:00:00.000000','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001b53a1fb772f6973bfd9','What is on my calendar tomorr…','web','usr_064c001b4cc75f406787dce9ca:msg_064c001b5399396ca6d52dde7f',5,0,'2026-03-02 01:00:02.441725','2026-03-02 01:00:05.248878','usr_064c001b4cc75f406787dce9ca',NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001b53ff9c29c50bc539dd','Team chat','import',NULL,13,0,'2026-03-02 01:00:02.464899','2026-03-02 01:00:02.582620','usr_064c001b4cc75f406787dce9ca',NULL,1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001b8af5a0494ff229f172','Suggestions','scheduling','suggestions',2,1,'2026-03-02 01:00:06.066964','2026-03-02 01:00:06.113045','usr_064c001b56409850100217e8ad',NULL,1,'usr_064c001b56409850100217e8ad','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001b8e0a69fd1b791c46fe','Suggestions','scheduling','suggestions',2,1,'2026-03-02 01:00:06.269117','2026-03-02 01:00:06.314512','usr_064c001b4cc75f406787dce9ca',NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001bc0d25766b39c2a2bf0','Rehearse the demo','scheduling','tsk_064c001b55e79f4e663f4f15d1',2,1,'2026-03-02 01:00:09.596975','2026-03-02 01:00:09.636720','usr_064c001b4cc75f406787dce9ca',NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "conversations" VALUES('cnv_064c001bc65e2839b3732c82fb','Remind me to return the books…','web','usr_064c001b4cc75f406787dce9ca:msg_064c001bc65acd638f2d168ba0',3,0,'2026-03-02 01:00:09.963580','2026-03-02 01:00:10.141389','usr_064c001b4cc75f406787dce9ca',NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "day_settings" VALUES('usr_064c001b4cc75f406787dce9ca',NULL,NULL,NULL,NULL,'2026-02-16',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "habits" VALUES('hab_064c001b5227c1975251884db3','Go for a run',3,1,NULL,'07:00','08:00','2026-03-02 01:00:02.355194',1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "imported_calendars" VALUES('cal_064c001b4ed7ebfb26b490c6f5','Timetable','2026-03-02 01:00:02.140366',1,0,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d','{"timetable": {"courses": [{"where": "Row 2, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}, {"where": "Row 3, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}, {"where": "Row 4, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null, "counts_from": null}, {"where": "Row 5, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null, "counts_from": null}, {"where": "Row 6, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null, "counts_from": null}, {"where": "Row 7, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null, "counts_from": null}, {"where": "Row 8, \u201cCircuits lab\u201d", "title": "Circuits lab", "place": "E105", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6, 7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 9, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 10, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 11, \u201cData structures\u201d", "title": "Data structures", "place": "B206", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}], "skipped": [], "starts": {}, "ends": {}, "mondays": [], "assumed_weeks": 0}, "term_start": "2026-02-16"}',NULL,1);
INSERT INTO "knowledge_entries" VALUES('kno_064c001b6386c391e9e5f3e097','usr_064c001b4cc75f406787dce9ca','部署手册','数据库每晚备份。',1,'usr_064c001b4cc75f406787dce9ca','2026-03-02 01:00:03.485192','2026-03-02 01:00:03.485208','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "meeting_attendees" VALUES('evt_064c001b56de59d01891a7391a','usr_064c001b4cc75f406787dce9ca',0,'accepted',NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "meeting_attendees" VALUES('evt_064c001b56de59d01891a7391a','usr_064c001b56409850100217e8ad',1,'accepted',NULL,1,'wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "meeting_attendees" VALUES('evt_064c001b56de59d01891a7391a','usr_064c001b566019590946630e5c',2,'accepted',NULL,1,'wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "meetings" VALUES('evt_064c001b56de59d01891a7391a','usr_064c001b4cc75f406787dce9ca','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "memberships" VALUES('usr_064c001b4cc75f406787dce9ca','prj_064c001b53eff7cf6650fb51a1','[]','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "memberships" VALUES('usr_064c001b56409850100217e8ad','prj_064c001b53eff7cf6650fb51a1','[]','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "memberships" VALUES('usr_064c001b566019590946630e5c','prj_064c001b53eff7cf6650fb51a1','[]','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "memberships" VALUES('usr_064c001b62ec47dabd6e66a7dd','prj_064c001b53eff7cf6650fb51a1','[]','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53b464263cd13d042b','cnv_064c001b53a1fb772f6973bfd9','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b586c74624f43b6ac9d','ntf_064c001b58a6435ee2861e999c',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b58e29fc1ae83be0c01','ntf_064c001b59729210658f5638e0',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b59844c5a3821faa422','ntf_064c001b59e1866c55a93eb514',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b59f75b2437e4986bb6','ntf_064c001b5a6d62d51e47d00893',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b5a8b48baf61d86bee5','ntf_064c001b5ad941f40c59b105be',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53b464263cd13d042b','res_064c001b7acb74f1c22a114b6d','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53b464263cd13d042b','qry_064c001b7aa7c5cc9fdcd39a87','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53b464263cd13d042b','msg_064c001b7b3bf19789acc8ac11','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53b464263cd13d042b','tpc_064c001b7b5ad8a50b43ed4cc1','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53e875911c7df2d65a','msg_064c001b7de5e226cf6dbc9cbd','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53e875911c7df2d65a','prp_064c001b7e23898db857b020a7','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001b53e875911c7df2d65a','tpc_064c001b7b5ad8a50b43ed4cc1','cnv_064c001b53a1fb772f6973bfd9','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b586c74624f43b6ac9d','msg_064c001b8b313baf138800708b','cnv_064c001b8af5a0494ff229f172','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b52903ddb1591b090dc','msg_064c001b8e17e6633a77399095','cnv_064c001b8e0a69fd1b791c46fe','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('tsk_064c001b55e79f4e663f4f15d1','msg_064c001bc0dcdf54dd21c5f5a8','cnv_064c001bc0d25766b39c2a2bf0','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001bc67d8c35060bfdcb4c','cnv_064c001bc65e2839b3732c82fb','cnv_064c001bc65e2839b3732c82fb','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001bc67d8c35060bfdcb4c','msg_064c001bc8aa7294a6732b27f9','cnv_064c001bc65e2839b3732c82fb','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001bc67d8c35060bfdcb4c','prp_064c001bc8d153537513577506','cnv_064c001bc65e2839b3732c82fb','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "message_provenance" VALUES('msg_064c001bc67d8c35060bfdcb4c','tpc_064c001bc92dffedca175e6bd7','cnv_064c001bc65e2839b3732c82fb','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b53b464263cd13d042b','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9',1,1,'user_text','What is on my calendar tomorrow?',1,'trc_064c001b53bbeda8a8cd9ddb44','web','msg_064c001b5399396ca6d52dde7f',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.438471',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b53e875911c7df2d65a','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9',2,2,'user_text','Add a task: return the library books',1,'trc_064c001b53e9d2ec4e36449d64','web','msg_064c001b53e1905f5ca6148171',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.456989',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b54f0cc8afd3192de24','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',1,1,'user_text','The tutor liked the idea, so we can start.',1,'trc_064c001b550f31686d61e528ad','import','6-0',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b553681d3141291082f','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',2,2,'user_text','Let''s use MySQL for the database.',1,'trc_064c001b5537c9e3b7b74b04da','import','6-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-24 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b553e5018ce7928e342','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',3,3,'user_text','Agreed.',1,'trc_064c001b553f0bd2bafcf7b151','import','6-2',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55449c1d4b7e6efa08','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',4,4,'user_text','Decided: Kai is responsible for the login page.',1,'trc_064c001b554ee25a8e7a0f0d9c','import','6-3',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55676dd0fba5fb401e','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',5,5,'user_text','Anyone up for noodles later?',1,'trc_064c001b5568858bae0fc4a15f','import','6-4',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:42:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b556ee9ddbb462f7ed2','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',6,6,'user_text','We decided to build the front end with Vue.',1,'trc_064c001b556f9f5ec4703c379d','import','3-0',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b5585e8efbbd8dba51a','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',7,7,'user_text','React is also an option for the front end.',1,'trc_064c001b5586d525345c05ef3c','import','3-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-27 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b558db0ccb41698b7cb','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',8,8,'user_text','Who pays for the server is still an open question.',1,'trc_064c001b558e634d1e3396bacd','import','3-2',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-27 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55a4dfb20b735b5bdc','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',9,9,'user_text','Decided: the demo is on March 6.',1,'trc_064c001b55a647df891e3c0b2d','import','3-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55ad9db6deb03fc463','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',10,10,'user_text','The lab machine has no MySQL, and we may not install it.',1,'trc_064c001b55ae5604a8ebb3f11e','import','1-0',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55bf46d50a28a42da3','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',11,11,'user_text','Then we switch the database from MySQL to PostgreSQL.',1,'trc_064c001b55c00e990dfd14a3bc','import','1-1',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-03-01 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55c5cf8fa1e6b48479','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',12,12,'user_text','Agreed.',1,'trc_064c001b55c6933ba7354c5322','import','1-2',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b55cc41f4a64916acd6','prj_064c001b53eff7cf6650fb51a1','cnv_064c001b53ff9c29c50bc539dd',13,13,'user_text','The demo is moved to March 11.',1,'trc_064c001b55cce7aed799d78604','import','1-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-03-01 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b7b3bf19789acc8ac11','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9',3,3,'assistant_text','On your calendar (Tue 3 Mar):
1. Team check-in (Tue 3 Mar 08:00–09:00)
2. Signals and systems (Tue 3 Mar 10:15–11:55 · B310)
3. Probability (Tue 3 Mar 16:15–17:55 · A118)',1,'trc_064c001b53df7d91b43924bc2e','canmou','msg_064c001b7b3bf19789acc8ac11',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.036046',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b7de5e226cf6dbc9cbd','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9',4,4,'assistant_text','Add the task “return the library books”? 45 minutes.',1,'trc_064c001b53ee29f0a0c3a2388f','canmou','msg_064c001b7de5e226cf6dbc9cbd',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.210621',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b7e7b3d17c0e51257ee','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9',5,5,'business_card','New task: return the library books',1,'trc_064c001b53ee29f0a0c3a2388f','canmou','msg_064c001b7e7b3d17c0e51257ee',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.248856',NULL,'proposal','prp_064c001b7e23898db857b020a7','usr_064c001b4cc75f406787dce9ca','2026-03-03 01:00:05.226422','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b8b313baf138800708b','usr_064c001b56409850100217e8ad','cnv_064c001b8af5a0494ff229f172',1,1,'assistant_text','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?',1,'trc_064c001b84336b812aaf56629d','canmou','msg_064c001b8b313baf138800708b',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.081871',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b8baadb3e3a53478fe7','usr_064c001b56409850100217e8ad','cnv_064c001b8af5a0494ff229f172',2,2,'business_card','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?',1,'trc_064c001b84336b812aaf56629d','canmou','msg_064c001b8baadb3e3a53478fe7',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.113016',NULL,'active_schedule_notice','trg_064c001b84333d17168e98e10a','usr_064c001b56409850100217e8ad',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b8e17e6633a77399095','usr_064c001b4cc75f406787dce9ca','cnv_064c001b8e0a69fd1b791c46fe',1,1,'assistant_text','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.',1,'trc_064c001b86ea9b17ac1728e516','canmou','msg_064c001b8e17e6633a77399095',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.271994',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001b8ebdd630ae8833beb3','usr_064c001b4cc75f406787dce9ca','cnv_064c001b8e0a69fd1b791c46fe',2,2,'business_card','It is due Tue 3 Mar 23:59, and not on your calendar yet.',1,'trc_064c001b86ea9b17ac1728e516','canmou','msg_064c001b8ebdd630ae8833beb3',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.314487',NULL,'active_schedule_preview','prp_064c001b8e8439ac3b114f7623','usr_064c001b4cc75f406787dce9ca',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001bc0dcdf54dd21c5f5a8','usr_064c001b4cc75f406787dce9ca','cnv_064c001bc0d25766b39c2a2bf0',1,1,'assistant_text','The blocks can move with the deadline, and nothing else changes.',1,'trc_064c001bba2359947a7d64bc58','canmou','msg_064c001bc0dcdf54dd21c5f5a8',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.599214',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001bc16f492420e1e8b143','usr_064c001b4cc75f406787dce9ca','cnv_064c001bc0d25766b39c2a2bf0',2,2,'business_card','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.',1,'trc_064c001bba2359947a7d64bc58','canmou','msg_064c001bc16f492420e1e8b143',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.636704',NULL,'active_schedule_preview','prp_064c001bc13d0ed2c4b39a356c','usr_064c001b4cc75f406787dce9ca',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001bc67d8c35060bfdcb4c','usr_064c001b4cc75f406787dce9ca','cnv_064c001bc65e2839b3732c82fb',1,1,'user_text','Remind me to return the books tomorrow at 3pm',1,'trc_064c001bc652ba64fd19d290fe','web','msg_064c001bc65acd638f2d168ba0',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:09.959133',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001bc8aa7294a6732b27f9','usr_064c001b4cc75f406787dce9ca','cnv_064c001bc65e2839b3732c82fb',2,2,'assistant_text','Add the task “return the books”? I will remind you on Tue 3 Mar 15:00.',1,'trc_064c001bc652ba64fd19d290fe','canmou','msg_064c001bc8aa7294a6732b27f9',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:10.110602',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "messages" VALUES('msg_064c001bc922a29b6b3c3f9124','usr_064c001b4cc75f406787dce9ca','cnv_064c001bc65e2839b3732c82fb',3,3,'business_card','New task: return the books',1,'trc_064c001bc652ba64fd19d290fe','canmou','msg_064c001bc922a29b6b3c3f9124',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:10.141371',NULL,'proposal','prp_064c001bc8d153537513577506','usr_064c001b4cc75f406787dce9ca','2026-03-03 01:00:10.120642','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "model_connections" VALUES('llm_064c001b47740c51d6775ea380','Spare','openai','http://127.0.0.1:9/v1','gAAAAABppOER2CWB2WSORaysRYdnVonCuBNg6-ke_M_-uk27HoOQ4Com0ENJeMdWpE_Hq3oGjWtEQpHO512_qqVoOFXKSb1Cc54qNfg3xeB5K178k4-5sQo=','small','{}',0,1,NULL,NULL,'wsp_064c001b46d8837e9ca48a89a8',32768,30,0,0,'{}');
INSERT INTO "notification_records" VALUES('ntf_064c001b58a6435ee2861e999c','usr_064c001b56409850100217e8ad','asg_064c001b58a6374932a527f77e','task.assigned','demo assigned you “Write the user guide”','Due Sun 1 Mar 18:00','See the item','/projects/items/tsk_064c001b586c74624f43b6ac9d','trc_064c001b58a6481f954fb85adf','2026-03-02 01:00:02.776043',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b59729210658f5638e0','usr_064c001b56409850100217e8ad','asg_064c001b5972770c0949c90ab2','task.assigned','demo assigned you “Design the tables”','Due Tue 3 Mar 18:00','See the item','/projects/items/tsk_064c001b58e29fc1ae83be0c01','trc_064c001b59729a9ab9fb98e1f0','2026-03-02 01:00:02.822183',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b59e1866c55a93eb514','usr_064c001b566019590946630e5c','asg_064c001b59e176826cb0d604d8','task.assigned','demo assigned you “Build the login page”','Due Fri 6 Mar 18:00','See the item','/projects/items/tsk_064c001b59844c5a3821faa422','trc_064c001b59e18b1a173a6ffcec','2026-03-02 01:00:02.850505',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b5a6d62d51e47d00893','usr_064c001b56409850100217e8ad','asg_064c001b5a6d54608bbb8793fa','task.assigned','demo assigned you “List things to swap”','Due Wed 4 Mar 18:00','See the item','/projects/items/tsk_064c001b59f75b2437e4986bb6','trc_064c001b5a6d67c9364897f417','2026-03-02 01:00:02.886303',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b5ad941f40c59b105be','usr_064c001b566019590946630e5c','asg_064c001b5ad93599265f466302','task.assigned','demo assigned you “Test it with classmates”','Due Mon 9 Mar 18:00','See the item','/projects/items/tsk_064c001b5a8b48baf61d86bee5','trc_064c001b5ad947993ce30b925f','2026-03-02 01:00:02.913891',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b8bffd903441ed14473','usr_064c001b56409850100217e8ad','trg_064c001b84333d17168e98e10a','active_schedule.no_room','No room for “Write the user guide”','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?','Adjust it','/assistant/cnv_064c001b8af5a0494ff229f172','trc_064c001b84336b812aaf56629d','2026-03-02 01:00:06.137462',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001b8ed352fb2db1055fb8','usr_064c001b4cc75f406787dce9ca','trg_064c001b86ea707366e2457298','active_schedule.preview_ready','Time for “Write the lab report”','“Write the lab report”: Mon 2 Mar 10:15–11:55 is free. It is due Tue 3 Mar 23:59, and not on your calendar yet.','Review and confirm','/assistant/cnv_064c001b8e0a69fd1b791c46fe','trc_064c001b86ea9b17ac1728e516','2026-03-02 01:00:06.320541','2026-03-02 02:00:06.299846','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "notification_records" VALUES('ntf_064c001bc18d2228fa05b36604','usr_064c001b4cc75f406787dce9ca','trg_064c001bba232d4535f7838064','active_schedule.repair_ready','A decision has changed','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','Review and confirm','/assistant/cnv_064c001bc0d25766b39c2a2bf0','trc_064c001bba2359947a7d64bc58','2026-03-02 01:00:09.644770','2026-03-09 01:00:09.631573','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "outbox" VALUES(26,'reminder.task','interactive','{"task_id": "tsk_064c001b5326adc0a3151c04ae"}','trc_064c001b53317ab59624566eed',NULL,'waiting','2026-03-04 01:00:00.000008',NULL,'remind:tsk_064c001b5326adc0a3151c04ae',0,NULL,NULL,'2026-03-02 01:00:02.411428',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(31,'assistant.turn','interactive','{"run_id": "run_064c001b53d54ce13349a8161a"}','trc_064c001b53df7d91b43924bc2e',NULL,'done','2026-03-02 01:00:35.067479','cnv_064c001b53a1fb772f6973bfd9',NULL,1,NULL,NULL,'2026-03-02 01:00:02.456436','2026-03-02 01:00:05.073003','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(32,'assistant.turn','interactive','{"run_id": "run_064c001b53ebc2814876c70f2d"}','trc_064c001b53ee29f0a0c3a2388f',NULL,'done','2026-03-02 01:00:35.273850','cnv_064c001b53a1fb772f6973bfd9',NULL,1,NULL,NULL,'2026-03-02 01:00:02.460058','2026-03-02 01:00:05.289279','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(38,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b56de59d01891a7391a", "user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b574d6a66776e88f37b',NULL,'done','2026-03-02 01:00:35.345113',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.681185','2026-03-02 01:00:05.356441','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(40,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b56de59d01891a7391a", "user_id": "usr_064c001b566019590946630e5c"}','trc_064c001b575686a4e6d6a53f4c',NULL,'done','2026-03-02 01:00:35.387516',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.683519','2026-03-02 01:00:05.397586','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(50,'notification.requested','delivery','{"notification_id": "ntf_064c001b58a6435ee2861e999c"}','trc_064c001b58a6481f954fb85adf',NULL,'done','2026-03-02 01:00:36.405206',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.778277','2026-03-02 01:00:06.413299','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(55,'notification.requested','delivery','{"notification_id": "ntf_064c001b59729210658f5638e0"}','trc_064c001b59729a9ab9fb98e1f0',NULL,'done','2026-03-02 01:00:36.463000',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.822388','2026-03-02 01:00:06.470591','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(59,'notification.requested','delivery','{"notification_id": "ntf_064c001b59e1866c55a93eb514"}','trc_064c001b59e18b1a173a6ffcec',NULL,'done','2026-03-02 01:00:36.539691',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.850693','2026-03-02 01:00:06.549051','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(61,'agenda.changed','interactive','{"user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b5a5ae22844d25adc3d',NULL,'done','2026-03-02 01:00:35.651490','agenda:usr_064c001b56409850100217e8ad','agenda:usr_064c001b56409850100217e8ad',1,NULL,NULL,'2026-03-02 01:00:02.880835','2026-03-02 01:00:05.673720','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(63,'notification.requested','delivery','{"notification_id": "ntf_064c001b5a6d62d51e47d00893"}','trc_064c001b5a6d67c9364897f417',NULL,'done','2026-03-02 01:00:36.590684',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.886484','2026-03-02 01:00:06.598366','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(66,'agenda.changed','interactive','{"user_id": "usr_064c001b4cc75f406787dce9ca"}','trc_064c001b5ad4576ac9e26b88b6',NULL,'done','2026-03-02 01:00:35.807121','agenda:usr_064c001b4cc75f406787dce9ca','agenda:usr_064c001b4cc75f406787dce9ca',1,NULL,NULL,'2026-03-02 01:00:02.911873','2026-03-02 01:00:05.821674','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(67,'notification.requested','delivery','{"notification_id": "ntf_064c001b5ad941f40c59b105be"}','trc_064c001b5ad947993ce30b925f',NULL,'done','2026-03-02 01:00:36.625975',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.914087','2026-03-02 01:00:06.635375','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(68,'agenda.changed','interactive','{"user_id": "usr_064c001b566019590946630e5c"}','trc_064c001b5b2e108b0b37efb85a',NULL,'done','2026-03-02 01:00:35.896322','agenda:usr_064c001b566019590946630e5c','agenda:usr_064c001b566019590946630e5c',1,NULL,NULL,'2026-03-02 01:00:02.934706','2026-03-02 01:00:05.907054','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(69,'review.step','review','{"review_id": "rev_064c001b5bd36f8959d92c9790"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:38.758185','review:wsp_064c001b4ca9a1dcb4e1848c0d','review:rev_064c001b5bd36f8959d92c9790',1,NULL,NULL,'2026-03-02 01:00:02.986448','2026-03-02 01:00:08.764892','wsp_064c001b4ca9a1dcb4e1848c0d','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "outbox" VALUES(70,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b56de59d01891a7391a", "user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b5cf314f65a2da195b7',NULL,'done','2026-03-02 01:00:35.923986',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:03.051273','2026-03-02 01:00:05.934339','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(71,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b56de59d01891a7391a", "user_id": "usr_064c001b566019590946630e5c"}','trc_064c001b5d15c57033dde8158c',NULL,'done','2026-03-02 01:00:35.947787',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:03.060154','2026-03-02 01:00:05.954151','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(72,'query.sweep','review','{"result_ref": "res_064c001b7acb74f1c22a114b6d"}','trc_064c001b53df7d91b43924bc2e',NULL,'waiting','2026-03-02 02:00:05.015303',NULL,NULL,0,NULL,NULL,'2026-03-02 01:00:05.015328',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "outbox" VALUES(73,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b84333d17168e98e10a"}','trc_064c001b84336b812aaf56629d',NULL,'done','2026-03-02 01:00:36.159422',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:05.639798','2026-03-02 01:00:06.170952','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(75,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b86ea707366e2457298"}','trc_064c001b86ea9b17ac1728e516',NULL,'done','2026-03-02 01:00:36.338241',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:05.803870','2026-03-02 01:00:06.349128','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(78,'notification.requested','delivery','{"notification_id": "ntf_064c001b8bffd903441ed14473"}','trc_064c001b84336b812aaf56629d',NULL,'done','2026-03-02 01:00:36.660045',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.137925','2026-03-02 01:00:06.665894','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(79,'scheduling.watch','interactive','{"user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b84336b812aaf56629d',NULL,'waiting','2026-03-02 02:00:06.153150',NULL,'card:tsk_064c001b586c74624f43b6ac9d',0,NULL,NULL,'2026-03-02 01:00:06.153174',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(80,'notification.requested','delivery','{"notification_id": "ntf_064c001b8ed352fb2db1055fb8"}','trc_064c001b86ea9b17ac1728e516',NULL,'done','2026-03-02 01:00:36.689619',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.320867','2026-03-02 01:00:06.695356','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(81,'scheduling.watch','interactive','{"user_id": "usr_064c001b4cc75f406787dce9ca"}','trc_064c001b86ea9b17ac1728e516',NULL,'waiting','2026-03-02 02:00:06.323340',NULL,'card:tsk_064c001b52903ddb1591b090dc',0,NULL,NULL,'2026-03-02 01:00:06.323358',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(82,'story.changed','interactive','{"space_id": "prj_064c001b53eff7cf6650fb51a1"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:38.805397',NULL,'story:prj_064c001b53eff7cf6650fb51a1',1,NULL,NULL,'2026-03-02 01:00:08.744713','2026-03-02 01:00:08.813786','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "outbox" VALUES(83,'agenda.changed','interactive','{"user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:38.931538','agenda:usr_064c001b56409850100217e8ad','agenda:usr_064c001b56409850100217e8ad',1,NULL,NULL,'2026-03-02 01:00:08.785042','2026-03-02 01:00:08.934292','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(84,'agenda.changed','interactive','{"user_id": "usr_064c001b4cc75f406787dce9ca"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:39.292831','agenda:usr_064c001b4cc75f406787dce9ca','agenda:usr_064c001b4cc75f406787dce9ca',1,NULL,NULL,'2026-03-02 01:00:08.786187','2026-03-02 01:00:09.299784','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(85,'agenda.changed','interactive','{"user_id": "usr_064c001b566019590946630e5c"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:39.370719','agenda:usr_064c001b566019590946630e5c','agenda:usr_064c001b566019590946630e5c',1,NULL,NULL,'2026-03-02 01:00:08.786986','2026-03-02 01:00:09.374230','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(87,'scheduling.watch','interactive','{"user_id": "usr_064c001b56409850100217e8ad"}','trc_064c001b5c0a50c90e94ee753e',NULL,'waiting','2026-03-02 10:00:00.000011',NULL,'watch:usr_064c001b56409850100217e8ad',0,NULL,NULL,'2026-03-02 01:00:08.905467',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b56409850100217e8ad');
INSERT INTO "outbox" VALUES(89,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001bba232d4535f7838064"}','trc_064c001bba2359947a7d64bc58',NULL,'done','2026-03-02 01:00:39.653451',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:09.159780','2026-03-02 01:00:09.659032','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(90,'scheduling.watch','interactive','{"user_id": "usr_064c001b4cc75f406787dce9ca"}','trc_064c001b5c0a50c90e94ee753e',NULL,'waiting','2026-03-03 10:55:00.000008',NULL,'watch:usr_064c001b4cc75f406787dce9ca',0,NULL,NULL,'2026-03-02 01:00:09.266111',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(92,'scheduling.watch','interactive','{"user_id": "usr_064c001b566019590946630e5c"}','trc_064c001b5c0a50c90e94ee753e',NULL,'waiting','2026-03-05 10:00:00.000010',NULL,'watch:usr_064c001b566019590946630e5c',0,NULL,NULL,'2026-03-02 01:00:09.359176',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b566019590946630e5c');
INSERT INTO "outbox" VALUES(93,'progress.look','plan','{"project_id": "prj_064c001b53eff7cf6650fb51a1"}','trc_064c001b5c0a50c90e94ee753e',NULL,'done','2026-03-02 01:00:39.922522','progress:prj_064c001b53eff7cf6650fb51a1','progress:prj_064c001b53eff7cf6650fb51a1',1,NULL,NULL,'2026-03-02 01:00:09.367922','2026-03-02 01:00:09.932910','wsp_064c001b4ca9a1dcb4e1848c0d','prj_064c001b53eff7cf6650fb51a1');
INSERT INTO "outbox" VALUES(94,'notification.requested','delivery','{"notification_id": "ntf_064c001bc18d2228fa05b36604"}','trc_064c001bba2359947a7d64bc58',NULL,'done','2026-03-02 01:00:39.678684',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:09.646125','2026-03-02 01:00:09.683960','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "outbox" VALUES(95,'progress.look','plan','{"project_id": "prj_064c001b53eff7cf6650fb51a1"}','trc_064c001b5c0a50c90e94ee753e',NULL,'waiting','2026-03-07 11:00:09.741503','progress:prj_064c001b53eff7cf6650fb51a1','progress-later:prj_064c001b53eff7cf6650fb51a1',0,NULL,NULL,'2026-03-02 01:00:09.918317',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d','prj_064c001b53eff7cf6650fb51a1');
INSERT INTO "outbox" VALUES(96,'assistant.turn','interactive','{"run_id": "run_064c001bc6ac6164c9eb77ddca"}','trc_064c001bc652ba64fd19d290fe',NULL,'done','2026-03-02 01:00:40.158786','cnv_064c001bc65e2839b3732c82fb',NULL,1,NULL,NULL,'2026-03-02 01:00:09.980840','2026-03-02 01:00:10.164958','wsp_064c001b4ca9a1dcb4e1848c0d','usr_064c001b4cc75f406787dce9ca');
INSERT INTO "plans" VALUES('pln_064c001b52e134d0b2a6b9008e','usr_064c001b4cc75f406787dce9ca','Course project','2026-04-01 10:00:00.000000','[]','2026-03-02 01:00:02.398081','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "preferences" VALUES('prf_064c001b538a3f5624d0989313','No studying late at night','[]',NULL,'2026-03-02 01:00:02.436275','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "projects" VALUES('prj_064c001b53eff7cf6650fb51a1','Campus swap app','2026-03-02 01:00:02.462154',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "proposals" VALUES('prp_064c001b4d9ad1dc8963da4997','import_calendar','{"term_start": "2026-02-16", "calendar": null, "shown": null}','{}',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',0,NULL,'[]','trc_064c001b4d9b092f5459bc8568','2026-03-02 01:00:02.052593','2026-03-02 02:00:02.045716','applied','usr_064c001b4cc75f406787dce9ca','2026-03-02 01:00:02.053824',NULL,'{"term_start": "2026-02-16", "calendar": null, "shown": null}','apl_064c001b4dc18c2cb1a9739146','{"imported": 10, "added": 10, "updated": 0, "unchanged": 0, "removed": 0, "kept": 0, "name": "Timetable", "undo": {"events": [{"id": "evt_064c001b4f1467716307180f84", "before": null, "version": 1}, {"id": "evt_064c001b4f14ea9e4373460544", "before": null, "version": 1}, {"id": "evt_064c001b4f1519ee0289cbd1d2", "before": null, "version": 1}, {"id": "evt_064c001b4f15421e997a0d7e48", "before": null, "version": 1}, {"id": "evt_064c001b4f1569dca3d3366e20", "before": null, "version": 1}, {"id": "evt_064c001b4f158fa26ffc064bc2", "before": null, "version": 1}, {"id": "evt_064c001b4f15b4242ea3859e4d", "before": null, "version": 1}, {"id": "evt_064c001b4f15da4788b2683a11", "before": null, "version": 1}, {"id": "evt_064c001b4f1601dfbe346ae429", "before": null, "version": 1}, {"id": "evt_064c001b4f1626ca432b4f6049", "before": null, "version": 1}], "calendars": [{"id": "cal_064c001b4ed7ebfb26b490c6f5", "before": null, "version": 1}], "term_start": [null, "2026-02-16"]}}',NULL,NULL,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "proposals" VALUES('prp_064c001b7e23898db857b020a7','create_task','{"title": "return the library books", "priority": 2, "deadline_at": null, "remind_at": null, "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',0,'cnv_064c001b53a1fb772f6973bfd9','["msg_064c001b53e875911c7df2d65a"]','trc_064c001b53ee29f0a0c3a2388f','2026-03-02 01:00:05.226759','2026-03-03 01:00:05.226422','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "proposals" VALUES('prp_064c001b8e8439ac3b114f7623','active_schedule_preview','{"changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}','{"slot-20260302T0215Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}, "slot-20260302T0815Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}]}, "slot-20260302T1100Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52903ddb1591b090dc", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}]}}',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',0,'cnv_064c001b8e0a69fd1b791c46fe','[]','trc_064c001b86ea9b17ac1728e516','2026-03-02 01:00:06.304982','2026-03-02 02:00:06.299846','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "proposals" VALUES('prp_064c001bc13d0ed2c4b39a356c','active_schedule_repair','{"changes": [{"op": "move", "task_id": "tsk_064c001b55e79f4e663f4f15d1", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b561737088e43441ea3"}]}','{"along": {"changes": [{"op": "move", "task_id": "tsk_064c001b55e79f4e663f4f15d1", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b561737088e43441ea3"}]}, "least": {"changes": []}}','{"tasks": {"tsk_064c001b55e79f4e663f4f15d1": {"title": "Rehearse the demo", "sections": 2, "blocks": {"evt_064c001b561737088e43441ea3": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}}, "habit_version": null}}}',NULL,'usr_064c001b4cc75f406787dce9ca',0,'cnv_064c001bc0d25766b39c2a2bf0','[]','trc_064c001bba2359947a7d64bc58','2026-03-02 01:00:09.633349','2026-03-09 01:00:09.631573','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "proposals" VALUES('prp_064c001bc8d153537513577506','create_task','{"title": "return the books", "priority": 3, "deadline_at": null, "remind_at": "2026-03-03T15:00:00+08:00", "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b4cc75f406787dce9ca',0,'cnv_064c001bc65e2839b3732c82fb','["msg_064c001bc67d8c35060bfdcb4c"]','trc_064c001bc652ba64fd19d290fe','2026-03-02 01:00:10.131373','2026-03-03 01:00:10.120642','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL);
INSERT INTO "query_tasks" VALUES('qry_064c001b7aa7c5cc9fdcd39a87','cnv_064c001b53a1fb772f6973bfd9','cnv_064c001b53a1fb772f6973bfd9','list_events','{"first_day": "2026-03-03", "last_day": "2026-03-03"}','res_064c001b7acb74f1c22a114b6d',1,'2026-03-02 01:00:05.011346','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "result_snapshots" VALUES('res_064c001b7acb74f1c22a114b6d',1,'list_events',NULL,'cnv_064c001b53a1fb772f6973bfd9','qry_064c001b7aa7c5cc9fdcd39a87',NULL,'{"items": [{"kind": "event", "id": "evt_064c001b56de59d01891a7391a", "title": "Team check-in", "start": "2026-03-03T00:00:00Z", "end": "2026-03-03T01:00:00Z"}, {"kind": "event", "id": "evt_064c001b4f1519ee0289cbd1d2.20260303T021500Z", "title": "Signals and systems", "start": "2026-03-03T02:15:00Z", "end": "2026-03-03T03:55:00Z", "detail": "B310"}, {"kind": "event", "id": "evt_064c001b4f15da4788b2683a11.20260303T081500Z", "title": "Probability", "start": "2026-03-03T08:15:00Z", "end": "2026-03-03T09:55:00Z", "detail": "A118"}], "has_more": false}','cal_064c001b7a7ba8a10f05576d87','trc_064c001b53df7d91b43924bc2e','2026-03-02 01:30:05.007317','2026-03-02 01:00:05.012800','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "reviews" VALUES('rev_064c001b5bd36f8959d92c9790','manual',NULL,'{"is_global": false, "spaces": {"prj_064c001b53eff7cf6650fb51a1": "Campus swap app"}, "sources": ["conversations", "tasks", "knowledge"], "since": null, "until": "2026-03-02T01:00:02.977507Z", "asked": {"project_ids": ["prj_064c001b53eff7cf6650fb51a1"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}, "archived": {}, "omitted_tasks": []}',0,'completed','finished',NULL,NULL,1,NULL,'rules','{"after_batch": 0, "rewinds": 0, "shelf": 1, "mark": null, "altered_at": null}',20,20,2,15,0,0,0,'[]',NULL,'{"prj_064c001b53eff7cf6650fb51a1": 2}',NULL,NULL,NULL,'2026-03-02 01:00:02.984736','2026-03-02 01:00:08.758160','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "runs" VALUES('run_064c001b53d54ce13349a8161a','cnv_064c001b53a1fb772f6973bfd9','msg_064c001b53b464263cd13d042b','usr_064c001b4cc75f406787dce9ca','trc_064c001b53d5675e0c465531b6',0,'done','2026-03-02 01:00:02.455566','tpc_064c001b7b5ad8a50b43ed4cc1','typed','chat','list_events','rules',0,'{"current_message": ["msg_064c001b53b464263cd13d042b"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b53b464263cd13d042b", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b53a1fb772f6973bfd9", "output": "current_message", "started_ms": 0.1, "took_ms": 2.2, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b53b464263cd13d042b", "output": "has_lookups \u2192 chat", "started_ms": 6.5, "took_ms": 1415.0, "failure": null, "fell_back": false}, {"agent": "inquirer", "input": "list_events", "output": "res_064c001b7acb74f1c22a114b6d", "started_ms": 1433.4, "took_ms": 54.7, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "list_events", "output": "msg_064c001b7b3bf19789acc8ac11", "started_ms": 1492.0, "took_ms": 7.9, "failure": null, "fell_back": false}]','3.0','dc9005643e666d27276f408f71b7ad1cc6d997854653cee509a7c833bc3a5399','["res_064c001b7acb74f1c22a114b6d"]','msg_064c001b7b3bf19789acc8ac11',NULL,'2026-03-02 01:00:05.064668','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "runs" VALUES('run_064c001b53ebc2814876c70f2d','cnv_064c001b53a1fb772f6973bfd9','msg_064c001b53e875911c7df2d65a','usr_064c001b4cc75f406787dce9ca','trc_064c001b53ebcfb289b0000f0c',0,'done','2026-03-02 01:00:02.459829','tpc_064c001b7b5ad8a50b43ed4cc1','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001b53e875911c7df2d65a"], "thread": ["msg_064c001b53b464263cd13d042b"], "active_topic": ["tpc_064c001b7b5ad8a50b43ed4cc1"], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b53e875911c7df2d65a", "started_ms": 0.0, "took_ms": 0.0, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b53a1fb772f6973bfd9", "output": "current_message, thread, active_topic", "started_ms": 0.1, "took_ms": 33.0, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b53e875911c7df2d65a", "output": "has_changes \u2192 execute", "started_ms": 41.9, "took_ms": 50.7, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 92.8, "took_ms": 10.5, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001b7de5e226cf6dbc9cbd, prp_064c001b7e23898db857b020a7", "started_ms": 104.3, "took_ms": 39.7, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001b7de5e226cf6dbc9cbd','prp_064c001b7e23898db857b020a7','2026-03-02 01:00:05.262764','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "runs" VALUES('run_064c001bc6ac6164c9eb77ddca','cnv_064c001bc65e2839b3732c82fb','msg_064c001bc67d8c35060bfdcb4c','usr_064c001b4cc75f406787dce9ca','trc_064c001bc652ba64fd19d290fe',0,'done','2026-03-02 01:00:09.980410','tpc_064c001bc92dffedca175e6bd7','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001bc67d8c35060bfdcb4c"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001bc67d8c35060bfdcb4c", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001bc65e2839b3732c82fb", "output": "current_message", "started_ms": 0.1, "took_ms": 0.0, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001bc67d8c35060bfdcb4c", "output": "has_changes \u2192 execute", "started_ms": 2.4, "took_ms": 74.5, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 78.5, "took_ms": 10.8, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001bc8aa7294a6732b27f9, prp_064c001bc8d153537513577506", "started_ms": 90.6, "took_ms": 36.8, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001bc8aa7294a6732b27f9','prp_064c001bc8d153537513577506','2026-03-02 01:00:10.149861','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "schedule_events" VALUES('evt_064c001b4f1467716307180f84','Linear algebra','A204','2026-02-16 00:00:00.000000','2026-02-16 01:40:00.000000',0,1,'2026-02-16 00:00:00.000000','2026-06-15 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','4a8b8a896a568cec8b9893dd945df8ae','faeeeb4f4f69a475ae40d24816d655bc',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f14ea9e4373460544','Linear algebra','A204','2026-02-18 00:00:00.000000','2026-02-18 01:40:00.000000',0,1,'2026-02-18 00:00:00.000000','2026-06-17 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','f35a006b89294cfa1a2dbd21a29b1439','55ce6ea4494774077469fcbf81d3ee2a',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f1519ee0289cbd1d2','Signals and systems','B310','2026-02-17 02:15:00.000000','2026-02-17 03:55:00.000000',0,1,'2026-02-17 02:15:00.000000','2026-06-16 03:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','9fd4846487efc6f49f1a8386aa407b16','584ff90d6976fb9272770f2202e094a5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f15421e997a0d7e48','Signals and systems','B310','2026-02-19 02:15:00.000000','2026-02-19 03:55:00.000000',0,1,'2026-02-19 02:15:00.000000','2026-06-18 03:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','f4be0571230e9f8cbbec0325db3c9f06','eeb348bb16132c311645dfaa3e8a55d2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f1569dca3d3366e20','Academic English','C102','2026-02-16 06:00:00.000000','2026-02-16 07:40:00.000000',0,1,'2026-02-16 06:00:00.000000','2026-06-15 07:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','efbba15d572f1495330ab45dcf065caa','321c78b62f1ecb59ff98c1c7dd814ca2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f158fa26ffc064bc2','Academic English','C102','2026-02-20 06:00:00.000000','2026-02-20 07:40:00.000000',0,1,'2026-02-20 06:00:00.000000','2026-06-19 07:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','4273955243f2d4010cf55556855cea12','5742f150a5cffbdd278347844c3bf2a3',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f15b4242ea3859e4d','Circuits lab','E105','2026-02-18 06:00:00.000000','2026-02-18 09:55:00.000000',0,1,'2026-02-18 06:00:00.000000','2026-06-17 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','039642171935b2d11b08f9afbc7cc08e','8b91bc49e2e1d73433bae67ed0d8905d',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f15da4788b2683a11','Probability','A118','2026-02-17 08:15:00.000000','2026-02-17 09:55:00.000000',0,1,'2026-02-17 08:15:00.000000','2026-06-16 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','80bdd7e794748d908309703baac3636f','8a3094338fc422d6340db981a88a2200',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f1601dfbe346ae429','Probability','A118','2026-02-19 08:15:00.000000','2026-02-19 09:55:00.000000',0,1,'2026-02-19 08:15:00.000000','2026-06-18 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','21f7eda942c54c3d992b8d4fa06c8de1','5fbfc7b45735c08c756a9d93726faaa5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b4f1626ca432b4f6049','Data structures','B206','2026-02-20 00:00:00.000000','2026-02-20 01:40:00.000000',0,1,'2026-02-20 00:00:00.000000','2026-06-19 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b4ed7ebfb26b490c6f5','06c664035865918503d5f986e82675f6','5b669aad6e965f5f64d2ee0ab60e3cc4',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b50071f4750e090ad62','Badminton','','2026-03-05 11:00:00.000000','2026-03-05 12:40:00.000000',0,1,'2026-03-05 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b505098becc25d10347','Badminton','','2026-03-07 11:00:00.000000','2026-03-07 12:40:00.000000',0,1,'2026-03-07 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b50abe0fda70ad93ada','Reading group','','2026-03-08 06:00:00.000000','2026-03-08 07:40:00.000000',0,1,'2026-03-08 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5161cf6cbf92c502c3','Write the term paper','','2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',0,1,'2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b50c646e7a985c632ed','task_pool',NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51b1887b84c1db4ef3','Write the term paper','','2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',0,1,'2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b50c646e7a985c632ed','task_pool',NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b521d9f4e1521d7a83a','Write the term paper','','2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',0,1,'2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b50c646e7a985c632ed','task_pool',NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b527b83c6047f0d56b3','Go for a run','','2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',0,1,'2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,'hab_064c001b5227c1975251884db3',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b528473131b60e6b7c7','Go for a run','','2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',0,1,'2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,'hab_064c001b5227c1975251884db3',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b528a6d1809615bf5b3','Go for a run','','2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',0,1,'2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,'hab_064c001b5227c1975251884db3',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b561737088e43441ea3','Rehearse the demo','','2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',0,1,'2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b55e79f4e663f4f15d1','task_pool',NULL,NULL,0,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b56de59d01891a7391a','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,'evt_064c001b56de59d01891a7391a','accepted',NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5731d37f42f9962adf','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b56409850100217e8ad','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,'evt_064c001b56de59d01891a7391a','accepted',NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b574f6bec7ab012e294','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b566019590946630e5c','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,0,NULL,NULL,NULL,'evt_064c001b56de59d01891a7391a','accepted',NULL);
INSERT INTO "search_entries" VALUES(1,'conversation','cnv_064c001b53a1fb772f6973bfd9','usr_064c001b4cc75f406787dce9ca','what is on my calendar tomorr');
INSERT INTO "search_entries" VALUES(2,'message','msg_064c001b53b464263cd13d042b','usr_064c001b4cc75f406787dce9ca','what is on my calendar tomorrow');
INSERT INTO "search_entries" VALUES(3,'message','msg_064c001b53e875911c7df2d65a','usr_064c001b4cc75f406787dce9ca','add a task return the library books');
INSERT INTO "search_entries" VALUES(4,'conversation','cnv_064c001b53ff9c29c50bc539dd','prj_064c001b53eff7cf6650fb51a1','team chat');
INSERT INTO "search_entries" VALUES(5,'message','msg_064c001b54f0cc8afd3192de24','prj_064c001b53eff7cf6650fb51a1','the tutor liked the idea so we can start');
INSERT INTO "search_entries" VALUES(6,'message','msg_064c001b553681d3141291082f','prj_064c001b53eff7cf6650fb51a1','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(7,'message','msg_064c001b553e5018ce7928e342','prj_064c001b53eff7cf6650fb51a1','agreed');
INSERT INTO "search_entries" VALUES(8,'message','msg_064c001b55449c1d4b7e6efa08','prj_064c001b53eff7cf6650fb51a1','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(9,'message','msg_064c001b55676dd0fba5fb401e','prj_064c001b53eff7cf6650fb51a1','anyone up for noodles later');
INSERT INTO "search_entries" VALUES(10,'message','msg_064c001b556ee9ddbb462f7ed2','prj_064c001b53eff7cf6650fb51a1','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(11,'message','msg_064c001b5585e8efbbd8dba51a','prj_064c001b53eff7cf6650fb51a1','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(12,'message','msg_064c001b558db0ccb41698b7cb','prj_064c001b53eff7cf6650fb51a1','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(13,'message','msg_064c001b55a4dfb20b735b5bdc','prj_064c001b53eff7cf6650fb51a1','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(14,'message','msg_064c001b55ad9db6deb03fc463','prj_064c001b53eff7cf6650fb51a1','the lab machine has no mysql and we may not install it');
INSERT INTO "search_entries" VALUES(15,'message','msg_064c001b55bf46d50a28a42da3','prj_064c001b53eff7cf6650fb51a1','then we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(16,'message','msg_064c001b55c5cf8fa1e6b48479','prj_064c001b53eff7cf6650fb51a1','agreed');
INSERT INTO "search_entries" VALUES(17,'message','msg_064c001b55cc41f4a64916acd6','prj_064c001b53eff7cf6650fb51a1','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(18,'knowledge','kno_064c001b6386c391e9e5f3e097','usr_064c001b4cc75f406787dce9ca','部 署 手 册 ¦ 数 据 库 每 晚 备 份 ¦');
INSERT INTO "search_entries" VALUES(19,'message','msg_064c001b7b3bf19789acc8ac11','usr_064c001b4cc75f406787dce9ca','on your calendar tue 3 mar 1 team check in tue 3 mar 08 00 09 00 2 signals and systems tue 3 mar 10 15 11 55 b310 3 probability tue 3 mar 16 15 17 55 a118');
INSERT INTO "search_entries" VALUES(20,'message','msg_064c001b7de5e226cf6dbc9cbd','usr_064c001b4cc75f406787dce9ca','add the task return the library books 45 minutes');
INSERT INTO "search_entries" VALUES(21,'conversation','cnv_064c001b8af5a0494ff229f172','usr_064c001b56409850100217e8ad','suggestions');
INSERT INTO "search_entries" VALUES(22,'message','msg_064c001b8b313baf138800708b','usr_064c001b56409850100217e8ad','write the user guide was due sun 1 mar 18 00 give it a new deadline');
INSERT INTO "search_entries" VALUES(23,'conversation','cnv_064c001b8e0a69fd1b791c46fe','usr_064c001b4cc75f406787dce9ca','suggestions');
INSERT INTO "search_entries" VALUES(24,'message','msg_064c001b8e17e6633a77399095','usr_064c001b4cc75f406787dce9ca','i suggest mon 2 mar 10 15 11 55 for write the lab report it is soon and leaves time to spare');
INSERT INTO "search_entries" VALUES(25,'entity','ent_064c001ba36c94d0c5a85d3109','prj_064c001b53eff7cf6650fb51a1','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(26,'entity','ent_064c001ba3809613362b9eb352','prj_064c001b53eff7cf6650fb51a1','database');
INSERT INTO "search_entries" VALUES(27,'entity','ent_064c001ba3a59d730a4a70f801','prj_064c001b53eff7cf6650fb51a1','mysql');
INSERT INTO "search_entries" VALUES(28,'entity','ent_064c001ba3b9e15289268400d6','prj_064c001b53eff7cf6650fb51a1','kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(29,'entity','ent_064c001ba3bd6231b9c82c5867','prj_064c001b53eff7cf6650fb51a1','login page');
INSERT INTO "search_entries" VALUES(30,'entity','ent_064c001ba3cdf8b0958a3b2282','prj_064c001b53eff7cf6650fb51a1','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(31,'entity','ent_064c001ba3d137d3be4cd49bc7','prj_064c001b53eff7cf6650fb51a1','front end');
INSERT INTO "search_entries" VALUES(32,'entity','ent_064c001ba3e17175d66dd0ca9a','prj_064c001b53eff7cf6650fb51a1','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(33,'entity','ent_064c001ba460b6e27b5e1684d7','prj_064c001b53eff7cf6650fb51a1','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(34,'entity','ent_064c001ba464daa06a614e2d38','prj_064c001b53eff7cf6650fb51a1','server');
INSERT INTO "search_entries" VALUES(35,'entity','ent_064c001ba48252d95a5e923af8','prj_064c001b53eff7cf6650fb51a1','the demo is on march 6');
INSERT INTO "search_entries" VALUES(36,'entity','ent_064c001ba48748ddd6418568b4','prj_064c001b53eff7cf6650fb51a1','demo');
INSERT INTO "search_entries" VALUES(37,'entity','ent_064c001ba49a2548d92e073ec1','prj_064c001b53eff7cf6650fb51a1','we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(38,'entity','ent_064c001ba4c25404e339ba6a2b','prj_064c001b53eff7cf6650fb51a1','postgresql');
INSERT INTO "search_entries" VALUES(39,'entity','ent_064c001ba4f2e7560df48559a6','prj_064c001b53eff7cf6650fb51a1','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(40,'entity','ent_064c001badf9b52228e9c731d8','prj_064c001b53eff7cf6650fb51a1','rehearse the demo to do due 2026 03 05 22 00');
INSERT INTO "search_entries" VALUES(41,'entity','ent_064c001bae017080a03e22298f','prj_064c001b53eff7cf6650fb51a1','sketch the screens done due 2026 02 27 18 00');
INSERT INTO "search_entries" VALUES(42,'entity','ent_064c001bae1ce172f9f787c902','prj_064c001b53eff7cf6650fb51a1','write the user guide to do due 2026 03 01 18 00');
INSERT INTO "search_entries" VALUES(43,'entity','ent_064c001bae2ec255340ab3b240','prj_064c001b53eff7cf6650fb51a1','design the tables in progress due 2026 03 03 18 00');
INSERT INTO "search_entries" VALUES(44,'entity','ent_064c001bae35b8987eb3997362','prj_064c001b53eff7cf6650fb51a1','build the login page blocked due 2026 03 06 18 00');
INSERT INTO "search_entries" VALUES(45,'entity','ent_064c001bae3c69142b24531c05','prj_064c001b53eff7cf6650fb51a1','list things to swap to do due 2026 03 04 18 00');
INSERT INTO "search_entries" VALUES(46,'entity','ent_064c001bae6358a2186703fa51','prj_064c001b53eff7cf6650fb51a1','test it with classmates to do due 2026 03 09 18 00');
INSERT INTO "search_entries" VALUES(47,'conversation','cnv_064c001bc0d25766b39c2a2bf0','usr_064c001b4cc75f406787dce9ca','rehearse the demo');
INSERT INTO "search_entries" VALUES(48,'message','msg_064c001bc0dcdf54dd21c5f5a8','usr_064c001b4cc75f406787dce9ca','the blocks can move with the deadline and nothing else changes');
INSERT INTO "search_entries" VALUES(49,'conversation','cnv_064c001bc65e2839b3732c82fb','usr_064c001b4cc75f406787dce9ca','remind me to return the books');
INSERT INTO "search_entries" VALUES(50,'message','msg_064c001bc67d8c35060bfdcb4c','usr_064c001b4cc75f406787dce9ca','remind me to return the books tomorrow at 3pm');
INSERT INTO "search_entries" VALUES(51,'message','msg_064c001bc8aa7294a6732b27f9','usr_064c001b4cc75f406787dce9ca','add the task return the books i will remind you on tue 3 mar 15 00');
INSERT INTO "spaces" VALUES('usr_064c001b46f66bad337e3810a3','wsp_064c001b46d8837e9ca48a89a8');
INSERT INTO "spaces" VALUES('usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "spaces" VALUES('prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "spaces" VALUES('usr_064c001b56409850100217e8ad','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "spaces" VALUES('usr_064c001b566019590946630e5c','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "spaces" VALUES('usr_064c001b62ec47dabd6e66a7dd','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_batches" VALUES(1,'rev_064c001b5bd36f8959d92c9790','rules','2026-03-02 01:00:07.665781','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_batches" VALUES(2,'rev_064c001b5bd36f8959d92c9790','rules','2026-03-02 01:00:08.360041','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba39093e019fe79bcb0','ent_064c001ba36c94d0c5a85d3109','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba39093e019fe79bcb0','ent_064c001ba3809613362b9eb352','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba39093e019fe79bcb0','ent_064c001ba3a59d730a4a70f801','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba3c44af9b21b00072b','ent_064c001ba3b9e15289268400d6','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba3c44af9b21b00072b','ent_064c001ba3bd6231b9c82c5867','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba3d83ed582ca44f91c','ent_064c001ba3cdf8b0958a3b2282','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba3d83ed582ca44f91c','ent_064c001ba3d137d3be4cd49bc7','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba41d86f9c66414b2d3','ent_064c001ba3e17175d66dd0ca9a','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba41d86f9c66414b2d3','ent_064c001ba3d137d3be4cd49bc7','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba41d86f9c66414b2d3','ent_064c001ba3cdf8b0958a3b2282','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba466b135e2f5cd54ba','ent_064c001ba460b6e27b5e1684d7','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba466b135e2f5cd54ba','ent_064c001ba464daa06a614e2d38','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4903300f8a9cdc846','ent_064c001ba48252d95a5e923af8','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4903300f8a9cdc846','ent_064c001ba48748ddd6418568b4','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4b3e4529da5c68e25','ent_064c001ba49a2548d92e073ec1','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4b3e4529da5c68e25','ent_064c001ba3809613362b9eb352','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4b3e4529da5c68e25','ent_064c001ba3a59d730a4a70f801','extended','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4b3e4529da5c68e25','ent_064c001ba4c25404e339ba6a2b','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba4b3e4529da5c68e25','ent_064c001ba36c94d0c5a85d3109','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba50fd3f3d123b93a4e','ent_064c001ba4f2e7560df48559a6','proposed','2026-03-01 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba50fd3f3d123b93a4e','ent_064c001ba48748ddd6418568b4','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001ba50fd3f3d123b93a4e','ent_064c001ba48252d95a5e923af8','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001badfc4d1b887f842668','ent_064c001badf9b52228e9c731d8','proposed','2026-03-02 01:00:02.590146',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae03722d493dda3aed','ent_064c001bae017080a03e22298f','verified','2026-03-02 01:00:02.725234',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae1f0366710937ce0b','ent_064c001bae1ce172f9f787c902','proposed','2026-03-02 01:00:02.977507',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae30d736376e2a07e3','ent_064c001bae2ec255340ab3b240','proposed','2026-03-02 01:00:02.977507',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae37ba7f90eb4c1539','ent_064c001bae35b8987eb3997362','proposed','2026-03-02 01:00:02.977507',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae3e6b8d9c4f026d18','ent_064c001bae3c69142b24531c05','proposed','2026-03-02 01:00:02.977507',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_changes" VALUES('evt_064c001bae675b9e61847cd599','ent_064c001bae6358a2186703fa51','proposed','2026-03-02 01:00:02.977507',2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba36c94d0c5a85d3109','decision',NULL,'Let''s use MySQL for the database',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3809613362b9eb352','subject','database','database',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3a59d730a4a70f801','subject','mysql','MySQL',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3b9e15289268400d6','decision',NULL,'Kai is responsible for the login page',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3bd6231b9c82c5867','subject','loginpage','login page',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3cdf8b0958a3b2282','decision',NULL,'We decided to build the front end with Vue',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3d137d3be4cd49bc7','subject','frontend','front end',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba3e17175d66dd0ca9a','option',NULL,'React is also an option for the front end',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba460b6e27b5e1684d7','open_item',NULL,'Who pays for the server is still an open question',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba464daa06a614e2d38','subject','server','server',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba48252d95a5e923af8','decision',NULL,'the demo is on March 6','2026-03-06 15:59:00.000000','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba48748ddd6418568b4','subject','demo','demo',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba49a2548d92e073ec1','decision',NULL,'we switch the database from MySQL to PostgreSQL',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba4c25404e339ba6a2b','subject','postgresql','PostgreSQL',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001ba4f2e7560df48559a6','decision',NULL,'The demo is moved to March 11','2026-03-11 15:59:00.000000','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001badf9b52228e9c731d8','task','tsk_064c001b55e79f4e663f4f15d1','Rehearse the demo · To do · due 2026-03-05 22:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae017080a03e22298f','task','tsk_064c001b57d1af48cf5423b382','Sketch the screens · Done · due 2026-02-27 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae1ce172f9f787c902','task','tsk_064c001b586c74624f43b6ac9d','Write the user guide · To do · due 2026-03-01 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae2ec255340ab3b240','task','tsk_064c001b58e29fc1ae83be0c01','Design the tables · In progress · due 2026-03-03 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae35b8987eb3997362','task','tsk_064c001b59844c5a3821faa422','Build the login page · Blocked · due 2026-03-06 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae3c69142b24531c05','task','tsk_064c001b59f75b2437e4986bb6','List things to swap · To do · due 2026-03-04 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_entities" VALUES('ent_064c001bae6358a2186703fa51','task','tsk_064c001b5a8b48baf61d86bee5','Test it with classmates · To do · due 2026-03-09 18:00',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba39093e019fe79bcb0','decision','Let''s use MySQL for the database','Kai','2026-02-24 11:36:00.000000','ent_064c001ba36c94d0c5a85d3109','ent_064c001ba3809613362b9eb352',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba3c44af9b21b00072b','decision','Kai is responsible for the login page','Lin','2026-02-24 11:39:00.000000','ent_064c001ba3b9e15289268400d6','ent_064c001ba3bd6231b9c82c5867',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba3d83ed582ca44f91c','decision','We decided to build the front end with Vue','Noor','2026-02-27 11:30:00.000000','ent_064c001ba3cdf8b0958a3b2282','ent_064c001ba3d137d3be4cd49bc7',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba41d86f9c66414b2d3','option','React is also an option for the front end','Kai','2026-02-27 11:33:00.000000','ent_064c001ba3e17175d66dd0ca9a','ent_064c001ba3d137d3be4cd49bc7',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba466b135e2f5cd54ba','open_item','Who pays for the server is still an open question','Lin','2026-02-27 11:36:00.000000','ent_064c001ba460b6e27b5e1684d7','ent_064c001ba464daa06a614e2d38',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba4903300f8a9cdc846','decision','the demo is on March 6','Noor','2026-02-27 11:39:00.000000','ent_064c001ba48252d95a5e923af8','ent_064c001ba48748ddd6418568b4',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba4b3e4529da5c68e25','decision','we switch the database from MySQL to PostgreSQL','Lin','2026-03-01 11:36:00.000000','ent_064c001ba49a2548d92e073ec1','ent_064c001ba3809613362b9eb352',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001ba50fd3f3d123b93a4e','decision','The demo is moved to March 11','Noor','2026-03-01 11:39:00.000000','ent_064c001ba4f2e7560df48559a6','ent_064c001ba48748ddd6418568b4',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001badfc4d1b887f842668','task','Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.590146','ent_064c001badf9b52228e9c731d8',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae03722d493dda3aed','done','Sketch the screens · Done · due 2026-02-27 18:00','Lin','2026-03-02 01:00:02.725234','ent_064c001bae017080a03e22298f',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae1f0366710937ce0b','task','Write the user guide · To do · due 2026-03-01 18:00','Lin','2026-03-02 01:00:02.977507','ent_064c001bae1ce172f9f787c902',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae30d736376e2a07e3','task','Design the tables · In progress · due 2026-03-03 18:00','Lin','2026-03-02 01:00:02.977507','ent_064c001bae2ec255340ab3b240',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae37ba7f90eb4c1539','task','Build the login page · Blocked · due 2026-03-06 18:00','Kai','2026-03-02 01:00:02.977507','ent_064c001bae35b8987eb3997362',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae3e6b8d9c4f026d18','task','List things to swap · To do · due 2026-03-04 18:00','Lin','2026-03-02 01:00:02.977507','ent_064c001bae3c69142b24531c05',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_events" VALUES('evt_064c001bae675b9e61847cd599','task','Test it with classmates · To do · due 2026-03-09 18:00','Kai','2026-03-02 01:00:02.977507','ent_064c001bae6358a2186703fa51',NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba36080de4ef3a2764a','evt_064c001ba39093e019fe79bcb0',0,'message','msg_064c001b553681d3141291082f','6-1','cnv_064c001b53ff9c29c50bc539dd',1,0,33,'Let''s use MySQL for the database.','Kai','2026-02-24 11:33:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba36106117c7cc21614','evt_064c001ba39093e019fe79bcb0',1,'message','msg_064c001b553e5018ce7928e342','6-2','cnv_064c001b53ff9c29c50bc539dd',1,0,7,'Agreed.','Noor','2026-02-24 11:36:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba3b7ae8036f7158659','evt_064c001ba3c44af9b21b00072b',0,'message','msg_064c001b55449c1d4b7e6efa08','6-3','cnv_064c001b53ff9c29c50bc539dd',1,0,47,'Decided: Kai is responsible for the login page.','Lin','2026-02-24 11:39:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba3cc1bf9172237f9fb','evt_064c001ba3d83ed582ca44f91c',0,'message','msg_064c001b556ee9ddbb462f7ed2','3-0','cnv_064c001b53ff9c29c50bc539dd',1,0,43,'We decided to build the front end with Vue.','Noor','2026-02-27 11:30:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba3dfac7a19737a4c3b','evt_064c001ba41d86f9c66414b2d3',0,'message','msg_064c001b5585e8efbbd8dba51a','3-1','cnv_064c001b53ff9c29c50bc539dd',1,0,42,'React is also an option for the front end.','Kai','2026-02-27 11:33:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba44adb41535b0ae51d','evt_064c001ba466b135e2f5cd54ba',0,'message','msg_064c001b558db0ccb41698b7cb','3-2','cnv_064c001b53ff9c29c50bc539dd',1,0,50,'Who pays for the server is still an open question.','Lin','2026-02-27 11:36:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba47f0261f485f7da07','evt_064c001ba4903300f8a9cdc846',0,'message','msg_064c001b55a4dfb20b735b5bdc','3-3','cnv_064c001b53ff9c29c50bc539dd',1,0,32,'Decided: the demo is on March 6.','Noor','2026-02-27 11:39:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba49819b0655233558b','evt_064c001ba4b3e4529da5c68e25',0,'message','msg_064c001b55bf46d50a28a42da3','1-1','cnv_064c001b53ff9c29c50bc539dd',1,0,53,'Then we switch the database from MySQL to PostgreSQL.','Lin','2026-03-01 11:33:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba49851916247cb9d45','evt_064c001ba4b3e4529da5c68e25',1,'message','msg_064c001b55c5cf8fa1e6b48479','1-2','cnv_064c001b53ff9c29c50bc539dd',1,0,7,'Agreed.','Kai','2026-03-01 11:36:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001ba4f0cd3fe9dd463448','evt_064c001ba50fd3f3d123b93a4e',0,'message','msg_064c001b55cc41f4a64916acd6','1-3','cnv_064c001b53ff9c29c50bc539dd',1,0,30,'The demo is moved to March 11.','Noor','2026-03-01 11:39:00.000000',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001badfc0388d82dad9717','evt_064c001badfc4d1b887f842668',0,'task','tsk_064c001b55e79f4e663f4f15d1','tsk_064c001b55e79f4e663f4f15d1',NULL,1,0,48,'Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.590146',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae0325e00cecf7d5c9','evt_064c001bae03722d493dda3aed',0,'task','tsk_064c001b57d1af48cf5423b382','tsk_064c001b57d1af48cf5423b382',NULL,3,0,48,'Sketch the screens · Done · due 2026-02-27 18:00','Lin','2026-03-02 01:00:02.725234',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae1ec830942e19ca86','evt_064c001bae1f0366710937ce0b',0,'task','tsk_064c001b586c74624f43b6ac9d','tsk_064c001b586c74624f43b6ac9d',NULL,2,0,51,'Write the user guide · To do · due 2026-03-01 18:00','Lin','2026-03-02 01:00:02.977507',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae309e11aee437acd1','evt_064c001bae30d736376e2a07e3',0,'task','tsk_064c001b58e29fc1ae83be0c01','tsk_064c001b58e29fc1ae83be0c01',NULL,3,0,54,'Design the tables · In progress · due 2026-03-03 18:00','Lin','2026-03-02 01:00:02.977507',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae3781d1b221f5475f','evt_064c001bae37ba7f90eb4c1539',0,'task','tsk_064c001b59844c5a3821faa422','tsk_064c001b59844c5a3821faa422',NULL,4,0,53,'Build the login page · Blocked · due 2026-03-06 18:00','Kai','2026-03-02 01:00:02.977507',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae3e3210e16a150096','evt_064c001bae3e6b8d9c4f026d18',0,'task','tsk_064c001b59f75b2437e4986bb6','tsk_064c001b59f75b2437e4986bb6',NULL,2,0,50,'List things to swap · To do · due 2026-03-04 18:00','Lin','2026-03-02 01:00:02.977507',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_evidence" VALUES('evd_064c001bae670f72844354fb55','evt_064c001bae675b9e61847cd599',0,'task','tsk_064c001b5a8b48baf61d86bee5','tsk_064c001b5a8b48baf61d86bee5',NULL,2,0,54,'Test it with classmates · To do · due 2026-03-09 18:00','Kai','2026-03-02 01:00:02.977507',NULL,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_publications" VALUES('prj_064c001b53eff7cf6650fb51a1',2,'2026-03-02 01:00:08.744267','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b54f0cc8afd3192de24',1,1,'cnv_064c001b53ff9c29c50bc539dd',42,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b553681d3141291082f',1,1,'cnv_064c001b53ff9c29c50bc539dd',33,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b553e5018ce7928e342',1,1,'cnv_064c001b53ff9c29c50bc539dd',7,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55449c1d4b7e6efa08',1,1,'cnv_064c001b53ff9c29c50bc539dd',47,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55676dd0fba5fb401e',1,1,'cnv_064c001b53ff9c29c50bc539dd',28,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b556ee9ddbb462f7ed2',1,1,'cnv_064c001b53ff9c29c50bc539dd',43,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b5585e8efbbd8dba51a',1,1,'cnv_064c001b53ff9c29c50bc539dd',42,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b558db0ccb41698b7cb',1,1,'cnv_064c001b53ff9c29c50bc539dd',50,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55a4dfb20b735b5bdc',1,1,'cnv_064c001b53ff9c29c50bc539dd',32,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55ad9db6deb03fc463',1,1,'cnv_064c001b53ff9c29c50bc539dd',56,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55bf46d50a28a42da3',1,1,'cnv_064c001b53ff9c29c50bc539dd',53,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55c5cf8fa1e6b48479',1,1,'cnv_064c001b53ff9c29c50bc539dd',7,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('msg_064c001b55cc41f4a64916acd6',1,1,'cnv_064c001b53ff9c29c50bc539dd',30,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b55e79f4e663f4f15d1',1,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b57d1af48cf5423b382',3,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b586c74624f43b6ac9d',2,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b58e29fc1ae83be0c01',3,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b59844c5a3821faa422',4,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b59f75b2437e4986bb6',2,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_readings" VALUES('tsk_064c001b5a8b48baf61d86bee5',2,2,NULL,0,1,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba3acaf62f1636425bf','about','ent_064c001ba36c94d0c5a85d3109','ent_064c001ba3809613362b9eb352','evt_064c001ba39093e019fe79bcb0','2026-02-24 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba3b50e61fd0e9d495b','mentions','ent_064c001ba36c94d0c5a85d3109','ent_064c001ba3a59d730a4a70f801','evt_064c001ba39093e019fe79bcb0','2026-02-24 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba3ca9c527dbead45d9','about','ent_064c001ba3b9e15289268400d6','ent_064c001ba3bd6231b9c82c5867','evt_064c001ba3c44af9b21b00072b','2026-02-24 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba3de52e7dddde4ecb1','about','ent_064c001ba3cdf8b0958a3b2282','ent_064c001ba3d137d3be4cd49bc7','evt_064c001ba3d83ed582ca44f91c','2026-02-27 11:30:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba425b76b95fcdcfd27','about','ent_064c001ba3e17175d66dd0ca9a','ent_064c001ba3d137d3be4cd49bc7','evt_064c001ba41d86f9c66414b2d3','2026-02-27 11:33:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba43eb5eda517e99834','alternative','ent_064c001ba3e17175d66dd0ca9a','ent_064c001ba3cdf8b0958a3b2282','evt_064c001ba41d86f9c66414b2d3','2026-02-27 11:33:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba47cb8df0327a4afce','about','ent_064c001ba460b6e27b5e1684d7','ent_064c001ba464daa06a614e2d38','evt_064c001ba466b135e2f5cd54ba','2026-02-27 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba496aa8d0ef1019c23','about','ent_064c001ba48252d95a5e923af8','ent_064c001ba48748ddd6418568b4','evt_064c001ba4903300f8a9cdc846','2026-02-27 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba4cd2193cd111e7049','about','ent_064c001ba49a2548d92e073ec1','ent_064c001ba3809613362b9eb352','evt_064c001ba4b3e4529da5c68e25','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba4d223f0b3b5ac4dad','mentions','ent_064c001ba49a2548d92e073ec1','ent_064c001ba3a59d730a4a70f801','evt_064c001ba4b3e4529da5c68e25','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba4d6043f2fd9b21f00','mentions','ent_064c001ba49a2548d92e073ec1','ent_064c001ba4c25404e339ba6a2b','evt_064c001ba4b3e4529da5c68e25','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba4eb685d179c2158cb','replaces','ent_064c001ba49a2548d92e073ec1','ent_064c001ba36c94d0c5a85d3109','evt_064c001ba4b3e4529da5c68e25','2026-03-01 11:36:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba519dda41e5999a967','about','ent_064c001ba4f2e7560df48559a6','ent_064c001ba48748ddd6418568b4','evt_064c001ba50fd3f3d123b93a4e','2026-03-01 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "story_relations" VALUES('rel_064c001ba53110124e480534df','replaces','ent_064c001ba4f2e7560df48559a6','ent_064c001ba48252d95a5e923af8','evt_064c001ba50fd3f3d123b93a4e','2026-03-01 11:39:00.000000',1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "supervisor_settings" VALUES('usr_064c001b4cc75f406787dce9ca',1,'{"project_ids": ["prj_064c001b53eff7cf6650fb51a1"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}',NULL,50,6000,'panel',NULL,'wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_comments" VALUES('cmt_064c001b5b3085925957759c93','2026-03-02 01:00:02.940358','I asked the IT office again. They say this week.','usr_064c001b566019590946630e5c','tsk_064c001b59844c5a3821faa422','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c3066f69ca3815c65','2026-03-02 01:00:02.264203','to_do',NULL,'2026-04-06 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b50c646e7a985c632ed','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c39fe231d4a3b9264','2026-03-02 01:00:02.371248','to_do',NULL,'2026-03-03 15:59:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52903ddb1591b090dc','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c5d1e3c408b3beade','2026-03-02 01:00:02.376990','to_do',NULL,'2026-03-07 15:59:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52a690406023889a83','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c60409efe76ceed98','2026-03-02 01:00:02.380880','to_do',NULL,'2026-03-14 15:59:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52b60e424423a74af6','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c62b325945cb35b34','2026-03-02 01:00:02.382392','to_do',NULL,'2026-03-03 15:59:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52bc1c28e4206ec8c3','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c6503c87234222b36','2026-03-02 01:00:02.383833','to_do',NULL,'2026-03-01 15:59:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52c1cbe2f992956e3a','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5c6762b29c8aa00665','2026-03-02 01:00:02.390323','to_do',NULL,NULL,NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b52dadf593cbf799f7a','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5cb1388603223267d5','2026-03-02 01:00:02.405071','done',NULL,NULL,NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b53139849077036be83','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5cc01dd07afa0e7c0f','2026-03-02 01:00:02.410170','to_do',NULL,NULL,NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b5326adc0a3151c04ae','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5cce42267eff805be2','2026-03-02 01:00:02.414994','to_do',NULL,NULL,NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b533b5e49dbe5a1530a','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5cd5aa47b8e0fb8c29','2026-03-02 01:00:02.590452','to_do',NULL,'2026-03-05 14:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b4cc75f406787dce9ca',NULL,'tsk_064c001b55e79f4e663f4f15d1','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d1afce5f2785757dc','2026-03-02 01:00:02.720342','done',NULL,'2026-02-27 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b56409850100217e8ad',NULL,'tsk_064c001b57d1af48cf5423b382','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d1e8ddb7bd3020cd3','2026-03-02 01:00:02.755299','to_do',NULL,'2026-03-01 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b56409850100217e8ad',NULL,'tsk_064c001b586c74624f43b6ac9d','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d236956410b3e679d','2026-03-02 01:00:02.785708','in_progress',NULL,'2026-03-03 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b56409850100217e8ad',NULL,'tsk_064c001b58e29fc1ae83be0c01','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d3e8363985a96fb7d','2026-03-02 01:00:02.832249','blocked',NULL,'2026-03-06 10:00:00.000000',NULL,'The school has not sent a test account','usr_064c001b4cc75f406787dce9ca','usr_064c001b566019590946630e5c',NULL,'tsk_064c001b59844c5a3821faa422','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d438bf8d06b132e5b','2026-03-02 01:00:02.868640','to_do',NULL,'2026-03-04 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b56409850100217e8ad',NULL,'tsk_064c001b59f75b2437e4986bb6','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_history" VALUES('hst_064c001b5d594d3439f9372ccc','2026-03-02 01:00:02.897208','to_do',NULL,'2026-03-09 10:00:00.000000',NULL,'','usr_064c001b4cc75f406787dce9ca','usr_064c001b566019590946630e5c',NULL,'tsk_064c001b5a8b48baf61d86bee5','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "task_links" VALUES('lnk_064c001b5b60d06100627c3ccd','2026-03-02 01:00:02.949439','https://example.com/sign-in','Sign-in guide','usr_064c001b566019590946630e5c','tsk_064c001b59844c5a3821faa422','prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "tasks" VALUES('tsk_064c001b50c646e7a985c632ed','usr_064c001b4cc75f406787dce9ca','Write the term paper',2,'2026-04-06 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.260640','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',24,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52903ddb1591b090dc','usr_064c001b4cc75f406787dce9ca','Write the lab report',1,'2026-03-03 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.370988','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52a690406023889a83','usr_064c001b4cc75f406787dce9ca','Revise for the probability quiz',2,'2026-03-07 15:59:00.000000',NULL,3,0,NULL,0,'[]','2026-03-02 01:00:02.376730','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',3,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52b60e424423a74af6','usr_064c001b4cc75f406787dce9ca','Draft the scholarship application',2,'2026-03-14 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.380648','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52bc1c28e4206ec8c3','usr_064c001b4cc75f406787dce9ca','Collect the parcel',3,'2026-03-03 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.382178','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52c1cbe2f992956e3a','usr_064c001b4cc75f406787dce9ca','Pay the dormitory fee',3,'2026-03-01 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.383612','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52dadf593cbf799f7a','usr_064c001b4cc75f406787dce9ca','Sort last term''s notes',4,NULL,NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.390097','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b53139849077036be83','usr_064c001b4cc75f406787dce9ca','Choose a topic',2,NULL,NULL,1,0,'pln_064c001b52e134d0b2a6b9008e',1,'[]','2026-03-02 01:00:02.404774','to_do','2026-03-02 01:00:02.423435',NULL,NULL,2,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b5326adc0a3151c04ae','usr_064c001b4cc75f406787dce9ca','Book a time with the tutor',2,NULL,'2026-03-04 01:00:00.000000',1,0,'pln_064c001b52e134d0b2a6b9008e',2,'[]','2026-03-02 01:00:02.409898','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b533b5e49dbe5a1530a','usr_064c001b4cc75f406787dce9ca','Build a prototype',2,NULL,NULL,4,0,'pln_064c001b52e134d0b2a6b9008e',3,'[]','2026-03-02 01:00:02.414775','to_do',NULL,NULL,NULL,1,'usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d',4,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b55e79f4e663f4f15d1','usr_064c001b4cc75f406787dce9ca','Rehearse the demo',2,'2026-03-05 14:00:00.000000',NULL,2,0,NULL,0,'["msg_064c001b55a4dfb20b735b5bdc"]','2026-03-02 01:00:02.590146','to_do',NULL,NULL,NULL,1,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b57d1af48cf5423b382','usr_064c001b56409850100217e8ad','Sketch the screens',2,'2026-02-27 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.715580','to_do','2026-03-02 01:00:02.725234',NULL,NULL,3,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b586c74624f43b6ac9d','usr_064c001b56409850100217e8ad','Write the user guide',2,'2026-03-01 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.755061','to_do',NULL,NULL,NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b58e29fc1ae83be0c01','usr_064c001b56409850100217e8ad','Design the tables',2,'2026-03-03 10:00:00.000000',NULL,4,0,NULL,0,'[]','2026-03-02 01:00:02.785430','in_progress',NULL,NULL,NULL,3,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',4,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b59844c5a3821faa422','usr_064c001b566019590946630e5c','Build the login page',2,'2026-03-06 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.826715','blocked',NULL,NULL,NULL,4,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',1,0,NULL,'Sign in with a student number.','The school has not sent a test account','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b59f75b2437e4986bb6','usr_064c001b56409850100217e8ad','List things to swap',2,'2026-03-04 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.868291','to_do',NULL,NULL,NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',32,0,NULL,'','','["tsk_064c001b58e29fc1ae83be0c01"]');
INSERT INTO "tasks" VALUES('tsk_064c001b5a8b48baf61d86bee5','usr_064c001b566019590946630e5c','Test it with classmates',2,'2026-03-09 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.896848','to_do',NULL,NULL,NULL,2,'prj_064c001b53eff7cf6650fb51a1','wsp_064c001b4ca9a1dcb4e1848c0d',16,0,NULL,'','','["tsk_064c001b59844c5a3821faa422", "tsk_064c001b59f75b2437e4986bb6"]');
INSERT INTO "tool_calls" VALUES('cal_064c001b7a7ba8a10f05576d87','usr_064c001b4cc75f406787dce9ca','cnv_064c001b53a1fb772f6973bfd9','list_events','assistant','ok','3.0','dc9005643e666d27276f408f71b7ad1cc6d997854653cee509a7c833bc3a5399','trc_064c001b53df7d91b43924bc2e',10,'2026-03-02 01:00:04.992822','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "topics" VALUES('tpc_064c001b7b5ad8a50b43ed4cc1','cnv_064c001b53a1fb772f6973bfd9','msg_064c001b5399396ca6d52dde7f','usr_064c001b4cc75f406787dce9ca','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b4cc75f406787dce9ca": {"at": "2026-03-02T01:00:05.250246Z", "card_id": "prp_064c001b7e23898db857b020a7"}}}','2026-03-02 01:00:05.250246','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "topics" VALUES('tpc_064c001bc92dffedca175e6bd7','cnv_064c001bc65e2839b3732c82fb','msg_064c001bc65acd638f2d168ba0','usr_064c001b4cc75f406787dce9ca','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b4cc75f406787dce9ca": {"at": "2026-03-02T01:00:10.144873Z", "card_id": "prp_064c001bc8d153537513577506"}}}','2026-03-02 01:00:10.144873','usr_064c001b4cc75f406787dce9ca','wsp_064c001b4ca9a1dcb4e1848c0d');
INSERT INTO "users" VALUES('usr_064c001b46f66bad337e3810a3','olga','olga','scrypt:32768:8:1$2RKU6M0AzUp9TYB7$5f49a1fed5b38564e63507d43bcddb5be36b71993ade8d744180388b7e90a4a8e88a4aaba9152968675cce1599a4af1234facb59d82480c2f6be0b0488e24b64','operator','en','Asia/Shanghai','campus','2026-03-02 01:00:01.616614','wsp_064c001b46d8837e9ca48a89a8',NULL,NULL);
INSERT INTO "users" VALUES('usr_064c001b4cc75f406787dce9ca','demo','demo','scrypt:32768:8:1$mWejZl4zng263kyc$d4171dbf42cb3f8bb4f41f499a61f70f3630b46bcd140817ddc5a8e41ad2630c72ff013a498525ecc864ef174cb462c3658d12da38f422ccb3078bcbee152c2d','member','en','Asia/Shanghai','campus','2026-03-02 01:00:01.998256','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b56409850100217e8ad','demo-db009e','Lin',NULL,'member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.613121','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b566019590946630e5c','demo-440505','Kai',NULL,'member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.620914','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b62ec47dabd6e66a7dd','tom','tom',NULL,'member','zh','Asia/Shanghai','campus','2026-03-02 01:00:03.443444','wsp_064c001b4ca9a1dcb4e1848c0d',NULL,NULL);
INSERT INTO "workspaces" VALUES('wsp_064c001b46d8837e9ca48a89a8','Operations',0,'2026-03-02 01:00:01.603841');
INSERT INTO "workspaces" VALUES('wsp_064c001b4ca9a1dcb4e1848c0d','demo',1,'2026-03-02 01:00:01.990686');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',96);
INSERT INTO "sqlite_sequence" VALUES('story_batches',2);
COMMIT;
