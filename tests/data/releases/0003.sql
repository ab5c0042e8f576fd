BEGIN;
CREATE TABLE alembic_version ( version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num) );
CREATE TABLE installation ( "key" TEXT NOT NULL, value TEXT NOT NULL, CONSTRAINT pk_installation PRIMARY KEY ("key") );
CREATE TABLE workspaces ( id TEXT NOT NULL, name TEXT NOT NULL, is_sample BOOLEAN NOT NULL, created_at DATETIME NOT NULL, CONSTRAINT pk_workspaces PRIMARY KEY (id), CONSTRAINT uq_workspaces_name UNIQUE (name) );
CREATE TABLE audit_entries ( id INTEGER NOT NULL, trace_id TEXT NOT NULL, user_id TEXT, action TEXT NOT NULL, subject_id TEXT NOT NULL, detail JSON NOT NULL, at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_audit_entries PRIMARY KEY (id), CONSTRAINT fk_audit_entries_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_audit_entries_subject_id ON audit_entries (subject_id);
CREATE INDEX ix_audit_entries_trace_id ON audit_entries (trace_id);
CREATE INDEX ix_audit_entries_workspace_id ON audit_entries (workspace_id);
CREATE TABLE feishu_bots ( id TEXT NOT NULL, app_id TEXT NOT NULL, encrypted_secret TEXT NOT NULL, encrypted_verification_token TEXT, encrypted_encrypt_key TEXT, mode VARCHAR(40) NOT NULL, base_url TEXT NOT NULL, trusted BOOLEAN NOT NULL, revision INTEGER NOT NULL, open_id TEXT, name TEXT, tenant_key TEXT, health VARCHAR(40) NOT NULL, last_error TEXT, holder TEXT, held_until DATETIME, heard_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_bots PRIMARY KEY (id), CONSTRAINT fk_feishu_bots_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_bots_app_id UNIQUE (app_id), CONSTRAINT uq_feishu_bots_workspace_id UNIQUE (workspace_id) );
CREATE INDEX ix_feishu_bots_workspace_id ON feishu_bots (workspace_id);
CREATE TABLE model_calls ( id TEXT NOT NULL, connection_id TEXT NOT NULL, model TEXT NOT NULL, purpose TEXT NOT NULL, trace_id TEXT NOT NULL, outcome TEXT NOT NULL, input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, milliseconds INTEGER NOT NULL, at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_model_calls PRIMARY KEY (id), CONSTRAINT fk_model_calls_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_model_calls_at ON model_calls (at);
CREATE INDEX ix_model_calls_trace_id ON model_calls (trace_id);
CREATE INDEX ix_model_calls_workspace_id ON model_calls (workspace_id);
CREATE TABLE model_connections ( id TEXT NOT NULL, name TEXT NOT NULL, kind VARCHAR(40) NOT NULL, base_url TEXT NOT NULL, encrypted_key TEXT, model TEXT NOT NULL, extra_body JSON NOT NULL, is_default BOOLEAN NOT NULL, trusted BOOLEAN NOT NULL, takes_json_mode BOOLEAN NOT NULL, mcp_token_digest TEXT, gate JSON, workspace_id TEXT NOT NULL, CONSTRAINT pk_model_connections PRIMARY KEY (id), CONSTRAINT fk_model_connections_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_model_connections_mcp_token_digest UNIQUE (mcp_token_digest) );
CREATE INDEX ix_model_connections_workspace_id ON model_connections (workspace_id);
CREATE TABLE outbox ( id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, queue VARCHAR(40) NOT NULL, payload JSON NOT NULL, trace_id TEXT NOT NULL, mock_now DATETIME, status VARCHAR(40) NOT NULL, run_at DATETIME NOT NULL, ordering_key TEXT, timer TEXT, attempts INTEGER NOT NULL, lease TEXT, last_error TEXT, created_at DATETIME NOT NULL, finished_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT fk_outbox_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_outbox_ordering_key_status ON outbox (ordering_key, status);
CREATE INDEX ix_outbox_status_run_at ON outbox (status, run_at);
CREATE INDEX ix_outbox_timer_status ON outbox (timer, status);
CREATE INDEX ix_outbox_trace_id ON outbox (trace_id);
CREATE INDEX ix_outbox_workspace_id ON outbox (workspace_id);
CREATE UNIQUE INDEX uq_outbox_running_ordering_key ON outbox (ordering_key) WHERE status = 'running';
CREATE TABLE outside_servers ( id TEXT NOT NULL, name TEXT NOT NULL, prefix TEXT NOT NULL, url TEXT NOT NULL, header TEXT, encrypted_token TEXT, trusted BOOLEAN NOT NULL, timeout_ms INTEGER NOT NULL, project_ids JSON NOT NULL, tools JSON NOT NULL, listed_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_outside_servers PRIMARY KEY (id), CONSTRAINT fk_outside_servers_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_outside_servers_workspace_id_prefix UNIQUE (workspace_id, prefix) );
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
CREATE TABLE imported_calendars ( id TEXT NOT NULL, name TEXT NOT NULL, imported_at DATETIME NOT NULL, timetable BOOLEAN NOT NULL, subscribed BOOLEAN NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_imported_calendars PRIMARY KEY (id), CONSTRAINT fk_imported_calendars_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_imported_calendars_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE feishu_people ( id TEXT NOT NULL, bot_id TEXT NOT NULL, open_id TEXT NOT NULL, name TEXT NOT NULL, user_id TEXT, wrong_codes INTEGER NOT NULL, wrong_code_at DATETIME, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_people PRIMARY KEY (id), CONSTRAINT fk_feishu_people_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_people_user_id FOREIGN KEY(user_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_people_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_people_bot_id_open_id UNIQUE (bot_id, open_id) );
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
CREATE TABLE feishu_chats ( id TEXT NOT NULL, bot_id TEXT NOT NULL, chat_id TEXT NOT NULL, project_id TEXT, conversation_id TEXT, paused BOOLEAN NOT NULL, greeted BOOLEAN NOT NULL, name TEXT, ended_at DATETIME, purged_at DATETIME, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_chats PRIMARY KEY (id), CONSTRAINT fk_feishu_chats_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_feishu_chats_project_id FOREIGN KEY(project_id) REFERENCES projects (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_chats_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_feishu_chats_bot_id_chat_id UNIQUE (bot_id, chat_id) );
CREATE INDEX ix_feishu_chats_conversation_id ON feishu_chats (conversation_id);
CREATE INDEX ix_feishu_chats_project_id ON feishu_chats (project_id);
CREATE INDEX ix_feishu_chats_workspace_id ON feishu_chats (workspace_id);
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
CREATE TABLE proposals ( id TEXT NOT NULL, command TEXT NOT NULL, args JSON NOT NULL, alternatives JSON NOT NULL, seen JSON, draft JSON, decider_id TEXT NOT NULL, admins_decide BOOLEAN NOT NULL, conversation_id TEXT, source_message_ids JSON NOT NULL, trace_id TEXT NOT NULL, created_at DATETIME NOT NULL, expires_at DATETIME NOT NULL, status VARCHAR(40) NOT NULL, decided_by TEXT, decided_at DATETIME, idempotency_key TEXT, applied_args JSON, apply_id TEXT, result JSON, stale_reason TEXT, stale_message TEXT, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_proposals PRIMARY KEY (id), CONSTRAINT fk_proposals_conversation_id FOREIGN KEY(conversation_id) REFERENCES conversations (id) ON DELETE SET NULL, CONSTRAINT fk_proposals_decided_by FOREIGN KEY(decided_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_proposals_decider_id FOREIGN KEY(decider_id) REFERENCES users (id) ON DELETE CASCADE, CONSTRAINT fk_proposals_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_proposals_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE tasks ( id TEXT NOT NULL, owner_id TEXT, title TEXT NOT NULL, priority SMALLINT NOT NULL, deadline_at DATETIME, remind_at DATETIME, estimated_sections SMALLINT NOT NULL, splittable BOOLEAN NOT NULL, plan_id TEXT, position INTEGER NOT NULL, source_message_ids JSON NOT NULL, created_at DATETIME NOT NULL, open_status VARCHAR(40) NOT NULL, completed_at DATETIME, deleted_at DATETIME, set_aside_version INTEGER, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_tasks PRIMARY KEY (id), CONSTRAINT fk_tasks_owner_id FOREIGN KEY(owner_id) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_tasks_plan_id FOREIGN KEY(plan_id) REFERENCES plans (id) ON DELETE SET NULL, CONSTRAINT fk_tasks_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_tasks_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE feishu_copies ( entry_id TEXT NOT NULL, bot_id TEXT NOT NULL, feishu_message_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_feishu_copies PRIMARY KEY (entry_id), CONSTRAINT fk_feishu_copies_bot_id FOREIGN KEY(bot_id) REFERENCES feishu_bots (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_copies_entry_id FOREIGN KEY(entry_id) REFERENCES messages (id) ON DELETE CASCADE, CONSTRAINT fk_feishu_copies_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE schedule_events ( id TEXT NOT NULL, title TEXT NOT NULL, location TEXT NOT NULL, start DATETIME NOT NULL, "end" DATETIME NOT NULL, all_day BOOLEAN NOT NULL, busy BOOLEAN NOT NULL, earliest DATETIME NOT NULL, latest DATETIME NOT NULL, remind_before INTEGER, series TEXT, skipped JSON NOT NULL, detached_from TEXT, calendar_id TEXT, uid TEXT, fingerprint TEXT, task_id TEXT, task_source_type TEXT, makeup_for_event_id TEXT, active_preview_id TEXT, pinned BOOLEAN NOT NULL, version INTEGER NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_schedule_events PRIMARY KEY (id), CONSTRAINT fk_schedule_events_active_preview_id FOREIGN KEY(active_preview_id) REFERENCES proposals (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_calendar_id FOREIGN KEY(calendar_id) REFERENCES imported_calendars (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_detached_from FOREIGN KEY(detached_from) REFERENCES schedule_events (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_makeup_for_event_id FOREIGN KEY(makeup_for_event_id) REFERENCES schedule_events (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_schedule_events_task_id FOREIGN KEY(task_id) REFERENCES tasks (id) ON DELETE SET NULL, CONSTRAINT fk_schedule_events_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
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
CREATE TABLE "users" ( id TEXT NOT NULL, name TEXT NOT NULL, display_name TEXT NOT NULL, password_hash TEXT, role VARCHAR(40) NOT NULL, locale TEXT NOT NULL, timezone TEXT NOT NULL, day VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, removed_at DATETIME, CONSTRAINT pk_users PRIMARY KEY (id), CONSTRAINT fk_users_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_users_name UNIQUE (name), CONSTRAINT fk_users_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE );
CREATE INDEX ix_users_workspace_id ON users (workspace_id);
INSERT INTO "active_schedule_previews" VALUES('prp_064c001b6b00d940cabfde0118','trg_064c001b697142133a45eeb312','It is due Tue 3 Mar 23:59, and not on your calendar yet.','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.','[{"candidate_id": "slot-20260302T0215Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 10:15\u201311:55", "changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T0815Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 16:15\u201317:55", "changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T1100Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 19:00\u201320:40", "changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}]','slot-20260302T0215Z','rules',0,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_previews" VALUES('prp_064c001b9349e9de4548d6ebc9','trg_064c001b8e103be18d2a36dca9','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','The blocks can move with the deadline, and nothing else changes.','[{"candidate_id": "along", "candidate_type": "repair", "summary": "Move 1 block", "changes": [{"op": "move", "task_id": "tsk_064c001b5bdb787561b6f8bdac", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b5c7a6c448dbe3c0c1d"}], "dimensions": null}, {"candidate_id": "least", "candidate_type": "repair", "summary": "Change only the deadline", "changes": [], "dimensions": null}]','along','rules',0,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001b6b5bc7d72b9ed582c4','cnv_064c001b6ac6a1c6b4dd8b3d23','trg_064c001b697142133a45eeb312','prp_064c001b6b00d940cabfde0118','ready_preview','{"expires_at": "2026-03-02T02:00:03.972462Z", "last_candidate_id": "slot-20260302T0215Z", "last_notification_id": "ntf_064c001b6b3df9feb328a9d90b", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:03.996948','2026-03-02 01:00:03.996959','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001b93acbe054d90df25bc','cnv_064c001b92b4a9c7478212696e','trg_064c001b8e103be18d2a36dca9','prp_064c001b9349e9de4548d6ebc9','ready_preview','{"expires_at": "2026-03-09T01:00:06.612618Z", "last_candidate_id": "along", "last_notification_id": "ntf_064c001b93a32ea7f60bd4e16b", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:06.642461','2026-03-02 01:00:06.642486','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001b558faf651c36c48da2','watch:tsk_064c001b581498348f09594d35:after:none','trg_064c001b697142133a45eeb312','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b697142133a45eeb312','important_urgent_task','task_pool','tsk_064c001b581498348f09594d35','tsk_064c001b581498348f09594d35',1,'2 by 2026-03-03 15:59:00+00:00','tsk_064c001b581498348f09594d35',NULL,'worker','preview_generated','select_candidate','needs_time',0,'cnv_064c001b6ac6a1c6b4dd8b3d23','prp_064c001b6b00d940cabfde0118','trc_064c001b6971951a7832954ceb',0,'2026-03-02 01:00:03.875635','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001b8e103be18d2a36dca9','decision_changed','decision','ent_064c001b79554181bf202bfb19','tsk_064c001b5bdb787561b6f8bdac',1,'2 by 2026-03-05 14:00:00+00:00','usr_064c001b558faf651c36c48da2:ent_064c001b79554181bf202bfb19','{"target_id": "ent_064c001b79554181bf202bfb19", "clashes": [], "shifts": [{"task_id": "tsk_064c001b5bdb787561b6f8bdac", "old_decision_id": "ent_064c001b7827f0940a1046c5db", "decision_id": "ent_064c001b79554181bf202bfb19", "before": "2026-03-05T14:00:00Z", "after": "2026-03-10T14:00:00Z", "blocks": [{"id": "evt_064c001b5c7a6c448dbe3c0c1d", "task_id": "tsk_064c001b5bdb787561b6f8bdac", "span": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}, "deadline": "2026-03-05T14:00:00Z", "pinned": false}]}]}','worker','preview_generated','select_candidate','needs_repair',0,'cnv_064c001b92b4a9c7478212696e','prp_064c001b9349e9de4548d6ebc9','trc_064c001b8e107adc51c520580f',0,'2026-03-02 01:00:06.275951','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "alembic_version" VALUES('0003');
INSERT INTO "api_tokens" VALUES('tok_064c001b6288a125ed30b2c509','usr_064c001b558faf651c36c48da2','tests','4e264ee5965e4f4d2be208b45158e70a41205d244b41f951e3e28a880c8a2ac4','wX40','2026-03-02 01:00:03.423087','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(1,'trc_064c001b51c79bf9dabcf79b21','usr_064c001b51accf050b933efdb7','user.created','usr_064c001b51accf050b933efdb7','{"role": "operator"}','2026-03-02 01:00:02.319284','wsp_064c001b518d508681e64d9c3e');
INSERT INTO "audit_entries" VALUES(2,'trc_064c001b5242418b7a35cbcf91','usr_064c001b51accf050b933efdb7','model.saved','llm_064c001b5235a0c2962a5325f6','{}','2026-03-02 01:00:02.350679','wsp_064c001b518d508681e64d9c3e');
INSERT INTO "audit_entries" VALUES(3,'trc_064c001b524f7c1fdcb934f4fd','usr_064c001b51accf050b933efdb7','model.chosen','llm_064c001b5235a0c2962a5325f6','{}','2026-03-02 01:00:02.354088','wsp_064c001b518d508681e64d9c3e');
INSERT INTO "audit_entries" VALUES(4,'trc_064c001b527f373ff6bdf2220d','usr_064c001b51accf050b933efdb7','model.chosen','wsp_064c001b518d508681e64d9c3e','{}','2026-03-02 01:00:02.370355','wsp_064c001b518d508681e64d9c3e');
INSERT INTO "audit_entries" VALUES(5,'trc_064c001b5592d4d350d2654d0a','usr_064c001b558faf651c36c48da2','user.created','usr_064c001b558faf651c36c48da2','{"role": "member"}','2026-03-02 01:00:02.567905','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(6,'trc_064c001b5a7d682171c60843af','usr_064c001b558faf651c36c48da2','project.created','prj_064c001b5a6b813f6681c5beb6','{}','2026-03-02 01:00:02.890115','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(7,'trc_064c001b61f179bf5d781a2bd4','usr_064c001b558faf651c36c48da2','user.password_set','usr_064c001b558faf651c36c48da2','{}','2026-03-02 01:00:03.378593','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(8,'trc_064c001b620e7f5e65530cf69a','usr_064c001b620b315df8196b0ee4','user.created','usr_064c001b620b315df8196b0ee4','{"role": "member"}','2026-03-02 01:00:03.385996','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(9,'trc_064c001b626dce9637699b0aca','usr_064c001b558faf651c36c48da2','member.added','prj_064c001b5a6b813f6681c5beb6','{"member": "usr_064c001b620b315df8196b0ee4"}','2026-03-02 01:00:03.410427','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(10,'trc_064c001b62a2134133cd4dbcd0','usr_064c001b558faf651c36c48da2','token.issued','tok_064c001b6288a125ed30b2c509','{}','2026-03-02 01:00:03.423795','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(11,'trc_064c001b62e29bcc7c8bd0ebfe','usr_064c001b558faf651c36c48da2','knowledge.added','kno_064c001b62e771bd31c08d88ae','{"version": 1}','2026-03-02 01:00:03.448192','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(12,'trc_064c001b5a68e6ac1646788db0',NULL,'proposal.created','prp_064c001b6767e8b3084b83762a','{"command": "create_task"}','2026-03-02 01:00:03.742754','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(13,'trc_064c001b6971951a7832954ceb','usr_064c001b558faf651c36c48da2','trigger.created','trg_064c001b697142133a45eeb312','{"source": "worker"}','2026-03-02 01:00:03.876268','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(14,'trc_064c001b6971951a7832954ceb',NULL,'trigger.decided','trg_064c001b697142133a45eeb312','{"decision": "select_candidate"}','2026-03-02 01:00:03.962371','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(15,'trc_064c001b6971951a7832954ceb',NULL,'proposal.created','prp_064c001b6b00d940cabfde0118','{"command": "active_schedule_preview"}','2026-03-02 01:00:03.973301','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(16,'trc_064c001b6971951a7832954ceb',NULL,'notification.skipped','ntf_064c001b6b3df9feb328a9d90b','{}','2026-03-02 01:00:04.055283','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(17,'trc_064c001b8e107adc51c520580f','usr_064c001b558faf651c36c48da2','trigger.created','trg_064c001b8e103be18d2a36dca9','{"source": "worker"}','2026-03-02 01:00:06.276648','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(18,'trc_064c001b8e107adc51c520580f',NULL,'trigger.decided','trg_064c001b8e103be18d2a36dca9','{"decision": "select_candidate"}','2026-03-02 01:00:06.581518','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(19,'trc_064c001b8e107adc51c520580f',NULL,'proposal.created','prp_064c001b9349e9de4548d6ebc9','{"command": "active_schedule_repair"}','2026-03-02 01:00:06.613938','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(20,'trc_064c001b8e107adc51c520580f',NULL,'notification.skipped','ntf_064c001b93a32ea7f60bd4e16b','{}','2026-03-02 01:00:06.698167','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "audit_entries" VALUES(21,'trc_064c001b95233730230bfa3b51',NULL,'proposal.created','prp_064c001b96895b146f3769e4e5','{"command": "create_task"}','2026-03-02 01:00:06.830846','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "avoided_times" VALUES('prf_064c001b5973684dd1d7b6de7a','usr_064c001b558faf651c36c48da2','0123456','21:40:00.000000','07:00:00.000000','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "conversations" VALUES('cnv_064c001b59c6559cccf860283a','What is on my calendar tomorr…','web','usr_064c001b558faf651c36c48da2:msg_064c001b59aa9d46711579bd5a',5,0,'2026-03-02 01:00:02.844735','2026-03-02 01:00:03.742988','usr_064c001b558faf651c36c48da2',NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "conversations" VALUES('cnv_064c001b5a93a5d155334d8f2f','Team chat','import',NULL,13,0,'2026-03-02 01:00:02.896096','2026-03-02 01:00:02.973509','usr_064c001b558faf651c36c48da2',NULL,1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "conversations" VALUES('cnv_064c001b6ac6a1c6b4dd8b3d23','Write the lab report','scheduling','tsk_064c001b581498348f09594d35',2,1,'2026-03-02 01:00:03.957743','2026-03-02 01:00:03.980498','usr_064c001b558faf651c36c48da2',NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "conversations" VALUES('cnv_064c001b92b4a9c7478212696e','Rehearse the demo','scheduling','tsk_064c001b5bdb787561b6f8bdac',2,1,'2026-03-02 01:00:06.580370','2026-03-02 01:00:06.620352','usr_064c001b558faf651c36c48da2',NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "conversations" VALUES('cnv_064c001b953d6a0ad9f4748321','Remind me to return the books…','web','usr_064c001b558faf651c36c48da2:msg_064c001b95378079963c82f36c',3,0,'2026-03-02 01:00:06.740729','2026-03-02 01:00:06.831564','usr_064c001b558faf651c36c48da2',NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "knowledge_entries" VALUES('kno_064c001b62e771bd31c08d88ae','usr_064c001b558faf651c36c48da2','部署手册','数据库每晚备份。',1,'usr_064c001b558faf651c36c48da2','2026-03-02 01:00:03.447235','2026-03-02 01:00:03.447253','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "memberships" VALUES('usr_064c001b558faf651c36c48da2','prj_064c001b5a6b813f6681c5beb6','[]','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "memberships" VALUES('usr_064c001b620b315df8196b0ee4','prj_064c001b5a6b813f6681c5beb6','[]','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5a071a78920a5204db','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a',1,1,'user_text','What is on my calendar tomorrow?',1,'trc_064c001b5a0d67495f27f8009f','web','msg_064c001b59aa9d46711579bd5a',NULL,NULL,'usr_064c001b558faf651c36c48da2',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.836146',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5a6267e07895101082','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a',2,2,'user_text','Add a task: return the library books',1,'trc_064c001b5a63c305e7e55eab26','web','msg_064c001b5a470600f101bb7134',NULL,NULL,'usr_064c001b558faf651c36c48da2',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:02.876184',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b22c581b94108a486','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',1,1,'user_text','The tutor liked the idea, so we can start.',1,'trc_064c001b5b23d6334688f6c5f3','import','6-0',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b28dcc0d79c927a69','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',2,2,'user_text','Let''s use MySQL for the database.',1,'trc_064c001b5b29b357a2a01159be','import','6-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-24 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b3f835fe9ce531d4d','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',3,3,'user_text','Agreed.',1,'trc_064c001b5b4067831d63b05f1d','import','6-2',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b450b9c013ac49760','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',4,4,'user_text','Decided: Kai is responsible for the login page.',1,'trc_064c001b5b45ff170d5cea9f42','import','6-3',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b5d38b61f64e1e398','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',5,5,'user_text','Anyone up for noodles later?',1,'trc_064c001b5b5e7a216033af31a2','import','6-4',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:42:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b648ff5d688831784','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',6,6,'user_text','We decided to build the front end with Vue.',1,'trc_064c001b5b656d4f56ff28345f','import','3-0',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b7bd7e07449cecc9a','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',7,7,'user_text','React is also an option for the front end.',1,'trc_064c001b5b7cc9174d002dfc8c','import','3-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-27 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b818174c5f8b51d17','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',8,8,'user_text','Who pays for the server is still an open question.',1,'trc_064c001b5b8231779db0041cfe','import','3-2',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-27 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b86465aa0a9ae4a48','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',9,9,'user_text','Decided: the demo is on March 6.',1,'trc_064c001b5b872e40ca2b7e1cb3','import','3-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5b9e8bc9a2a32556f2','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',10,10,'user_text','The lab machine has no MySQL, and we may not install it.',1,'trc_064c001b5b9f743bcf391559d0','import','1-0',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5ba519e93b61c9a48f','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',11,11,'user_text','Then we switch the database from MySQL to PostgreSQL.',1,'trc_064c001b5ba5f38ad689742d7a','import','1-1',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-03-01 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5bbcf5cdbb00c1e17a','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',12,12,'user_text','Agreed.',1,'trc_064c001b5bbe02f14f898d5f7a','import','1-2',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b5bc327596154c9f88e','prj_064c001b5a6b813f6681c5beb6','cnv_064c001b5a93a5d155334d8f2f',13,13,'user_text','The demo is moved to March 11.',1,'trc_064c001b5bc3d84ac862a74000','import','1-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-03-01 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b6577fb3e8c636ac48c','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a',3,3,'assistant_text','On your calendar (Tue 3 Mar):
1. Signals and systems (Tue 3 Mar 10:15–11:55 · B310)
2. Probability (Tue 3 Mar 16:15–17:55 · A118)',1,'trc_064c001b5a43d2c0d0d7642f85','canmou','msg_064c001b6577fb3e8c636ac48c',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:03.609632',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b676250ec05995ae6f6','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a',4,4,'assistant_text','Add the task “return the library books”? 1 section.',1,'trc_064c001b5a68e6ac1646788db0','canmou','msg_064c001b676250ec05995ae6f6',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:03.735152',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b6780e70246cb9cccae','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a',5,5,'business_card','New task: return the library books',1,'trc_064c001b5a68e6ac1646788db0','canmou','msg_064c001b6780e70246cb9cccae',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:03.742975',NULL,'proposal','prp_064c001b6767e8b3084b83762a','usr_064c001b558faf651c36c48da2','2026-03-03 01:00:03.736580','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b6ada9b2acea289805a','usr_064c001b558faf651c36c48da2','cnv_064c001b6ac6a1c6b4dd8b3d23',1,1,'assistant_text','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.',1,'trc_064c001b6971951a7832954ceb','canmou','msg_064c001b6ada9b2acea289805a',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:03.962549',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b6b209fb27bfd4d4e02','usr_064c001b558faf651c36c48da2','cnv_064c001b6ac6a1c6b4dd8b3d23',2,2,'business_card','It is due Tue 3 Mar 23:59, and not on your calendar yet.',1,'trc_064c001b6971951a7832954ceb','canmou','msg_064c001b6b209fb27bfd4d4e02',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:03.980477',NULL,'active_schedule_preview','prp_064c001b6b00d940cabfde0118','usr_064c001b558faf651c36c48da2',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b92d1b262545c99c249','usr_064c001b558faf651c36c48da2','cnv_064c001b92b4a9c7478212696e',1,1,'assistant_text','The blocks can move with the deadline, and nothing else changes.',1,'trc_064c001b8e107adc51c520580f','canmou','msg_064c001b92d1b262545c99c249',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.581719',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b93687dc6ca1687ff85','usr_064c001b558faf651c36c48da2','cnv_064c001b92b4a9c7478212696e',2,2,'business_card','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.',1,'trc_064c001b8e107adc51c520580f','canmou','msg_064c001b93687dc6ca1687ff85',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.620322',NULL,'active_schedule_preview','prp_064c001b9349e9de4548d6ebc9','usr_064c001b558faf651c36c48da2',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b955761395f74ec5f19','usr_064c001b558faf651c36c48da2','cnv_064c001b953d6a0ad9f4748321',1,1,'user_text','Remind me to return the books tomorrow at 3pm',1,'trc_064c001b95233730230bfa3b51','web','msg_064c001b95378079963c82f36c',NULL,NULL,'usr_064c001b558faf651c36c48da2',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:06.738855',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b966c1b2e4643c4ee92','usr_064c001b558faf651c36c48da2','cnv_064c001b953d6a0ad9f4748321',2,2,'assistant_text','Add the task “return the books”? I will remind you on Tue 3 Mar 15:00.',1,'trc_064c001b95233730230bfa3b51','canmou','msg_064c001b966c1b2e4643c4ee92',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.817864',NULL,NULL,NULL,NULL,NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "messages" VALUES('msg_064c001b96a18d9c36f1aabcbb','usr_064c001b558faf651c36c48da2','cnv_064c001b953d6a0ad9f4748321',3,3,'business_card','New task: return the books',1,'trc_064c001b95233730230bfa3b51','canmou','msg_064c001b96a18d9c36f1aabcbb',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:06.831538',NULL,'proposal','prp_064c001b96895b146f3769e4e5','usr_064c001b558faf651c36c48da2','2026-03-03 01:00:06.825393','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "model_connections" VALUES('llm_064c001b5235a0c2962a5325f6','Spare','openai','http://127.0.0.1:9/v1','gAAAAABppOESGiTJx7o2ChLUuK-OAOqPMvNQgydybBcWgVXghqxLObaDiGdFtmnvhcVAmDtkHmRmGPjrvDgQxcG5yhL87otMmNV0qL33T12ReTGcHiL9fL4=','small','{}',0,1,1,NULL,NULL,'wsp_064c001b518d508681e64d9c3e');
INSERT INTO "notification_records" VALUES('ntf_064c001b6b3df9feb328a9d90b','usr_064c001b558faf651c36c48da2','trg_064c001b697142133a45eeb312','active_schedule.preview_ready','Time for “Write the lab report”','“Write the lab report”: Mon 2 Mar 10:15–11:55 is free. It is due Tue 3 Mar 23:59, and not on your calendar yet.','Review and confirm','/assistant/cnv_064c001b6ac6a1c6b4dd8b3d23','trc_064c001b6971951a7832954ceb','2026-03-02 01:00:03.989940','2026-03-02 02:00:03.972462','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "notification_records" VALUES('ntf_064c001b93a32ea7f60bd4e16b','usr_064c001b558faf651c36c48da2','trg_064c001b8e103be18d2a36dca9','active_schedule.repair_ready','A decision has changed','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','Review and confirm','/assistant/cnv_064c001b92b4a9c7478212696e','trc_064c001b8e107adc51c520580f','2026-03-02 01:00:06.636238','2026-03-09 01:00:06.612618','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(33,'reminder.task','interactive','{"task_id": "tsk_064c001b58b0d4bb8dafb3ee43"}','trc_064c001b58cb98ea9d07036d65',NULL,'waiting','2026-03-04 01:00:00.000009',NULL,'remind:tsk_064c001b58b0d4bb8dafb3ee43',0,NULL,NULL,'2026-03-02 01:00:02.774259',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(38,'assistant.turn','interactive','{"run_id": "run_064c001b5a25186401f5fe4922"}','trc_064c001b5a43d2c0d0d7642f85',NULL,'done','2026-03-02 01:00:33.633994','cnv_064c001b59c6559cccf860283a',NULL,1,NULL,NULL,'2026-03-02 01:00:02.875331','2026-03-02 01:00:03.646618','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(39,'assistant.turn','interactive','{"run_id": "run_064c001b5a66336f6fd0da4fbf"}','trc_064c001b5a68e6ac1646788db0',NULL,'done','2026-03-02 01:00:33.753629','cnv_064c001b59c6559cccf860283a',NULL,1,NULL,NULL,'2026-03-02 01:00:02.884828','2026-03-02 01:00:03.767591','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(42,'agenda.changed','interactive','{"user_id": "usr_064c001b558faf651c36c48da2"}','trc_064c001b5c98461a0877f8b9d7',NULL,'done','2026-03-02 01:00:33.883628','agenda:usr_064c001b558faf651c36c48da2','agenda:usr_064c001b558faf651c36c48da2',1,NULL,NULL,'2026-03-02 01:00:03.027183','2026-03-02 01:00:03.898865','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(43,'review.step','review','{"review_id": "rev_064c001b5d192f2740531b1f8c"}','trc_064c001b5d57b7bd8e58c8572a',NULL,'done','2026-03-02 01:00:35.943610','review:wsp_064c001b55798b617e5a5867fa','review:rev_064c001b5d192f2740531b1f8c',1,NULL,NULL,'2026-03-02 01:00:03.075085','2026-03-02 01:00:05.955212','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(44,'query.sweep','review','{"result_ref": "res_064c001b6528d47ee5bdb42f48"}','trc_064c001b5a43d2c0d0d7642f85',NULL,'waiting','2026-03-02 02:00:03.596661',NULL,NULL,0,NULL,NULL,'2026-03-02 01:00:03.596681',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(45,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b697142133a45eeb312"}','trc_064c001b6971951a7832954ceb',NULL,'done','2026-03-02 01:00:34.005993',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:03.876373','2026-03-02 01:00:04.015812','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(47,'notification.requested','delivery','{"notification_id": "ntf_064c001b6b3df9feb328a9d90b"}','trc_064c001b6971951a7832954ceb',NULL,'done','2026-03-02 01:00:34.055420',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:03.994753','2026-03-02 01:00:04.058887','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(48,'scheduling.watch','interactive','{"user_id": "usr_064c001b558faf651c36c48da2"}','trc_064c001b6971951a7832954ceb',NULL,'waiting','2026-03-02 02:00:04.003899',NULL,'card:tsk_064c001b581498348f09594d35',0,NULL,NULL,'2026-03-02 01:00:04.003927',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(49,'story.changed','interactive','{"space_id": "prj_064c001b5a6b813f6681c5beb6"}','trc_064c001b5d57b7bd8e58c8572a',NULL,'done','2026-03-02 01:00:35.979926',NULL,'story:prj_064c001b5a6b813f6681c5beb6',1,NULL,NULL,'2026-03-02 01:00:05.924007','2026-03-02 01:00:05.984869','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(50,'agenda.changed','interactive','{"user_id": "usr_064c001b558faf651c36c48da2"}','trc_064c001b5d57b7bd8e58c8572a',NULL,'done','2026-03-02 01:00:36.309220','agenda:usr_064c001b558faf651c36c48da2','agenda:usr_064c001b558faf651c36c48da2',1,NULL,NULL,'2026-03-02 01:00:05.977891','2026-03-02 01:00:06.320982','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(51,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001b8e103be18d2a36dca9"}','trc_064c001b8e107adc51c520580f',NULL,'done','2026-03-02 01:00:36.645357',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.276807','2026-03-02 01:00:06.658458','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(52,'scheduling.watch','interactive','{"user_id": "usr_064c001b558faf651c36c48da2"}','trc_064c001b5d57b7bd8e58c8572a',NULL,'waiting','2026-03-03 10:55:00.000018',NULL,'watch:usr_064c001b558faf651c36c48da2',0,NULL,NULL,'2026-03-02 01:00:06.307347',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(53,'notification.requested','delivery','{"notification_id": "ntf_064c001b93a32ea7f60bd4e16b"}','trc_064c001b8e107adc51c520580f',NULL,'done','2026-03-02 01:00:36.702482',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:06.636741','2026-03-02 01:00:06.705902','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "outbox" VALUES(54,'assistant.turn','interactive','{"run_id": "run_064c001b955d6d147e15744e6b"}','trc_064c001b95233730230bfa3b51',NULL,'done','2026-03-02 01:00:36.840507','cnv_064c001b953d6a0ad9f4748321',NULL,1,NULL,NULL,'2026-03-02 01:00:06.749564','2026-03-02 01:00:06.852022','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "plans" VALUES('pln_064c001b58749f78363961db07','usr_064c001b558faf651c36c48da2','Course project','2026-04-01 10:00:00.000000','[]','2026-03-02 01:00:02.757774','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "preferences" VALUES('prf_064c001b5973684dd1d7b6de7a','No studying late at night','[]',NULL,'2026-03-02 01:00:02.828203','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "projects" VALUES('prj_064c001b5a6b813f6681c5beb6','Campus swap app','2026-03-02 01:00:02.888688',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "proposals" VALUES('prp_064c001b6767e8b3084b83762a','create_task','{"title": "return the library books", "priority": 2, "deadline_at": null, "remind_at": null, "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b558faf651c36c48da2',0,'cnv_064c001b59c6559cccf860283a','["msg_064c001b5a6267e07895101082"]','trc_064c001b5a68e6ac1646788db0','2026-03-02 01:00:03.737968','2026-03-03 01:00:03.736580','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "proposals" VALUES('prp_064c001b6b00d940cabfde0118','active_schedule_preview','{"changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}','{"slot-20260302T0215Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}, "slot-20260302T0815Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}]}, "slot-20260302T1100Z": {"changes": [{"op": "add", "task_id": "tsk_064c001b581498348f09594d35", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}]}}',NULL,NULL,'usr_064c001b558faf651c36c48da2',0,'cnv_064c001b6ac6a1c6b4dd8b3d23','[]','trc_064c001b6971951a7832954ceb','2026-03-02 01:00:03.972957','2026-03-02 02:00:03.972462','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "proposals" VALUES('prp_064c001b9349e9de4548d6ebc9','active_schedule_repair','{"changes": [{"op": "move", "task_id": "tsk_064c001b5bdb787561b6f8bdac", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b5c7a6c448dbe3c0c1d"}]}','{"along": {"changes": [{"op": "move", "task_id": "tsk_064c001b5bdb787561b6f8bdac", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001b5c7a6c448dbe3c0c1d"}]}, "least": {"changes": []}}','{"tasks": {"tsk_064c001b5bdb787561b6f8bdac": {"title": "Rehearse the demo", "sections": 2, "blocks": {"evt_064c001b5c7a6c448dbe3c0c1d": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}}}}}',NULL,'usr_064c001b558faf651c36c48da2',0,'cnv_064c001b92b4a9c7478212696e','[]','trc_064c001b8e107adc51c520580f','2026-03-02 01:00:06.613344','2026-03-09 01:00:06.612618','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "proposals" VALUES('prp_064c001b96895b146f3769e4e5','create_task','{"title": "return the books", "priority": 3, "deadline_at": null, "remind_at": "2026-03-03T15:00:00+08:00", "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001b558faf651c36c48da2',0,'cnv_064c001b953d6a0ad9f4748321','["msg_064c001b955761395f74ec5f19"]','trc_064c001b95233730230bfa3b51','2026-03-02 01:00:06.826012','2026-03-03 01:00:06.825393','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "query_tasks" VALUES('qry_064c001b652230f7f76f22221b','cnv_064c001b59c6559cccf860283a','cnv_064c001b59c6559cccf860283a','list_events','{"first_day": "2026-03-03", "last_day": "2026-03-03"}','res_064c001b6528d47ee5bdb42f48',1,'2026-03-02 01:00:03.590205','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "result_snapshots" VALUES('res_064c001b6528d47ee5bdb42f48',1,'list_events',NULL,'cnv_064c001b59c6559cccf860283a','qry_064c001b652230f7f76f22221b',NULL,'{"items": [{"kind": "event", "id": "evt_064c001b56bf2d0f16ee63f094.20260303T021500Z", "title": "Signals and systems", "start": "2026-03-03T02:15:00Z", "end": "2026-03-03T03:55:00Z", "detail": "B310"}, {"kind": "event", "id": "evt_064c001b576367df68164ea3ee.20260303T081500Z", "title": "Probability", "start": "2026-03-03T08:15:00Z", "end": "2026-03-03T09:55:00Z", "detail": "A118"}], "has_more": false}','cal_064c001b64e97cc3efa62e9762','trc_064c001b5a43d2c0d0d7642f85','2026-03-02 01:30:03.589426','2026-03-02 01:00:03.596012','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "reviews" VALUES('rev_064c001b5d192f2740531b1f8c','manual',NULL,'{"is_global": false, "spaces": {"prj_064c001b5a6b813f6681c5beb6": "Campus swap app"}, "sources": ["conversations", "tasks", "knowledge"], "since": null, "until": "2026-03-02T01:00:03.060895Z", "asked": {"project_ids": ["prj_064c001b5a6b813f6681c5beb6"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}, "archived": {}, "omitted_tasks": []}',0,'completed','finished',NULL,NULL,1,NULL,'rules','{"after_batch": 0, "rewinds": 0, "shelf": 1, "mark": null, "altered_at": null}',14,14,2,9,0,0,0,'[]',NULL,'{"prj_064c001b5a6b813f6681c5beb6": 2}',NULL,NULL,NULL,'2026-03-02 01:00:03.066895','2026-03-02 01:00:05.943566','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "runs" VALUES('run_064c001b5a25186401f5fe4922','cnv_064c001b59c6559cccf860283a','msg_064c001b5a071a78920a5204db','usr_064c001b558faf651c36c48da2','trc_064c001b5a253a98b172ba7790',0,'done','2026-03-02 01:00:02.870205','tpc_064c001b6593403c7705bca936','typed','chat','list_events','rules',0,'{"current_message": ["msg_064c001b5a071a78920a5204db"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b5a071a78920a5204db", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b59c6559cccf860283a", "output": "current_message", "started_ms": 0.1, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b5a071a78920a5204db", "output": "question \u2192 inquire \u2192 chat", "started_ms": 0.2, "took_ms": 14.0, "failure": null, "fell_back": false}, {"agent": "inquirer", "input": "list_events", "output": "res_064c001b6528d47ee5bdb42f48", "started_ms": 32.5, "took_ms": 42.0, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "list_events", "output": "msg_064c001b6577fb3e8c636ac48c", "started_ms": 77.3, "took_ms": 6.9, "failure": null, "fell_back": false}]','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','["res_064c001b6528d47ee5bdb42f48"]','msg_064c001b6577fb3e8c636ac48c',NULL,'2026-03-02 01:00:03.633842','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "runs" VALUES('run_064c001b5a66336f6fd0da4fbf','cnv_064c001b59c6559cccf860283a','msg_064c001b5a6267e07895101082','usr_064c001b558faf651c36c48da2','trc_064c001b5a664413a6ca552b6d',0,'done','2026-03-02 01:00:02.884511','tpc_064c001b6593403c7705bca936','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001b5a6267e07895101082"], "thread": ["msg_064c001b5a071a78920a5204db"], "active_topic": ["tpc_064c001b6593403c7705bca936"], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b5a6267e07895101082", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b59c6559cccf860283a", "output": "current_message, thread, active_topic", "started_ms": 0.1, "took_ms": 46.7, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b5a6267e07895101082", "output": "command \u2192 order \u2192 execute", "started_ms": 46.9, "took_ms": 1.8, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 48.8, "took_ms": 0.2, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001b676250ec05995ae6f6, prp_064c001b6767e8b3084b83762a", "started_ms": 54.3, "took_ms": 9.8, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001b676250ec05995ae6f6','prp_064c001b6767e8b3084b83762a','2026-03-02 01:00:03.752179','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "runs" VALUES('run_064c001b955d6d147e15744e6b','cnv_064c001b953d6a0ad9f4748321','msg_064c001b955761395f74ec5f19','usr_064c001b558faf651c36c48da2','trc_064c001b95233730230bfa3b51',0,'done','2026-03-02 01:00:06.748998','tpc_064c001b96aa67fe425973345b','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001b955761395f74ec5f19"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001b955761395f74ec5f19", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001b953d6a0ad9f4748321", "output": "current_message", "started_ms": 0.1, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001b955761395f74ec5f19", "output": "command \u2192 order \u2192 execute", "started_ms": 0.3, "took_ms": 8.8, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposed", "started_ms": 9.3, "took_ms": 0.7, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001b966c1b2e4643c4ee92, prp_064c001b96895b146f3769e4e5", "started_ms": 13.9, "took_ms": 16.0, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001b966c1b2e4643c4ee92','prp_064c001b96895b146f3769e4e5','2026-03-02 01:00:06.840377','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5607512a9f8c1d476b','Linear algebra','A204','2026-03-02 00:00:00.000000','2026-03-02 01:40:00.000000',0,1,'2026-03-02 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Linear algebra
LOCATION:A204
DTSTART;TZID=Asia/Shanghai:20260302T080000
DTEND;TZID=Asia/Shanghai:20260302T094000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5686d0d4e15d3fc7f3','Linear algebra','A204','2026-03-04 00:00:00.000000','2026-03-04 01:40:00.000000',0,1,'2026-03-04 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Linear algebra
LOCATION:A204
DTSTART;TZID=Asia/Shanghai:20260304T080000
DTEND;TZID=Asia/Shanghai:20260304T094000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b56bf2d0f16ee63f094','Signals and systems','B310','2026-03-03 02:15:00.000000','2026-03-03 03:55:00.000000',0,1,'2026-03-03 02:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Signals and systems
LOCATION:B310
DTSTART;TZID=Asia/Shanghai:20260303T101500
DTEND;TZID=Asia/Shanghai:20260303T115500
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b56e952ca4c415cac70','Signals and systems','B310','2026-03-05 02:15:00.000000','2026-03-05 03:55:00.000000',0,1,'2026-03-05 02:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Signals and systems
LOCATION:B310
DTSTART;TZID=Asia/Shanghai:20260305T101500
DTEND;TZID=Asia/Shanghai:20260305T115500
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b56f9f1836290377844','Academic English','C102','2026-03-02 06:00:00.000000','2026-03-02 07:40:00.000000',0,1,'2026-03-02 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Academic English
LOCATION:C102
DTSTART;TZID=Asia/Shanghai:20260302T140000
DTEND;TZID=Asia/Shanghai:20260302T154000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b57187e6430b39f8ef1','Academic English','C102','2026-03-06 06:00:00.000000','2026-03-06 07:40:00.000000',0,1,'2026-03-06 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Academic English
LOCATION:C102
DTSTART;TZID=Asia/Shanghai:20260306T140000
DTEND;TZID=Asia/Shanghai:20260306T154000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5741691a1c97995ce4','Circuits lab','E105','2026-03-04 06:00:00.000000','2026-03-04 09:55:00.000000',0,1,'2026-03-04 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Circuits lab
LOCATION:E105
DTSTART;TZID=Asia/Shanghai:20260304T140000
DTEND;TZID=Asia/Shanghai:20260304T175500
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b576367df68164ea3ee','Probability','A118','2026-03-03 08:15:00.000000','2026-03-03 09:55:00.000000',0,1,'2026-03-03 08:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Probability
LOCATION:A118
DTSTART;TZID=Asia/Shanghai:20260303T161500
DTEND;TZID=Asia/Shanghai:20260303T175500
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5775abc907bda9ad22','Probability','A118','2026-03-05 08:15:00.000000','2026-03-05 09:55:00.000000',0,1,'2026-03-05 08:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Probability
LOCATION:A118
DTSTART;TZID=Asia/Shanghai:20260305T161500
DTEND;TZID=Asia/Shanghai:20260305T175500
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b57aa68c3794961d943','Data structures','B206','2026-03-06 00:00:00.000000','2026-03-06 01:40:00.000000',0,1,'2026-03-06 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
VERSION:2.0
PRODID:-//Canmou//EN
BEGIN:VEVENT
UID:series
SUMMARY:Data structures
LOCATION:B206
DTSTART;TZID=Asia/Shanghai:20260306T080000
DTEND;TZID=Asia/Shanghai:20260306T094000
RRULE:FREQ=WEEKLY
END:VEVENT
END:VCALENDAR
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b57b81cdd211e936cfd','Badminton','','2026-03-05 11:00:00.000000','2026-03-05 12:40:00.000000',0,1,'2026-03-05 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b57d79bfbafa789ef16','Badminton','','2026-03-07 11:00:00.000000','2026-03-07 12:40:00.000000',0,1,'2026-03-07 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5809943b18589060d5','Reading group','','2026-03-08 06:00:00.000000','2026-03-08 07:40:00.000000',0,1,'2026-03-08 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "schedule_events" VALUES('evt_064c001b5c7a6c448dbe3c0c1d','Rehearse the demo','','2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',0,1,'2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001b5bdb787561b6f8bdac','task_pool',NULL,NULL,0,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "search_entries" VALUES(1,'conversation','cnv_064c001b59c6559cccf860283a','usr_064c001b558faf651c36c48da2','what is on my calendar tomorr');
INSERT INTO "search_entries" VALUES(2,'message','msg_064c001b5a071a78920a5204db','usr_064c001b558faf651c36c48da2','what is on my calendar tomorrow');
INSERT INTO "search_entries" VALUES(3,'message','msg_064c001b5a6267e07895101082','usr_064c001b558faf651c36c48da2','add a task return the library books');
INSERT INTO "search_entries" VALUES(4,'conversation','cnv_064c001b5a93a5d155334d8f2f','prj_064c001b5a6b813f6681c5beb6','team chat');
INSERT INTO "search_entries" VALUES(5,'message','msg_064c001b5b22c581b94108a486','prj_064c001b5a6b813f6681c5beb6','the tutor liked the idea so we can start');
INSERT INTO "search_entries" VALUES(6,'message','msg_064c001b5b28dcc0d79c927a69','prj_064c001b5a6b813f6681c5beb6','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(7,'message','msg_064c001b5b3f835fe9ce531d4d','prj_064c001b5a6b813f6681c5beb6','agreed');
INSERT INTO "search_entries" VALUES(8,'message','msg_064c001b5b450b9c013ac49760','prj_064c001b5a6b813f6681c5beb6','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(9,'message','msg_064c001b5b5d38b61f64e1e398','prj_064c001b5a6b813f6681c5beb6','anyone up for noodles later');
INSERT INTO "search_entries" VALUES(10,'message','msg_064c001b5b648ff5d688831784','prj_064c001b5a6b813f6681c5beb6','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(11,'message','msg_064c001b5b7bd7e07449cecc9a','prj_064c001b5a6b813f6681c5beb6','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(12,'message','msg_064c001b5b818174c5f8b51d17','prj_064c001b5a6b813f6681c5beb6','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(13,'message','msg_064c001b5b86465aa0a9ae4a48','prj_064c001b5a6b813f6681c5beb6','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(14,'message','msg_064c001b5b9e8bc9a2a32556f2','prj_064c001b5a6b813f6681c5beb6','the lab machine has no mysql and we may not install it');
INSERT INTO "search_entries" VALUES(15,'message','msg_064c001b5ba519e93b61c9a48f','prj_064c001b5a6b813f6681c5beb6','then we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(16,'message','msg_064c001b5bbcf5cdbb00c1e17a','prj_064c001b5a6b813f6681c5beb6','agreed');
INSERT INTO "search_entries" VALUES(17,'message','msg_064c001b5bc327596154c9f88e','prj_064c001b5a6b813f6681c5beb6','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(18,'knowledge','kno_064c001b62e771bd31c08d88ae','usr_064c001b558faf651c36c48da2','部 署 手 册 ¦ 数 据 库 每 晚 备 份 ¦');
INSERT INTO "search_entries" VALUES(19,'message','msg_064c001b6577fb3e8c636ac48c','usr_064c001b558faf651c36c48da2','on your calendar tue 3 mar 1 signals and systems tue 3 mar 10 15 11 55 b310 2 probability tue 3 mar 16 15 17 55 a118');
INSERT INTO "search_entries" VALUES(20,'message','msg_064c001b676250ec05995ae6f6','usr_064c001b558faf651c36c48da2','add the task return the library books 1 section');
INSERT INTO "search_entries" VALUES(21,'conversation','cnv_064c001b6ac6a1c6b4dd8b3d23','usr_064c001b558faf651c36c48da2','write the lab report');
INSERT INTO "search_entries" VALUES(22,'message','msg_064c001b6ada9b2acea289805a','usr_064c001b558faf651c36c48da2','i suggest mon 2 mar 10 15 11 55 for write the lab report it is soon and leaves time to spare');
INSERT INTO "search_entries" VALUES(23,'entity','ent_064c001b75c4e2abf36392b7be','prj_064c001b5a6b813f6681c5beb6','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(24,'entity','ent_064c001b75d1fba1188a353514','prj_064c001b5a6b813f6681c5beb6','database');
INSERT INTO "search_entries" VALUES(25,'entity','ent_064c001b763dfa5056d6bee10a','prj_064c001b5a6b813f6681c5beb6','mysql');
INSERT INTO "search_entries" VALUES(26,'entity','ent_064c001b768b95c768595e07e1','prj_064c001b5a6b813f6681c5beb6','kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(27,'entity','ent_064c001b76913ef5d6662dc9ca','prj_064c001b5a6b813f6681c5beb6','login page');
INSERT INTO "search_entries" VALUES(28,'entity','ent_064c001b76cc7293c3b0de49e6','prj_064c001b5a6b813f6681c5beb6','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(29,'entity','ent_064c001b76e1f4358708a4b846','prj_064c001b5a6b813f6681c5beb6','front end');
INSERT INTO "search_entries" VALUES(30,'entity','ent_064c001b77084fc5f1c142a8fc','prj_064c001b5a6b813f6681c5beb6','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(31,'entity','ent_064c001b7804d219c50d2dbfbc','prj_064c001b5a6b813f6681c5beb6','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(32,'entity','ent_064c001b78195438e97f666aea','prj_064c001b5a6b813f6681c5beb6','who pays');
INSERT INTO "search_entries" VALUES(33,'entity','ent_064c001b7827f0940a1046c5db','prj_064c001b5a6b813f6681c5beb6','the demo is on march 6');
INSERT INTO "search_entries" VALUES(34,'entity','ent_064c001b783f574b5933ac34a9','prj_064c001b5a6b813f6681c5beb6','demo');
INSERT INTO "search_entries" VALUES(35,'entity','ent_064c001b78660b4687e902ab87','prj_064c001b5a6b813f6681c5beb6','we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(36,'entity','ent_064c001b78c26860f049706421','prj_064c001b5a6b813f6681c5beb6','postgresql');
INSERT INTO "search_entries" VALUES(37,'entity','ent_064c001b79554181bf202bfb19','prj_064c001b5a6b813f6681c5beb6','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(38,'entity','ent_064c001b82e2b223a2d48c5619','prj_064c001b5a6b813f6681c5beb6','rehearse the demo to do due 2026 03 05 22 00');
INSERT INTO "search_entries" VALUES(39,'conversation','cnv_064c001b92b4a9c7478212696e','usr_064c001b558faf651c36c48da2','rehearse the demo');
INSERT INTO "search_entries" VALUES(40,'message','msg_064c001b92d1b262545c99c249','usr_064c001b558faf651c36c48da2','the blocks can move with the deadline and nothing else changes');
INSERT INTO "search_entries" VALUES(41,'conversation','cnv_064c001b953d6a0ad9f4748321','usr_064c001b558faf651c36c48da2','remind me to return the books');
INSERT INTO "search_entries" VALUES(42,'message','msg_064c001b955761395f74ec5f19','usr_064c001b558faf651c36c48da2','remind me to return the books tomorrow at 3pm');
INSERT INTO "search_entries" VALUES(43,'message','msg_064c001b966c1b2e4643c4ee92','usr_064c001b558faf651c36c48da2','add the task return the books i will remind you on tue 3 mar 15 00');
INSERT INTO "spaces" VALUES('usr_064c001b51accf050b933efdb7','wsp_064c001b518d508681e64d9c3e');
INSERT INTO "spaces" VALUES('usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "spaces" VALUES('prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "spaces" VALUES('usr_064c001b620b315df8196b0ee4','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_batches" VALUES(1,'rev_064c001b5d192f2740531b1f8c','rules','2026-03-02 01:00:04.663517','prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_batches" VALUES(2,'rev_064c001b5d192f2740531b1f8c','rules','2026-03-02 01:00:05.530073','prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7607ff54486bb26d34','ent_064c001b75c4e2abf36392b7be','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7607ff54486bb26d34','ent_064c001b75d1fba1188a353514','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7607ff54486bb26d34','ent_064c001b763dfa5056d6bee10a','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b76abce1d5962ff97e2','ent_064c001b768b95c768595e07e1','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b76abce1d5962ff97e2','ent_064c001b76913ef5d6662dc9ca','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b76ea2479a05346538b','ent_064c001b76cc7293c3b0de49e6','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b76ea2479a05346538b','ent_064c001b76e1f4358708a4b846','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b77a15e8b39a33d94cb','ent_064c001b77084fc5f1c142a8fc','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b77a15e8b39a33d94cb','ent_064c001b76e1f4358708a4b846','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b77a15e8b39a33d94cb','ent_064c001b76cc7293c3b0de49e6','extended','2026-02-27 11:33:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b781c6e0ddbc49e371c','ent_064c001b7804d219c50d2dbfbc','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b781c6e0ddbc49e371c','ent_064c001b78195438e97f666aea','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7858e1410f69c56ab2','ent_064c001b7827f0940a1046c5db','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7858e1410f69c56ab2','ent_064c001b783f574b5933ac34a9','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b78a2cc845b51596733','ent_064c001b78660b4687e902ab87','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b78a2cc845b51596733','ent_064c001b75d1fba1188a353514','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b78a2cc845b51596733','ent_064c001b763dfa5056d6bee10a','extended','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b78a2cc845b51596733','ent_064c001b78c26860f049706421','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b78a2cc845b51596733','ent_064c001b75c4e2abf36392b7be','revised','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7997a2bf116439d855','ent_064c001b79554181bf202bfb19','proposed','2026-03-01 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7997a2bf116439d855','ent_064c001b783f574b5933ac34a9','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b7997a2bf116439d855','ent_064c001b7827f0940a1046c5db','revised','2026-03-01 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_changes" VALUES('evt_064c001b82f994fb313cf7cee1','ent_064c001b82e2b223a2d48c5619','proposed','2026-03-02 01:00:02.980194',2,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b75c4e2abf36392b7be','decision',NULL,'Let''s use MySQL for the database',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b75d1fba1188a353514','subject','database','database',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b763dfa5056d6bee10a','subject','mysql','MySQL',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b768b95c768595e07e1','decision',NULL,'Kai is responsible for the login page',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b76913ef5d6662dc9ca','subject','loginpage','login page',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b76cc7293c3b0de49e6','decision',NULL,'We decided to build the front end with Vue',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b76e1f4358708a4b846','subject','frontend','front end',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b77084fc5f1c142a8fc','option',NULL,'React is also an option for the front end',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b7804d219c50d2dbfbc','open_item',NULL,'Who pays for the server is still an open question',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b78195438e97f666aea','subject','whopays','Who pays',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b7827f0940a1046c5db','decision',NULL,'The demo is on March 6','2026-03-06 15:59:00.000000','prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b783f574b5933ac34a9','subject','demo','demo',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b78660b4687e902ab87','decision',NULL,'We switch the database from MySQL to PostgreSQL',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b78c26860f049706421','subject','postgresql','PostgreSQL',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b79554181bf202bfb19','decision',NULL,'The demo is moved to March 11','2026-03-11 15:59:00.000000','prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_entities" VALUES('ent_064c001b82e2b223a2d48c5619','task','tsk_064c001b5bdb787561b6f8bdac','Rehearse the demo · To do · due 2026-03-05 22:00',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b7607ff54486bb26d34','decision','Let''s use MySQL for the database','Kai','2026-02-24 11:36:00.000000','ent_064c001b75c4e2abf36392b7be','ent_064c001b75d1fba1188a353514',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b76abce1d5962ff97e2','decision','Kai is responsible for the login page','Lin','2026-02-24 11:39:00.000000','ent_064c001b768b95c768595e07e1','ent_064c001b76913ef5d6662dc9ca',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b76ea2479a05346538b','decision','We decided to build the front end with Vue','Noor','2026-02-27 11:30:00.000000','ent_064c001b76cc7293c3b0de49e6','ent_064c001b76e1f4358708a4b846',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b77a15e8b39a33d94cb','option','React is also an option for the front end','Kai','2026-02-27 11:33:00.000000','ent_064c001b77084fc5f1c142a8fc','ent_064c001b76e1f4358708a4b846',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b781c6e0ddbc49e371c','open_item','Who pays for the server is still an open question','Lin','2026-02-27 11:36:00.000000','ent_064c001b7804d219c50d2dbfbc','ent_064c001b78195438e97f666aea',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b7858e1410f69c56ab2','decision','The demo is on March 6','Noor','2026-02-27 11:39:00.000000','ent_064c001b7827f0940a1046c5db','ent_064c001b783f574b5933ac34a9',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b78a2cc845b51596733','decision','We switch the database from MySQL to PostgreSQL','Lin','2026-03-01 11:36:00.000000','ent_064c001b78660b4687e902ab87','ent_064c001b75d1fba1188a353514',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b7997a2bf116439d855','decision','The demo is moved to March 11','Noor','2026-03-01 11:39:00.000000','ent_064c001b79554181bf202bfb19','ent_064c001b783f574b5933ac34a9',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_events" VALUES('evt_064c001b82f994fb313cf7cee1','task','Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.980194','ent_064c001b82e2b223a2d48c5619',NULL,2,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b75947ca42b9c1e5369','evt_064c001b7607ff54486bb26d34',0,'message','msg_064c001b5b28dcc0d79c927a69','6-1','cnv_064c001b5a93a5d155334d8f2f',1,0,33,'Let''s use MySQL for the database.','Kai','2026-02-24 11:33:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b759530cf8d2ec92988','evt_064c001b7607ff54486bb26d34',1,'message','msg_064c001b5b3f835fe9ce531d4d','6-2','cnv_064c001b5a93a5d155334d8f2f',1,0,7,'Agreed.','Noor','2026-02-24 11:36:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b76874f1a26cfacc1ae','evt_064c001b76abce1d5962ff97e2',0,'message','msg_064c001b5b450b9c013ac49760','6-3','cnv_064c001b5a93a5d155334d8f2f',1,0,47,'Decided: Kai is responsible for the login page.','Lin','2026-02-24 11:39:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b76c8f12b98e207149d','evt_064c001b76ea2479a05346538b',0,'message','msg_064c001b5b648ff5d688831784','3-0','cnv_064c001b5a93a5d155334d8f2f',1,0,43,'We decided to build the front end with Vue.','Noor','2026-02-27 11:30:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b77054864679f6e675e','evt_064c001b77a15e8b39a33d94cb',0,'message','msg_064c001b5b7bd7e07449cecc9a','3-1','cnv_064c001b5a93a5d155334d8f2f',1,0,42,'React is also an option for the front end.','Kai','2026-02-27 11:33:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b78020727af26abbf76','evt_064c001b781c6e0ddbc49e371c',0,'message','msg_064c001b5b818174c5f8b51d17','3-2','cnv_064c001b5a93a5d155334d8f2f',1,0,50,'Who pays for the server is still an open question.','Lin','2026-02-27 11:36:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b7825320560a6f40160','evt_064c001b7858e1410f69c56ab2',0,'message','msg_064c001b5b86465aa0a9ae4a48','3-3','cnv_064c001b5a93a5d155334d8f2f',1,0,32,'Decided: the demo is on March 6.','Noor','2026-02-27 11:39:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b78636044adcfe45d2e','evt_064c001b78a2cc845b51596733',0,'message','msg_064c001b5ba519e93b61c9a48f','1-1','cnv_064c001b5a93a5d155334d8f2f',1,0,53,'Then we switch the database from MySQL to PostgreSQL.','Lin','2026-03-01 11:33:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b7863a092b5d92cce69','evt_064c001b78a2cc845b51596733',1,'message','msg_064c001b5bbcf5cdbb00c1e17a','1-2','cnv_064c001b5a93a5d155334d8f2f',1,0,7,'Agreed.','Kai','2026-03-01 11:36:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b7940fd5da1d1d684c0','evt_064c001b7997a2bf116439d855',0,'message','msg_064c001b5bc327596154c9f88e','1-3','cnv_064c001b5a93a5d155334d8f2f',1,0,30,'The demo is moved to March 11.','Noor','2026-03-01 11:39:00.000000',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_evidence" VALUES('evd_064c001b82f8a16c9973394894','evt_064c001b82f994fb313cf7cee1',0,'task','tsk_064c001b5bdb787561b6f8bdac','tsk_064c001b5bdb787561b6f8bdac',NULL,1,0,48,'Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:02.980194',NULL,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_publications" VALUES('prj_064c001b5a6b813f6681c5beb6',2,'2026-03-02 01:00:05.923132','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b22c581b94108a486',1,1,'cnv_064c001b5a93a5d155334d8f2f',42,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b28dcc0d79c927a69',1,1,'cnv_064c001b5a93a5d155334d8f2f',33,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b3f835fe9ce531d4d',1,1,'cnv_064c001b5a93a5d155334d8f2f',7,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b450b9c013ac49760',1,1,'cnv_064c001b5a93a5d155334d8f2f',47,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b5d38b61f64e1e398',1,1,'cnv_064c001b5a93a5d155334d8f2f',28,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b648ff5d688831784',1,1,'cnv_064c001b5a93a5d155334d8f2f',43,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b7bd7e07449cecc9a',1,1,'cnv_064c001b5a93a5d155334d8f2f',42,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b818174c5f8b51d17',1,1,'cnv_064c001b5a93a5d155334d8f2f',50,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b86465aa0a9ae4a48',1,1,'cnv_064c001b5a93a5d155334d8f2f',32,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5b9e8bc9a2a32556f2',1,1,'cnv_064c001b5a93a5d155334d8f2f',56,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5ba519e93b61c9a48f',1,1,'cnv_064c001b5a93a5d155334d8f2f',53,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5bbcf5cdbb00c1e17a',1,1,'cnv_064c001b5a93a5d155334d8f2f',7,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('msg_064c001b5bc327596154c9f88e',1,1,'cnv_064c001b5a93a5d155334d8f2f',30,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_readings" VALUES('tsk_064c001b5bdb787561b6f8bdac',1,2,NULL,0,1,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b76698245c1d586d7e1','about','ent_064c001b75c4e2abf36392b7be','ent_064c001b75d1fba1188a353514','evt_064c001b7607ff54486bb26d34','2026-02-24 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b76846b2e1ba396c32e','mentions','ent_064c001b75c4e2abf36392b7be','ent_064c001b763dfa5056d6bee10a','evt_064c001b7607ff54486bb26d34','2026-02-24 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b76c7162b81d8b7a8c5','about','ent_064c001b768b95c768595e07e1','ent_064c001b76913ef5d6662dc9ca','evt_064c001b76abce1d5962ff97e2','2026-02-24 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b7703040a276a158f90','about','ent_064c001b76cc7293c3b0de49e6','ent_064c001b76e1f4358708a4b846','evt_064c001b76ea2479a05346538b','2026-02-27 11:30:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b77a9a536c85aba67c7','about','ent_064c001b77084fc5f1c142a8fc','ent_064c001b76e1f4358708a4b846','evt_064c001b77a15e8b39a33d94cb','2026-02-27 11:33:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b77e677718a1f1277f3','alternative','ent_064c001b77084fc5f1c142a8fc','ent_064c001b76cc7293c3b0de49e6','evt_064c001b77a15e8b39a33d94cb','2026-02-27 11:33:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b7823aa090fbb02c7ea','about','ent_064c001b7804d219c50d2dbfbc','ent_064c001b78195438e97f666aea','evt_064c001b781c6e0ddbc49e371c','2026-02-27 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b78619def830bafd817','about','ent_064c001b7827f0940a1046c5db','ent_064c001b783f574b5933ac34a9','evt_064c001b7858e1410f69c56ab2','2026-02-27 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b78dba6a623076c149d','about','ent_064c001b78660b4687e902ab87','ent_064c001b75d1fba1188a353514','evt_064c001b78a2cc845b51596733','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b78e187d62b148347aa','mentions','ent_064c001b78660b4687e902ab87','ent_064c001b763dfa5056d6bee10a','evt_064c001b78a2cc845b51596733','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b78f8b2ac70193a136a','mentions','ent_064c001b78660b4687e902ab87','ent_064c001b78c26860f049706421','evt_064c001b78a2cc845b51596733','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b7939b57a6d6ea85f31','replaces','ent_064c001b78660b4687e902ab87','ent_064c001b75c4e2abf36392b7be','evt_064c001b78a2cc845b51596733','2026-03-01 11:36:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b79b304f9835152c827','about','ent_064c001b79554181bf202bfb19','ent_064c001b783f574b5933ac34a9','evt_064c001b7997a2bf116439d855','2026-03-01 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "story_relations" VALUES('rel_064c001b79ed82aba66e79e31e','replaces','ent_064c001b79554181bf202bfb19','ent_064c001b7827f0940a1046c5db','evt_064c001b7997a2bf116439d855','2026-03-01 11:39:00.000000',1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "supervisor_settings" VALUES('usr_064c001b558faf651c36c48da2',1,'{"project_ids": ["prj_064c001b5a6b813f6681c5beb6"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}',NULL,50,6000,'panel',NULL,'wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b581498348f09594d35','usr_064c001b558faf651c36c48da2','Write the lab report',1,'2026-03-03 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.733826','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b583bf3851dafb6d790','usr_064c001b558faf651c36c48da2','Revise for the probability quiz',2,'2026-03-07 15:59:00.000000',NULL,3,0,NULL,0,'[]','2026-03-02 01:00:02.751005','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b5864d2b0d44e577e4c','usr_064c001b558faf651c36c48da2','Draft the scholarship application',2,'2026-03-14 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:02.752982','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b586a4c0c74299f1fdf','usr_064c001b558faf651c36c48da2','Collect the parcel',3,'2026-03-03 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.754437','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b586fa2ceef85e644ee','usr_064c001b558faf651c36c48da2','Sort last term''s notes',4,NULL,NULL,1,0,NULL,0,'[]','2026-03-02 01:00:02.755702','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b58924e7133fda3d3f8','usr_064c001b558faf651c36c48da2','Choose a topic',2,NULL,NULL,1,0,'pln_064c001b58749f78363961db07',1,'[]','2026-03-02 01:00:02.764743','to_do','2026-03-02 01:00:02.804990',NULL,NULL,2,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b58b0d4bb8dafb3ee43','usr_064c001b558faf651c36c48da2','Book a time with the tutor',2,NULL,'2026-03-04 01:00:00.000000',1,0,'pln_064c001b58749f78363961db07',2,'[]','2026-03-02 01:00:02.772538','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b58d5cda27766330436','usr_064c001b558faf651c36c48da2','Build a prototype',2,NULL,NULL,4,0,'pln_064c001b58749f78363961db07',3,'[]','2026-03-02 01:00:02.781962','to_do',NULL,NULL,NULL,1,'usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tasks" VALUES('tsk_064c001b5bdb787561b6f8bdac','usr_064c001b558faf651c36c48da2','Rehearse the demo',2,'2026-03-05 14:00:00.000000',NULL,2,0,NULL,0,'["msg_064c001b5b86465aa0a9ae4a48"]','2026-03-02 01:00:02.980194','to_do',NULL,NULL,NULL,1,'prj_064c001b5a6b813f6681c5beb6','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "tool_calls" VALUES('cal_064c001b64e97cc3efa62e9762','usr_064c001b558faf651c36c48da2','cnv_064c001b59c6559cccf860283a','list_events','assistant','ok','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','trc_064c001b5a43d2c0d0d7642f85',9,'2026-03-02 01:00:03.580111','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "topics" VALUES('tpc_064c001b6593403c7705bca936','cnv_064c001b59c6559cccf860283a','msg_064c001b59aa9d46711579bd5a','usr_064c001b558faf651c36c48da2','','execute',NULL,0.0,NULL,NULL,'{"cards": {"prp_064c001b6767e8b3084b83762a": {"verb": "create_task", "said": {"act": "command", "verb": "create_task", "title": "return the library books"}, "message_ids": ["msg_064c001b5a6267e07895101082"]}}, "last_card": "prp_064c001b6767e8b3084b83762a", "speaker": "usr_064c001b558faf651c36c48da2"}','2026-03-02 01:00:03.744960','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "topics" VALUES('tpc_064c001b96aa67fe425973345b','cnv_064c001b953d6a0ad9f4748321','msg_064c001b95378079963c82f36c','usr_064c001b558faf651c36c48da2','','execute',NULL,0.0,NULL,NULL,'{"cards": {"prp_064c001b96895b146f3769e4e5": {"verb": "create_task", "said": {"act": "command", "verb": "create_task", "title": "return the books", "remind": {"text": "tomorrow at 3pm", "offset": 30, "day": "2026-03-03", "clock": "15:00:00"}, "wants_reminder": true}, "message_ids": ["msg_064c001b955761395f74ec5f19"]}}, "last_card": "prp_064c001b96895b146f3769e4e5", "speaker": "usr_064c001b558faf651c36c48da2"}','2026-03-02 01:00:06.839329','usr_064c001b558faf651c36c48da2','wsp_064c001b55798b617e5a5867fa');
INSERT INTO "users" VALUES('usr_064c001b51accf050b933efdb7','olga','olga','scrypt:32768:8:1$titDcfmVwDvr63WX$5760e715faadde2d6aeab9dcbb2497ee285c287a12f93d9f2951b20b54daba49c86fb02a15090dacd8f72a8c46ae230337f029b087c86f75932a90d76cdd1759','operator','en','Asia/Shanghai','campus','2026-03-02 01:00:02.318655','wsp_064c001b518d508681e64d9c3e',NULL);
INSERT INTO "users" VALUES('usr_064c001b558faf651c36c48da2','demo','demo','scrypt:32768:8:1$W9FGdygLZMqI4ZzC$972baf1cc2c769717326f1c835afb4e9918f2902c9c64639cb74532e6bd5028505107412ec538ccdd2b60e7fd158ed28682ccd976c1a63527a4c428fb39def18','member','en','Asia/Shanghai','campus','2026-03-02 01:00:02.567706','wsp_064c001b55798b617e5a5867fa',NULL);
INSERT INTO "users" VALUES('usr_064c001b620b315df8196b0ee4','tom','tom',NULL,'member','zh','Asia/Shanghai','campus','2026-03-02 01:00:03.385800','wsp_064c001b55798b617e5a5867fa',NULL);
INSERT INTO "workspaces" VALUES('wsp_064c001b518d508681e64d9c3e','Operations',0,'2026-03-02 01:00:02.305474');
INSERT INTO "workspaces" VALUES('wsp_064c001b55798b617e5a5867fa','demo',1,'2026-03-02 01:00:02.562016');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',54);
INSERT INTO "sqlite_sequence" VALUES('story_batches',2);
COMMIT;
