name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-22.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: sudo apt-get update && sudo apt-get install --yes bubblewrap tmux git-lfs
      - run: npm run lint && npm run typecheck && npm run formal
      # These runners cannot start the tests' own node, which needs cgroup v1, so the suites with Pods are skipped here.
      - run: env -u CI TEST_INSTALL=1 npm test
      - uses: helm/kind-action@v1
      - name: Conformance
        run: |
          docker pull busybox:stable
          node apps/conformance/dist/buzz-conformance.js apps/buzz-backend-kubernetes/dist/buzz-backend-kubernetes \
            --kubeconfig ~/.kube/config --image "$(docker inspect --format '{{index .RepoDigests 0}}' busybox:stable)" \
            --env BUZZ_KUBERNETES_DEADLINE_SECONDS=90 --harness "node $PWD/apps/superagent/dist/harness.js"
  macos-sandbox:
    runs-on: macos-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: env -u CI scripts/workspace vitest run packages/sandbox/test/run.test.ts
