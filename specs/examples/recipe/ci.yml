- name: Run Zibby test
  env:
    ZIBBY_USER_TOKEN: ${{ secrets.ZIBBY_USER_TOKEN }}
  run: |
    npx @zibby/cli test test-specs/checkout.txt --headless
