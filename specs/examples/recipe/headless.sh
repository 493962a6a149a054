zibby test test-specs/login.txt              # headed (default — see the browser)
zibby test test-specs/login.txt --headless   # headless mode (for CI)
