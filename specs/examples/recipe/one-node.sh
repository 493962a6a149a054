zibby test --session 1768974629717 --node generate_script
