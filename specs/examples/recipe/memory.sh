zibby memory stats        # what's in the DB
zibby memory cost         # real LLM token spend per spec / per domain
zibby memory compact      # prune old runs + GC
