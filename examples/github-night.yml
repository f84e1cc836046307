# Each night, this runs a backlog of the issues labelled `agent` in each repository, and opens one
# pull request there.
#
# Save it as .github/workflows/night.yml in a private repository of its own, since GitHub turns
# off the schedule of a public one after 60 days without activity. Put a cli-router.yaml at the
# top of that repository; it may be empty.
#
# Set CLI_ROUTER_GIT_URL to the HTTPS address of this project's repository, with #TAG or #COMMIT
# to pin it. REPOSITORIES_TOKEN must be able to read issues, push and open pull requests in each
# target, and to write workflows: without that, one edit under .github/workflows/ has the whole
# push refused.
#
# - A runner keeps nothing, so each night is a new backlog. That is why a repository is passed
#   over while its pull request is open: those issues would be paid for again. An issue that
#   failed is tried each night until you take its label off, and you answer a question by editing
#   its body.
# - The job is red if any issue did not land. What did land still gets its pull request.
# - The issues are shuffled, so that those which fail each night cannot starve the rest.
# - A job that reaches its own limit is cancelled, and opens no pull request. So `timeout` stops a
#   last task that runs long after `--until`, as Ctrl+C would.
# - Agents and checks run commands with the step's environment, so that step has only the API
#   keys, and `persist-credentials: false` keeps the GitHub token out of the checkout. A later
#   step still runs on the machine that the agents used, so give the token these repositories
#   alone, and trust the issues.
# - The sandbox needs user namespaces, which AppArmor restricts on the Ubuntu runner. Without the
#   `sysctl`, the backlog is refused.
# - `--config` keeps a target's own `cli-router.yaml` from being used.
# - `max-parallel` matters because the jobs share each provider's rate limit.
# - `--budget` is for each job, and counts every attempt at API prices.
#
# For one task in many repositories, give the workflow a `task` input, drop the listing step and
# the conditions on it, and pipe this to the backlog, with the input in the step's `env` as TASK.
# An expression inside `run` would be read by the shell.
#
#   jq -n '{userStories: [{id: "task", title: env.TASK, passes: false}]}'

name: Night

on:
  schedule:
    - cron: '17 1 * * *'
  workflow_dispatch:

permissions:
  contents: read

concurrency: night

jobs:
  backlog:
    runs-on: ubuntu-latest
    timeout-minutes: 350
    strategy:
      fail-fast: false
      max-parallel: 3
      matrix:
        repository: [api, web, billing]
    env:
      CONFIG: ${{ github.workspace }}/control/cli-router.yaml
    defaults:
      run:
        working-directory: target
    steps:
      - uses: actions/checkout@v6
        with:
          path: control
          persist-credentials: false
      - uses: actions/checkout@v6
        with:
          repository: ${{ github.repository_owner }}/${{ matrix.repository }}
          token: ${{ secrets.REPOSITORIES_TOKEN }}
          path: target
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v6
        with:
          node-version: 22

      - name: Install the router and the agents
        env:
          ROUTER_URL: ${{ vars.CLI_ROUTER_GIT_URL }}
        run: |
          npm install --global --install-links "git+$ROUTER_URL"
          npm install --global @anthropic-ai/claude-code @openai/codex
          git config --global user.name CLI-Router
          git config --global user.email cli-router@example.com
          sudo apt-get update && sudo apt-get install --yes bubblewrap
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0

      - name: List the issues, unless an earlier pull request is still open
        id: list
        env:
          GH_TOKEN: ${{ secrets.REPOSITORIES_TOKEN }}
        run: |
          gh issue list --label agent --limit 500 --json number,title,body,url > ../all.json
          jq -c '.[]' ../all.json | shuf | jq -s . > ../issues.json
          gh pr list --limit 500 --json headRefName > ../pulls.json
          if jq -e 'length > 0' ../issues.json &&
            jq -e 'all(.headRefName | startswith("cli-router/") | not)' ../pulls.json; then
            echo ready=true >> "$GITHUB_OUTPUT"
          fi

      - name: Run the backlog
        if: steps.list.outputs.ready
        env:
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          CODEX_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          timeout 300m cli-router backlog - --config "$CONFIG" --budget 20 --until 3h \
            --wait-for-reset 1h --json < ../issues.json > ../receipt.json

      - name: Report, and open a pull request for what landed
        if: ${{ !cancelled() && steps.list.outputs.ready }}
        env:
          GH_TOKEN: ${{ secrets.REPOSITORIES_TOKEN }}
        run: |
          cli-router report --config "$CONFIG" --format md >> "$GITHUB_STEP_SUMMARY"
          cli-router report --config "$CONFIG" --output ../report.html
          if jq -e 'any(.tasks[]; .state == "landed")' ../receipt.json; then
            gh auth setup-git
            cli-router merge --config "$CONFIG" --pr
          fi

      - uses: actions/upload-artifact@v6
        if: ${{ always() && steps.list.outputs.ready }}
        with:
          name: night-${{ matrix.repository }}
          include-hidden-files: true
          path: |
            receipt.json
            report.html
            target/.cli-router
