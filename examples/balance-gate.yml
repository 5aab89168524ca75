# A GitHub Actions workflow for a game's own repository, which has evenmatch among its devDependencies.
# Copy it to .github/workflows/, and change the two paths. The job fails unless the game is inside every band.
name: Balance
on: [push, pull_request]

permissions:
  contents: read

jobs:
  balance:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: npx evenmatch tournament examples/gate.json --items examples/items.csv --html balance.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: balance-report
          path: balance.html
