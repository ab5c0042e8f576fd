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
CREATE TABLE "users" ( id TEXT NOT NULL, name TEXT NOT NULL, display_name TEXT NOT NULL, password_hash TEXT, role VARCHAR(40) NOT NULL, locale TEXT NOT NULL, timezone TEXT NOT NULL, day VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, removed_at DATETIME, share_busy BOOLEAN, CONSTRAINT pk_users PRIMARY KEY (id), CONSTRAINT fk_users_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_users_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_users_name UNIQUE (name) );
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
CREATE TABLE "feishu_chats" ( id TEXT NOT NULL, bot_id TEXT NOT NULL, chat_id TEXT NOT NULL, project_id TEXT, conversation_id TEXT, paused BOOLEAN NOT NULL, greeted BOOLEAN NOT NULL, name TEXT, ended_at DATETIME, purged_at DATETIME, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, pauses JSON NOT NULL, CONSTRAINT pk_feishu_chats PRIMARY KEY (id), CONSTRAINT fk_feishu_chats_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_chats_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_chats_bot_id_chat_id UNIQUE (bot_id, chat_id) );
CREATE INDEX ix_feishu_chats_conversation_id ON feishu_chats (conversation_id);
CREATE INDEX ix_feishu_chats_project_id ON feishu_chats (project_id);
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
CREATE INDEX ix_feishu_sync_states_remote_id ON feishu_sync_states (remote_id);
CREATE INDEX ix_feishu_sync_states_workspace_id ON feishu_sync_states (workspace_id);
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
CREATE INDEX ix_tasks_finished ON tasks (space_id, completed_at, title) WHERE completed_at IS NOT NULL;
INSERT INTO "active_schedule_previews" VALUES('prp_064c001ba0cf3233ba24b4e82e','trg_064c001b92e6644727557827e7','It is due Tue 3 Mar 23:59, and not on your calendar yet.','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.','[{"candidate_id": "slot-20260302T0215Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 10:15\u201311:55", "changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T0815Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 16:15\u201317:55", "changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T1100Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 19:00\u201320:40", "changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}]','slot-20260302T0215Z','rules',0,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_previews" VALUES('prp_064c001bd62a32caaa8ce94c70','trg_064c001bcfb6f39aa6772c08fb','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','The blocks can move with the deadline, and nothing else changes.','[{"candidate_id": "along", "candidate_type": "repair", "summary": "Move 1 block", "changes": [{"op": "move", "task_id": "tsk_064c001b5675f5cd5bd2b5bf60", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b56a28b4ba31906f2ef"}], "dimensions": null}, {"candidate_id": "least", "candidate_type": "repair", "summary": "Change only the deadline", "changes": [], "dimensions": null}]','along','rules',0,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001ba1a787cda5560cab0e','cnv_064c001ba09f82715292921c84','trg_064c001b92e6644727557827e7','prp_064c001ba0cf3233ba24b4e82e','ready_preview','{"expires_at": "2026-03-02T02:00:07.498707Z", "last_candidate_id": "slot-20260302T0215Z", "last_notification_id": "ntf_064c001ba1a0d0fa273c49fdb3", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:07.555640','2026-03-02 01:00:07.555655','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001ba4c0b1cfaf48685d31','cnv_064c001ba4215861ed2f1817f6','trg_064c001b98be2e369f8390f0b0',NULL,'failed','{"expires_at": null, "last_candidate_id": null, "last_notification_id": "ntf_064c001ba4ba627432798fd555", "failed_reason": "overdue", "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:07.757282','2026-03-02 01:00:07.757291','usr_064c001b56ca1d566b44b5769c','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001bd657b5c5724dea1cfb','cnv_064c001bd601c1be87c31249b9','trg_064c001bcfb6f39aa6772c08fb','prp_064c001bd62a32caaa8ce94c70','ready_preview','{"expires_at": "2026-03-09T01:00:10.995358Z", "last_candidate_id": "along", "last_notification_id": "ntf_064c001bd65092dc411310d4af", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:11.007175','2026-03-02 01:00:11.007403','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b4e4bd3cc9617b53b38','watch:tsk_064c001b52b2f8c028612783e1:after:none','trg_064c001b92e6644727557827e7','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b56ca1d566b44b5769c','watch:tsk_064c001b58c0af0a10825fcfc3:after:none','trg_064c001b98be2e369f8390f0b0','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b92e6644727557827e7','important_urgent_task','task_pool','tsk_064c001b52b2f8c028612783e1','tsk_064c001b52b2f8c028612783e1',1,'2 by 2026-03-03 15:59:00+00:00','tsk_064c001b52b2f8c028612783e1',NULL,'worker','preview_generated','select_candidate','needs_time',0,'cnv_064c001ba09f82715292921c84','prp_064c001ba0cf3233ba24b4e82e','trc_064c001b92e6235eb493597db8',0,'2026-03-02 01:00:06.611121','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b98be2e369f8390f0b0','important_urgent_task','task_pool','tsk_064c001b58c0af0a10825fcfc3','tsk_064c001b58c0af0a10825fcfc3',2,'1 by 2026-03-01 10:00:00+00:00','tsk_064c001b58c0af0a10825fcfc3',NULL,'worker','closed','notify_only','overdue',0,'cnv_064c001ba4215861ed2f1817f6',NULL,'trc_064c001b989e61d204299d3440',0,'2026-03-02 01:00:06.971068','usr_064c001b56ca1d566b44b5769c','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001bcfb6f39aa6772c08fb','decision_changed','decision','ent_064c001bba66ac486a351243bb','tsk_064c001b5675f5cd5bd2b5bf60',1,'2 by 2026-03-05 14:00:00+00:00','usr_064c001b4e4bd3cc9617b53b38:ent_064c001bba66ac486a351243bb','{"target_id": "ent_064c001bba66ac486a351243bb", "clashes": [], "shifts": [{"task_id": "tsk_064c001b5675f5cd5bd2b5bf60", "old_decision_id": "ent_064c001bba637573e9d1b20a00", "decision_id": "ent_064c001bba66ac486a351243bb", "before": "2026-03-05T14:00:00Z", "after": "2026-03-10T14:00:00Z", "blocks": [{"id": "evt_064c001b56a28b4ba31906f2ef", "task_id": "tsk_064c001b5675f5cd5bd2b5bf60", "span": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}, "deadline": "2026-03-05T14:00:00Z", "pinned": false, "habit_id": null}]}], "late": []}','worker','preview_generated','select_candidate','needs_repair',0,'cnv_064c001bd601c1be87c31249b9','prp_064c001bd62a32caaa8ce94c70','trc_064c001bcfb6bda3983ee0bfc7',0,'2026-03-02 01:00:10.574293','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "alembic_version" VALUES('0023');
INSERT INTO "api_tokens" VALUES('tok_064c001b6242470a8b2bff8c32','usr_064c001b4e4bd3cc9617b53b38','tests','d6fc9cc6e1aba9db75aaa21a7a3d09cd3468b85a081162122ff5ba9b449fcca2','orr4','2026-03-02 01:00:03.401007','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(1,'trc_064c001b4972fb261af0716c78','usr_064c001b4964051c70c347ffce','user.created','usr_064c001b4964051c70c347ffce','{"role": "operator"}','2026-03-02 01:00:01.773330','wsp_064c001b493cab56afdecbcb5b');
INSERT INTO "audit_entries" VALUES(2,'trc_064c001b4a8ce3435f29b017e8','usr_064c001b4964051c70c347ffce','model.saved','llm_064c001b4a44dc2c420260f9a8','{}','2026-03-02 01:00:01.845517','wsp_064c001b493cab56afdecbcb5b');
INSERT INTO "audit_entries" VALUES(3,'trc_064c001b4ad25fcacabcab8bc9','usr_064c001b4964051c70c347ffce','model.chosen','llm_064c001b4a44dc2c420260f9a8','{}','2026-03-02 01:00:01.863312','wsp_064c001b493cab56afdecbcb5b');
INSERT INTO "audit_entries" VALUES(4,'trc_064c001b4b37514968a1167297','usr_064c001b4964051c70c347ffce','model.chosen','wsp_064c001b493cab56afdecbcb5b','{}','2026-03-02 01:00:01.889156','wsp_064c001b493cab56afdecbcb5b');
INSERT INTO "audit_entries" VALUES(5,'trc_064c001b4e4fb2011b24c94351','usr_064c001b4e4bd3cc9617b53b38','user.created','usr_064c001b4e4bd3cc9617b53b38','{"role": "member"}','2026-03-02 01:00:02.091974','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(6,'trc_064c001b4eec576bef2a534dd6',NULL,'proposal.created','prp_064c001b4edd8f1619bc573970','{"command": "import_calendar"}','2026-03-02 01:00:02.132074','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(7,'trc_064c001b4eddd20a6f30b8e842','usr_064c001b4e4bd3cc9617b53b38','proposal.applied','prp_064c001b4edd8f1619bc573970','{"command": "import_calendar", "apply_id": "apl_064c001b4ef69b9eec8828f43b"}','2026-03-02 01:00:02.308805','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(8,'trc_064c001b5467ab1a091d1e901b','usr_064c001b4e4bd3cc9617b53b38','project.created','prj_064c001b545036cffcd3b5d194','{}','2026-03-02 01:00:02.491335','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(9,'trc_064c001b56cdb6a6f71c5217e6','usr_064c001b56ca1d566b44b5769c','user.created','usr_064c001b56ca1d566b44b5769c','{"role": "member"}','2026-03-02 01:00:02.648516','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(10,'trc_064c001b5718c8a96b011b2e9d','usr_064c001b4e4bd3cc9617b53b38','member.added','prj_064c001b545036cffcd3b5d194','{"member": "usr_064c001b56ca1d566b44b5769c"}','2026-03-02 01:00:02.667757','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(11,'trc_064c001b5736048878302e407e','usr_064c001b5731ee48cf0497c541','user.created','usr_064c001b5731ee48cf0497c541','{"role": "member"}','2026-03-02 01:00:02.675220','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(12,'trc_064c001b573e96b295d824fd3d','usr_064c001b4e4bd3cc9617b53b38','member.added','prj_064c001b545036cffcd3b5d194','{"member": "usr_064c001b5731ee48cf0497c541"}','2026-03-02 01:00:02.677424','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(13,'trc_064c001b6198c2f4a8e7a7bd66','usr_064c001b4e4bd3cc9617b53b38','user.password_set','usr_064c001b4e4bd3cc9617b53b38','{}','2026-03-02 01:00:03.355876','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(14,'trc_064c001b61b9aebee924bb5d19','usr_064c001b61b58cee32314ab0b9','user.created','usr_064c001b61b58cee32314ab0b9','{"role": "member"}','2026-03-02 01:00:03.364287','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(15,'trc_064c001b61fd82a7252d93d7bf','usr_064c001b4e4bd3cc9617b53b38','member.added','prj_064c001b545036cffcd3b5d194','{"member": "usr_064c001b61b58cee32314ab0b9"}','2026-03-02 01:00:03.381672','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(16,'trc_064c001b62676c1fe49879f730','usr_064c001b4e4bd3cc9617b53b38','token.issued','tok_064c001b6242470a8b2bff8c32','{}','2026-03-02 01:00:03.408775','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(17,'trc_064c001b62fd9e2107a5d42d4d','usr_064c001b4e4bd3cc9617b53b38','knowledge.added','kno_064c001b63132597503c88aff6','{"version": 1}','2026-03-02 01:00:03.459377','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(18,'trc_064c001b544cfaa0828401e8cb',NULL,'proposal.created','prp_064c001b85333f1b5bcece949a','{"command": "create_task"}','2026-03-02 01:00:05.691332','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(19,'trc_064c001b92e6235eb493597db8','usr_064c001b4e4bd3cc9617b53b38','trigger.created','trg_064c001b92e6644727557827e7','{"source": "worker"}','2026-03-02 01:00:06.587139','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(20,'trc_064c001b989e61d204299d3440','usr_064c001b56ca1d566b44b5769c','trigger.created','trg_064c001b98be2e369f8390f0b0','{"source": "worker"}','2026-03-02 01:00:06.970095','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(21,'trc_064c001b92e6235eb493597db8',NULL,'trigger.decided','trg_064c001b92e6644727557827e7','{"decision": "select_candidate"}','2026-03-02 01:00:07.495245','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(22,'trc_064c001b92e6235eb493597db8',NULL,'proposal.created','prp_064c001ba0cf3233ba24b4e82e','{"command": "active_schedule_preview"}','2026-03-02 01:00:07.524839','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(23,'trc_064c001b989e61d204299d3440',NULL,'trigger.decided','trg_064c001b98be2e369f8390f0b0','{"decision": "notify_only"}','2026-03-02 01:00:07.731531','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(24,'trc_064c001b58f8c6672292ff4b3c',NULL,'notification.skipped','ntf_064c001b58f8be2203cba1493a','{}','2026-03-02 01:00:07.831537','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(25,'trc_064c001b593eea037842fd3b6b',NULL,'notification.skipped','ntf_064c001b593ee31b21d068106d','{}','2026-03-02 01:00:07.880336','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(26,'trc_064c001b59665a313e7b240389',NULL,'notification.skipped','ntf_064c001b596652b674e3265cda','{}','2026-03-02 01:00:07.966397','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(27,'trc_064c001b5992ddad16b52f4ee5',NULL,'notification.skipped','ntf_064c001b5992d6f1c6817b534c','{}','2026-03-02 01:00:08.025056','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(28,'trc_064c001b59b9625e9ef53b88ef',NULL,'notification.skipped','ntf_064c001b59b95b32780d040327','{}','2026-03-02 01:00:08.095458','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(29,'trc_064c001b92e6235eb493597db8',NULL,'notification.skipped','ntf_064c001ba1a0d0fa273c49fdb3','{}','2026-03-02 01:00:08.122792','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(30,'trc_064c001b989e61d204299d3440',NULL,'notification.skipped','ntf_064c001ba4ba627432798fd555','{}','2026-03-02 01:00:08.141046','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(31,'trc_064c001bcfb6bda3983ee0bfc7','usr_064c001b4e4bd3cc9617b53b38','trigger.created','trg_064c001bcfb6f39aa6772c08fb','{"source": "worker"}','2026-03-02 01:00:10.572613','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(32,'trc_064c001bcfb6bda3983ee0bfc7',NULL,'trigger.decided','trg_064c001bcfb6f39aa6772c08fb','{"decision": "select_candidate"}','2026-03-02 01:00:10.986143','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(33,'trc_064c001bcfb6bda3983ee0bfc7',NULL,'proposal.created','prp_064c001bd62a32caaa8ce94c70','{"command": "active_schedule_repair"}','2026-03-02 01:00:10.996282','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(34,'trc_064c001bcfb6bda3983ee0bfc7',NULL,'notification.skipped','ntf_064c001bd65092dc411310d4af','{}','2026-03-02 01:00:11.024725','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "audit_entries" VALUES(35,'trc_064c001bea8ff97b96ffa7de46',NULL,'proposal.created','prp_064c001beee27b9cc9a840f5d0','{"command": "create_task"}','2026-03-02 01:00:12.619284','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "avoided_times" VALUES('prf_064c001b53ae56b8c69b8b2a4d','usr_064c001b4e4bd3cc9617b53b38','0123456','21:40:00.000000','07:00:00.000000','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001b53c3b9b60f922bd475','What is on my calendar tomorr…','web','usr_064c001b4e4bd3cc9617b53b38:msg_064c001b53bbd0e8744ec9a2eb',5,0,'2026-03-02 01:00:02.450536','2026-03-02 01:00:05.693606','usr_064c001b4e4bd3cc9617b53b38',NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001b546c8ee688f6795739','Team chat','import',NULL,13,0,'2026-03-02 01:00:02.492955','2026-03-02 01:00:02.615426','usr_064c001b4e4bd3cc9617b53b38',NULL,1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001ba09f82715292921c84','Suggestions','scheduling','suggestions',2,1,'2026-03-02 01:00:07.486960','2026-03-02 01:00:07.550943','usr_064c001b4e4bd3cc9617b53b38',NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001ba4215861ed2f1817f6','Suggestions','scheduling','suggestions',2,1,'2026-03-02 01:00:07.716666','2026-03-02 01:00:07.741519','usr_064c001b56ca1d566b44b5769c',NULL,1,'usr_064c001b56ca1d566b44b5769c','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001bd601c1be87c31249b9','Rehearse the demo','scheduling','tsk_064c001b5675f5cd5bd2b5bf60',2,1,'2026-03-02 01:00:10.985488','2026-03-02 01:00:11.002282','usr_064c001b4e4bd3cc9617b53b38',NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "conversations" VALUES('cnv_064c001beab075d66e4811e21d','Remind me to return the books…','web','usr_064c001b4e4bd3cc9617b53b38:msg_064c001beaab0ea26fd36b8cb6',3,0,'2026-03-02 01:00:12.340944','2026-03-02 01:00:12.626255','usr_064c001b4e4bd3cc9617b53b38',NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "day_settings" VALUES('usr_064c001b4e4bd3cc9617b53b38',NULL,NULL,NULL,NULL,'2026-02-16',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "habits" VALUES('hab_064c001b528958b747c1930b9b','Go for a run',3,1,NULL,'07:00','08:00','2026-03-02 01:00:02.373127',1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "imported_calendars" VALUES('cal_064c001b51479e6c8e4d1a78d8','Timetable','2026-03-02 01:00:02.287866',1,0,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244','{"timetable": {"courses": [{"where": "Row 2, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}, {"where": "Row 3, \u201cLinear algebra\u201d", "title": "Linear algebra", "place": "A204", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}, {"where": "Row 4, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null, "counts_from": null}, {"where": "Row 5, \u201cSignals and systems\u201d", "title": "Signals and systems", "place": "B310", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [3, 4], "hours": null, "day": null, "counts_from": null}, {"where": "Row 6, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 0, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null, "counts_from": null}, {"where": "Row 7, \u201cAcademic English\u201d", "title": "Academic English", "place": "C102", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6], "hours": null, "day": null, "counts_from": null}, {"where": "Row 8, \u201cCircuits lab\u201d", "title": "Circuits lab", "place": "E105", "weekday": 2, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [5, 6, 7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 9, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 1, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 10, \u201cProbability\u201d", "title": "Probability", "place": "A118", "weekday": 3, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [7, 8], "hours": null, "day": null, "counts_from": null}, {"where": "Row 11, \u201cData structures\u201d", "title": "Data structures", "place": "B206", "weekday": 4, "weeks": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18], "sections": [1, 2], "hours": null, "day": null, "counts_from": null}], "skipped": [], "starts": {}, "ends": {}, "mondays": [], "assumed_weeks": 0}, "term_start": "2026-02-16"}',NULL,1);
INSERT INTO "installation" VALUES('key_fingerprint','dbf9310443b26410c5e0e9c083e1509c7a48f140b7a2042dfb55fd46dbe435c0');
INSERT INTO "knowledge_entries" VALUES('kno_064c001b63132597503c88aff6','usr_064c001b4e4bd3cc9617b53b38','部署手册','数据库每晚备份。',1,'usr_064c001b4e4bd3cc9617b53b38','2026-03-02 01:00:03.458386','2026-03-02 01:00:03.458401','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "meeting_attendees" VALUES('evt_064c001b57df49cc55451f4d3f','usr_064c001b4e4bd3cc9617b53b38',0,'accepted',NULL,NULL,'wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "meeting_attendees" VALUES('evt_064c001b57df49cc55451f4d3f','usr_064c001b56ca1d566b44b5769c',1,'accepted',NULL,1,'wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "meeting_attendees" VALUES('evt_064c001b57df49cc55451f4d3f','usr_064c001b5731ee48cf0497c541',2,'accepted',NULL,1,'wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "meetings" VALUES('evt_064c001b57df49cc55451f4d3f','usr_064c001b4e4bd3cc9617b53b38','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "memberships" VALUES('usr_064c001b4e4bd3cc9617b53b38','prj_064c001b545036cffcd3b5d194','[]','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "memberships" VALUES('usr_064c001b56ca1d566b44b5769c','prj_064c001b545036cffcd3b5d194','[]','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "memberships" VALUES('usr_064c001b5731ee48cf0497c541','prj_064c001b545036cffcd3b5d194','[]','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "memberships" VALUES('usr_064c001b61b58cee32314ab0b9','prj_064c001b545036cffcd3b5d194','[]','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b53ef2e489a97aab909','cnv_064c001b53c3b9b60f922bd475','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b58c0af0a10825fcfc3','ntf_064c001b58f8be2203cba1493a',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b590b6034d809874bb3','ntf_064c001b593ee31b21d068106d',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b594ba0fd834ae99cae','ntf_064c001b596652b674e3265cda',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b596cb3d2f835be6c48','ntf_064c001b5992d6f1c6817b534c',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b59999ba4d00215c8f1','ntf_064c001b59b95b32780d040327',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b53ef2e489a97aab909','res_064c001b80b6bd75abc8aadb85','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b53ef2e489a97aab909','qry_064c001b8098585d62f2b85997','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b53ef2e489a97aab909','msg_064c001b81381350f30f0767b6','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b53ef2e489a97aab909','tpc_064c001b816d3d1a0e515a75a8','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b543e7236e5da53fff2','msg_064c001b852696784bf1b28e4d','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b543e7236e5da53fff2','prp_064c001b85333f1b5bcece949a','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001b543e7236e5da53fff2','tpc_064c001b816d3d1a0e515a75a8','cnv_064c001b53c3b9b60f922bd475','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b52b2f8c028612783e1','msg_064c001ba14bfa94fef15a67be','cnv_064c001ba09f82715292921c84','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b58c0af0a10825fcfc3','msg_064c001ba45e1a6babe86549a3','cnv_064c001ba4215861ed2f1817f6','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('tsk_064c001b5675f5cd5bd2b5bf60','msg_064c001bd62f4d788740ea75f9','cnv_064c001bd601c1be87c31249b9','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001beaea6ce2d0d5cb8f17','cnv_064c001beab075d66e4811e21d','cnv_064c001beab075d66e4811e21d','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001beaea6ce2d0d5cb8f17','msg_064c001bee892e79f629e5e88c','cnv_064c001beab075d66e4811e21d','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001beaea6ce2d0d5cb8f17','prp_064c001beee27b9cc9a840f5d0','cnv_064c001beab075d66e4811e21d','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "message_provenance" VALUES('msg_064c001beaea6ce2d0d5cb8f17','tpc_064c001bef2812b73a25cb7ef4','cnv_064c001beab075d66e4811e21d','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b53ef2e489a97aab909','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475',1,1,'user_text','What is on my calendar tomorrow?',1,'trc_064c001b53fa2d79f7872a566b','web','msg_064c001b53bbd0e8744ec9a2eb',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.447338',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b543e7236e5da53fff2','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475',2,2,'user_text','Add a task: return the library books',1,'trc_064c001b544084ff1e572fd1e8','web','msg_064c001b542c4698a1bb80bde0',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.476123',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b55cfdda02cc4f6abd2','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',1,1,'user_text','The tutor liked the idea, so we can start.',1,'trc_064c001b55d1422e01eaf49138','import','6-0',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b55ef256be12be2ba94','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',2,2,'user_text','Let''s use MySQL for the database.',1,'trc_064c001b55f07741c07ddbf644','import','6-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-24 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b55f47f0809b8347bb0','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',3,3,'user_text','Agreed.',1,'trc_064c001b55f5454383e6ee8cd8','import','6-2',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b5605021d72627ee631','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',4,4,'user_text','Decided: Kai is responsible for the login page.',1,'trc_064c001b5606426c38682c76d1','import','6-3',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b560ac5caa430af7b07','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',5,5,'user_text','Anyone up for noodles later?',1,'trc_064c001b560baff93df60927af','import','6-4',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:42:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b560f06aa865f27202c','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',6,6,'user_text','We decided to build the front end with Vue.',1,'trc_064c001b560fbf91c85d59f11d','import','3-0',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b56129cc99ec0c01d80','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',7,7,'user_text','React is also an option for the front end.',1,'trc_064c001b561362549fb7361024','import','3-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-27 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b56161ad8cbe2727741','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',8,8,'user_text','Who pays for the server is still an open question.',1,'trc_064c001b5616d6391c9f43bb78','import','3-2',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-27 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b5629d99c17a5cd312e','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',9,9,'user_text','Decided: the demo is on March 6.',1,'trc_064c001b562af81a10ca78bd17','import','3-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b562ee4ea8bda2e53dc','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',10,10,'user_text','Bad news: it turns out the lab machine has no MySQL.',1,'trc_064c001b562f9f2f6468614bb0','import','1-0',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b5632a6d4c434d24b6e','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',11,11,'user_text','Then we switch the database from MySQL to PostgreSQL.',1,'trc_064c001b563352ffac0789d12f','import','1-1',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-03-01 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b56362f5a2f48de7b98','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',12,12,'user_text','Agreed.',1,'trc_064c001b564761aa07e4b68d0a','import','1-2',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b564c62efaa9b2962fe','prj_064c001b545036cffcd3b5d194','cnv_064c001b546c8ee688f6795739',13,13,'user_text','The demo is moved to March 11.',1,'trc_064c001b564d2a7f5ba6a558a8','import','1-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-03-01 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b81381350f30f0767b6','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475',3,3,'assistant_text','On your calendar (Tue 3 Mar):
1. Team check-in (Tue 3 Mar 08:00–09:00)
2. Signals and systems (Tue 3 Mar 10:15–11:55 · B310)
3. Probability (Tue 3 Mar 16:15–17:55 · A118)',1,'trc_064c001b5428a538fa64711101','canmou','msg_064c001b81381350f30f0767b6',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.428278',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b852696784bf1b28e4d','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475',4,4,'assistant_text','Add the task “return the library books”? 45 minutes.',1,'trc_064c001b544cfaa0828401e8cb','canmou','msg_064c001b852696784bf1b28e4d',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.685958',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001b85444a7a279c357cfa','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475',5,5,'business_card','New task: return the library books',1,'trc_064c001b544cfaa0828401e8cb','canmou','msg_064c001b85444a7a279c357cfa',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:05.693577',NULL,'proposal','prp_064c001b85333f1b5bcece949a','usr_064c001b4e4bd3cc9617b53b38','2026-03-03 01:00:05.689226','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001ba14bfa94fef15a67be','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001ba09f82715292921c84',1,1,'assistant_text','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.',1,'trc_064c001b92e6235eb493597db8','canmou','msg_064c001ba14bfa94fef15a67be',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:07.530558',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001ba19b8260e58d0641ab','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001ba09f82715292921c84',2,2,'business_card','It is due Tue 3 Mar 23:59, and not on your calendar yet.',1,'trc_064c001b92e6235eb493597db8','canmou','msg_064c001ba19b8260e58d0641ab',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:07.550897',NULL,'active_schedule_preview','prp_064c001ba0cf3233ba24b4e82e','usr_064c001b4e4bd3cc9617b53b38',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001ba45e1a6babe86549a3','usr_064c001b56ca1d566b44b5769c','cnv_064c001ba4215861ed2f1817f6',1,1,'assistant_text','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?',1,'trc_064c001b989e61d204299d3440','canmou','msg_064c001ba45e1a6babe86549a3',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:07.731780',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001ba483f99f25f56e4836','usr_064c001b56ca1d566b44b5769c','cnv_064c001ba4215861ed2f1817f6',2,2,'business_card','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?',1,'trc_064c001b989e61d204299d3440','canmou','msg_064c001ba483f99f25f56e4836',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:07.741475',NULL,'active_schedule_notice','trg_064c001b98be2e369f8390f0b0','usr_064c001b56ca1d566b44b5769c',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001bd62f4d788740ea75f9','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001bd601c1be87c31249b9',1,1,'assistant_text','The blocks can move with the deadline, and nothing else changes.',1,'trc_064c001bcfb6bda3983ee0bfc7','canmou','msg_064c001bd62f4d788740ea75f9',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:10.996573',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001bd64585f718044343dc','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001bd601c1be87c31249b9',2,2,'business_card','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.',1,'trc_064c001bcfb6bda3983ee0bfc7','canmou','msg_064c001bd64585f718044343dc',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:11.002265',NULL,'active_schedule_preview','prp_064c001bd62a32caaa8ce94c70','usr_064c001b4e4bd3cc9617b53b38',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001beaea6ce2d0d5cb8f17','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001beab075d66e4811e21d',1,1,'user_text','Remind me to return the books tomorrow at 3pm',1,'trc_064c001bea8ff97b96ffa7de46','web','msg_064c001beaab0ea26fd36b8cb6',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:12.338997',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001bee892e79f629e5e88c','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001beab075d66e4811e21d',2,2,'assistant_text','Add the task “return the books”? I will remind you on Tue 3 Mar 15:00.',1,'trc_064c001bea8ff97b96ffa7de46','canmou','msg_064c001bee892e79f629e5e88c',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:12.592463',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "messages" VALUES('msg_064c001bef0d0e0fc753e0060b','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001beab075d66e4811e21d',3,3,'business_card','New task: return the books',1,'trc_064c001bea8ff97b96ffa7de46','canmou','msg_064c001bef0d0e0fc753e0060b',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:12.626221',NULL,'proposal','prp_064c001beee27b9cc9a840f5d0','usr_064c001b4e4bd3cc9617b53b38','2026-03-03 01:00:12.616608','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "model_connections" VALUES('llm_064c001b4a44dc2c420260f9a8','Spare','openai','http://127.0.0.1:9/v1','gAAAAABppOER5BU5LQ-RyeZIE2ajA9CvBfy0SZ9y4M8NGqXG4lFFybxQG6ADtXqkGyZ12-7T__WDW6NWS3YY-t6TK7tV5TLyYgUoYiohzPP_Vr1O-kofRZo=','small','{}',0,1,NULL,NULL,'wsp_064c001b493cab56afdecbcb5b',32768,30,0,0,'{}');
INSERT INTO "notification_records" VALUES('ntf_064c001b58f8be2203cba1493a','usr_064c001b56ca1d566b44b5769c','asg_064c001b58f8a457328458c89b','task.assigned','demo assigned you “Write the user guide”','Due Sun 1 Mar 18:00','See the item','/projects/items/tsk_064c001b58c0af0a10825fcfc3','trc_064c001b58f8c6672292ff4b3c','2026-03-02 01:00:02.792486',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001b593ee31b21d068106d','usr_064c001b56ca1d566b44b5769c','asg_064c001b593ec629c664b103a1','task.assigned','demo assigned you “Design the tables”','Due Tue 3 Mar 18:00','See the item','/projects/items/tsk_064c001b590b6034d809874bb3','trc_064c001b593eea037842fd3b6b','2026-03-02 01:00:02.808953',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001b596652b674e3265cda','usr_064c001b5731ee48cf0497c541','asg_064c001b59661b1c7d0ad66df7','task.assigned','demo assigned you “Build the login page”','Due Fri 6 Mar 18:00','See the item','/projects/items/tsk_064c001b594ba0fd834ae99cae','trc_064c001b59665a313e7b240389','2026-03-02 01:00:02.819005',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001b5992d6f1c6817b534c','usr_064c001b56ca1d566b44b5769c','asg_064c001b5992bb5cf2349c7f52','task.assigned','demo assigned you “List things to swap”','Due Wed 4 Mar 18:00','See the item','/projects/items/tsk_064c001b596cb3d2f835be6c48','trc_064c001b5992ddad16b52f4ee5','2026-03-02 01:00:02.830464',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001b59b95b32780d040327','usr_064c001b5731ee48cf0497c541','asg_064c001b59b93ad3415883db43','task.assigned','demo assigned you “Test it with classmates”','Due Mon 9 Mar 18:00','See the item','/projects/items/tsk_064c001b59999ba4d00215c8f1','trc_064c001b59b9625e9ef53b88ef','2026-03-02 01:00:02.840345',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001ba1a0d0fa273c49fdb3','usr_064c001b4e4bd3cc9617b53b38','trg_064c001b92e6644727557827e7','active_schedule.preview_ready','Time for “Write the lab report”','“Write the lab report”: Mon 2 Mar 10:15–11:55 is free. It is due Tue 3 Mar 23:59, and not on your calendar yet.','Review and confirm','/assistant/cnv_064c001ba09f82715292921c84','trc_064c001b92e6235eb493597db8','2026-03-02 01:00:07.552784','2026-03-02 02:00:07.498707','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001ba4ba627432798fd555','usr_064c001b56ca1d566b44b5769c','trg_064c001b98be2e369f8390f0b0','active_schedule.no_room','No room for “Write the user guide”','“Write the user guide” was due Sun 1 Mar 18:00. Give it a new deadline?','Adjust it','/assistant/cnv_064c001ba4215861ed2f1817f6','trc_064c001b989e61d204299d3440','2026-03-02 01:00:07.756040',NULL,'skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "notification_records" VALUES('ntf_064c001bd65092dc411310d4af','usr_064c001b4e4bd3cc9617b53b38','trg_064c001bcfb6f39aa6772c08fb','active_schedule.repair_ready','A decision has changed','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','Review and confirm','/assistant/cnv_064c001bd601c1be87c31249b9','trc_064c001bcfb6bda3983ee0bfc7','2026-03-02 01:00:11.005621','2026-03-09 01:00:10.995358','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "outbox" VALUES(1,'reminder.task','interactive','{"task_id": "tsk_064c001b530f119b9ff8093837"}','trc_064c001b53265511654dfcf80e',NULL,'waiting','2026-03-04 01:00:00.000014',NULL,'remind:tsk_064c001b530f119b9ff8093837',0,NULL,NULL,'2026-03-02 01:00:02.407024',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(2,'assistant.turn','interactive','{"run_id": "run_064c001b54168df79188bde020"}','trc_064c001b5428a538fa64711101',NULL,'done','2026-03-02 01:00:35.470494','cnv_064c001b53c3b9b60f922bd475',NULL,1,NULL,NULL,'2026-03-02 01:00:02.475156','2026-03-02 01:00:05.480152','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(3,'assistant.turn','interactive','{"run_id": "run_064c001b5449053f5caceca2e2"}','trc_064c001b544cfaa0828401e8cb',NULL,'done','2026-03-02 01:00:35.729088','cnv_064c001b53c3b9b60f922bd475',NULL,1,NULL,NULL,'2026-03-02 01:00:02.484459','2026-03-02 01:00:05.735333','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(4,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b57df49cc55451f4d3f", "user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b5833727a8792d57618',NULL,'done','2026-03-02 01:00:35.818353',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.740069','2026-03-02 01:00:05.846264','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(5,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b57df49cc55451f4d3f", "user_id": "usr_064c001b5731ee48cf0497c541"}','trc_064c001b584bd63c447fc1b40c',NULL,'done','2026-03-02 01:00:35.881929',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.746314','2026-03-02 01:00:05.887026','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(6,'notification.requested','delivery','{"notification_id": "ntf_064c001b58f8be2203cba1493a"}','trc_064c001b58f8c6672292ff4b3c',NULL,'done','2026-03-02 01:00:37.831688',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.793182','2026-03-02 01:00:07.839360','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(7,'notification.requested','delivery','{"notification_id": "ntf_064c001b593ee31b21d068106d"}','trc_064c001b593eea037842fd3b6b',NULL,'done','2026-03-02 01:00:37.880506',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.809181','2026-03-02 01:00:07.894005','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(8,'notification.requested','delivery','{"notification_id": "ntf_064c001b596652b674e3265cda"}','trc_064c001b59665a313e7b240389',NULL,'done','2026-03-02 01:00:37.966587',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.819222','2026-03-02 01:00:07.978646','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(9,'notification.requested','delivery','{"notification_id": "ntf_064c001b5992d6f1c6817b534c"}','trc_064c001b5992ddad16b52f4ee5',NULL,'done','2026-03-02 01:00:38.025214',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.830716','2026-03-02 01:00:08.040638','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(10,'notification.requested','delivery','{"notification_id": "ntf_064c001b59b95b32780d040327"}','trc_064c001b59b9625e9ef53b88ef',NULL,'done','2026-03-02 01:00:38.095618',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.840558','2026-03-02 01:00:08.106666','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(11,'review.step','review','{"review_id": "rev_064c001b5a35db2cc2a72d3429"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:39.787747','review:wsp_064c001b4e44da1e8fb1769244','review:rev_064c001b5a35db2cc2a72d3429',1,NULL,NULL,'2026-03-02 01:00:02.876271','2026-03-02 01:00:09.818375','wsp_064c001b4e44da1e8fb1769244','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "outbox" VALUES(12,'agenda.changed','interactive','{"user_id": "usr_064c001b4e4bd3cc9617b53b38"}','trc_064c001b5a868a222d4ea42d96',NULL,'done','2026-03-02 01:00:36.660163','agenda:usr_064c001b4e4bd3cc9617b53b38','agenda:usr_064c001b4e4bd3cc9617b53b38',1,NULL,NULL,'2026-03-02 01:00:02.887173','2026-03-02 01:00:06.746125','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(13,'agenda.changed','interactive','{"user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b5b2ce0d345a6eb9e4a',NULL,'done','2026-03-02 01:00:36.986916','agenda:usr_064c001b56ca1d566b44b5769c','agenda:usr_064c001b56ca1d566b44b5769c',1,NULL,NULL,'2026-03-02 01:00:02.933431','2026-03-02 01:00:07.010138','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(14,'agenda.changed','interactive','{"user_id": "usr_064c001b5731ee48cf0497c541"}','trc_064c001b5b33c6a3161c057434',NULL,'done','2026-03-02 01:00:37.183928','agenda:usr_064c001b5731ee48cf0497c541','agenda:usr_064c001b5731ee48cf0497c541',1,NULL,NULL,'2026-03-02 01:00:02.936179','2026-03-02 01:00:07.200793','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(15,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b57df49cc55451f4d3f", "user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b5b46d96402be332d5c',NULL,'done','2026-03-02 01:00:37.229950',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.941647','2026-03-02 01:00:07.234848','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(16,'meeting.tell_guest','interactive','{"meeting_id": "evt_064c001b57df49cc55451f4d3f", "user_id": "usr_064c001b5731ee48cf0497c541"}','trc_064c001b5b52f463376c6f7c2a',NULL,'done','2026-03-02 01:00:37.274722',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:02.944745','2026-03-02 01:00:07.282612','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(17,'query.sweep','review','{"result_ref": "res_064c001b80b6bd75abc8aadb85"}','trc_064c001b5428a538fa64711101',NULL,'waiting','2026-03-02 02:00:05.408611',NULL,NULL,0,NULL,NULL,'2026-03-02 01:00:05.408644',NULL,'wsp_064c001b4e44da1e8fb1769244','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "outbox" VALUES(18,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b92e6644727557827e7"}','trc_064c001b92e6235eb493597db8',NULL,'done','2026-03-02 01:00:37.573419','triggers:usr_064c001b4e4bd3cc9617b53b38',NULL,1,NULL,NULL,'2026-03-02 01:00:06.614439','2026-03-02 01:00:07.583481','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(20,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b98be2e369f8390f0b0"}','trc_064c001b989e61d204299d3440',NULL,'done','2026-03-02 01:00:37.767706','triggers:usr_064c001b56ca1d566b44b5769c',NULL,1,NULL,NULL,'2026-03-02 01:00:06.971407','2026-03-02 01:00:07.778787','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(23,'notification.requested','delivery','{"notification_id": "ntf_064c001ba1a0d0fa273c49fdb3"}','trc_064c001b92e6235eb493597db8',NULL,'done','2026-03-02 01:00:38.122919',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:07.553187','2026-03-02 01:00:08.130865','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(24,'scheduling.watch','interactive','{"user_id": "usr_064c001b4e4bd3cc9617b53b38"}','trc_064c001b92e6235eb493597db8',NULL,'waiting','2026-03-02 02:00:07.570445',NULL,'card:tsk_064c001b52b2f8c028612783e1',0,NULL,NULL,'2026-03-02 01:00:07.570479',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(25,'notification.requested','delivery','{"notification_id": "ntf_064c001ba4ba627432798fd555"}','trc_064c001b989e61d204299d3440',NULL,'done','2026-03-02 01:00:38.141152',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:07.756340','2026-03-02 01:00:08.150799','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(26,'scheduling.watch','interactive','{"user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b989e61d204299d3440',NULL,'waiting','2026-03-02 02:00:07.765463',NULL,'card:tsk_064c001b58c0af0a10825fcfc3',0,NULL,NULL,'2026-03-02 01:00:07.765523',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(27,'story.changed','interactive','{"space_id": "prj_064c001b545036cffcd3b5d194"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:39.917071',NULL,'story:prj_064c001b545036cffcd3b5d194',1,NULL,NULL,'2026-03-02 01:00:09.770054','2026-03-02 01:00:09.950882','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "outbox" VALUES(28,'agenda.changed','interactive','{"user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:40.147134','agenda:usr_064c001b56ca1d566b44b5769c','agenda:usr_064c001b56ca1d566b44b5769c',1,NULL,NULL,'2026-03-02 01:00:09.861327','2026-03-02 01:00:10.150980','wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(29,'agenda.changed','interactive','{"user_id": "usr_064c001b4e4bd3cc9617b53b38"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:40.652219','agenda:usr_064c001b4e4bd3cc9617b53b38','agenda:usr_064c001b4e4bd3cc9617b53b38',1,NULL,NULL,'2026-03-02 01:00:09.875345','2026-03-02 01:00:10.655381','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(30,'agenda.changed','interactive','{"user_id": "usr_064c001b5731ee48cf0497c541"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:40.741231','agenda:usr_064c001b5731ee48cf0497c541','agenda:usr_064c001b5731ee48cf0497c541',1,NULL,NULL,'2026-03-02 01:00:09.877336','2026-03-02 01:00:10.745479','wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(32,'scheduling.watch','interactive','{"user_id": "usr_064c001b56ca1d566b44b5769c"}','trc_064c001b5a4fd08052d5f178e5',NULL,'waiting','2026-03-02 10:00:00.000025',NULL,'watch:usr_064c001b56ca1d566b44b5769c',0,NULL,NULL,'2026-03-02 01:00:10.086293',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b56ca1d566b44b5769c');
INSERT INTO "outbox" VALUES(34,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001bcfb6f39aa6772c08fb"}','trc_064c001bcfb6bda3983ee0bfc7',NULL,'done','2026-03-02 01:00:41.008781',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:10.575404','2026-03-02 01:00:11.012631','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(35,'scheduling.watch','interactive','{"user_id": "usr_064c001b4e4bd3cc9617b53b38"}','trc_064c001b5a4fd08052d5f178e5',NULL,'waiting','2026-03-03 10:55:00.000010',NULL,'watch:usr_064c001b4e4bd3cc9617b53b38',0,NULL,NULL,'2026-03-02 01:00:10.639254',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(37,'scheduling.watch','interactive','{"user_id": "usr_064c001b5731ee48cf0497c541"}','trc_064c001b5a4fd08052d5f178e5',NULL,'waiting','2026-03-05 10:00:00.000020',NULL,'watch:usr_064c001b5731ee48cf0497c541',0,NULL,NULL,'2026-03-02 01:00:10.723689',NULL,'wsp_064c001b4e44da1e8fb1769244','usr_064c001b5731ee48cf0497c541');
INSERT INTO "outbox" VALUES(38,'progress.look','plan','{"project_id": "prj_064c001b545036cffcd3b5d194"}','trc_064c001b5a4fd08052d5f178e5',NULL,'done','2026-03-02 01:00:42.279475','progress:prj_064c001b545036cffcd3b5d194','progress:prj_064c001b545036cffcd3b5d194',1,NULL,NULL,'2026-03-02 01:00:10.738957','2026-03-02 01:00:12.283693','wsp_064c001b4e44da1e8fb1769244','prj_064c001b545036cffcd3b5d194');
INSERT INTO "outbox" VALUES(39,'notification.requested','delivery','{"notification_id": "ntf_064c001bd65092dc411310d4af"}','trc_064c001bcfb6bda3983ee0bfc7',NULL,'done','2026-03-02 01:00:41.024813',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:11.005955','2026-03-02 01:00:11.032229','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "outbox" VALUES(40,'progress.look','plan','{"project_id": "prj_064c001b545036cffcd3b5d194"}','trc_064c001b5a4fd08052d5f178e5',NULL,'waiting','2026-03-07 11:00:11.073676','progress:prj_064c001b545036cffcd3b5d194','progress-later:prj_064c001b545036cffcd3b5d194',0,NULL,NULL,'2026-03-02 01:00:12.272241',NULL,'wsp_064c001b4e44da1e8fb1769244','prj_064c001b545036cffcd3b5d194');
INSERT INTO "outbox" VALUES(41,'assistant.turn','interactive','{"run_id": "run_064c001beaf3e34e2ea9522a93"}','trc_064c001bea8ff97b96ffa7de46',NULL,'done','2026-03-02 01:00:42.635980','cnv_064c001beab075d66e4811e21d',NULL,1,NULL,NULL,'2026-03-02 01:00:12.363920','2026-03-02 01:00:12.647129','wsp_064c001b4e44da1e8fb1769244','usr_064c001b4e4bd3cc9617b53b38');
INSERT INTO "plans" VALUES('pln_064c001b52d544a0723522fc07','usr_064c001b4e4bd3cc9617b53b38','Course project','2026-04-01 10:00:00.000000','[]','2026-03-02 01:00:02.391277','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "preferences" VALUES('prf_064c001b53ae56b8c69b8b2a4d','No studying late at night','[]',NULL,'2026-03-02 01:00:02.445403','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "projects" VALUES('prj_064c001b545036cffcd3b5d194','Campus swap app','2026-03-02 01:00:02.488999',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "proposals" VALUES('prp_064c001b4edd8f1619bc573970','import_calendar','{"term_start": "2026-02-16", "calendar": null, "shown": null}','{}',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',0,NULL,'[]','trc_064c001b4eddd20a6f30b8e842','2026-03-02 01:00:02.131144','2026-03-02 02:00:02.128350','applied','usr_064c001b4e4bd3cc9617b53b38','2026-03-02 01:00:02.132487',NULL,'{"term_start": "2026-02-16", "calendar": null, "shown": null}','apl_064c001b4ef69b9eec8828f43b','{"imported": 10, "added": 10, "updated": 0, "unchanged": 0, "removed": 0, "kept": 0, "name": "Timetable", "undo": {"events": [{"id": "evt_064c001b5160dc258619804251", "before": null, "version": 1}, {"id": "evt_064c001b51615ff6f01c5d6da4", "before": null, "version": 1}, {"id": "evt_064c001b516197a978315236b9", "before": null, "version": 1}, {"id": "evt_064c001b5161c331cf42606804", "before": null, "version": 1}, {"id": "evt_064c001b5161eb71254d7a564c", "before": null, "version": 1}, {"id": "evt_064c001b5162120ead8f14c4ea", "before": null, "version": 1}, {"id": "evt_064c001b5162399a912290b6ae", "before": null, "version": 1}, {"id": "evt_064c001b51625f304c505122ad", "before": null, "version": 1}, {"id": "evt_064c001b5162887fc32a60aa6e", "before": null, "version": 1}, {"id": "evt_064c001b5162af30c08dc587bb", "before": null, "version": 1}], "calendars": [{"id": "cal_064c001b51479e6c8e4d1a78d8", "before": null, "version": 1}], "term_start": [null, "2026-02-16"]}}',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "proposals" VALUES('prp_064c001b85333f1b5bcece949a','create_task','{"title": "return the library books", "priority": 2, "deadline_at": null, "remind_at": null, "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',0,'cnv_064c001b53c3b9b60f922bd475','["msg_064c001b543e7236e5da53fff2"]','trc_064c001b544cfaa0828401e8cb','2026-03-02 01:00:05.690312','2026-03-03 01:00:05.689226','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "proposals" VALUES('prp_064c001ba0cf3233ba24b4e82e','active_schedule_preview','{"changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}','{"slot-20260302T0215Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}, "slot-20260302T0815Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}]}, "slot-20260302T1100Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b52b2f8c028612783e1", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}]}}',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',0,'cnv_064c001ba09f82715292921c84','[]','trc_064c001b92e6235eb493597db8','2026-03-02 01:00:07.524302','2026-03-02 02:00:07.498707','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "proposals" VALUES('prp_064c001bd62a32caaa8ce94c70','active_schedule_repair','{"changes": [{"op": "move", "task_id": "tsk_064c001b5675f5cd5bd2b5bf60", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b56a28b4ba31906f2ef"}]}','{"along": {"changes": [{"op": "move", "task_id": "tsk_064c001b5675f5cd5bd2b5bf60", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b56a28b4ba31906f2ef"}]}, "least": {"changes": []}}','{"tasks": {"tsk_064c001b5675f5cd5bd2b5bf60": {"title": "Rehearse the demo", "sections": 2, "blocks": {"evt_064c001b56a28b4ba31906f2ef": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}}, "habit_version": null}}}',NULL,'usr_064c001b4e4bd3cc9617b53b38',0,'cnv_064c001bd601c1be87c31249b9','[]','trc_064c001bcfb6bda3983ee0bfc7','2026-03-02 01:00:10.995836','2026-03-09 01:00:10.995358','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "proposals" VALUES('prp_064c001beee27b9cc9a840f5d0','create_task','{"title": "return the books", "priority": 3, "deadline_at": null, "remind_at": "2026-03-03T15:00:00+08:00", "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38',0,'cnv_064c001beab075d66e4811e21d','["msg_064c001beaea6ce2d0d5cb8f17"]','trc_064c001bea8ff97b96ffa7de46','2026-03-02 01:00:12.618535','2026-03-03 01:00:12.616608','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL);
INSERT INTO "query_tasks" VALUES('qry_064c001b8098585d62f2b85997','cnv_064c001b53c3b9b60f922bd475','cnv_064c001b53c3b9b60f922bd475','list_events','{"first_day": "2026-03-03", "last_day": "2026-03-03"}','res_064c001b80b6bd75abc8aadb85',1,'2026-03-02 01:00:05.396095','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "result_snapshots" VALUES('res_064c001b80b6bd75abc8aadb85',1,'list_events',NULL,'cnv_064c001b53c3b9b60f922bd475','qry_064c001b8098585d62f2b85997',NULL,'{"items": [{"kind": "event", "id": "evt_064c001b57df49cc55451f4d3f", "title": "Team check-in", "start": "2026-03-03T00:00:00Z", "end": "2026-03-03T01:00:00Z"}, {"kind": "event", "id": "evt_064c001b516197a978315236b9.20260303T021500Z", "title": "Signals and systems", "start": "2026-03-03T02:15:00Z", "end": "2026-03-03T03:55:00Z", "detail": "B310"}, {"kind": "event", "id": "evt_064c001b51625f304c505122ad.20260303T081500Z", "title": "Probability", "start": "2026-03-03T08:15:00Z", "end": "2026-03-03T09:55:00Z", "detail": "A118"}], "has_more": false}','cal_064c001b7f39db57af03bf49b1','trc_064c001b5428a538fa64711101','2026-03-02 01:30:05.395247','2026-03-02 01:00:05.397353','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "reviews" VALUES('rev_064c001b5a35db2cc2a72d3429','manual',NULL,'{"is_global": false, "spaces": {"prj_064c001b545036cffcd3b5d194": "Campus swap app"}, "sources": ["conversations", "tasks", "knowledge"], "since": null, "until": "2026-03-02T01:00:02.870498Z", "asked": {"project_ids": ["prj_064c001b545036cffcd3b5d194"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}, "archived": {}, "omitted_tasks": []}',0,'completed','finished',NULL,NULL,1,NULL,'rules','{"after_batch": 0, "rewinds": 0, "shelf": 1, "mark": null, "altered_at": null}',20,20,2,15,0,0,0,'[]',NULL,'{"prj_064c001b545036cffcd3b5d194": 2}',NULL,NULL,NULL,'2026-03-02 01:00:02.873829','2026-03-02 01:00:09.787711','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "runs" VALUES('run_064c001b54168df79188bde020','cnv_064c001b53c3b9b60f922bd475','msg_064c001b53ef2e489a97aab909','usr_064c001b4e4bd3cc9617b53b38','trc_064c001b5416b7c30a1283633d',0,'done','2026-03-02 01:00:02.473930','tpc_064c001b816d3d1a0e515a75a8','typed','chat','list_events','rules',0,'{"current_message": ["msg_064c001b53ef2e489a97aab909"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b53ef2e489a97aab909", "started_ms": 0.0, "took_ms": 1.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b53c3b9b60f922bd475", "output": "current_message", "started_ms": 3.5, "took_ms": 11.6, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b53ef2e489a97aab909", "output": "has_lookups \u2192 chat", "started_ms": 31.5, "took_ms": 1537.1, "failure": null, "fell_back": false}, {"agent": "inquirer", "input": "list_events", "output": "res_064c001b80b6bd75abc8aadb85", "started_ms": 1590.7, "took_ms": 325.5, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "list_events", "output": "msg_064c001b81381350f30f0767b6", "started_ms": 1917.8, "took_ms": 13.6, "failure": null, "fell_back": false}]','3.0','b2c5042236d28d4938350bf9b2f75a4226aee729090c13f99fc45dbe51c05d32','["res_064c001b80b6bd75abc8aadb85"]','msg_064c001b81381350f30f0767b6',NULL,'2026-03-02 01:00:05.463743','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "runs" VALUES('run_064c001b5449053f5caceca2e2','cnv_064c001b53c3b9b60f922bd475','msg_064c001b543e7236e5da53fff2','usr_064c001b4e4bd3cc9617b53b38','trc_064c001b544920d33f5fdc28eb',0,'done','2026-03-02 01:00:02.484041','tpc_064c001b816d3d1a0e515a75a8','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001b543e7236e5da53fff2"], "thread": ["msg_064c001b53ef2e489a97aab909"], "active_topic": ["tpc_064c001b816d3d1a0e515a75a8"], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b543e7236e5da53fff2", "started_ms": 4.7, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b53c3b9b60f922bd475", "output": "current_message, thread, active_topic", "started_ms": 4.8, "took_ms": 97.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b543e7236e5da53fff2", "output": "has_changes \u2192 execute", "started_ms": 103.7, "took_ms": 32.9, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 136.9, "took_ms": 7.0, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001b852696784bf1b28e4d, prp_064c001b85333f1b5bcece949a", "started_ms": 148.6, "took_ms": 10.3, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001b852696784bf1b28e4d','prp_064c001b85333f1b5bcece949a','2026-03-02 01:00:05.701358','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "runs" VALUES('run_064c001beaf3e34e2ea9522a93','cnv_064c001beab075d66e4811e21d','msg_064c001beaea6ce2d0d5cb8f17','usr_064c001b4e4bd3cc9617b53b38','trc_064c001bea8ff97b96ffa7de46',0,'done','2026-03-02 01:00:12.363176','tpc_064c001bef2812b73a25cb7ef4','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001beaea6ce2d0d5cb8f17"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001beaea6ce2d0d5cb8f17", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001beab075d66e4811e21d", "output": "current_message", "started_ms": 0.1, "took_ms": 4.0, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001beaea6ce2d0d5cb8f17", "output": "has_changes \u2192 execute", "started_ms": 10.6, "took_ms": 102.9, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 113.7, "took_ms": 4.2, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001bee892e79f629e5e88c, prp_064c001beee27b9cc9a840f5d0", "started_ms": 120.2, "took_ms": 36.9, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001bee892e79f629e5e88c','prp_064c001beee27b9cc9a840f5d0','2026-03-02 01:00:12.634762','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "schedule_events" VALUES('evt_064c001b5160dc258619804251','Linear algebra','A204','2026-02-16 00:00:00.000000','2026-02-16 01:40:00.000000',0,1,'2026-02-16 00:00:00.000000','2026-06-15 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','4a8b8a896a568cec8b9893dd945df8ae','faeeeb4f4f69a475ae40d24816d655bc',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51615ff6f01c5d6da4','Linear algebra','A204','2026-02-18 00:00:00.000000','2026-02-18 01:40:00.000000',0,1,'2026-02-18 00:00:00.000000','2026-06-17 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','f35a006b89294cfa1a2dbd21a29b1439','55ce6ea4494774077469fcbf81d3ee2a',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b516197a978315236b9','Signals and systems','B310','2026-02-17 02:15:00.000000','2026-02-17 03:55:00.000000',0,1,'2026-02-17 02:15:00.000000','2026-06-16 03:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','9fd4846487efc6f49f1a8386aa407b16','584ff90d6976fb9272770f2202e094a5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5161c331cf42606804','Signals and systems','B310','2026-02-19 02:15:00.000000','2026-02-19 03:55:00.000000',0,1,'2026-02-19 02:15:00.000000','2026-06-18 03:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','f4be0571230e9f8cbbec0325db3c9f06','eeb348bb16132c311645dfaa3e8a55d2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5161eb71254d7a564c','Academic English','C102','2026-02-16 06:00:00.000000','2026-02-16 07:40:00.000000',0,1,'2026-02-16 06:00:00.000000','2026-06-15 07:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','efbba15d572f1495330ab45dcf065caa','321c78b62f1ecb59ff98c1c7dd814ca2',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5162120ead8f14c4ea','Academic English','C102','2026-02-20 06:00:00.000000','2026-02-20 07:40:00.000000',0,1,'2026-02-20 06:00:00.000000','2026-06-19 07:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','4273955243f2d4010cf55556855cea12','5742f150a5cffbdd278347844c3bf2a3',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5162399a912290b6ae','Circuits lab','E105','2026-02-18 06:00:00.000000','2026-02-18 09:55:00.000000',0,1,'2026-02-18 06:00:00.000000','2026-06-17 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','039642171935b2d11b08f9afbc7cc08e','8b91bc49e2e1d73433bae67ed0d8905d',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51625f304c505122ad','Probability','A118','2026-02-17 08:15:00.000000','2026-02-17 09:55:00.000000',0,1,'2026-02-17 08:15:00.000000','2026-06-16 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','80bdd7e794748d908309703baac3636f','8a3094338fc422d6340db981a88a2200',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5162887fc32a60aa6e','Probability','A118','2026-02-19 08:15:00.000000','2026-02-19 09:55:00.000000',0,1,'2026-02-19 08:15:00.000000','2026-06-18 09:55:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','21f7eda942c54c3d992b8d4fa06c8de1','5fbfc7b45735c08c756a9d93726faaa5',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5162af30c08dc587bb','Data structures','B206','2026-02-20 00:00:00.000000','2026-02-20 01:40:00.000000',0,1,'2026-02-20 00:00:00.000000','2026-06-19 01:40:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,'cal_064c001b51479e6c8e4d1a78d8','06c664035865918503d5f986e82675f6','5b669aad6e965f5f64d2ee0ab60e3cc4',NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51c163ba762b5ef7ca','Badminton','','2026-03-05 11:00:00.000000','2026-03-05 12:40:00.000000',0,1,'2026-03-05 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51d5be7b8f4b3d2309','Badminton','','2026-03-07 11:00:00.000000','2026-03-07 12:40:00.000000',0,1,'2026-03-07 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b51ed17a84eb138da54','Reading group','','2026-03-08 06:00:00.000000','2026-03-08 07:40:00.000000',0,1,'2026-03-08 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b524e6e031de71412fe','Write the term paper','','2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',0,1,'2026-03-01 12:50:00.000000','2026-03-01 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b51fcb64df4f22f9570','task_pool',NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b526e787a7731776ff8','Write the term paper','','2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',0,1,'2026-03-02 12:50:00.000000','2026-03-02 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b51fcb64df4f22f9570','task_pool',NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b5280955174df5b517f','Write the term paper','','2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',0,1,'2026-03-04 12:50:00.000000','2026-03-04 14:30:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b51fcb64df4f22f9570','task_pool',NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b529c7dbd837ddc550b','Go for a run','','2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',0,1,'2026-03-01 23:00:00.000000','2026-03-01 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,'hab_064c001b528958b747c1930b9b',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b52aaf368faf9c46f49','Go for a run','','2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',0,1,'2026-03-03 23:00:00.000000','2026-03-03 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,'hab_064c001b528958b747c1930b9b',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b52af5fd0a96aae7707','Go for a run','','2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',0,1,'2026-03-05 23:00:00.000000','2026-03-05 23:45:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,'hab_064c001b528958b747c1930b9b',NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b56a28b4ba31906f2ef','Rehearse the demo','','2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',0,1,'2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b5675f5cd5bd2b5bf60','task_pool',NULL,NULL,0,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b57df49cc55451f4d3f','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,'evt_064c001b57df49cc55451f4d3f','accepted',NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b583271e9991c0c2898','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b56ca1d566b44b5769c','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,'evt_064c001b57df49cc55451f4d3f','accepted',NULL);
INSERT INTO "schedule_events" VALUES('evt_064c001b584acb8818c91d33c5','Team check-in','','2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',0,1,'2026-03-03 00:00:00.000000','2026-03-03 01:00:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b5731ee48cf0497c541','wsp_064c001b4e44da1e8fb1769244',NULL,0,NULL,NULL,NULL,'evt_064c001b57df49cc55451f4d3f','accepted',NULL);
INSERT INTO "search_entries" VALUES(1,'conversation','cnv_064c001b53c3b9b60f922bd475','usr_064c001b4e4bd3cc9617b53b38','what is on my calendar tomorr');
INSERT INTO "search_entries" VALUES(2,'message','msg_064c001b53ef2e489a97aab909','usr_064c001b4e4bd3cc9617b53b38','what is on my calendar tomorrow');
INSERT INTO "search_entries" VALUES(3,'message','msg_064c001b543e7236e5da53fff2','usr_064c001b4e4bd3cc9617b53b38','add a task return the library books');
INSERT INTO "search_entries" VALUES(4,'conversation','cnv_064c001b546c8ee688f6795739','prj_064c001b545036cffcd3b5d194','team chat');
INSERT INTO "search_entries" VALUES(5,'message','msg_064c001b55cfdda02cc4f6abd2','prj_064c001b545036cffcd3b5d194','the tutor liked the idea so we can start');
INSERT INTO "search_entries" VALUES(6,'message','msg_064c001b55ef256be12be2ba94','prj_064c001b545036cffcd3b5d194','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(7,'message','msg_064c001b55f47f0809b8347bb0','prj_064c001b545036cffcd3b5d194','agreed');
INSERT INTO "search_entries" VALUES(8,'message','msg_064c001b5605021d72627ee631','prj_064c001b545036cffcd3b5d194','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(9,'message','msg_064c001b560ac5caa430af7b07','prj_064c001b545036cffcd3b5d194','anyone up for noodles later');
INSERT INTO "search_entries" VALUES(10,'message','msg_064c001b560f06aa865f27202c','prj_064c001b545036cffcd3b5d194','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(11,'message','msg_064c001b56129cc99ec0c01d80','prj_064c001b545036cffcd3b5d194','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(12,'message','msg_064c001b56161ad8cbe2727741','prj_064c001b545036cffcd3b5d194','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(13,'message','msg_064c001b5629d99c17a5cd312e','prj_064c001b545036cffcd3b5d194','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(14,'message','msg_064c001b562ee4ea8bda2e53dc','prj_064c001b545036cffcd3b5d194','bad news it turns out the lab machine has no mysql');
INSERT INTO "search_entries" VALUES(15,'message','msg_064c001b5632a6d4c434d24b6e','prj_064c001b545036cffcd3b5d194','then we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(16,'message','msg_064c001b56362f5a2f48de7b98','prj_064c001b545036cffcd3b5d194','agreed');
INSERT INTO "search_entries" VALUES(17,'message','msg_064c001b564c62efaa9b2962fe','prj_064c001b545036cffcd3b5d194','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(18,'knowledge','kno_064c001b63132597503c88aff6','usr_064c001b4e4bd3cc9617b53b38','部 署 手 册 ¦ 数 据 库 每 晚 备 份 ¦');
INSERT INTO "search_entries" VALUES(19,'message','msg_064c001b81381350f30f0767b6','usr_064c001b4e4bd3cc9617b53b38','on your calendar tue 3 mar 1 team check in tue 3 mar 08 00 09 00 2 signals and systems tue 3 mar 10 15 11 55 b310 3 probability tue 3 mar 16 15 17 55 a118');
INSERT INTO "search_entries" VALUES(20,'message','msg_064c001b852696784bf1b28e4d','usr_064c001b4e4bd3cc9617b53b38','add the task return the library books 45 minutes');
INSERT INTO "search_entries" VALUES(21,'conversation','cnv_064c001ba09f82715292921c84','usr_064c001b4e4bd3cc9617b53b38','suggestions');
INSERT INTO "search_entries" VALUES(22,'message','msg_064c001ba14bfa94fef15a67be','usr_064c001b4e4bd3cc9617b53b38','i suggest mon 2 mar 10 15 11 55 for write the lab report it is soon and leaves time to spare');
INSERT INTO "search_entries" VALUES(23,'conversation','cnv_064c001ba4215861ed2f1817f6','usr_064c001b56ca1d566b44b5769c','suggestions');
INSERT INTO "search_entries" VALUES(24,'message','msg_064c001ba45e1a6babe86549a3','usr_064c001b56ca1d566b44b5769c','write the user guide was due sun 1 mar 18 00 give it a new deadline');
INSERT INTO "search_entries" VALUES(25,'entity','ent_064c001bb9ff88f2f1e28b8c6c','prj_064c001b545036cffcd3b5d194','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(26,'entity','ent_064c001bba4354292d1ff97ab0','prj_064c001b545036cffcd3b5d194','database');
INSERT INTO "search_entries" VALUES(27,'entity','ent_064c001bba44afa3a5d2767ac9','prj_064c001b545036cffcd3b5d194','mysql');
INSERT INTO "search_entries" VALUES(28,'entity','ent_064c001bba46277eda191c8427','prj_064c001b545036cffcd3b5d194','kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(29,'entity','ent_064c001bba46513a083527fd10','prj_064c001b545036cffcd3b5d194','login page');
INSERT INTO "search_entries" VALUES(30,'entity','ent_064c001bba475c215207311590','prj_064c001b545036cffcd3b5d194','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(31,'entity','ent_064c001bba47803cbb9b431d79','prj_064c001b545036cffcd3b5d194','front end');
INSERT INTO "search_entries" VALUES(32,'entity','ent_064c001bba607ed1f60993ffc2','prj_064c001b545036cffcd3b5d194','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(33,'entity','ent_064c001bba6243f3db96783a33','prj_064c001b545036cffcd3b5d194','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(34,'entity','ent_064c001bba62875143dec59b94','prj_064c001b545036cffcd3b5d194','server');
INSERT INTO "search_entries" VALUES(35,'entity','ent_064c001bba637573e9d1b20a00','prj_064c001b545036cffcd3b5d194','the demo is on march 6');
INSERT INTO "search_entries" VALUES(36,'entity','ent_064c001bba63996cb9dc3794a4','prj_064c001b545036cffcd3b5d194','demo');
INSERT INTO "search_entries" VALUES(37,'entity','ent_064c001bba64b54908facaa3e8','prj_064c001b545036cffcd3b5d194','we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(38,'entity','ent_064c001bba6539d5e4c7736365','prj_064c001b545036cffcd3b5d194','postgresql');
INSERT INTO "search_entries" VALUES(39,'entity','ent_064c001bba66ac486a351243bb','prj_064c001b545036cffcd3b5d194','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(40,'entity','ent_064c001bc0db221b4b2da0a847','prj_064c001b545036cffcd3b5d194','rehearse the demo to do due 2026 03 05 22 00');
INSERT INTO "search_entries" VALUES(41,'entity','ent_064c001bc0dc24b9b9e3abda78','prj_064c001b545036cffcd3b5d194','sketch the screens done due 2026 02 27 18 00');
INSERT INTO "search_entries" VALUES(42,'entity','ent_064c001bc0dca2e084eb33e880','prj_064c001b545036cffcd3b5d194','write the user guide to do due 2026 03 01 18 00');
INSERT INTO "search_entries" VALUES(43,'entity','ent_064c001bc0dd22f37d37022220','prj_064c001b545036cffcd3b5d194','design the tables in progress due 2026 03 03 18 00');
INSERT INTO "search_entries" VALUES(44,'entity','ent_064c001bc0dd9b9e4d0afb47b3','prj_064c001b545036cffcd3b5d194','build the login page blocked due 2026 03 06 18 00');
INSERT INTO "search_entries" VALUES(45,'entity','ent_064c001bc0de2f465115769fa8','prj_064c001b545036cffcd3b5d194','list things to swap to do due 2026 03 04 18 00');
INSERT INTO "search_entries" VALUES(46,'entity','ent_064c001bc0ded7425b9462c4cd','prj_064c001b545036cffcd3b5d194','test it with classmates to do due 2026 03 09 18 00');
INSERT INTO "search_entries" VALUES(47,'conversation','cnv_064c001bd601c1be87c31249b9','usr_064c001b4e4bd3cc9617b53b38','rehearse the demo');
INSERT INTO "search_entries" VALUES(48,'message','msg_064c001bd62f4d788740ea75f9','usr_064c001b4e4bd3cc9617b53b38','the blocks can move with the deadline and nothing else changes');
INSERT INTO "search_entries" VALUES(49,'conversation','cnv_064c001beab075d66e4811e21d','usr_064c001b4e4bd3cc9617b53b38','remind me to return the books');
INSERT INTO "search_entries" VALUES(50,'message','msg_064c001beaea6ce2d0d5cb8f17','usr_064c001b4e4bd3cc9617b53b38','remind me to return the books tomorrow at 3pm');
INSERT INTO "search_entries" VALUES(51,'message','msg_064c001bee892e79f629e5e88c','usr_064c001b4e4bd3cc9617b53b38','add the task return the books i will remind you on tue 3 mar 15 00');
INSERT INTO "spaces" VALUES('usr_064c001b4964051c70c347ffce','wsp_064c001b493cab56afdecbcb5b');
INSERT INTO "spaces" VALUES('usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "spaces" VALUES('prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "spaces" VALUES('usr_064c001b56ca1d566b44b5769c','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "spaces" VALUES('usr_064c001b5731ee48cf0497c541','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "spaces" VALUES('usr_064c001b61b58cee32314ab0b9','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_batches" VALUES(1,'rev_064c001b5a35db2cc2a72d3429','rules','2026-03-02 01:00:09.065957','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_batches" VALUES(2,'rev_064c001b5a35db2cc2a72d3429','rules','2026-03-02 01:00:09.593619','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba43ff9545eb6f004f','ent_064c001bb9ff88f2f1e28b8c6c','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba43ff9545eb6f004f','ent_064c001bba4354292d1ff97ab0','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba43ff9545eb6f004f','ent_064c001bba44afa3a5d2767ac9','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba468ee002f0562943','ent_064c001bba46277eda191c8427','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba468ee002f0562943','ent_064c001bba46513a083527fd10','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba47a32b193213c635','ent_064c001bba475c215207311590','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba47a32b193213c635','ent_064c001bba47803cbb9b431d79','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba60c4487579474825','ent_064c001bba607ed1f60993ffc2','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba60c4487579474825','ent_064c001bba47803cbb9b431d79','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba60c4487579474825','ent_064c001bba475c215207311590','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba62abe1f6d6d49aab','ent_064c001bba6243f3db96783a33','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba62abe1f6d6d49aab','ent_064c001bba62875143dec59b94','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba63c5b86c2b1aa4ef','ent_064c001bba637573e9d1b20a00','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba63c5b86c2b1aa4ef','ent_064c001bba63996cb9dc3794a4','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba64d771a9c3ffde57','ent_064c001bba64b54908facaa3e8','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba64d771a9c3ffde57','ent_064c001bba4354292d1ff97ab0','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba64d771a9c3ffde57','ent_064c001bba44afa3a5d2767ac9','extended','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba64d771a9c3ffde57','ent_064c001bba6539d5e4c7736365','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba64d771a9c3ffde57','ent_064c001bb9ff88f2f1e28b8c6c','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba66ca4117d7f3865a','ent_064c001bba66ac486a351243bb','proposed','2026-03-01 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba66ca4117d7f3865a','ent_064c001bba63996cb9dc3794a4','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bba66ca4117d7f3865a','ent_064c001bba637573e9d1b20a00','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0dbcc4f8e5497d4e7','ent_064c001bc0db221b4b2da0a847','proposed','2026-03-02 01:00:02.626950',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0dc6b0ec9dddc0b92','ent_064c001bc0dc24b9b9e3abda78','verified','2026-03-02 01:00:02.761209',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0dce05c4810dab92f','ent_064c001bc0dca2e084eb33e880','proposed','2026-03-02 01:00:02.870498',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0dd64fa0217f3605f','ent_064c001bc0dd22f37d37022220','proposed','2026-03-02 01:00:02.870498',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0ddf67abf492487ca','ent_064c001bc0dd9b9e4d0afb47b3','proposed','2026-03-02 01:00:02.870498',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0de8c6ee885246c73','ent_064c001bc0de2f465115769fa8','proposed','2026-03-02 01:00:02.870498',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_changes" VALUES('evt_064c001bc0df1c776b9d3f0a93','ent_064c001bc0ded7425b9462c4cd','proposed','2026-03-02 01:00:02.870498',2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bb9ff88f2f1e28b8c6c','decision',NULL,'Let''s use MySQL for the database',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba4354292d1ff97ab0','subject','database','database',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba44afa3a5d2767ac9','subject','mysql','MySQL',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba46277eda191c8427','decision',NULL,'Kai is responsible for the login page',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba46513a083527fd10','subject','loginpage','login page',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba475c215207311590','decision',NULL,'We decided to build the front end with Vue',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba47803cbb9b431d79','subject','frontend','front end',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba607ed1f60993ffc2','option',NULL,'React is also an option for the front end',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba6243f3db96783a33','open_item',NULL,'Who pays for the server is still an open question',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba62875143dec59b94','subject','server','server',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba637573e9d1b20a00','decision',NULL,'the demo is on March 6','2026-03-06 15:59:00.000000','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba63996cb9dc3794a4','subject','demo','demo',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba64b54908facaa3e8','decision',NULL,'we switch the database from MySQL to PostgreSQL',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba6539d5e4c7736365','subject','postgresql','PostgreSQL',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bba66ac486a351243bb','decision',NULL,'The demo is moved to March 11','2026-03-11 15:59:00.000000','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0db221b4b2da0a847','task','tsk_064c001b5675f5cd5bd2b5bf60','Rehearse the demo · To do · due 2026-03-05 22:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0dc24b9b9e3abda78','task','tsk_064c001b587dc1e92dc35bd79c','Sketch the screens · Done · due 2026-02-27 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0dca2e084eb33e880','task','tsk_064c001b58c0af0a10825fcfc3','Write the user guide · To do · due 2026-03-01 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0dd22f37d37022220','task','tsk_064c001b590b6034d809874bb3','Design the tables · In progress · due 2026-03-03 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0dd9b9e4d0afb47b3','task','tsk_064c001b594ba0fd834ae99cae','Build the login page · Blocked · due 2026-03-06 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0de2f465115769fa8','task','tsk_064c001b596cb3d2f835be6c48','List things to swap · To do · due 2026-03-04 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_entities" VALUES('ent_064c001bc0ded7425b9462c4cd','task','tsk_064c001b59999ba4d00215c8f1','Test it with classmates · To do · due 2026-03-09 18:00',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba43ff9545eb6f004f','decision','Let''s use MySQL for the database','Kai','2026-02-24 11:36:00.000000','ent_064c001bb9ff88f2f1e28b8c6c','ent_064c001bba4354292d1ff97ab0',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba468ee002f0562943','decision','Kai is responsible for the login page','Lin','2026-02-24 11:39:00.000000','ent_064c001bba46277eda191c8427','ent_064c001bba46513a083527fd10',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba47a32b193213c635','decision','We decided to build the front end with Vue','Noor','2026-02-27 11:30:00.000000','ent_064c001bba475c215207311590','ent_064c001bba47803cbb9b431d79',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba60c4487579474825','option','React is also an option for the front end','Kai','2026-02-27 11:33:00.000000','ent_064c001bba607ed1f60993ffc2','ent_064c001bba47803cbb9b431d79',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba62abe1f6d6d49aab','open_item','Who pays for the server is still an open question','Lin','2026-02-27 11:36:00.000000','ent_064c001bba6243f3db96783a33','ent_064c001bba62875143dec59b94',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba63c5b86c2b1aa4ef','decision','the demo is on March 6','Noor','2026-02-27 11:39:00.000000','ent_064c001bba637573e9d1b20a00','ent_064c001bba63996cb9dc3794a4',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba64d771a9c3ffde57','decision','we switch the database from MySQL to PostgreSQL','Lin','2026-03-01 11:36:00.000000','ent_064c001bba64b54908facaa3e8','ent_064c001bba4354292d1ff97ab0',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bba66ca4117d7f3865a','decision','The demo is moved to March 11','Noor','2026-03-01 11:39:00.000000','ent_064c001bba66ac486a351243bb','ent_064c001bba63996cb9dc3794a4',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0dbcc4f8e5497d4e7','task','Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.626950','ent_064c001bc0db221b4b2da0a847',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0dc6b0ec9dddc0b92','done','Sketch the screens · Done · due 2026-02-27 18:00','Lin','2026-03-02 01:00:02.761209','ent_064c001bc0dc24b9b9e3abda78',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0dce05c4810dab92f','task','Write the user guide · To do · due 2026-03-01 18:00','Lin','2026-03-02 01:00:02.870498','ent_064c001bc0dca2e084eb33e880',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0dd64fa0217f3605f','task','Design the tables · In progress · due 2026-03-03 18:00','Lin','2026-03-02 01:00:02.870498','ent_064c001bc0dd22f37d37022220',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0ddf67abf492487ca','task','Build the login page · Blocked · due 2026-03-06 18:00','Kai','2026-03-02 01:00:02.870498','ent_064c001bc0dd9b9e4d0afb47b3',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0de8c6ee885246c73','task','List things to swap · To do · due 2026-03-04 18:00','Lin','2026-03-02 01:00:02.870498','ent_064c001bc0de2f465115769fa8',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_events" VALUES('evt_064c001bc0df1c776b9d3f0a93','task','Test it with classmates · To do · due 2026-03-09 18:00','Kai','2026-03-02 01:00:02.870498','ent_064c001bc0ded7425b9462c4cd',NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bb9fe8f5c1edc942065','evt_064c001bba43ff9545eb6f004f',0,'message','msg_064c001b55ef256be12be2ba94','6-1','cnv_064c001b546c8ee688f6795739',1,0,33,'Let''s use MySQL for the database.','Kai','2026-02-24 11:33:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bb9ff330004dc513144','evt_064c001bba43ff9545eb6f004f',1,'message','msg_064c001b55f47f0809b8347bb0','6-2','cnv_064c001b546c8ee688f6795739',1,0,7,'Agreed.','Noor','2026-02-24 11:36:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba45c7b158e9f64b35','evt_064c001bba468ee002f0562943',0,'message','msg_064c001b5605021d72627ee631','6-3','cnv_064c001b546c8ee688f6795739',1,0,47,'Decided: Kai is responsible for the login page.','Lin','2026-02-24 11:39:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba472774514ac27592','evt_064c001bba47a32b193213c635',0,'message','msg_064c001b560f06aa865f27202c','3-0','cnv_064c001b546c8ee688f6795739',1,0,43,'We decided to build the front end with Vue.','Noor','2026-02-27 11:30:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba5f780c4db27be956','evt_064c001bba60c4487579474825',0,'message','msg_064c001b56129cc99ec0c01d80','3-1','cnv_064c001b546c8ee688f6795739',1,0,42,'React is also an option for the front end.','Kai','2026-02-27 11:33:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba6209a7b66f26ee02','evt_064c001bba62abe1f6d6d49aab',0,'message','msg_064c001b56161ad8cbe2727741','3-2','cnv_064c001b546c8ee688f6795739',1,0,50,'Who pays for the server is still an open question.','Lin','2026-02-27 11:36:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba63389ad38a49ac18','evt_064c001bba63c5b86c2b1aa4ef',0,'message','msg_064c001b5629d99c17a5cd312e','3-3','cnv_064c001b546c8ee688f6795739',1,0,32,'Decided: the demo is on March 6.','Noor','2026-02-27 11:39:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba645ace9633e71e98','evt_064c001bba64d771a9c3ffde57',0,'message','msg_064c001b5632a6d4c434d24b6e','1-1','cnv_064c001b546c8ee688f6795739',1,0,53,'Then we switch the database from MySQL to PostgreSQL.','Lin','2026-03-01 11:33:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba6486d6fb1a604577','evt_064c001bba64d771a9c3ffde57',1,'message','msg_064c001b56362f5a2f48de7b98','1-2','cnv_064c001b546c8ee688f6795739',1,0,7,'Agreed.','Kai','2026-03-01 11:36:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bba667c43b870cc538b','evt_064c001bba66ca4117d7f3865a',0,'message','msg_064c001b564c62efaa9b2962fe','1-3','cnv_064c001b546c8ee688f6795739',1,0,30,'The demo is moved to March 11.','Noor','2026-03-01 11:39:00.000000',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0db8bcc247da556f2','evt_064c001bc0dbcc4f8e5497d4e7',0,'task','tsk_064c001b5675f5cd5bd2b5bf60','tsk_064c001b5675f5cd5bd2b5bf60',NULL,1,0,48,'Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.626950',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0dc458cde3c015980','evt_064c001bc0dc6b0ec9dddc0b92',0,'task','tsk_064c001b587dc1e92dc35bd79c','tsk_064c001b587dc1e92dc35bd79c',NULL,3,0,48,'Sketch the screens · Done · due 2026-02-27 18:00','Lin','2026-03-02 01:00:02.761209',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0dcbdca0967a28a7f','evt_064c001bc0dce05c4810dab92f',0,'task','tsk_064c001b58c0af0a10825fcfc3','tsk_064c001b58c0af0a10825fcfc3',NULL,2,0,51,'Write the user guide · To do · due 2026-03-01 18:00','Lin','2026-03-02 01:00:02.870498',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0dd40572e652e761f','evt_064c001bc0dd64fa0217f3605f',0,'task','tsk_064c001b590b6034d809874bb3','tsk_064c001b590b6034d809874bb3',NULL,3,0,54,'Design the tables · In progress · due 2026-03-03 18:00','Lin','2026-03-02 01:00:02.870498',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0ddb784d1da516e4f','evt_064c001bc0ddf67abf492487ca',0,'task','tsk_064c001b594ba0fd834ae99cae','tsk_064c001b594ba0fd834ae99cae',NULL,4,0,53,'Build the login page · Blocked · due 2026-03-06 18:00','Kai','2026-03-02 01:00:02.870498',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0de4b21326262cce1','evt_064c001bc0de8c6ee885246c73',0,'task','tsk_064c001b596cb3d2f835be6c48','tsk_064c001b596cb3d2f835be6c48',NULL,2,0,50,'List things to swap · To do · due 2026-03-04 18:00','Lin','2026-03-02 01:00:02.870498',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_evidence" VALUES('evd_064c001bc0def6275cb0b0f8ec','evt_064c001bc0df1c776b9d3f0a93',0,'task','tsk_064c001b59999ba4d00215c8f1','tsk_064c001b59999ba4d00215c8f1',NULL,2,0,54,'Test it with classmates · To do · due 2026-03-09 18:00','Kai','2026-03-02 01:00:02.870498',NULL,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_publications" VALUES('prj_064c001b545036cffcd3b5d194',2,'2026-03-02 01:00:09.764384','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b55cfdda02cc4f6abd2',1,1,'cnv_064c001b546c8ee688f6795739',42,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b55ef256be12be2ba94',1,1,'cnv_064c001b546c8ee688f6795739',33,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b55f47f0809b8347bb0',1,1,'cnv_064c001b546c8ee688f6795739',7,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b5605021d72627ee631',1,1,'cnv_064c001b546c8ee688f6795739',47,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b560ac5caa430af7b07',1,1,'cnv_064c001b546c8ee688f6795739',28,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b560f06aa865f27202c',1,1,'cnv_064c001b546c8ee688f6795739',43,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b56129cc99ec0c01d80',1,1,'cnv_064c001b546c8ee688f6795739',42,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b56161ad8cbe2727741',1,1,'cnv_064c001b546c8ee688f6795739',50,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b5629d99c17a5cd312e',1,1,'cnv_064c001b546c8ee688f6795739',32,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b562ee4ea8bda2e53dc',1,1,'cnv_064c001b546c8ee688f6795739',52,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b5632a6d4c434d24b6e',1,1,'cnv_064c001b546c8ee688f6795739',53,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b56362f5a2f48de7b98',1,1,'cnv_064c001b546c8ee688f6795739',7,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('msg_064c001b564c62efaa9b2962fe',1,1,'cnv_064c001b546c8ee688f6795739',30,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b5675f5cd5bd2b5bf60',1,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b587dc1e92dc35bd79c',3,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b58c0af0a10825fcfc3',2,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b590b6034d809874bb3',3,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b594ba0fd834ae99cae',4,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b596cb3d2f835be6c48',2,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_readings" VALUES('tsk_064c001b59999ba4d00215c8f1',2,2,NULL,0,1,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba44f89c0f006831fc','about','ent_064c001bb9ff88f2f1e28b8c6c','ent_064c001bba4354292d1ff97ab0','evt_064c001bba43ff9545eb6f004f','2026-02-24 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba45597a226ae86327','mentions','ent_064c001bb9ff88f2f1e28b8c6c','ent_064c001bba44afa3a5d2767ac9','evt_064c001bba43ff9545eb6f004f','2026-02-24 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba46f249166b64eb77','about','ent_064c001bba46277eda191c8427','ent_064c001bba46513a083527fd10','evt_064c001bba468ee002f0562943','2026-02-24 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba48199778809587e8','about','ent_064c001bba475c215207311590','ent_064c001bba47803cbb9b431d79','evt_064c001bba47a32b193213c635','2026-02-27 11:30:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba6156a0c0bd9d60b6','about','ent_064c001bba607ed1f60993ffc2','ent_064c001bba47803cbb9b431d79','evt_064c001bba60c4487579474825','2026-02-27 11:33:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba61a0f6bd6408ecdc','alternative','ent_064c001bba607ed1f60993ffc2','ent_064c001bba475c215207311590','evt_064c001bba60c4487579474825','2026-02-27 11:33:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba6309b6b92751f57c','about','ent_064c001bba6243f3db96783a33','ent_064c001bba62875143dec59b94','evt_064c001bba62abe1f6d6d49aab','2026-02-27 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba642052c4cfe72cfa','about','ent_064c001bba637573e9d1b20a00','ent_064c001bba63996cb9dc3794a4','evt_064c001bba63c5b86c2b1aa4ef','2026-02-27 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba65799c9b9ca806a9','about','ent_064c001bba64b54908facaa3e8','ent_064c001bba4354292d1ff97ab0','evt_064c001bba64d771a9c3ffde57','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba65cf32ec9bd9f4be','mentions','ent_064c001bba64b54908facaa3e8','ent_064c001bba44afa3a5d2767ac9','evt_064c001bba64d771a9c3ffde57','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba660706516cb58986','mentions','ent_064c001bba64b54908facaa3e8','ent_064c001bba6539d5e4c7736365','evt_064c001bba64d771a9c3ffde57','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba6635ae4b2edbf5be','replaces','ent_064c001bba64b54908facaa3e8','ent_064c001bb9ff88f2f1e28b8c6c','evt_064c001bba64d771a9c3ffde57','2026-03-01 11:36:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba671a531a0615f9d6','about','ent_064c001bba66ac486a351243bb','ent_064c001bba63996cb9dc3794a4','evt_064c001bba66ca4117d7f3865a','2026-03-01 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "story_relations" VALUES('rel_064c001bba6742b075d91bf69a','replaces','ent_064c001bba66ac486a351243bb','ent_064c001bba637573e9d1b20a00','evt_064c001bba66ca4117d7f3865a','2026-03-01 11:39:00.000000',1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "supervisor_settings" VALUES('usr_064c001b4e4bd3cc9617b53b38',1,'{"project_ids": ["prj_064c001b545036cffcd3b5d194"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}',NULL,50,6000,'panel',NULL,'wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_comments" VALUES('cmt_064c001b59d0ffe14860de1623','2026-03-02 01:00:02.847475','I asked the IT office again. They say this week.','usr_064c001b5731ee48cf0497c541','tsk_064c001b594ba0fd834ae99cae','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5a9e24f2fdf758638e','2026-03-02 01:00:02.337509','to_do',NULL,'2026-04-06 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b51fcb64df4f22f9570','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ac5781cf8e2cf8f8a','2026-03-02 01:00:02.381994','to_do',NULL,'2026-03-03 15:59:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52b2f8c028612783e1','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ac92b8c780d48d2f9','2026-03-02 01:00:02.383281','to_do',NULL,'2026-03-07 15:59:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52bd3321c258b598de','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ade4f563bb50a92ae','2026-03-02 01:00:02.384293','to_do',NULL,'2026-03-14 15:59:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52c20fe803cd8ecc67','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ae1ff7a0fc9da8a95','2026-03-02 01:00:02.385084','to_do',NULL,'2026-03-03 15:59:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52c5fd1ebeedeb5787','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ae4b0bb756ea15085','2026-03-02 01:00:02.386243','to_do',NULL,'2026-03-01 15:59:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52c917a586f0de18ac','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ae75cafd3bc99000d','2026-03-02 01:00:02.386994','to_do',NULL,NULL,NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52cd8c32e6ffcadfb4','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b0c6809b7fa5048d3','2026-03-02 01:00:02.398154','done',NULL,NULL,NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b52f132a978c1321b20','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b12702ef6c431d57c','2026-03-02 01:00:02.404296','to_do',NULL,NULL,NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b530f119b9ff8093837','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b1587f82314e1e05c','2026-03-02 01:00:02.415104','to_do',NULL,NULL,NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b5339f8fdd9d4219cf2','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b2476e42419e2a085','2026-03-02 01:00:02.627351','to_do',NULL,'2026-03-05 14:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b4e4bd3cc9617b53b38',NULL,'tsk_064c001b5675f5cd5bd2b5bf60','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b7924734aba431f40','2026-03-02 01:00:02.759999','done',NULL,'2026-02-27 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b56ca1d566b44b5769c',NULL,'tsk_064c001b587dc1e92dc35bd79c','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b7e1b64f99290b939','2026-03-02 01:00:02.777143','to_do',NULL,'2026-03-01 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b56ca1d566b44b5769c',NULL,'tsk_064c001b58c0af0a10825fcfc3','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b8118713afdbead2d','2026-03-02 01:00:02.796994','in_progress',NULL,'2026-03-03 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b56ca1d566b44b5769c',NULL,'tsk_064c001b590b6034d809874bb3','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5b83d93b2556f946e3','2026-03-02 01:00:02.812691','blocked',NULL,'2026-03-06 10:00:00.000000',NULL,'The school has not sent a test account','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b5731ee48cf0497c541',NULL,'tsk_064c001b594ba0fd834ae99cae','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ba16e37c821b92682','2026-03-02 01:00:02.824532','to_do',NULL,'2026-03-04 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b56ca1d566b44b5769c',NULL,'tsk_064c001b596cb3d2f835be6c48','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_history" VALUES('hst_064c001b5ba6e15c8d73cb32b7','2026-03-02 01:00:02.834453','to_do',NULL,'2026-03-09 10:00:00.000000',NULL,'','usr_064c001b4e4bd3cc9617b53b38','usr_064c001b5731ee48cf0497c541',NULL,'tsk_064c001b59999ba4d00215c8f1','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "task_links" VALUES('lnk_064c001b59e9b8bd293fb7f5f1','2026-03-02 01:00:02.853289','https://example.com/sign-in','Sign-in guide','usr_064c001b5731ee48cf0497c541','tsk_064c001b594ba0fd834ae99cae','prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "tasks" VALUES('tsk_064c001b51fcb64df4f22f9570','usr_064c001b4e4bd3cc9617b53b38','Write the term paper',2,'2026-04-06 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.336561','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',24,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52b2f8c028612783e1','usr_064c001b4e4bd3cc9617b53b38','Write the lab report',1,'2026-03-03 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.380606','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52bd3321c258b598de','usr_064c001b4e4bd3cc9617b53b38','Revise for the probability quiz',2,'2026-03-07 15:59:00.000000',NULL,3,0,NULL,0,'[]','2026-03-02 01:00:02.382695','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',3,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52c20fe803cd8ecc67','usr_064c001b4e4bd3cc9617b53b38','Draft the scholarship application',2,'2026-03-14 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.383976','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52c5fd1ebeedeb5787','usr_064c001b4e4bd3cc9617b53b38','Collect the parcel',3,'2026-03-03 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.384804','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52c917a586f0de18ac','usr_064c001b4e4bd3cc9617b53b38','Pay the dormitory fee',3,'2026-03-01 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.385911','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52cd8c32e6ffcadfb4','usr_064c001b4e4bd3cc9617b53b38','Sort last term''s notes',4,NULL,NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.386743','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b52f132a978c1321b20','usr_064c001b4e4bd3cc9617b53b38','Choose a topic',2,NULL,NULL,1,0,'pln_064c001b52d544a0723522fc07',1,'[]','2026-03-02 01:00:02.396201','to_do','2026-03-02 01:00:02.432943',NULL,NULL,2,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b530f119b9ff8093837','usr_064c001b4e4bd3cc9617b53b38','Book a time with the tutor',2,NULL,'2026-03-04 01:00:00.000000',1,0,'pln_064c001b52d544a0723522fc07',2,'[]','2026-03-02 01:00:02.403920','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b5339f8fdd9d4219cf2','usr_064c001b4e4bd3cc9617b53b38','Build a prototype',2,NULL,NULL,4,0,'pln_064c001b52d544a0723522fc07',3,'[]','2026-03-02 01:00:02.414565','to_do',NULL,NULL,NULL,1,'usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244',4,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b5675f5cd5bd2b5bf60','usr_064c001b4e4bd3cc9617b53b38','Rehearse the demo',2,'2026-03-05 14:00:00.000000',NULL,2,0,NULL,0,'["msg_064c001b5629d99c17a5cd312e"]','2026-03-02 01:00:02.626950','to_do',NULL,NULL,NULL,1,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',2,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b587dc1e92dc35bd79c','usr_064c001b56ca1d566b44b5769c','Sketch the screens',2,'2026-02-27 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.759675','to_do','2026-03-02 01:00:02.761209',NULL,NULL,3,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b58c0af0a10825fcfc3','usr_064c001b56ca1d566b44b5769c','Write the user guide',2,'2026-03-01 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.776814','to_do',NULL,NULL,NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b590b6034d809874bb3','usr_064c001b56ca1d566b44b5769c','Design the tables',2,'2026-03-03 10:00:00.000000',NULL,4,0,NULL,0,'[]','2026-03-02 01:00:02.795961','in_progress',NULL,NULL,NULL,3,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',4,0,NULL,'','','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b594ba0fd834ae99cae','usr_064c001b5731ee48cf0497c541','Build the login page',2,'2026-03-06 10:00:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.812361','blocked',NULL,NULL,NULL,4,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',1,0,NULL,'Sign in with a student number.','The school has not sent a test account','[]');
INSERT INTO "tasks" VALUES('tsk_064c001b596cb3d2f835be6c48','usr_064c001b56ca1d566b44b5769c','List things to swap',2,'2026-03-04 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.824180','to_do',NULL,NULL,NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',32,0,NULL,'','','["tsk_064c001b590b6034d809874bb3"]');
INSERT INTO "tasks" VALUES('tsk_064c001b59999ba4d00215c8f1','usr_064c001b5731ee48cf0497c541','Test it with classmates',2,'2026-03-09 10:00:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.834057','to_do',NULL,NULL,NULL,2,'prj_064c001b545036cffcd3b5d194','wsp_064c001b4e44da1e8fb1769244',16,0,NULL,'','','["tsk_064c001b594ba0fd834ae99cae", "tsk_064c001b596cb3d2f835be6c48"]');
INSERT INTO "tool_calls" VALUES('cal_064c001b7f39db57af03bf49b1','usr_064c001b4e4bd3cc9617b53b38','cnv_064c001b53c3b9b60f922bd475','list_events','assistant','ok','3.0','b2c5042236d28d4938350bf9b2f75a4226aee729090c13f99fc45dbe51c05d32','trc_064c001b5428a538fa64711101',266,'2026-03-02 01:00:05.372471','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "topics" VALUES('tpc_064c001b816d3d1a0e515a75a8','cnv_064c001b53c3b9b60f922bd475','msg_064c001b53bbd0e8744ec9a2eb','usr_064c001b4e4bd3cc9617b53b38','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b4e4bd3cc9617b53b38": {"at": "2026-03-02T01:00:05.696114Z", "card_id": "prp_064c001b85333f1b5bcece949a"}}}','2026-03-02 01:00:05.696114','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "topics" VALUES('tpc_064c001bef2812b73a25cb7ef4','cnv_064c001beab075d66e4811e21d','msg_064c001beaab0ea26fd36b8cb6','usr_064c001b4e4bd3cc9617b53b38','','execute',NULL,0.0,NULL,NULL,'{"left_open": {"usr_064c001b4e4bd3cc9617b53b38": {"at": "2026-03-02T01:00:12.633276Z", "card_id": "prp_064c001beee27b9cc9a840f5d0"}}}','2026-03-02 01:00:12.633276','usr_064c001b4e4bd3cc9617b53b38','wsp_064c001b4e44da1e8fb1769244');
INSERT INTO "users" VALUES('usr_064c001b4964051c70c347ffce','olga','olga','scrypt:32768:8:1$GlYbcww6cM584JKT$e36a782c05f313a2cd185273f74a40e039fa1f5cfff6547517f85ca6e703358c96d0169a8e539ac76ad77310956e98395a031074cb1fb3a41370a1e813027752','operator','en','Asia/Shanghai','campus','2026-03-02 01:00:01.772855','wsp_064c001b493cab56afdecbcb5b',NULL,NULL);
INSERT INTO "users" VALUES('usr_064c001b4e4bd3cc9617b53b38','demo','demo','scrypt:32768:8:1$kSiuKGY1m2LZVZVS$9fe3beb89b999886a00f89a4fb338224f72802d6ed20f374dcf26d0bc705cc0981de020fe4cbefe5035b00eb1a814b1453f0af1d0292e486065c995f566dcea8','member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.091713','wsp_064c001b4e44da1e8fb1769244',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b56ca1d566b44b5769c','demo-17fe15','Lin',NULL,'member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.648267','wsp_064c001b4e44da1e8fb1769244',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b5731ee48cf0497c541','demo-4b4721','Kai',NULL,'member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.674982','wsp_064c001b4e44da1e8fb1769244',NULL,1);
INSERT INTO "users" VALUES('usr_064c001b61b58cee32314ab0b9','tom','tom',NULL,'member','zh','Asia/Shanghai','campus','2026-03-02 01:00:03.364062','wsp_064c001b4e44da1e8fb1769244',NULL,NULL);
INSERT INTO "workspaces" VALUES('wsp_064c001b493cab56afdecbcb5b','Operations',0,'2026-03-02 01:00:01.760534');
INSERT INTO "workspaces" VALUES('wsp_064c001b4e44da1e8fb1769244','demo',1,'2026-03-02 01:00:02.090012');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',41);
INSERT INTO "sqlite_sequence" VALUES('story_batches',2);
COMMIT;
