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
CREATE TABLE users ( id TEXT NOT NULL, name TEXT NOT NULL, display_name TEXT NOT NULL, password_hash TEXT, sign_in_epoch INTEGER NOT NULL, role VARCHAR(40) NOT NULL, locale TEXT NOT NULL, timezone TEXT NOT NULL, day VARCHAR(40) NOT NULL, created_at DATETIME NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_users PRIMARY KEY (id), CONSTRAINT fk_users_id FOREIGN KEY(id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_users_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE, CONSTRAINT uq_users_name UNIQUE (name) );
CREATE INDEX ix_users_workspace_id ON users (workspace_id);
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
CREATE INDEX ix_conversations_latest ON conversations (space_id, active_at, id);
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
CREATE TABLE knowledge_entries ( id TEXT NOT NULL, title TEXT NOT NULL, body TEXT NOT NULL, version INTEGER NOT NULL, edited_by TEXT, created_at DATETIME NOT NULL, edited_at DATETIME NOT NULL, space_id TEXT NOT NULL, workspace_id TEXT NOT NULL, CONSTRAINT pk_knowledge_entries PRIMARY KEY (id), CONSTRAINT fk_knowledge_entries_edited_by FOREIGN KEY(edited_by) REFERENCES users (id) ON DELETE SET NULL, CONSTRAINT fk_knowledge_entries_space_id FOREIGN KEY(space_id) REFERENCES spaces (id) ON DELETE CASCADE, CONSTRAINT fk_knowledge_entries_workspace_id FOREIGN KEY(workspace_id) REFERENCES workspaces (id) ON DELETE CASCADE );
CREATE INDEX ix_knowledge_entries_edited_by ON knowledge_entries (edited_by);
CREATE INDEX ix_knowledge_entries_newest ON knowledge_entries (space_id, id);
CREATE INDEX ix_knowledge_entries_space_id ON knowledge_entries (space_id);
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
CREATE INDEX ix_story_events_by_kind ON story_events (space_id, kind, occurred_at);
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
INSERT INTO "active_schedule_previews" VALUES('prp_064c001bc7c46f9f28f091198a','trg_064c001bc4ee7da7e18e6c1a12','It is due Tue 3 Mar 23:59, and not on your calendar yet.','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.','[{"candidate_id": "slot-20260302T0215Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 10:15\u201311:55", "changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T0815Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 16:15\u201317:55", "changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}, {"candidate_id": "slot-20260302T1100Z", "candidate_type": "add_task_pool_to_schedule", "summary": "Mon 2 Mar 19:00\u201320:40", "changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}], "dimensions": {"capacity_fit": "fit", "risk_level": "low"}}]','slot-20260302T0215Z','rules',0,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_previews" VALUES('prp_064c001c02880e0fc914dda4b8','trg_064c001bfad26524c46cbe2275','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','The blocks can move with the deadline, and nothing else changes.','[{"candidate_id": "along", "candidate_type": "repair", "summary": "Move 1 block", "changes": [{"op": "move", "task_id": "tsk_064c001bb144b12cb3d7b238b9", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001bb260419d86f3793dab"}], "dimensions": null}, {"candidate_id": "least", "candidate_type": "repair", "summary": "Change only the deadline", "changes": [], "dimensions": null}]','along','rules',0,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001bc89318e40d339b0e21','cnv_064c001bc77d07e85a3362db40','trg_064c001bc4ee7da7e18e6c1a12','prp_064c001bc7c46f9f28f091198a','ready_preview','{"expires_at": "2026-03-02T02:00:10.051894Z", "last_candidate_id": "slot-20260302T0215Z", "last_notification_id": "ntf_064c001bc8545412c287d3ffea", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:10.107060','2026-03-02 01:00:10.107096','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_sessions" VALUES('ssn_064c001c0303e4cfea6032aa06','cnv_064c001c02162a531a397b7e2e','trg_064c001bfad26524c46cbe2275','prp_064c001c02880e0fc914dda4b8','ready_preview','{"expires_at": "2026-03-09T01:00:13.902993Z", "last_candidate_id": "along", "last_notification_id": "ntf_064c001c02fd6d98c258086d69", "failed_reason": null, "pending_question": null, "missing_info": [], "offered": []}','2026-03-02 01:00:13.934872','2026-03-02 01:00:13.934882','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_trigger_keys" VALUES('usr_064c001ba5076bbcd53a21f388','watch:tsk_064c001baa3c9fa10ffb37227e:after:none','trg_064c001bc4ee7da7e18e6c1a12','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001bc4ee7da7e18e6c1a12','important_urgent_task','task_pool','tsk_064c001baa3c9fa10ffb37227e','tsk_064c001baa3c9fa10ffb37227e',1,'2 by 2026-03-03 15:59:00+00:00','tsk_064c001baa3c9fa10ffb37227e',NULL,'worker','preview_generated','select_candidate','needs_time',0,'cnv_064c001bc77d07e85a3362db40','prp_064c001bc7c46f9f28f091198a','trc_064c001bc4eec11abb1c47d9fa',0,'2026-03-02 01:00:09.868293','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "active_schedule_triggers" VALUES('trg_064c001bfad26524c46cbe2275','decision_changed','decision','ent_064c001be2c9aa0ffa821805f1','tsk_064c001bb144b12cb3d7b238b9',1,'2 by 2026-03-05 14:00:00+00:00','usr_064c001ba5076bbcd53a21f388:ent_064c001be2c9aa0ffa821805f1','{"target_id": "ent_064c001be2c9aa0ffa821805f1", "clashes": [], "shifts": [{"task_id": "tsk_064c001bb144b12cb3d7b238b9", "old_decision_id": "ent_064c001be0bd26de5da2f20951", "decision_id": "ent_064c001be2c9aa0ffa821805f1", "before": "2026-03-05T14:00:00Z", "after": "2026-03-10T14:00:00Z", "blocks": [{"id": "evt_064c001bb260419d86f3793dab", "task_id": "tsk_064c001bb144b12cb3d7b238b9", "span": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}, "deadline": "2026-03-05T14:00:00Z", "pinned": false}]}]}','worker','preview_generated','select_candidate','needs_repair',0,'cnv_064c001c02162a531a397b7e2e','prp_064c001c02880e0fc914dda4b8','trc_064c001bfad29e38da8b5e2e6e',0,'2026-03-02 01:00:13.398916','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "alembic_version" VALUES('0002');
INSERT INTO "api_tokens" VALUES('tok_064c001bbb5e355cb78e023c56','usr_064c001ba5076bbcd53a21f388','tests','ddf180dee6223195d2e5afd624aeec68bbfff45d75efe0bc5a7d4752df9767e7','2Azc','2026-03-02 01:00:09.244899','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(1,'trc_064c001b9b14b98271f2680b4f','usr_064c001b9afa0a9a7afb0a2f7d','user.created','usr_064c001b9afa0a9a7afb0a2f7d','{"role": "operator"}','2026-03-02 01:00:07.123154','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "audit_entries" VALUES(2,'trc_064c001b9d756e6eab80a51242','usr_064c001b9afa0a9a7afb0a2f7d','model.saved','llm_064c001b9d538380f73569be40','{}','2026-03-02 01:00:07.279013','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "audit_entries" VALUES(3,'trc_064c001b9db90ae9277c295f3f','usr_064c001b9afa0a9a7afb0a2f7d','model.chosen','llm_064c001b9d538380f73569be40','{}','2026-03-02 01:00:07.296306','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "audit_entries" VALUES(4,'trc_064c001b9e02c8a2cd01ee4e33','usr_064c001b9afa0a9a7afb0a2f7d','model.chosen','wsp_064c001b9aecfcdb88b10e5dbd','{}','2026-03-02 01:00:07.315182','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "audit_entries" VALUES(5,'trc_064c001ba50ad948eee82d34d5','usr_064c001ba5076bbcd53a21f388','user.created','usr_064c001ba5076bbcd53a21f388','{"role": "member"}','2026-03-02 01:00:07.775980','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(6,'trc_064c001baef78a91faf1ec23b5','usr_064c001ba5076bbcd53a21f388','project.created','prj_064c001baeb113a2cb30ca659f','{}','2026-03-02 01:00:08.426405','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(7,'trc_064c001bbaacd6239fb1febf00','usr_064c001ba5076bbcd53a21f388','user.password_set','usr_064c001ba5076bbcd53a21f388','{}','2026-03-02 01:00:09.193730','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(8,'trc_064c001bbaf864655c19e95be7','usr_064c001bbaf3bdca6066957488','user.created','usr_064c001bbaf3bdca6066957488','{"role": "member"}','2026-03-02 01:00:09.213053','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(9,'trc_064c001bbb47315536e9ede76c','usr_064c001ba5076bbcd53a21f388','member.added','prj_064c001baeb113a2cb30ca659f','{"member": "usr_064c001bbaf3bdca6066957488"}','2026-03-02 01:00:09.233234','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(10,'trc_064c001bbb82d935965f12b703','usr_064c001ba5076bbcd53a21f388','token.issued','tok_064c001bbb5e355cb78e023c56','{}','2026-03-02 01:00:09.248502','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(11,'trc_064c001bbbcd7995a1be71af36','usr_064c001ba5076bbcd53a21f388','knowledge.added','kno_064c001bbbde91eb9cb0d83d54','{"version": 1}','2026-03-02 01:00:09.274531','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(12,'trc_064c001baeaed11870cadb53d9',NULL,'proposal.created','prp_064c001bc0c97eb3517da2e299','{"command": "create_task"}','2026-03-02 01:00:09.605388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(13,'trc_064c001bc4eec11abb1c47d9fa','usr_064c001ba5076bbcd53a21f388','trigger.created','trg_064c001bc4ee7da7e18e6c1a12','{"source": "worker"}','2026-03-02 01:00:09.875410','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(14,'trc_064c001bc4eec11abb1c47d9fa',NULL,'trigger.decided','trg_064c001bc4ee7da7e18e6c1a12','{"decision": "select_candidate"}','2026-03-02 01:00:10.034900','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(15,'trc_064c001bc4eec11abb1c47d9fa',NULL,'proposal.created','prp_064c001bc7c46f9f28f091198a','{"command": "active_schedule_preview"}','2026-03-02 01:00:10.057353','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(16,'trc_064c001bc4eec11abb1c47d9fa',NULL,'notification.skipped','ntf_064c001bc8545412c287d3ffea','{}','2026-03-02 01:00:10.231463','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(17,'trc_064c001bfad29e38da8b5e2e6e','usr_064c001ba5076bbcd53a21f388','trigger.created','trg_064c001bfad26524c46cbe2275','{"source": "worker"}','2026-03-02 01:00:13.399445','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(18,'trc_064c001bfad29e38da8b5e2e6e',NULL,'trigger.decided','trg_064c001bfad26524c46cbe2275','{"decision": "select_candidate"}','2026-03-02 01:00:13.874750','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(19,'trc_064c001bfad29e38da8b5e2e6e',NULL,'proposal.created','prp_064c001c02880e0fc914dda4b8','{"command": "active_schedule_repair"}','2026-03-02 01:00:13.904050','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(20,'trc_064c001bfad29e38da8b5e2e6e',NULL,'notification.skipped','ntf_064c001c02fd6d98c258086d69','{}','2026-03-02 01:00:13.997617','wsp_064c001ba5006fd3519870da21');
INSERT INTO "audit_entries" VALUES(21,'trc_064c001c04e2e46863373aceaa',NULL,'proposal.created','prp_064c001c06afe1e68cb98ae9ee','{"command": "create_task"}','2026-03-02 01:00:14.176103','wsp_064c001ba5006fd3519870da21');
INSERT INTO "avoided_times" VALUES('prf_064c001bad44aaf4b1f0a6d30f','usr_064c001ba5076bbcd53a21f388','0123456','21:40:00.000000','07:00:00.000000','wsp_064c001ba5006fd3519870da21');
INSERT INTO "conversations" VALUES('cnv_064c001badaccc980e73fc9a3a','What is on my calendar tomorr…','web',NULL,5,0,'2026-03-02 01:00:08.343119','2026-03-02 01:00:09.605718','usr_064c001ba5076bbcd53a21f388',NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "conversations" VALUES('cnv_064c001baefd050ec74d6e907a','Team chat','import',NULL,13,0,'2026-03-02 01:00:08.428085','2026-03-02 01:00:08.570107','usr_064c001ba5076bbcd53a21f388',NULL,1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "conversations" VALUES('cnv_064c001bc77d07e85a3362db40','Write the lab report','scheduling','tsk_064c001baa3c9fa10ffb37227e',2,1,'2026-03-02 01:00:10.034118','2026-03-02 01:00:10.073834','usr_064c001ba5076bbcd53a21f388',NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "conversations" VALUES('cnv_064c001c02162a531a397b7e2e','Rehearse the demo','scheduling','tsk_064c001bb144b12cb3d7b238b9',2,1,'2026-03-02 01:00:13.874136','2026-03-02 01:00:13.907825','usr_064c001ba5076bbcd53a21f388',NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "conversations" VALUES('cnv_064c001c04f006393df340dc8b','Remind me to return the books…','web',NULL,3,0,'2026-03-02 01:00:14.061067','2026-03-02 01:00:14.184791','usr_064c001ba5076bbcd53a21f388',NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "knowledge_entries" VALUES('kno_064c001bbbde91eb9cb0d83d54','部署手册','数据库每晚备份。',1,'usr_064c001ba5076bbcd53a21f388','2026-03-02 01:00:09.273632','2026-03-02 01:00:09.273649','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "memberships" VALUES('usr_064c001ba5076bbcd53a21f388','prj_064c001baeb113a2cb30ca659f','[]','wsp_064c001ba5006fd3519870da21');
INSERT INTO "memberships" VALUES('usr_064c001bbaf3bdca6066957488','prj_064c001baeb113a2cb30ca659f','[]','wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bae2c168efcf00ec50a','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a',1,1,'user_text','What is on my calendar tomorrow?',1,'trc_064c001bae4589ef9c0cc28449','web','msg_064c001badab5c3589e1dfd972',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:08.341361',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001baea795e78e005b8c64','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a',2,2,'user_text','Add a task: return the library books',1,'trc_064c001baea9569ecbe3f76119','web','msg_064c001bae79b30739e92440e8',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:08.394185',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb003c91599fdf470c5','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',1,1,'user_text','The tutor liked the idea, so we can start.',1,'trc_064c001bb005c162b7671e1ab1','import','6-0',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb01d3d66d507588403','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',2,2,'user_text','Let''s use MySQL for the database.',1,'trc_064c001bb01e5c39aca7258f65','import','6-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-24 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb0245c449d9be506a5','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',3,3,'user_text','Agreed.',1,'trc_064c001bb02537b6d1dbb910e7','import','6-2',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb048b86f7295ee4b2a','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',4,4,'user_text','Decided: Kai is responsible for the login page.',1,'trc_064c001bb04f9f28e3ec00ef5d','import','6-3',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-24 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb055f86fe5154fb42b','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',5,5,'user_text','Anyone up for noodles later?',1,'trc_064c001bb056d86946805df164','import','6-4',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-24 11:42:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb078ef0eaddb38ed7a','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',6,6,'user_text','We decided to build the front end with Vue.',1,'trc_064c001bb079f7a019aeb593b9','import','3-0',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb07f5556ca56802034','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',7,7,'user_text','React is also an option for the front end.',1,'trc_064c001bb0802983662e24b044','import','3-1',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-02-27 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb0851ac535eeb5ee17','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',8,8,'user_text','Who pays for the server is still an open question.',1,'trc_064c001bb0aa329e7af3cd4b49','import','3-2',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-02-27 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb0b286aa8edf8a5f99','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',9,9,'user_text','Decided: the demo is on March 6.',1,'trc_064c001bb0b3aad5e2525d3d38','import','3-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-02-27 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb0db3fc526353d50bb','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',10,10,'user_text','The lab machine has no MySQL, and we may not install it.',1,'trc_064c001bb0dc4cc70008f512aa','import','1-0',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:30:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb0e1fbda5f526068cb','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',11,11,'user_text','Then we switch the database from MySQL to PostgreSQL.',1,'trc_064c001bb0e2f46ed13e1f2588','import','1-1',NULL,NULL,NULL,NULL,'Lin','[]','[]',NULL,'2026-03-01 11:33:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb105f4a5bfd68d5652','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',12,12,'user_text','Agreed.',1,'trc_064c001bb106ee427071fd030b','import','1-2',NULL,NULL,NULL,NULL,'Kai','[]','[]',NULL,'2026-03-01 11:36:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bb128cf5d51f7b6ba02','prj_064c001baeb113a2cb30ca659f','cnv_064c001baefd050ec74d6e907a',13,13,'user_text','The demo is moved to March 11.',1,'trc_064c001bb129c4878db98b6c23','import','1-3',NULL,NULL,NULL,NULL,'Noor','[]','[]',NULL,'2026-03-01 11:39:00.000000',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bbe6a903a3b86589d46','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a',3,3,'assistant_text','On your calendar (Tue 3 Mar):
1. Signals and systems (Tue 3 Mar 10:15–11:55 · B310)
2. Probability (Tue 3 Mar 16:15–17:55 · A118)',1,'trc_064c001bae76bb7a8040f98602','canmou','msg_064c001bbe6a903a3b86589d46',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.438898',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bc0c2eee8eac4511ba0','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a',4,4,'assistant_text','Add the task “return the library books”? 1 section.',1,'trc_064c001baeaed11870cadb53d9','canmou','msg_064c001bc0c2eee8eac4511ba0',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.592591',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bc0f622129ff8c16539','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a',5,5,'business_card','New task: return the library books',1,'trc_064c001baeaed11870cadb53d9','canmou','msg_064c001bc0f622129ff8c16539',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:09.605698',NULL,'proposal','prp_064c001bc0c97eb3517da2e299','usr_064c001ba5076bbcd53a21f388','2026-03-03 01:00:09.594284','wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bc78366e22f4624ee8e','usr_064c001ba5076bbcd53a21f388','cnv_064c001bc77d07e85a3362db40',1,1,'assistant_text','I suggest Mon 2 Mar 10:15–11:55 for “Write the lab report”. It is soon, and leaves time to spare.',1,'trc_064c001bc4eec11abb1c47d9fa','canmou','msg_064c001bc78366e22f4624ee8e',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:10.035067',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001bc81a9bf6f3008a9a52','usr_064c001ba5076bbcd53a21f388','cnv_064c001bc77d07e85a3362db40',2,2,'business_card','It is due Tue 3 Mar 23:59, and not on your calendar yet.',1,'trc_064c001bc4eec11abb1c47d9fa','canmou','msg_064c001bc81a9bf6f3008a9a52',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:10.073802',NULL,'active_schedule_preview','prp_064c001bc7c46f9f28f091198a','usr_064c001ba5076bbcd53a21f388',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001c021aa5b0cce0e1aec0','usr_064c001ba5076bbcd53a21f388','cnv_064c001c02162a531a397b7e2e',1,1,'assistant_text','The blocks can move with the deadline, and nothing else changes.',1,'trc_064c001bfad29e38da8b5e2e6e','canmou','msg_064c001c021aa5b0cce0e1aec0',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:13.874876',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001c029b4108400a7107ac','usr_064c001ba5076bbcd53a21f388','cnv_064c001c02162a531a397b7e2e',2,2,'business_card','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.',1,'trc_064c001bfad29e38da8b5e2e6e','canmou','msg_064c001c029b4108400a7107ac',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:13.907805',NULL,'active_schedule_preview','prp_064c001c02880e0fc914dda4b8','usr_064c001ba5076bbcd53a21f388',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001c0525c65e1ff437d674','usr_064c001ba5076bbcd53a21f388','cnv_064c001c04f006393df340dc8b',1,1,'user_text','Remind me to return the books tomorrow at 3pm',1,'trc_064c001c04e2e46863373aceaa','web','msg_064c001c04e5ac9dbf0c7f3619',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',NULL,'demo','[]','[]',NULL,'2026-03-02 01:00:14.057916',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001c067ead256fa2c64dc0','usr_064c001ba5076bbcd53a21f388','cnv_064c001c04f006393df340dc8b',2,2,'assistant_text','Add the task “return the books”? I will remind you on Tue 3 Mar 15:00.',1,'trc_064c001c04e2e46863373aceaa','canmou','msg_064c001c067ead256fa2c64dc0',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:14.162639',NULL,NULL,NULL,NULL,NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "messages" VALUES('msg_064c001c06d51ec66e7b8c4ff5','usr_064c001ba5076bbcd53a21f388','cnv_064c001c04f006393df340dc8b',3,3,'business_card','New task: return the books',1,'trc_064c001c04e2e46863373aceaa','canmou','msg_064c001c06d51ec66e7b8c4ff5',NULL,NULL,NULL,NULL,NULL,'[]','[]',NULL,'2026-03-02 01:00:14.184764',NULL,'proposal','prp_064c001c06afe1e68cb98ae9ee','usr_064c001ba5076bbcd53a21f388','2026-03-03 01:00:14.175259','wsp_064c001ba5006fd3519870da21');
INSERT INTO "model_connections" VALUES('llm_064c001b9d538380f73569be40','Spare','openai','http://127.0.0.1:9/v1','gAAAAABppOEXIQshTO_uFKJl_lEbz0-B-wXjRI4tuUD13Tt3gKkc4jH7xYt3g0vbTK3NLGQLTRhtZkYnSsQ0i815lyYkk-BDVe__hVl90gjzYh-wJkstMic=','small','{}',0,1,1,NULL,NULL,'wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "notification_records" VALUES('ntf_064c001bc8545412c287d3ffea','usr_064c001ba5076bbcd53a21f388','trg_064c001bc4ee7da7e18e6c1a12','active_schedule.preview_ready','Time for “Write the lab report”','“Write the lab report”: Mon 2 Mar 10:15–11:55 is free. It is due Tue 3 Mar 23:59, and not on your calendar yet.','Review and confirm','/assistant/cnv_064c001bc77d07e85a3362db40','trc_064c001bc4eec11abb1c47d9fa','2026-03-02 01:00:10.094657','2026-03-02 02:00:10.051894','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "notification_records" VALUES('ntf_064c001c02fd6d98c258086d69','usr_064c001ba5076bbcd53a21f388','trg_064c001bfad26524c46cbe2275','active_schedule.repair_ready','A decision has changed','“Rehearse the demo” follows a decision whose date has changed, so it would be due Tue 10 Mar 22:00.','Review and confirm','/assistant/cnv_064c001c02162a531a397b7e2e','trc_064c001bfad29e38da8b5e2e6e','2026-03-02 01:00:13.933608','2026-03-09 01:00:13.902993','skipped',0,'No webhook was saved and switched on.',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(33,'reminder.task','interactive','{"task_id": "tsk_064c001bab8f844c2c56e7e063"}','trc_064c001bac063727552baa9f7c',NULL,'waiting','2026-03-04 01:00:00.000018',NULL,'remind:tsk_064c001bab8f844c2c56e7e063',0,NULL,NULL,'2026-03-02 01:00:08.219795',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(38,'assistant.turn','interactive','{"run_id": "run_064c001bae4cce0225a5ad9358"}','trc_064c001bae76bb7a8040f98602',NULL,'done','2026-03-02 01:00:39.472454','cnv_064c001badaccc980e73fc9a3a',NULL,1,NULL,NULL,'2026-03-02 01:00:08.393391','2026-03-02 01:00:09.488660','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(39,'assistant.turn','interactive','{"run_id": "run_064c001baeac18dd217d89b6c0"}','trc_064c001baeaed11870cadb53d9',NULL,'done','2026-03-02 01:00:39.623515','cnv_064c001badaccc980e73fc9a3a',NULL,1,NULL,NULL,'2026-03-02 01:00:08.407752','2026-03-02 01:00:09.646066','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(42,'agenda.changed','interactive','{"user_id": "usr_064c001ba5076bbcd53a21f388"}','trc_064c001bb2a39ab4ebdc81cd0e',NULL,'done','2026-03-02 01:00:39.899370','agenda:usr_064c001ba5076bbcd53a21f388','agenda:usr_064c001ba5076bbcd53a21f388',1,NULL,NULL,'2026-03-02 01:00:08.662969','2026-03-02 01:00:09.943270','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(43,'review.step','review','{"review_id": "rev_064c001bb395d6d57f2296a9f7"}','trc_064c001bb40d649123f79d5f99',NULL,'done','2026-03-02 01:00:42.923685','review:wsp_064c001ba5006fd3519870da21','review:rev_064c001bb395d6d57f2296a9f7',1,NULL,NULL,'2026-03-02 01:00:08.748281','2026-03-02 01:00:12.947805','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(44,'query.sweep','review','{"result_ref": "res_064c001bbe223f018b68d599bf"}','trc_064c001bae76bb7a8040f98602',NULL,'waiting','2026-03-02 02:00:09.427880',NULL,NULL,0,NULL,NULL,'2026-03-02 01:00:09.427899',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(45,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001bc4ee7da7e18e6c1a12"}','trc_064c001bc4eec11abb1c47d9fa',NULL,'done','2026-03-02 01:00:40.127868',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:09.875605','2026-03-02 01:00:10.143983','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(47,'notification.requested','delivery','{"notification_id": "ntf_064c001bc8545412c287d3ffea"}','trc_064c001bc4eec11abb1c47d9fa',NULL,'done','2026-03-02 01:00:40.231631',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:10.095676','2026-03-02 01:00:10.246886','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(48,'scheduling.watch','interactive','{"user_id": "usr_064c001ba5076bbcd53a21f388"}','trc_064c001bc4eec11abb1c47d9fa',NULL,'waiting','2026-03-02 02:00:10.117816',NULL,'card:tsk_064c001baa3c9fa10ffb37227e',0,NULL,NULL,'2026-03-02 01:00:10.117849',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(49,'story.changed','interactive','{"space_id": "prj_064c001baeb113a2cb30ca659f"}','trc_064c001bb40d649123f79d5f99',NULL,'done','2026-03-02 01:00:42.997765',NULL,'story:prj_064c001baeb113a2cb30ca659f',1,NULL,NULL,'2026-03-02 01:00:12.905876','2026-03-02 01:00:13.007303','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(50,'agenda.changed','interactive','{"user_id": "usr_064c001ba5076bbcd53a21f388"}','trc_064c001bb40d649123f79d5f99',NULL,'done','2026-03-02 01:00:43.454830','agenda:usr_064c001ba5076bbcd53a21f388','agenda:usr_064c001ba5076bbcd53a21f388',1,NULL,NULL,'2026-03-02 01:00:12.987460','2026-03-02 01:00:13.469391','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(51,'scheduling.triggered','interactive','{"trigger_id": "trg_064c001bfad26524c46cbe2275"}','trc_064c001bfad29e38da8b5e2e6e',NULL,'done','2026-03-02 01:00:43.941692',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:13.399568','2026-03-02 01:00:13.960223','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(52,'scheduling.watch','interactive','{"user_id": "usr_064c001ba5076bbcd53a21f388"}','trc_064c001bb40d649123f79d5f99',NULL,'waiting','2026-03-03 10:55:00.000014',NULL,'watch:usr_064c001ba5076bbcd53a21f388',0,NULL,NULL,'2026-03-02 01:00:13.443525',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(53,'notification.requested','delivery','{"notification_id": "ntf_064c001c02fd6d98c258086d69"}','trc_064c001bfad29e38da8b5e2e6e',NULL,'done','2026-03-02 01:00:43.997731',NULL,NULL,1,NULL,NULL,'2026-03-02 01:00:13.933962','2026-03-02 01:00:14.012887','wsp_064c001ba5006fd3519870da21');
INSERT INTO "outbox" VALUES(54,'assistant.turn','interactive','{"run_id": "run_064c001c052a27ac546908654c"}','trc_064c001c04e2e46863373aceaa',NULL,'done','2026-03-02 01:00:44.196581','cnv_064c001c04f006393df340dc8b',NULL,1,NULL,NULL,'2026-03-02 01:00:14.076157','2026-03-02 01:00:14.218387','wsp_064c001ba5006fd3519870da21');
INSERT INTO "plans" VALUES('pln_064c001bab286cd0224210cec4','usr_064c001ba5076bbcd53a21f388','Course project','2026-04-01 10:00:00.000000','[]','2026-03-02 01:00:08.178652','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "preferences" VALUES('prf_064c001bad44aaf4b1f0a6d30f','No studying late at night','[]',NULL,'2026-03-02 01:00:08.330846','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "projects" VALUES('prj_064c001baeb113a2cb30ca659f','Campus swap app','2026-03-02 01:00:08.417240',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "proposals" VALUES('prp_064c001bc0c97eb3517da2e299','create_task','{"title": "return the library books", "priority": 2, "deadline_at": null, "remind_at": null, "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',0,'cnv_064c001badaccc980e73fc9a3a','["msg_064c001baea795e78e005b8c64"]','trc_064c001baeaed11870cadb53d9','2026-03-02 01:00:09.595835','2026-03-03 01:00:09.594284','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "proposals" VALUES('prp_064c001bc7c46f9f28f091198a','active_schedule_preview','{"changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}','{"slot-20260302T0215Z": {"changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T10:15:00+08:00", "end": "2026-03-02T11:55:00+08:00"}]}, "slot-20260302T0815Z": {"changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T16:15:00+08:00", "end": "2026-03-02T17:55:00+08:00"}]}, "slot-20260302T1100Z": {"changes": [{"op": "add", "task_id": "tsk_064c001baa3c9fa10ffb37227e", "start": "2026-03-02T19:00:00+08:00", "end": "2026-03-02T20:40:00+08:00"}]}}',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',0,'cnv_064c001bc77d07e85a3362db40','[]','trc_064c001bc4eec11abb1c47d9fa','2026-03-02 01:00:10.056742','2026-03-02 02:00:10.051894','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "proposals" VALUES('prp_064c001c02880e0fc914dda4b8','active_schedule_repair','{"changes": [{"op": "move", "task_id": "tsk_064c001bb144b12cb3d7b238b9", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001bb260419d86f3793dab"}]}','{"along": {"changes": [{"op": "move", "task_id": "tsk_064c001bb144b12cb3d7b238b9", "start": "2026-03-10T08:00:00+08:00", "end": "2026-03-10T09:40:00+08:00", "event_id": "evt_064c001bb260419d86f3793dab"}]}, "least": {"changes": []}}','{"tasks": {"tsk_064c001bb144b12cb3d7b238b9": {"title": "Rehearse the demo", "sections": 2, "blocks": {"evt_064c001bb260419d86f3793dab": {"start": "2026-03-05T00:00:00Z", "end": "2026-03-05T01:40:00Z"}}}}}',NULL,'usr_064c001ba5076bbcd53a21f388',0,'cnv_064c001c02162a531a397b7e2e','[]','trc_064c001bfad29e38da8b5e2e6e','2026-03-02 01:00:13.903605','2026-03-09 01:00:13.902993','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "proposals" VALUES('prp_064c001c06afe1e68cb98ae9ee','create_task','{"title": "return the books", "priority": 3, "deadline_at": null, "remind_at": "2026-03-03T15:00:00+08:00", "estimated_sections": 1}','{}',NULL,NULL,'usr_064c001ba5076bbcd53a21f388',0,'cnv_064c001c04f006393df340dc8b','["msg_064c001c0525c65e1ff437d674"]','trc_064c001c04e2e46863373aceaa','2026-03-02 01:00:14.175705','2026-03-03 01:00:14.175259','pending',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "query_tasks" VALUES('qry_064c001bbe1a7b5412ce5fda24','cnv_064c001badaccc980e73fc9a3a','cnv_064c001badaccc980e73fc9a3a','list_events','{"first_day": "2026-03-03", "last_day": "2026-03-03"}','res_064c001bbe223f018b68d599bf',1,'2026-03-02 01:00:09.425723','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "result_snapshots" VALUES('res_064c001bbe223f018b68d599bf',1,'list_events',NULL,'cnv_064c001badaccc980e73fc9a3a','qry_064c001bbe1a7b5412ce5fda24',NULL,'{"items": [{"kind": "event", "id": "evt_064c001ba6c939cf1cf82d0cc5.20260303T021500Z", "title": "Signals and systems", "start": "2026-03-03T02:15:00Z", "end": "2026-03-03T03:55:00Z", "detail": "B310"}, {"kind": "event", "id": "evt_064c001ba83741974baca66225.20260303T081500Z", "title": "Probability", "start": "2026-03-03T08:15:00Z", "end": "2026-03-03T09:55:00Z", "detail": "A118"}], "has_more": false}','cal_064c001bbdd3a00c5825bac4b5','trc_064c001bae76bb7a8040f98602','2026-03-02 01:30:09.424558','2026-03-02 01:00:09.427275','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "reviews" VALUES('rev_064c001bb395d6d57f2296a9f7','manual',NULL,'{"is_global": false, "spaces": {"prj_064c001baeb113a2cb30ca659f": "Campus swap app"}, "sources": ["conversations", "tasks", "knowledge"], "since": null, "until": "2026-03-02T01:00:08.728830Z", "asked": {"project_ids": ["prj_064c001baeb113a2cb30ca659f"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}}',0,'completed','finished',NULL,NULL,1,NULL,'rules','{"after_batch": 0, "rewinds": 0, "shelf": 1, "mark": null}',14,14,2,9,0,0,0,'[]',NULL,'{"prj_064c001baeb113a2cb30ca659f": 2}',NULL,NULL,NULL,'2026-03-02 01:00:08.730945','2026-03-02 01:00:12.923658','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "runs" VALUES('run_064c001bae4cce0225a5ad9358','cnv_064c001badaccc980e73fc9a3a','msg_064c001bae2c168efcf00ec50a','usr_064c001ba5076bbcd53a21f388','trc_064c001bae4ce67f69f7cba847',0,'done','2026-03-02 01:00:08.392511','tpc_064c001bbe892c21cc34f59dda','typed','chat','list_events','rules',0,'{"current_message": ["msg_064c001bae2c168efcf00ec50a"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001bae2c168efcf00ec50a", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001badaccc980e73fc9a3a", "output": "current_message", "started_ms": 0.1, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001bae2c168efcf00ec50a", "output": "question \u2192 inquire \u2192 chat", "started_ms": 0.3, "took_ms": 16.1, "failure": null, "fell_back": false}, {"agent": "inquirer", "input": "list_events", "output": "res_064c001bbe223f018b68d599bf", "started_ms": 41.4, "took_ms": 48.9, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "list_events", "output": "msg_064c001bbe6a903a3b86589d46", "started_ms": 92.5, "took_ms": 7.8, "failure": null, "fell_back": false}]','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','["res_064c001bbe223f018b68d599bf"]','msg_064c001bbe6a903a3b86589d46',NULL,'2026-03-02 01:00:09.471223','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "runs" VALUES('run_064c001baeac18dd217d89b6c0','cnv_064c001badaccc980e73fc9a3a','msg_064c001baea795e78e005b8c64','usr_064c001ba5076bbcd53a21f388','trc_064c001baeac2cef977b99e4de',0,'done','2026-03-02 01:00:08.407450','tpc_064c001bbe892c21cc34f59dda','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001baea795e78e005b8c64"], "thread": ["msg_064c001bae2c168efcf00ec50a"], "active_topic": ["tpc_064c001bbe892c21cc34f59dda"], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001baea795e78e005b8c64", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001badaccc980e73fc9a3a", "output": "current_message, thread, active_topic", "started_ms": 0.1, "took_ms": 64.4, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001baea795e78e005b8c64", "output": "command \u2192 order \u2192 execute", "started_ms": 64.6, "took_ms": 5.9, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposes create_task", "started_ms": 70.6, "took_ms": 0.4, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001bc0c2eee8eac4511ba0, prp_064c001bc0c97eb3517da2e299", "started_ms": 73.6, "took_ms": 15.7, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001bc0c2eee8eac4511ba0','prp_064c001bc0c97eb3517da2e299','2026-03-02 01:00:09.621608','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "runs" VALUES('run_064c001c052a27ac546908654c','cnv_064c001c04f006393df340dc8b','msg_064c001c0525c65e1ff437d674','usr_064c001ba5076bbcd53a21f388','trc_064c001c04e2e46863373aceaa',0,'done','2026-03-02 01:00:14.075761','tpc_064c001c06dc3f81fc1a595c04','typed','execute','create_task','rules',0,'{"current_message": ["msg_064c001c0525c65e1ff437d674"], "thread": [], "active_topic": [], "recent_relevant_context": [], "business_facts": [], "long_term_memory": []}','[{"agent": "context_mirror", "input": "web", "output": "msg_064c001c0525c65e1ff437d674", "started_ms": 0.0, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "topic_memory", "input": "cnv_064c001c04f006393df340dc8b", "output": "current_message", "started_ms": 0.1, "took_ms": 0.1, "failure": null, "fell_back": false}, {"agent": "orchestrator", "input": "msg_064c001c0525c65e1ff437d674", "output": "command \u2192 order \u2192 execute", "started_ms": 0.2, "took_ms": 2.5, "failure": null, "fell_back": false}, {"agent": "executor", "input": "create_task", "output": "proposes create_task", "started_ms": 2.8, "took_ms": 6.9, "failure": null, "fell_back": false}, {"agent": "reply_composer", "input": "create_task", "output": "msg_064c001c067ead256fa2c64dc0, prp_064c001c06afe1e68cb98ae9ee", "started_ms": 17.1, "took_ms": 23.9, "failure": null, "fell_back": false}]',NULL,NULL,'[]','msg_064c001c067ead256fa2c64dc0','prp_064c001c06afe1e68cb98ae9ee','2026-03-02 01:00:14.188284','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba5cc4b44e514118e72','Linear algebra','A204','2026-03-02 00:00:00.000000','2026-03-02 01:40:00.000000',0,1,'2026-03-02 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba66f0dbce81df8eed0','Linear algebra','A204','2026-03-04 00:00:00.000000','2026-03-04 01:40:00.000000',0,1,'2026-03-04 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba6c939cf1cf82d0cc5','Signals and systems','B310','2026-03-03 02:15:00.000000','2026-03-03 03:55:00.000000',0,1,'2026-03-03 02:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba719fa56f0b1b9dee6','Signals and systems','B310','2026-03-05 02:15:00.000000','2026-03-05 03:55:00.000000',0,1,'2026-03-05 02:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba75af4368f00ba9188','Academic English','C102','2026-03-02 06:00:00.000000','2026-03-02 07:40:00.000000',0,1,'2026-03-02 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba7a858ad6562d5dd0b','Academic English','C102','2026-03-06 06:00:00.000000','2026-03-06 07:40:00.000000',0,1,'2026-03-06 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba80bd5f3c4703ac854','Circuits lab','E105','2026-03-04 06:00:00.000000','2026-03-04 09:55:00.000000',0,1,'2026-03-04 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba83741974baca66225','Probability','A118','2026-03-03 08:15:00.000000','2026-03-03 09:55:00.000000',0,1,'2026-03-03 08:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba8affbfecc50d76f1b','Probability','A118','2026-03-05 08:15:00.000000','2026-03-05 09:55:00.000000',0,1,'2026-03-05 08:15:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba8fb4e6fe3a50f6f28','Data structures','B206','2026-03-06 00:00:00.000000','2026-03-06 01:40:00.000000',0,1,'2026-03-06 00:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba95ca48167586bb9ab','Badminton','','2026-03-05 11:00:00.000000','2026-03-05 12:40:00.000000',0,1,'2026-03-05 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba9b19f582ebfaa705f','Badminton','','2026-03-07 11:00:00.000000','2026-03-07 12:40:00.000000',0,1,'2026-03-07 11:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001ba9fbd07eacfa14088e','Reading group','','2026-03-08 06:00:00.000000','2026-03-08 07:40:00.000000',0,1,'2026-03-08 06:00:00.000000','9000-01-01 00:00:00.000000',NULL,'BEGIN:VCALENDAR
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
','[]',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "schedule_events" VALUES('evt_064c001bb260419d86f3793dab','Rehearse the demo','','2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',0,1,'2026-03-05 00:00:00.000000','2026-03-05 01:40:00.000000',NULL,NULL,'[]',NULL,NULL,NULL,NULL,'tsk_064c001bb144b12cb3d7b238b9','task_pool',NULL,NULL,0,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "search_entries" VALUES(1,'conversation','cnv_064c001badaccc980e73fc9a3a','usr_064c001ba5076bbcd53a21f388','what is on my calendar tomorr');
INSERT INTO "search_entries" VALUES(2,'message','msg_064c001bae2c168efcf00ec50a','usr_064c001ba5076bbcd53a21f388','what is on my calendar tomorrow');
INSERT INTO "search_entries" VALUES(3,'message','msg_064c001baea795e78e005b8c64','usr_064c001ba5076bbcd53a21f388','add a task return the library books');
INSERT INTO "search_entries" VALUES(4,'conversation','cnv_064c001baefd050ec74d6e907a','prj_064c001baeb113a2cb30ca659f','team chat');
INSERT INTO "search_entries" VALUES(5,'message','msg_064c001bb003c91599fdf470c5','prj_064c001baeb113a2cb30ca659f','the tutor liked the idea so we can start');
INSERT INTO "search_entries" VALUES(6,'message','msg_064c001bb01d3d66d507588403','prj_064c001baeb113a2cb30ca659f','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(7,'message','msg_064c001bb0245c449d9be506a5','prj_064c001baeb113a2cb30ca659f','agreed');
INSERT INTO "search_entries" VALUES(8,'message','msg_064c001bb048b86f7295ee4b2a','prj_064c001baeb113a2cb30ca659f','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(9,'message','msg_064c001bb055f86fe5154fb42b','prj_064c001baeb113a2cb30ca659f','anyone up for noodles later');
INSERT INTO "search_entries" VALUES(10,'message','msg_064c001bb078ef0eaddb38ed7a','prj_064c001baeb113a2cb30ca659f','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(11,'message','msg_064c001bb07f5556ca56802034','prj_064c001baeb113a2cb30ca659f','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(12,'message','msg_064c001bb0851ac535eeb5ee17','prj_064c001baeb113a2cb30ca659f','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(13,'message','msg_064c001bb0b286aa8edf8a5f99','prj_064c001baeb113a2cb30ca659f','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(14,'message','msg_064c001bb0db3fc526353d50bb','prj_064c001baeb113a2cb30ca659f','the lab machine has no mysql and we may not install it');
INSERT INTO "search_entries" VALUES(15,'message','msg_064c001bb0e1fbda5f526068cb','prj_064c001baeb113a2cb30ca659f','then we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(16,'message','msg_064c001bb105f4a5bfd68d5652','prj_064c001baeb113a2cb30ca659f','agreed');
INSERT INTO "search_entries" VALUES(17,'message','msg_064c001bb128cf5d51f7b6ba02','prj_064c001baeb113a2cb30ca659f','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(18,'knowledge','kno_064c001bbbde91eb9cb0d83d54','usr_064c001ba5076bbcd53a21f388','部 署 手 册 ¦ 数 据 库 每 晚 备 份 ¦');
INSERT INTO "search_entries" VALUES(19,'message','msg_064c001bbe6a903a3b86589d46','usr_064c001ba5076bbcd53a21f388','on your calendar tue 3 mar 1 signals and systems tue 3 mar 10 15 11 55 b310 2 probability tue 3 mar 16 15 17 55 a118');
INSERT INTO "search_entries" VALUES(20,'message','msg_064c001bc0c2eee8eac4511ba0','usr_064c001ba5076bbcd53a21f388','add the task return the library books 1 section');
INSERT INTO "search_entries" VALUES(21,'conversation','cnv_064c001bc77d07e85a3362db40','usr_064c001ba5076bbcd53a21f388','write the lab report');
INSERT INTO "search_entries" VALUES(22,'message','msg_064c001bc78366e22f4624ee8e','usr_064c001ba5076bbcd53a21f388','i suggest mon 2 mar 10 15 11 55 for write the lab report it is soon and leaves time to spare');
INSERT INTO "search_entries" VALUES(23,'entity','ent_064c001bddddd3ebc436d8c69d','prj_064c001baeb113a2cb30ca659f','let s use mysql for the database');
INSERT INTO "search_entries" VALUES(24,'entity','ent_064c001bde1fe2d4219c7d097e','prj_064c001baeb113a2cb30ca659f','database');
INSERT INTO "search_entries" VALUES(25,'entity','ent_064c001bdeac39476c2f281b68','prj_064c001baeb113a2cb30ca659f','mysql');
INSERT INTO "search_entries" VALUES(26,'entity','ent_064c001bdf11f0f3b2103b95b9','prj_064c001baeb113a2cb30ca659f','decided kai is responsible for the login page');
INSERT INTO "search_entries" VALUES(27,'entity','ent_064c001bdf3b4d0176be60e907','prj_064c001baeb113a2cb30ca659f','decided');
INSERT INTO "search_entries" VALUES(28,'entity','ent_064c001bdfb172b0f535b635e0','prj_064c001baeb113a2cb30ca659f','we decided to build the front end with vue');
INSERT INTO "search_entries" VALUES(29,'entity','ent_064c001be015a327dbbb0eb158','prj_064c001baeb113a2cb30ca659f','react is also an option for the front end');
INSERT INTO "search_entries" VALUES(30,'entity','ent_064c001be01b2b94c9c7ed4d12','prj_064c001baeb113a2cb30ca659f','react');
INSERT INTO "search_entries" VALUES(31,'entity','ent_064c001be09003b3a93ccfebfb','prj_064c001baeb113a2cb30ca659f','who pays for the server is still an open question');
INSERT INTO "search_entries" VALUES(32,'entity','ent_064c001be0959c1ea580c88b7a','prj_064c001baeb113a2cb30ca659f','who pays');
INSERT INTO "search_entries" VALUES(33,'entity','ent_064c001be0bd26de5da2f20951','prj_064c001baeb113a2cb30ca659f','decided the demo is on march 6');
INSERT INTO "search_entries" VALUES(34,'entity','ent_064c001be100c565c545573800','prj_064c001baeb113a2cb30ca659f','we switch the database from mysql to postgresql');
INSERT INTO "search_entries" VALUES(35,'entity','ent_064c001be1cf47e9c89439e4e6','prj_064c001baeb113a2cb30ca659f','postgresql');
INSERT INTO "search_entries" VALUES(36,'entity','ent_064c001be2c9aa0ffa821805f1','prj_064c001baeb113a2cb30ca659f','the demo is moved to march 11');
INSERT INTO "search_entries" VALUES(37,'entity','ent_064c001bed082a9788e47594d5','prj_064c001baeb113a2cb30ca659f','rehearse the demo to do due 2026 03 05 22 00');
INSERT INTO "search_entries" VALUES(38,'conversation','cnv_064c001c02162a531a397b7e2e','usr_064c001ba5076bbcd53a21f388','rehearse the demo');
INSERT INTO "search_entries" VALUES(39,'message','msg_064c001c021aa5b0cce0e1aec0','usr_064c001ba5076bbcd53a21f388','the blocks can move with the deadline and nothing else changes');
INSERT INTO "search_entries" VALUES(40,'conversation','cnv_064c001c04f006393df340dc8b','usr_064c001ba5076bbcd53a21f388','remind me to return the books');
INSERT INTO "search_entries" VALUES(41,'message','msg_064c001c0525c65e1ff437d674','usr_064c001ba5076bbcd53a21f388','remind me to return the books tomorrow at 3pm');
INSERT INTO "search_entries" VALUES(42,'message','msg_064c001c067ead256fa2c64dc0','usr_064c001ba5076bbcd53a21f388','add the task return the books i will remind you on tue 3 mar 15 00');
INSERT INTO "spaces" VALUES('usr_064c001b9afa0a9a7afb0a2f7d','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "spaces" VALUES('usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "spaces" VALUES('prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "spaces" VALUES('usr_064c001bbaf3bdca6066957488','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_batches" VALUES(1,'rev_064c001bb395d6d57f2296a9f7','rules','2026-03-02 01:00:11.482291','prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_batches" VALUES(2,'rev_064c001bb395d6d57f2296a9f7','rules','2026-03-02 01:00:12.489054','prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bde53d5119adbae566c','ent_064c001bddddd3ebc436d8c69d','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bde53d5119adbae566c','ent_064c001bde1fe2d4219c7d097e','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bde53d5119adbae566c','ent_064c001bdeac39476c2f281b68','proposed','2026-02-24 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bdf5e81a7098901ab63','ent_064c001bdf11f0f3b2103b95b9','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bdf5e81a7098901ab63','ent_064c001bdf3b4d0176be60e907','proposed','2026-02-24 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bdfced2609ca219f5dd','ent_064c001bdfb172b0f535b635e0','proposed','2026-02-27 11:30:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bdfced2609ca219f5dd','ent_064c001bdf3b4d0176be60e907','extended','2026-02-27 11:30:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be01e00c034b3c7cecf','ent_064c001be015a327dbbb0eb158','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be01e00c034b3c7cecf','ent_064c001be01b2b94c9c7ed4d12','proposed','2026-02-27 11:33:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be097994d0dde22ecb9','ent_064c001be09003b3a93ccfebfb','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be097994d0dde22ecb9','ent_064c001be0959c1ea580c88b7a','proposed','2026-02-27 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be0e5ec182cacb83ed5','ent_064c001be0bd26de5da2f20951','proposed','2026-02-27 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be0e5ec182cacb83ed5','ent_064c001bdf3b4d0176be60e907','extended','2026-02-27 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be1b5380aad4e2e417c','ent_064c001be100c565c545573800','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be1b5380aad4e2e417c','ent_064c001bde1fe2d4219c7d097e','revised','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be1b5380aad4e2e417c','ent_064c001bdeac39476c2f281b68','extended','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be1b5380aad4e2e417c','ent_064c001be1cf47e9c89439e4e6','proposed','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be1b5380aad4e2e417c','ent_064c001bddddd3ebc436d8c69d','revised','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be31b9641cb52b43581','ent_064c001be2c9aa0ffa821805f1','proposed','2026-03-01 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be31b9641cb52b43581','ent_064c001bdf3b4d0176be60e907','revised','2026-03-01 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001be31b9641cb52b43581','ent_064c001be0bd26de5da2f20951','revised','2026-03-01 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_changes" VALUES('evt_064c001bed0c02b8703c720b65','ent_064c001bed082a9788e47594d5','proposed','2026-03-02 01:00:08.584577',2,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bddddd3ebc436d8c69d','decision',NULL,'Let''s use MySQL for the database',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bde1fe2d4219c7d097e','subject','database','database',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bdeac39476c2f281b68','subject','mysql','MySQL',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bdf11f0f3b2103b95b9','decision',NULL,'Decided: Kai is responsible for the login page',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bdf3b4d0176be60e907','subject','decided','Decided',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bdfb172b0f535b635e0','decision',NULL,'We decided to build the front end with Vue',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be015a327dbbb0eb158','option',NULL,'React is also an option for the front end',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be01b2b94c9c7ed4d12','subject','react','React',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be09003b3a93ccfebfb','open_item',NULL,'Who pays for the server is still an open question',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be0959c1ea580c88b7a','subject','whopays','Who pays',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be0bd26de5da2f20951','decision',NULL,'Decided: the demo is on March 6','2026-03-06 15:59:00.000000','prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be100c565c545573800','decision',NULL,'We switch the database from MySQL to PostgreSQL',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be1cf47e9c89439e4e6','subject','postgresql','PostgreSQL',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001be2c9aa0ffa821805f1','decision',NULL,'The demo is moved to March 11','2026-03-11 15:59:00.000000','prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_entities" VALUES('ent_064c001bed082a9788e47594d5','task','tsk_064c001bb144b12cb3d7b238b9','Rehearse the demo · To do · due 2026-03-05 22:00',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001bde53d5119adbae566c','decision','Let''s use MySQL for the database','Kai','2026-02-24 11:36:00.000000','ent_064c001bddddd3ebc436d8c69d','ent_064c001bde1fe2d4219c7d097e',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001bdf5e81a7098901ab63','decision','Decided: Kai is responsible for the login page','Lin','2026-02-24 11:39:00.000000','ent_064c001bdf11f0f3b2103b95b9','ent_064c001bdf3b4d0176be60e907',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001bdfced2609ca219f5dd','decision','We decided to build the front end with Vue','Noor','2026-02-27 11:30:00.000000','ent_064c001bdfb172b0f535b635e0','ent_064c001bdf3b4d0176be60e907',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001be01e00c034b3c7cecf','option','React is also an option for the front end','Kai','2026-02-27 11:33:00.000000','ent_064c001be015a327dbbb0eb158','ent_064c001be01b2b94c9c7ed4d12',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001be097994d0dde22ecb9','open_item','Who pays for the server is still an open question','Lin','2026-02-27 11:36:00.000000','ent_064c001be09003b3a93ccfebfb','ent_064c001be0959c1ea580c88b7a',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001be0e5ec182cacb83ed5','decision','Decided: the demo is on March 6','Noor','2026-02-27 11:39:00.000000','ent_064c001be0bd26de5da2f20951','ent_064c001bdf3b4d0176be60e907',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001be1b5380aad4e2e417c','decision','We switch the database from MySQL to PostgreSQL','Lin','2026-03-01 11:36:00.000000','ent_064c001be100c565c545573800','ent_064c001bde1fe2d4219c7d097e',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001be31b9641cb52b43581','decision','The demo is moved to March 11','Noor','2026-03-01 11:39:00.000000','ent_064c001be2c9aa0ffa821805f1','ent_064c001bdf3b4d0176be60e907',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_events" VALUES('evt_064c001bed0c02b8703c720b65','task','Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:08.584577','ent_064c001bed082a9788e47594d5',NULL,2,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001bdda017f8a21c8721ef','evt_064c001bde53d5119adbae566c',0,'message','msg_064c001bb01d3d66d507588403','6-1','cnv_064c001baefd050ec74d6e907a',1,0,33,'Let''s use MySQL for the database.','Kai','2026-02-24 11:33:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001bddb5c4dd8d8b577172','evt_064c001bde53d5119adbae566c',1,'message','msg_064c001bb0245c449d9be506a5','6-2','cnv_064c001baefd050ec74d6e907a',1,0,7,'Agreed.','Noor','2026-02-24 11:36:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001bdf0d319eb5d96cf850','evt_064c001bdf5e81a7098901ab63',0,'message','msg_064c001bb048b86f7295ee4b2a','6-3','cnv_064c001baefd050ec74d6e907a',1,0,47,'Decided: Kai is responsible for the login page.','Lin','2026-02-24 11:39:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001bdfa0989809866c519f','evt_064c001bdfced2609ca219f5dd',0,'message','msg_064c001bb078ef0eaddb38ed7a','3-0','cnv_064c001baefd050ec74d6e907a',1,0,43,'We decided to build the front end with Vue.','Noor','2026-02-27 11:30:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be0116cd3681dede869','evt_064c001be01e00c034b3c7cecf',0,'message','msg_064c001bb07f5556ca56802034','3-1','cnv_064c001baefd050ec74d6e907a',1,0,42,'React is also an option for the front end.','Kai','2026-02-27 11:33:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be05d35b7334cb5f2dc','evt_064c001be097994d0dde22ecb9',0,'message','msg_064c001bb0851ac535eeb5ee17','3-2','cnv_064c001baefd050ec74d6e907a',1,0,50,'Who pays for the server is still an open question.','Lin','2026-02-27 11:36:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be0ba0c7e2e2871019f','evt_064c001be0e5ec182cacb83ed5',0,'message','msg_064c001bb0b286aa8edf8a5f99','3-3','cnv_064c001baefd050ec74d6e907a',1,0,32,'Decided: the demo is on March 6.','Noor','2026-02-27 11:39:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be0fdcbe636e32f5f1a','evt_064c001be1b5380aad4e2e417c',0,'message','msg_064c001bb0e1fbda5f526068cb','1-1','cnv_064c001baefd050ec74d6e907a',1,0,53,'Then we switch the database from MySQL to PostgreSQL.','Lin','2026-03-01 11:33:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be0fe1af8a03bc2db40','evt_064c001be1b5380aad4e2e417c',1,'message','msg_064c001bb105f4a5bfd68d5652','1-2','cnv_064c001baefd050ec74d6e907a',1,0,7,'Agreed.','Kai','2026-03-01 11:36:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001be2c3662f6a99068a5f','evt_064c001be31b9641cb52b43581',0,'message','msg_064c001bb128cf5d51f7b6ba02','1-3','cnv_064c001baefd050ec74d6e907a',1,0,30,'The demo is moved to March 11.','Noor','2026-03-01 11:39:00.000000',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_evidence" VALUES('evd_064c001bed0b959f3f72d096e8','evt_064c001bed0c02b8703c720b65',0,'task','tsk_064c001bb144b12cb3d7b238b9','tsk_064c001bb144b12cb3d7b238b9',NULL,1,0,48,'Rehearse the demo · To do · due 2026-03-05 22:00','demo','2026-03-02 01:00:08.584577',NULL,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_publications" VALUES('prj_064c001baeb113a2cb30ca659f',2,'2026-03-02 01:00:12.905366','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb003c91599fdf470c5',1,1,'cnv_064c001baefd050ec74d6e907a',42,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb01d3d66d507588403',1,1,'cnv_064c001baefd050ec74d6e907a',33,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb0245c449d9be506a5',1,1,'cnv_064c001baefd050ec74d6e907a',7,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb048b86f7295ee4b2a',1,1,'cnv_064c001baefd050ec74d6e907a',47,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb055f86fe5154fb42b',1,1,'cnv_064c001baefd050ec74d6e907a',28,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb078ef0eaddb38ed7a',1,1,'cnv_064c001baefd050ec74d6e907a',43,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb07f5556ca56802034',1,1,'cnv_064c001baefd050ec74d6e907a',42,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb0851ac535eeb5ee17',1,1,'cnv_064c001baefd050ec74d6e907a',50,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb0b286aa8edf8a5f99',1,1,'cnv_064c001baefd050ec74d6e907a',32,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb0db3fc526353d50bb',1,1,'cnv_064c001baefd050ec74d6e907a',56,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb0e1fbda5f526068cb',1,1,'cnv_064c001baefd050ec74d6e907a',53,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb105f4a5bfd68d5652',1,1,'cnv_064c001baefd050ec74d6e907a',7,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('msg_064c001bb128cf5d51f7b6ba02',1,1,'cnv_064c001baefd050ec74d6e907a',30,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_readings" VALUES('tsk_064c001bb144b12cb3d7b238b9',1,2,NULL,0,1,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001bdecae50c94b446b6bc','about','ent_064c001bddddd3ebc436d8c69d','ent_064c001bde1fe2d4219c7d097e','evt_064c001bde53d5119adbae566c','2026-02-24 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001bdf0935942bab977bfb','mentions','ent_064c001bddddd3ebc436d8c69d','ent_064c001bdeac39476c2f281b68','evt_064c001bde53d5119adbae566c','2026-02-24 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001bdf9d4488225aa9729c','about','ent_064c001bdf11f0f3b2103b95b9','ent_064c001bdf3b4d0176be60e907','evt_064c001bdf5e81a7098901ab63','2026-02-24 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be00cebe568c0e1c0bb','about','ent_064c001bdfb172b0f535b635e0','ent_064c001bdf3b4d0176be60e907','evt_064c001bdfced2609ca219f5dd','2026-02-27 11:30:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be05a9288e17a9d5cd1','about','ent_064c001be015a327dbbb0eb158','ent_064c001be01b2b94c9c7ed4d12','evt_064c001be01e00c034b3c7cecf','2026-02-27 11:33:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be0b728ab564837c15a','about','ent_064c001be09003b3a93ccfebfb','ent_064c001be0959c1ea580c88b7a','evt_064c001be097994d0dde22ecb9','2026-02-27 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be0fbd702e01e435c38','about','ent_064c001be0bd26de5da2f20951','ent_064c001bdf3b4d0176be60e907','evt_064c001be0e5ec182cacb83ed5','2026-02-27 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be1d4890349ff13376b','about','ent_064c001be100c565c545573800','ent_064c001bde1fe2d4219c7d097e','evt_064c001be1b5380aad4e2e417c','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be1f29280478372b4ba','mentions','ent_064c001be100c565c545573800','ent_064c001bdeac39476c2f281b68','evt_064c001be1b5380aad4e2e417c','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be209338e9a4447cb1f','mentions','ent_064c001be100c565c545573800','ent_064c001be1cf47e9c89439e4e6','evt_064c001be1b5380aad4e2e417c','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be2829eea462922b796','replaces','ent_064c001be100c565c545573800','ent_064c001bddddd3ebc436d8c69d','evt_064c001be1b5380aad4e2e417c','2026-03-01 11:36:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be35598d2d07ecae847','about','ent_064c001be2c9aa0ffa821805f1','ent_064c001bdf3b4d0176be60e907','evt_064c001be31b9641cb52b43581','2026-03-01 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "story_relations" VALUES('rel_064c001be3bf9d16536307519c','replaces','ent_064c001be2c9aa0ffa821805f1','ent_064c001be0bd26de5da2f20951','evt_064c001be31b9641cb52b43581','2026-03-01 11:39:00.000000',1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "supervisor_settings" VALUES('usr_064c001ba5076bbcd53a21f388',1,'{"project_ids": ["prj_064c001baeb113a2cb30ca659f"], "sources": ["conversations", "tasks", "knowledge"], "days": null, "since": null, "until": null}',NULL,50,6000,'panel',NULL,'wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001baa3c9fa10ffb37227e','usr_064c001ba5076bbcd53a21f388','Write the lab report',1,'2026-03-03 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:08.118898','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001baa80681cc77b4389e6','usr_064c001ba5076bbcd53a21f388','Revise for the probability quiz',2,'2026-03-07 15:59:00.000000',NULL,3,0,NULL,0,'[]','2026-03-02 01:00:08.134237','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001baa8a71742fc60127ab','usr_064c001ba5076bbcd53a21f388','Draft the scholarship application',2,'2026-03-14 15:59:00.000000',NULL,2,0,NULL,0,'[]','2026-03-02 01:00:08.145788','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001baab89c5bf25a5b8e13','usr_064c001ba5076bbcd53a21f388','Collect the parcel',3,'2026-03-03 15:59:00.000000',NULL,1,0,NULL,0,'[]','2026-03-02 01:00:08.155601','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001baadf549a1de7b1359b','usr_064c001ba5076bbcd53a21f388','Sort last term''s notes',4,NULL,NULL,1,0,NULL,0,'[]','2026-03-02 01:00:08.166358','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001bab5231319921110649','usr_064c001ba5076bbcd53a21f388','Choose a topic',2,NULL,NULL,1,0,'pln_064c001bab286cd0224210cec4',1,'[]','2026-03-02 01:00:08.188077','to_do','2026-03-02 01:00:08.287903',NULL,NULL,2,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001bab8f844c2c56e7e063','usr_064c001ba5076bbcd53a21f388','Book a time with the tutor',2,NULL,'2026-03-04 01:00:00.000000',1,0,'pln_064c001bab286cd0224210cec4',2,'[]','2026-03-02 01:00:08.208737','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001bac5a65b2ba4d300777','usr_064c001ba5076bbcd53a21f388','Build a prototype',2,NULL,NULL,4,0,'pln_064c001bab286cd0224210cec4',3,'[]','2026-03-02 01:00:08.256101','to_do',NULL,NULL,NULL,1,'usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tasks" VALUES('tsk_064c001bb144b12cb3d7b238b9','usr_064c001ba5076bbcd53a21f388','Rehearse the demo',2,'2026-03-05 14:00:00.000000',NULL,2,0,NULL,0,'["msg_064c001bb0b286aa8edf8a5f99"]','2026-03-02 01:00:08.584577','to_do',NULL,NULL,NULL,1,'prj_064c001baeb113a2cb30ca659f','wsp_064c001ba5006fd3519870da21');
INSERT INTO "tool_calls" VALUES('cal_064c001bbdd3a00c5825bac4b5','usr_064c001ba5076bbcd53a21f388','cnv_064c001badaccc980e73fc9a3a','list_events','assistant','ok','2.0','9c97be03fdded4bfc1a43441f0e5a9516d8fe150bb0b73bbe2ad9436859cdff8','trc_064c001bae76bb7a8040f98602',15,'2026-03-02 01:00:09.406531','wsp_064c001ba5006fd3519870da21');
INSERT INTO "topics" VALUES('tpc_064c001bbe892c21cc34f59dda','cnv_064c001badaccc980e73fc9a3a','msg_064c001badab5c3589e1dfd972','usr_064c001ba5076bbcd53a21f388','','execute',NULL,0.0,NULL,NULL,'{"cards": {"prp_064c001bc0c97eb3517da2e299": {"verb": "create_task", "said": {"act": "command", "verb": "create_task", "title": "return the library books"}, "message_ids": ["msg_064c001baea795e78e005b8c64"]}}, "last_card": "prp_064c001bc0c97eb3517da2e299", "speaker": "usr_064c001ba5076bbcd53a21f388"}','2026-03-02 01:00:09.608347','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "topics" VALUES('tpc_064c001c06dc3f81fc1a595c04','cnv_064c001c04f006393df340dc8b','msg_064c001c04e5ac9dbf0c7f3619','usr_064c001ba5076bbcd53a21f388','','execute',NULL,0.0,NULL,NULL,'{"cards": {"prp_064c001c06afe1e68cb98ae9ee": {"verb": "create_task", "said": {"act": "command", "verb": "create_task", "title": "return the books", "remind": {"text": "tomorrow at 3pm", "offset": 30, "day": "2026-03-03", "clock": "15:00:00"}, "wants_reminder": true}, "message_ids": ["msg_064c001c0525c65e1ff437d674"]}}, "last_card": "prp_064c001c06afe1e68cb98ae9ee", "speaker": "usr_064c001ba5076bbcd53a21f388"}','2026-03-02 01:00:14.187439','usr_064c001ba5076bbcd53a21f388','wsp_064c001ba5006fd3519870da21');
INSERT INTO "users" VALUES('usr_064c001b9afa0a9a7afb0a2f7d','olga','olga','scrypt:32768:8:1$FIXAvJd28FmbvDPa$d371c6c2c757adc331f0f3b92c816fcb2b616e80361e7ba50b5b00d3c6b901df78228723e17d98cbce38bc2c10949fbf8d49584e14c74c12915bd996447e7fc9',0,'operator','en','Asia/Shanghai','campus','2026-03-02 01:00:07.122669','wsp_064c001b9aecfcdb88b10e5dbd');
INSERT INTO "users" VALUES('usr_064c001ba5076bbcd53a21f388','demo','demo','scrypt:32768:8:1$gDPPUTsBNafSS0ZA$6049ce5e18b847e6d1e691dc383391f0efd960a42ce0c74e39b0303472a4c96bb126929a1ee8547ad726f0406094f26408543be902f7baae2b842752a9336199',1,'member','en','Asia/Shanghai','campus','2026-03-02 01:00:07.775761','wsp_064c001ba5006fd3519870da21');
INSERT INTO "users" VALUES('usr_064c001bbaf3bdca6066957488','tom','tom',NULL,0,'member','zh','Asia/Shanghai','campus','2026-03-02 01:00:09.212762','wsp_064c001ba5006fd3519870da21');
INSERT INTO "workspaces" VALUES('wsp_064c001b9aecfcdb88b10e5dbd','Operations',0,'2026-03-02 01:00:07.114514');
INSERT INTO "workspaces" VALUES('wsp_064c001ba5006fd3519870da21','demo',1,'2026-03-02 01:00:07.774066');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('outbox',54);
INSERT INTO "sqlite_sequence" VALUES('story_batches',2);
COMMIT;
