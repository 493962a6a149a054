zibby test --sources <id1>,<id2> --execution <executionId>
