# From the repository's root, after `npm run pack`:
#   docker build --file deploy/worker.Dockerfile --tag IMAGE dist-packages
# Add your project's toolchains to it.
FROM node:22-bookworm
RUN apt-get update && apt-get install --yes --no-install-recommends git-lfs ripgrep tini && rm -rf /var/lib/apt/lists/*
# The provider is for prune.yaml.
COPY superagent-superagent-*.tgz superagent-buzz-backend-kubernetes-*.tgz /tmp/
# A worker opens no database, so nothing needs compiling.
RUN npm install --global --ignore-scripts /tmp/*.tgz @earendil-works/pi-coding-agent@1.11.0 \
  && useradd --uid 10001 --home-dir /home/agent --create-home agent
USER 10001
ENV HOME=/home/agent
WORKDIR /home/agent
# tini passes the stop signal on, and reaps what agents leave behind.
ENTRYPOINT ["tini", "--", "superagent-worker"]
