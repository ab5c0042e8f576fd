"""The `/mcp` endpoint, which serves the catalog to MCP clients."""
