# Inline spec
zibby test "Go to https://example.com and verify the title is 'Example Domain'"

# Spec file
zibby test test-specs/login.txt

# With a specific agent
zibby test test-specs/checkout.txt --agent claude
