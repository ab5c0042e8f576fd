"""Outside MCP servers, whose read-only tools join the catalog."""
