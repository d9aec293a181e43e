"""The searches again, tuned for one game each. Each is tested against the readable one."""
