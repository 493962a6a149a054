zibby test test-specs/checkout.txt --agent claude    # Claude Code
zibby test test-specs/checkout.txt --agent cursor    # Cursor (default)
zibby test test-specs/checkout.txt --agent codex     # OpenAI Codex
