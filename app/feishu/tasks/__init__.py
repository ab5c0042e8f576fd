"""Work items and own tasks in Feishu Tasks, and the tasks that people are given there."""
