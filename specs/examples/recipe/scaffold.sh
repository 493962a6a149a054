zibby agent new my-test-agent
