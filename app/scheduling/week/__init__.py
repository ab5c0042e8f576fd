"""The week planner, from tasks and habits to a plan that waits for a yes."""
