# While changesets are pending, keeps a pull request that applies them. Once that is merged, tags
# the new versions and attaches the tarballs to the CLI's release. Packages go to npm only if the
# repository has the variable PUBLISH_TO_NPM=true and the secret NPM_TOKEN.
#
# The pull request needs "Allow GitHub Actions to create and approve pull requests", under the
# repository's Settings > Actions > General.
name: Release

on:
  push:
    branches: [main]

concurrency: release

permissions:
  contents: write
  pull-requests: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: pnpm/action-setup@v4
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: npm test
      - run: npm run release:pack
      - id: changesets
        uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: pnpm exec changeset ${{ vars.PUBLISH_TO_NPM == 'true' && 'publish' || 'tag' }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
      - if: steps.changesets.outputs.published == 'true'
        run: |
          tag="@cli-router/cli@$(jq -r .version packages/cli/package.json)"
          # The action makes no release for a package that has no changelog yet.
          gh release view "$tag" || gh release create "$tag" --target "$GITHUB_SHA" --generate-notes
          gh release upload "$tag" tarballs/*.tgz
        env:
          GH_TOKEN: ${{ github.token }}
